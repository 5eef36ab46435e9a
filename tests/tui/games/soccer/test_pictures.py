"""Snapshots. After a change that is meant, look at them, and run with --snapshot-update."""

import pytest

from tests.tui.games.soccer.playing import request
from tests.tui.screens.piloting import reach, see
from tui.app.app import SidelineApp

# Each key, and what the screen shows once it has done its work.
LINE_UP = [("enter", "for the kick-off"), ("5", "Point at a blue square")]
KICK_OFF = [LINE_UP[0], ("enter", "take the kick-off"), ("m", "Reached by you")]
CHASE = [*KICK_OFF, ("enter", "chase the ball: move a pawn "), ("0", "enter Move"), ("n", "10 to")]


@pytest.mark.parametrize("steps", [LINE_UP, KICK_OFF, CHASE], ids=["line-up", "kick-off", "chase"])
def test_picture(snap_compare, size, steps):
    async def arrive(pilot):
        pilot.app.go(request())
        await reach(pilot, "MatchScreen")
        await see(pilot, "enter Ready")
        for key, awaited in steps:
            await pilot.press(key)
            await see(pilot, awaited)

    assert snap_compare(SidelineApp(), terminal_size=size, run_before=arrive)
