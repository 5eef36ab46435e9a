"""Wording for a table that waits: for players, for the match to load, or for somebody away."""

from engine import Holder
from engine.text import listed
from netplay import View
from netplay.frontend import Lobby, Position, stand_in
from tui.presentation.commentary import format_count

BAR_CELLS = 10
PLAIN_STEP = 10


def tell_progress(percent: int) -> str:
    """Say how much of the match this peer has fetched, with a bar."""
    full = percent * BAR_CELLS // 100
    return f"Loading the match {'━' * full}{'┄' * (BAR_CELLS - full)} {percent}%"


def tell_progress_plainly(percent: int) -> str:
    """Say the same with no bar, and rounded, since plain mode prints a line for each change."""
    return f"Loading the match: {percent // PLAIN_STEP * PLAIN_STEP}%"


def tell_loading(view: View, step: int = 1) -> str:
    """Say who else is fetching the match, and how far the slowest is, in steps of `step`."""
    if not view.loading:
        return ""
    percent = min(one.percent for one in view.loading) // step * step
    who = (
        f"{view.loading[0].name} is"
        if len(view.loading) == 1
        else f"{len(view.loading)} players are"
    )
    return f"{who} loading: {percent}%"


def tell_free_seats(lobby: Lobby) -> str:
    """Say how many players a lobby waits for, or nothing if it is full."""
    free = sum(place.free for place in lobby.places)
    return f"Waiting for {format_count(free, 'more player')}" if free else ""


def name_absent(view: View) -> str:
    return listed([absence.name for absence in view.away], "and")


def tell_stand_in(view: View, position: Position) -> str:
    """Say what becomes of the absent players' seats if the table carries on."""
    several = sum(len(absence.seats) for absence in view.away) > 1
    if stand_in(position) is Holder.BOT:
        return "Bots will take their seats" if several else "A bot will take their seat"
    return "Their turns will be skipped"
