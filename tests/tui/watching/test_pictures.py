"""The TV and a list of tables as they look, at the smallest size and at a large one."""

import pytest
from attrs import evolve

from tests.tui.screens.piloting import see
from tests.tui.screens.tables import CODE
from tests.tui.watching.room import QUICK_GOAL, has_goal, open_room, play_until
from tui.app.app import SidelineApp
from tui.launch.requests import Join, Tv
from tui.library.standings import Record, Standing
from tui.screens.tv import match
from tui.watching import director

pytestmark = pytest.mark.slow

STANDINGS = tuple(
    Standing(
        game="soccer",
        player=name,
        name=name,
        rank=n + 1,
        rating=1640 - 70 * n,
        change=50 - 30 * n,
        rated=Record(3 - n, 0, n),
    )
    for n, name in enumerate(("Ann", "Bo", "山田", "Di"))
)


async def show_welcome(pilot, room):
    pilot.app.go(Tv((room.address,), CODE))
    await see(pilot, "ssh -p 2222")


async def show_standings(pilot, room):
    room.bulletin = evolve(room.bulletin, standings=STANDINGS, tonight=True)
    await show_welcome(pilot, room)
    await pilot.press("left")
    await see(pilot, "Standings, tonight")


async def show_match(pilot, room):
    await play_until(await room.play("soccer", "Ann", "Bo", seed=QUICK_GOAL), has_goal)
    pilot.app.go(Tv((room.address,), CODE))
    await see(pilot, "LIVE", "75%", "Ann to kick off")


async def show_list(pilot, room):
    await room.play("soccer", "Ann", "Bo")
    await room.play("skate", "Flo", "Gus", "Hal")
    pilot.app.go(Join((room.address,), CODE, watch=True))
    await see(pilot, "Flo 0, Gus 0, Hal 0", "to line up")


@pytest.mark.parametrize("show", [show_welcome, show_standings, show_match, show_list])
def test_picture(snap_compare, size, show, tmp_path, monkeypatch):
    monkeypatch.setattr(match, "estimate_chances", lambda _: (0.25, 0.75))
    monkeypatch.setattr(director, "REPLAY_EXPIRES_S", 0)

    async def arrive(pilot):
        async with open_room(tmp_path) as room:
            await show(pilot, room)

    assert snap_compare(SidelineApp(), terminal_size=size, run_before=arrive)
