"""Who may see a match's review and its chances of winning, or play on from it."""

from netplay import NetplayError, Recording
from netplay.frontend import holds_seat
from tui.storage.paths import data_folder


class ReviewRefused(NetplayError):
    """This data folder has a seat in the match, which is not over."""


def check_access(recording: Recording) -> None:
    """Raise `ReviewRefused` for whoever could use the advice in the match itself."""
    if holds_seat(data_folder(), recording):
        raise ReviewRefused("you have a seat in this match, so its review waits until it is over")
