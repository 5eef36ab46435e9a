"""Snapshots. After a change that is meant, look at them, and run with --snapshot-update."""

import pytest

from tests.engine.soccer.positions import kicking, new, play
from tests.tui.games.soccer.playing import Still, scene_of, step_of
from tests.tui.screens.piloting import reach
from tui.app.app import SidelineApp

HOME = "9:e11 10:c14 6:c11 7:f8 8:h12 5:a10 D1:b5 D2:d6 D3:e5 D4:g6"
AWAY = "5:b9 6:d9 7:g10 8:h7 9:c6 10:f5 D1:b14 D2:d13 D3:f14 D4:g14 K:d16"


def kick():
    return scene_of(kicking(HOME, AWAY).noted(1, booked=(7,), yellows=1).dice(3)), "e14"


def move():
    return scene_of(play(HOME, AWAY).roll(4)), "7d12"


def line_up():
    return scene_of(new().dice(1, 2)), "6c4"


def goal():
    shooting = kicking(HOME, AWAY).kick(3, "c14")
    return step_of(shooting, lambda match: match.spin("goal")), ""


PICTURES = {
    "80x23-kick": (kick, (80, 23), {}),
    "100x30-line-up": (line_up, (100, 30), {}),
    "140x40-move": (move, (140, 40), {}),
    "200x55-goal": (goal, (200, 55), {}),
    "80x23-sixteen-colours": (kick, (80, 23), {"TERM": "xterm", "COLORTERM": ""}),
    "80x23-no-colour": (kick, (80, 23), {"NO_COLOR": "1"}),
}


@pytest.mark.parametrize(("moment", "size", "environment"), PICTURES.values(), ids=PICTURES)
def test_picture(snap_compare, monkeypatch, moment, size, environment):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    scene, keys = moment()

    async def arrive(pilot):
        pilot.app.push_screen(Still(scene))
        await reach(pilot, "Still")
        await pilot.press(*keys)

    assert snap_compare(SidelineApp(), terminal_size=size, run_before=arrive)
