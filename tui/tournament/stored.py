"""The library's tournaments. Their results come from the index, so no log is verified twice."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from pathlib import Path

from attrs import evolve, frozen

from engine.text import listed, plain
from tui.library import StoredMatch
from tui.storage.paths import CannotStore
from tui.tournament import files
from tui.tournament.overview import Overview, Phase, make_overview
from tui.tournament.record import Pairing, PairingResult, Tournament

HEADINGS = "Date", "Tournament", "Entrants", "Result"


@frozen
class StoredTournament:
    """A tournament's file, with what it holds or else the `problem` with it."""

    path: Path
    overview: Overview | None = None
    problem: str = ""
    checked: bool = True
    """Whether all its logs are in the index. Until then, some results are missing."""

    @property
    def ready_overview(self) -> Overview | None:
        """The overview, once it has all its results and so may be opened."""
        return self.overview if self.checked else None

    def find_log(self, name: str) -> Path:
        return files.find_log(self.path.parent.parent, name)


def list_tournaments(
    folders: Sequence[Path], matches: Iterable[StoredMatch]
) -> list[StoredTournament]:
    """List the tournaments that lie beside these folders of matches, the latest first."""
    by_log = {log: match for match in matches for log in match.copies}
    homes = dict.fromkeys(folder.parent for folder in folders)
    found = [_recall(path, by_log) for home in homes for path in files.list_files(home)]
    return sorted(found, key=lambda one: -one.overview.created if one.overview else 0)


def list_cells(stored: StoredTournament) -> tuple[str, str, str, str]:
    """Return a tournament's line of a list, under `HEADINGS`."""
    if (overview := stored.overview) is None:
        return "", "", "", f"! Unreadable: {plain(stored.path.name)}"
    date, entrants = datetime.fromtimestamp(overview.created), str(len(overview.rows))
    return f"{date:%Y-%m-%d %H:%M}", overview.title, entrants, _describe_outcome(stored, overview)


def _describe_outcome(stored: StoredTournament, overview: Overview) -> str:
    if overview.phase is not Phase.OVER:
        return "Unfinished"
    if not stored.checked:
        return "…"
    if champions := overview.name_entrants(overview.champions):
        return f"Won by {listed(champions, 'and')}"
    return "Stopped" if overview.stopped else "No winner"


def _recall(path: Path, by_log: Mapping[Path, StoredMatch]) -> StoredTournament:
    try:
        tournament = files.read_file(path)
    except CannotStore as error:
        return StoredTournament(path, problem=str(error))
    folder = files.find_log(path.parent.parent, "").resolve()
    matches = [by_log.get(folder / pairing.log) for pairing in tournament.pairings]
    pairings = (
        evolve(pairing, result=_recall_result(tournament, pairing, match) if match else None)
        for pairing, match in zip(tournament.pairings, matches, strict=True)
    )
    overview = make_overview(evolve(tournament, pairings=tuple(pairings)))
    return StoredTournament(path, overview, checked=all(m.checked for m in matches if m))


def _recall_result(
    tournament: Tournament, pairing: Pairing, match: StoredMatch
) -> PairingResult | None:
    summary, seats = match.summary, match.summary.entrants
    players = [tournament.entrants[number].player for number in pairing.seated]
    if not summary.result or (summary.match, [s.player for s in seats]) != (pairing.match, players):
        return None
    return PairingResult(
        tuple(seat.place for seat in seats),
        tuple(seat.score for seat in seats),
        summary.result,
        tuple(number for number, seat in enumerate(seats) if seat.left),
    )
