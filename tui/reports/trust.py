"""How far a recording can be believed, in words."""

from netplay import Recording
from tui.presentation.commentary import format_count


def verdict(recording: Recording) -> str:
    return f"damaged at line {recording.damage.line}" if recording.damage else "verified"


def dice(recording: Recording) -> str:
    if recording.header.seeded:
        return "seeded dice"
    if not (alone := recording.unwitnessed_rolls):
        return "witnessed dice"
    return (
        "unwitnessed dice" if alone == recording.rolls else format_count(alone, "unwitnessed roll")
    )


def stops_short(recording: Recording) -> str:
    """Why there is no more of the match, or is more of the file. Empty for a whole, sound log."""
    if recording.damage:
        return f"The log is damaged at {recording.damage}"
    if recording.finished:
        return ""
    torn = ", and its last line was cut off" if recording.torn else ""
    return f"The log ends at entry {recording.entries}, with the match unfinished{torn}"
