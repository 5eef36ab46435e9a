"""Plain mode's words for the library: `standings`, `player` and `results`.

The menu, a party host's console and the command line share them.
"""

from collections.abc import Sequence
from pathlib import Path

from engine import Refused
from engine.text import listed
from tui.library import standings_text
from tui.library.catalogue import read_matches
from tui.library.ratings import Result, read_results
from tui.library.standings import find_tonight, list_standings
from tui.presentation.registry import PACKAGES
from tui.system.cells import format_columns
from tui.tournament.overview import Overview
from tui.tournament.stored import HEADINGS, StoredTournament, list_cells, list_tournaments
from tui.tournament.text import format_overview

_PERIODS = "tonight", "all"


def look_up(line: str, folders: Sequence[Path], *, check: bool) -> list[str]:
    """Answer `standings [GAME] [tonight|all]`, `player NAME` or `results [N]`. Raises `Refused`.

    It reads the disk, and with `check` verifies new logs, so call it in a thread.
    """
    word, *rest = line.split()
    if word.lower() == "results":
        tournaments = list_tournaments(folders, read_matches(folders, check=check))
        if rest:
            return format_overview(pick_tournament(tournaments, " ".join(rest)))
        return format_tournaments(tournaments)
    results = read_results(folders, check=check)
    if word.lower() == "standings":
        return _look_up_standings(results, {word.lower() for word in rest})
    if not rest:
        raise Refused("after player, type a name")
    return standings_text.format_careers(standings_text.list_careers(results, " ".join(rest)))


def _look_up_standings(results: Sequence[Result], wanted: set[str]) -> list[str]:
    if not wanted <= {*PACKAGES, *_PERIODS}:
        raise Refused(f"after standings, type {listed([*PACKAGES, *_PERIODS], 'or')}")
    tonight = "tonight" in wanted or ("all" not in wanted and bool(find_tonight(results)))
    table = list_standings(results, tonight=tonight)
    rows = [row for row in table if row.game in (wanted & {*PACKAGES} or PACKAGES)]
    return standings_text.format_standings(rows, tonight=tonight)


def format_tournaments(tournaments: Sequence[StoredTournament]) -> list[str]:
    rows = [(str(number), *list_cells(one)) for number, one in enumerate(tournaments, 1)]
    if not rows:
        return ["There are no tournaments yet."]
    return format_columns([("#", *HEADINGS), *rows], right={0, 3})


def pick_tournament(tournaments: Sequence[StoredTournament], number: str) -> Overview:
    """Return the tournament that has this number in the list. Raises `Refused`."""
    stored = {str(n): one for n, one in enumerate(tournaments, 1)}.get(number)
    if stored is None:
        raise Refused(f"there is no tournament with that number, of {len(tournaments)} in all")
    if (overview := stored.ready_overview) is None:
        raise Refused(stored.problem or "its logs are still being checked: try again in a moment")
    return overview
