"""What the top line says of a moment in the past, and of the log that it is from."""

from itertools import pairwise
from math import ceil
from typing import Any

from textual.content import Content

from netplay import Recording
from netplay.frontend import TIMEOUT, Ordinary
from tui.presentation.commentary import format_minutes
from tui.reports import trust
from tui.widgets.scene import Scene


def trust_badge(recording: Recording) -> Content:
    sign, style = ("!", "bold $warning") if recording.damage else ("✓", "$success")
    verdict = f"{sign} {trust.verdict(recording)}"
    return Content.assemble((verdict, style), (f", {trust.dice(recording)}", "$text-muted"))


def clock_badges(scene: Scene[Any]) -> list[Content]:
    """The clock as the latest command stopped it, or else as it starts on the next."""
    left_ms = _left_after_command(scene)
    if left_ms is None and (clock := scene.game.clock(scene.state)):
        left_ms = clock.limit_ms
    if left_ms is None:
        return []
    return [
        Content.assemble(("clock ", "$text-muted"), (format_minutes(ceil(left_ms / 1000)), "bold"))
    ]


def _left_after_command(scene: Scene[Any]) -> int | None:
    past, commands = scene.past(), scene.position.commands
    for moment, before in pairwise(past):
        if before.position.commands < commands:
            clock, entry = scene.game.clock(before.state), moment.entry
            if not (clock and clock.limit_ms and isinstance(entry, Ordinary)):
                return None
            return 0 if entry.cmd == TIMEOUT else clock.limit_ms - (entry.ms or 0)
    return None
