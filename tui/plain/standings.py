"""The words `standings` and `player`, for plain mode's menu and for a party host's console."""

from collections.abc import Sequence

from engine import Refused
from engine.text import listed
from tui.library import standings_text
from tui.library.ratings import Result
from tui.library.standings import find_tonight, list_standings
from tui.presentation.registry import PACKAGES

_PERIODS = "tonight", "all"


def look_up(results: Sequence[Result], line: str) -> list[str]:
    """Answer `standings [GAME] [tonight|all]` or `player NAME`. Raises `Refused`."""
    word, *rest = line.split()
    if word.lower() == "player":
        if not rest:
            raise Refused("after player, type a name")
        return standings_text.format_careers(standings_text.list_careers(results, " ".join(rest)))
    wanted = {word.lower() for word in rest}
    if not wanted <= {*PACKAGES, *_PERIODS}:
        raise Refused(f"after standings, type {listed([*PACKAGES, *_PERIODS], 'or')}")
    tonight = "tonight" in wanted or ("all" not in wanted and bool(find_tonight(results)))
    table = list_standings(results, tonight=tonight)
    rows = [row for row in table if row.game in (wanted & {*PACKAGES} or PACKAGES)]
    return standings_text.format_standings(rows, tonight=tonight)
