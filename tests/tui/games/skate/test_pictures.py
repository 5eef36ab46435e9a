"""Snapshots. After a change that is meant, look at them, and run with --snapshot-update."""

import pytest

from tests.tui.games.skate.playing import JUDGED, TRUSTED, play, request
from tests.tui.screens.piloting import reach, see
from tui.app.app import SidelineApp

# The match, the keys that play it, and what they must show.
PICTURES = {
    "odds": (request(8), "1 space 1 2", "odds become"),
    "roll": (request(3), "1 2 3 space", "attempts left"),
    "real": (request(9, **JUDGED), "1 4 y a 1 2 3", "Clear every step"),
    "letters": (request(4, **TRUSTED, letters="on"), "1 n y n y 2 1 n n", "missed"),
    "final": (request(3, **TRUSTED, locked_down="on"), "1 4 y 1 n 1 y 1 4 y", "FINAL ROUND"),
}


@pytest.mark.parametrize("name", PICTURES)
def test_picture(snap_compare, size, name):
    match, keys, awaited = PICTURES[name]

    async def arrive(pilot):
        pilot.app.go(match)
        await reach(pilot, "MatchScreen")
        await play(pilot, keys)
        await see(pilot, awaited)

    assert snap_compare(SidelineApp(), terminal_size=size, run_before=arrive)
