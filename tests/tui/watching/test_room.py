"""How the room answered, and who leads it, on the TV."""

import pytest
from attrs import evolve

from engine.trivia import state as phases
from tests.tui.screens.match import playing
from tests.tui.screens.match.playing import ANSWER, is_in, play_on
from tests.tui.screens.piloting import HOSTILE, see, shown, until
from tests.tui.watching.room import BULLETIN
from tests.tui.watching.test_tv import tv_of
from tui.app.app import SidelineApp
from tui.launch.requests import Tv
from tui.reports.room import Leader, RoomAnswer, RoomSummary
from tui.watching.breaks import LEADERS
from tui.watching.director import Segment
from tui.watching.guide import Guide

ROOM = RoomSummary(
    leaders=(
        Leader("Cy", 9, 11),
        Leader("Flo", 7, 12),
        Leader(HOSTILE[1], 7, 12),
        Leader("Gus", 2, 3),
    )
)


@pytest.mark.parametrize(
    ("size", "tally"), [((80, 23), "3 of 7 in the"), ((200, 55), "3 of 7 right")]
)
async def test_a_tally_waits_for_the_tvs_own_board_to_show_the_answer(room, size, tally):
    table = await room.open(playing.plan())
    await play_on([table], is_in(phases.Choosing))
    choices, due = (ANSWER, "Seven"), table.recording.entries + 1
    answer = RoomAnswer(table.recording.id, due, "How many?", choices, ANSWER, (3, 4), 3, 7)
    room.bulletin = evolve(BULLETIN, room=evolve(ROOM, answers=(answer,)))
    async with tv_of(room.address, size=size) as pilot:
        await see(pilot, "LIVE", "spare balls")
        await until(pilot, lambda: pilot.station.guide.bulletin.room.answers)
        pilot.app.screen.redraw()
        await pilot.pause()
        assert "3 of 7" not in shown(pilot.app)
        await play_on([table], is_in(phases.ToRoll))
        await see(pilot, tally, f"✓ {ANSWER}", "Cy")


def test_picture_of_the_leaders(snap_compare, size):
    app, guide = SidelineApp(), Guide()
    guide.show((), evolve(BULLETIN, room=ROOM))
    app.make_guide = lambda _: guide

    async def arrive(pilot):
        app.go(Tv())
        await see(pilot, "SIDELINE TV")
        pilot.app.screen.station.pin(Segment(LEADERS))
        await see(pilot, "Playing along", "of 11")

    assert snap_compare(app, terminal_size=size, run_before=arrive)
