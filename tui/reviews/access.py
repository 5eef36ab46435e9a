"""Who may see a match's review and its chances of winning, or play on from it."""

from netplay import NetplayError, Recording
from tui.storage.held_seats import may_hold_seat


class ReviewRefused(NetplayError):
    """This user may have a seat in the match, which is not over."""


def check_access(recording: Recording) -> None:
    """Raise `ReviewRefused` for whoever could use the advice in the match itself."""
    if may_hold_seat(recording):
        raise ReviewRefused(
            "a player here has a seat in this match: its review waits until it is over"
        )
