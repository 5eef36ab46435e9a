"""Snapshots. After a change that is meant, look at them, and run with --snapshot-update."""

import pytest

from engine.trivia import state as phases
from tests.tui.screens.match.playing import SIX, is_in, press_on, request
from tests.tui.screens.piloting import reach, see
from tui.app.app import SidelineApp

pytestmark = pytest.mark.slow

# The match, how far it is played, the keys that are then pressed, and what they must show.
PICTURES = {
    "question": (request(board="standard"), phases.Choosing, "j", "▸a"),
    "verdict": (request(*SIX, board="long"), phases.Choosing, "a", "Nobody has ever"),
    "challenge": (request(*SIX, board="long"), phases.OnChallenge, "j", "stays on"),
    "cover": (request(answers="aloud"), phases.Listening, "", "look away"),
    "reader": (request(answers="typed"), phases.Typing, "1 9 enter space", "Suggested"),
    "finale": (request(), phases.Over, "", "Average roll"),
    "replay": (request(), phases.Over, "v down down right", "Play along"),
}


@pytest.mark.parametrize("name", PICTURES)
def test_picture(snap_compare, size, name):
    match, phase, keys, awaited = PICTURES[name]

    async def arrive(pilot):
        pilot.app.go(match)
        await reach(pilot, "MatchScreen")
        await press_on(pilot, is_in(phase))
        for key in keys.split():
            await pilot.press(key)
            await pilot.pause()
        await see(pilot, awaited)

    assert snap_compare(SidelineApp(), terminal_size=size, run_before=arrive)
