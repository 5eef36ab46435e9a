"""Each person's wins, draws and losses, by game. People go by lasting id, and bots are left out."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence
from math import inf
from pathlib import Path

from attrs import frozen

from tui.library.catalogue import Catalogue, StoredMatch
from tui.library.index import Outcome, SeatSummary
from tui.storage.players import is_ranked


@frozen
class Standing:
    """One person's finished matches of one game. `name` is the one that they last played under."""

    game: str
    player: str
    name: str
    outcomes: tuple[Outcome, ...]
    """Oldest first."""

    @property
    def played(self) -> int:
        return len(self.outcomes)

    @property
    def won(self) -> int:
        return self.outcomes.count(Outcome.WON)

    @property
    def drawn(self) -> int:
        return self.outcomes.count(Outcome.DRAWN)

    @property
    def lost(self) -> int:
        return self.outcomes.count(Outcome.LOST)


def standings(folders: Sequence[Path], unranked: Container[str] = ()) -> list[Standing]:
    """Return the standings of these folders. It verifies any new logs, so call it in a thread."""
    catalogue = Catalogue(folders)
    catalogue.scan()
    catalogue.check(inf)
    return compute_standings(catalogue.matches(), unranked)


def compute_standings(
    matches: Iterable[StoredMatch], unranked: Container[str] = ()
) -> list[Standing]:
    """Return the standings of these matches, by game and best first, without `unranked` ids."""
    names: dict[str, str] = {}
    records: dict[tuple[str, str], list[Outcome]] = defaultdict(list)
    for match in sorted(matches, key=lambda match: match.when):
        for player, (name, outcome) in _group_by_person(match.summary.entrants).items():
            if match.counts and is_ranked(player) and player not in unranked:
                names[player] = name
                records[match.summary.game, player].append(outcome)
    names = _disambiguate(names)
    table = [Standing(g, p, names[p], tuple(record)) for (g, p), record in records.items()]
    return sorted(table, key=lambda s: (s.game, -s.won, -s.drawn, s.lost, s.name.casefold()))


def _group_by_person(entrants: Sequence[SeatSummary]) -> dict[str, tuple[str, Outcome]]:
    """Map ids to a name and outcome. With two seats, the first name and best outcome count."""
    people: dict[str, tuple[str, Outcome]] = {}
    for one in entrants:
        if one.player and one.outcome:
            name, other = people.get(one.player, (one.name, one.outcome))
            people[one.player] = name, min(one.outcome, other, key=list(Outcome).index)
    return people


def _disambiguate(names: dict[str, str]) -> dict[str, str]:
    """Add the start of the id to any name that several people share."""
    bearers = Counter(names.values())
    return {p: name if bearers[name] == 1 else f"{name} ({p[:4]})" for p, name in names.items()}
