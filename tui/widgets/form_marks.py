"""A player's recent results and their change of rating, in colour."""

from collections.abc import Iterable

from textual.content import Content

from tui.widgets.canvas import MUTED

_STYLES = {"W": "bold $success", "D": MUTED, "L": "$error"}


def format_form(outcomes: Iterable[str]) -> Content:
    """Write the initial of each `won`, `drawn` or `lost`."""
    letters = (outcome[0].upper() for outcome in outcomes)
    return Content(" ").join(Content.styled(letter, _STYLES[letter]) for letter in letters)


def format_change(change: int) -> Content:
    return Content.styled(f"{change:+}" if change else "", "$success" if change > 0 else "$error")
