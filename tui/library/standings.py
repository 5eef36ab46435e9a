"""Who has won what. People go by their lasting ids, and bots are left out."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import inf
from pathlib import Path

from attrs import frozen

from tui.library.catalogue import Catalogue, StoredMatch
from tui.library.summary import Entrant, Outcome


@frozen
class Standing:
    """One person's finished matches of one game. `name` is the one that they last played under."""

    game: str
    player: str
    name: str
    outcomes: tuple[Outcome, ...]
    """The latest last."""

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


def standings(folders: Sequence[Path]) -> list[Standing]:
    """By game, then best first. It checks whatever logs are new, so call it in a thread."""
    shelf = Catalogue(folders)
    shelf.look()
    shelf.check(inf)
    return standings_of(shelf.matches())


def standings_of(matches: Iterable[StoredMatch]) -> list[Standing]:
    names: dict[str, str] = {}
    records: dict[tuple[str, str], list[Outcome]] = defaultdict(list)
    for match in sorted(matches, key=lambda match: match.when):
        for player, (name, outcome) in _people(match.summary.entrants).items():
            names[player] = name
            records[match.summary.game, player].append(outcome)
    names = _told_apart(names)
    table = [Standing(g, p, names[p], tuple(record)) for (g, p), record in records.items()]
    return sorted(table, key=lambda s: (s.game, -s.won, -s.drawn, s.lost, s.name.casefold()))


def _people(entrants: Sequence[Entrant]) -> dict[str, tuple[str, Outcome]]:
    """Somebody who took two seats has played one match, under the first name, and done the best."""
    people: dict[str, tuple[str, Outcome]] = {}
    for one in entrants:
        if one.player and one.outcome:
            name, other = people.get(one.player, (one.name, one.outcome))
            people[one.player] = name, min(one.outcome, other, key=list(Outcome).index)
    return people


def _told_apart(names: dict[str, str]) -> dict[str, str]:
    bearers = Counter(names.values())
    return {p: name if bearers[name] == 1 else f"{name} ({p[:4]})" for p, name in names.items()}
