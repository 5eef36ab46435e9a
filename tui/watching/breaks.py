"""What the TV shows between matches, and its words in plain mode.

To add a kind: put what it needs in `Bulletin`, add a `Break` here, and add its view to `VIEWS` in
`tui.screens.tv.screen`.
"""

from collections.abc import Callable, Sequence

from attrs import frozen

from tui.launch.listings import format_clock, format_players, format_title, has_room
from tui.library.standings_text import format_briefly
from tui.reports.room import format_leaders
from tui.tournament.text import format_overview
from tui.watching.director import BEST, WELCOME
from tui.watching.guide import Guide

STANDINGS = "standings"
LEADERS = "leaders"
TOURNAMENT = "tournament"
PLAIN_WIDTH = 48


@frozen
class Break:
    title: str
    seconds: float
    tell: Callable[[Guide], Sequence[str]]
    """Gives its lines for plain mode. With none, there is nothing to show and it is left out."""


def tell_welcome(guide: Guide) -> list[str]:
    bulletin = guide.bulletin
    code = f", then the party code {bulletin.code}" if bulletin.code else ""
    how = f"To join, type {bulletin.ssh}{code}." if bulletin.ssh else ""
    lobbies = [one.listing for one in guide.tables if has_room(one.listing)]
    return [
        how or "To open a table, type sideline host. It is shown here when its match starts.",
        *(f"{format_title(one)}: {format_players(one)}; {format_clock(one)}" for one in lobbies),
    ]


def _tell_standings(guide: Guide) -> list[str]:
    return format_briefly(guide.bulletin.standings, PLAIN_WIDTH, tonight=guide.bulletin.tonight)


def _tell_tournament(guide: Guide) -> list[str]:
    overview = guide.bulletin.tournament
    return (
        format_overview(overview) if overview and (overview.rows or overview.takes_entrants) else []
    )


BREAKS = {
    WELCOME: Break("How to join", 15, tell_welcome),
    TOURNAMENT: Break("Tournament", 17, _tell_tournament),
    BEST: Break("Best of the night", 8, lambda guide: guide.reel.tell()),
    STANDINGS: Break("Standings", 18, _tell_standings),
    LEADERS: Break("Playing along", 12, lambda guide: format_leaders(guide.bulletin.room)),
}
