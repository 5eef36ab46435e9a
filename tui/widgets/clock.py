"""The time left for a decision."""

from math import ceil

from textual.content import Content

from tui.presentation.commentary import format_minutes

BAR = 10
HURRY_MS = 5000


def clock_face(left_ms: int, limit_ms: int, *, ticking: bool) -> Content:
    """A bar that drains, and the time. It changes once a second, and only while `ticking`."""
    seconds = max(0, ceil(left_ms / 1000))
    full = min(BAR, ceil(BAR * seconds * 1000 / max(limit_ms, 1)))
    hurry = ticking and left_ms <= HURRY_MS
    style = "$error" if hurry else "$accent" if ticking else "$text-muted"
    time = f" {format_minutes(seconds)} ", f"bold {style}{' reverse' * hurry}"
    return Content.assemble(("━" * full, style), ("┄" * (BAR - full), "$line"), time)
