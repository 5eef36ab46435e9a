"""Choosing a table by its preview, and moving between tables."""

from asyncio import to_thread
from contextlib import asynccontextmanager

import pytest
from textual.geometry import Size

from tests.e2e.process import Sideline
from tests.tui.screens.piloting import LARGE, SMALL, reach, running, see, shown, until
from tests.tui.screens.tables import CODE, spectator_of
from tests.tui.watching.room import QUICK_GOAL, has_goal, play_until
from tui.launch.requests import Join
from tui.widgets.tiles import choose_columns, count_tiles

pytestmark = pytest.mark.slow


@asynccontextmanager
async def watching(room, size=SMALL):
    """A spectator at the room's first table."""
    async with running(Join((room.address,), CODE, watch=True), size) as pilot:
        await see(pilot, "Enter watches")
        await pilot.press("enter")
        await reach(pilot, "WatchScreen")
        yield pilot


async def arrive_at(pilot, table):
    def is_there():
        recording = getattr(pilot.app.screen, "recording", None)
        return recording and recording.id == table.recording.id and pilot.app.screen.is_mounted

    await until(pilot, is_there)


async def test_the_list_has_scores_and_spectators_and_a_live_preview(room, tmp_path):
    skate = await room.play("skate", "Flo", "Gus")
    soccer = await room.play("soccer", "Ann", "Bo", seed=QUICK_GOAL)
    async with spectator_of(skate, tmp_path, "Di"), running(Join((room.address,), CODE)) as pilot:
        await see(pilot, "Flo 0-0 Gus  Turn 1  Di watching", "Ann 0-0 Bo   0'")
        await pilot.press("down")
        await see(pilot, "to line up")
        await play_until(soccer, has_goal)
        home, away = soccer.recording.position.state.score
        await until(pilot, lambda: shown(pilot.app).count(f"Ann {home}-{away} Bo") == 2)
        assert soccer.view.watching == 0


async def test_one_key_goes_round_the_tables_and_only_the_one_on_show_counts_you(room):
    tables = [await room.play(game, "Ann", "Bo") for game in ("skate", "soccer", "trivia")]
    async with watching(room) as pilot:
        for table in [*tables[1:], tables[0]]:
            await see(pilot, "w Next")
            await pilot.press("w")
            await arrive_at(pilot, table)
            names = [("Cy",) * (one is table) for one in tables]
            await until(pilot, lambda names=names: [one.view.watchers for one in tables] == names)


async def test_a_goal_and_a_win_elsewhere_are_told_and_one_key_goes_there(room):
    skate, _ = await room.play("skate", "Flo", "Gus"), await room.play("skate", "Hal", "Ivy")
    soccer = await room.play("soccer", "Ann", "Bo", seed=QUICK_GOAL)
    async with watching(room) as pilot:
        await see(pilot, "w Next")
        await play_until(soccer, has_goal)
        await see(pilot, "ELSEWHERE", "Goal! Ann", "x Go there")
        await pilot.press("x")
        await arrive_at(pilot, soccer)
        await skate.leave(1)
        await see(pilot, "ELSEWHERE", "Flo wins")
        await pilot.press("x")
        await arrive_at(pilot, skate)


async def test_tiles_show_six_at_a_time_and_enter_opens_one(room):
    tables = [await room.play("skate", f"A{n}", f"B{n}") for n in range(7)]
    async with watching(room, LARGE) as pilot:
        await see(pilot, "z Tiles")
        await pilot.press("z")
        await see(pilot, "1-6 of 7 tables", *(f"A{n} 0-0 B{n}" for n in range(6)))
        await until(pilot, lambda: [one.view.watching for one in tables] == [1] * 6 + [0])
        await pilot.press("left")
        await see(pilot, "7-7 of 7 tables", "A6 0-0 B6")
        await pilot.press("enter")
        await arrive_at(pilot, tables[6])


@pytest.mark.parametrize(
    ("room_size", "tiles", "columns"),
    [((80, 21), 2, 2), ((100, 28), 4, 2), ((140, 38), 6, 3), ((200, 53), 6, 3), ((80, 53), 6, 2)],
)
def test_there_are_as_many_tiles_as_the_terminal_allows(room_size, tiles, columns):
    assert count_tiles(Size(*room_size)) == tiles
    assert choose_columns(tiles, Size(*room_size)) == columns


@pytest.fixture
def plain(tmp_path):
    started = []

    def start(*arguments):
        started.append(Sideline(*arguments, "--name", "Di", home=tmp_path / "plain"))
        return started[-1]

    yield start
    for process in started:
        process.dispose()


async def test_next_goes_round_the_tables_in_plain_mode_and_keeps_only_the_first(room, plain):
    tables = [await room.play(game, "Ann", "Bo") for game in ("skate", "soccer", "trivia")]
    di = plain("watch", room.address, "--code", CODE)
    di.type("1")
    await to_thread(di.expect, "- Skate: Ann and Bo")
    for table in [*tables[1:], *tables[:2]]:
        di.type("next")
        await to_thread(di.expect, f"- {table.recording.game.name.title()}: Ann and Bo")
        for one in tables:
            names = ("Di",) * (one is table)
            assert await one.until(lambda one=one, names=names: one.view.watchers == names, 20)
    await tables[1].leave(1)
    assert "Ann" in await to_thread(di.expect, "result:")
    await to_thread(di.finish)
    assert len({*di.said("log:")}) == 1


async def test_next_with_no_other_match_is_refused_and_the_spectator_stays(room, plain):
    table = await room.play("skate", "Ann", "Bo")
    di = plain("watch", room.address, "--code", CODE)
    di.type("help", "next")
    await to_thread(di.expect, "- next:")
    assert "no other match" in await to_thread(di.expect, "refused:")
    await table.leave(1)
    assert "Ann wins" in await to_thread(di.expect, "result:")


def test_next_is_refused_for_a_player(tmp_path):
    ann = Sideline("play", "skate", "--players", "Ann,Bo", home=tmp_path / "ann")
    try:
        ann.type("help", "next", "quit")
        ann.finish()
    finally:
        ann.dispose()
    assert [*ann.said("illegal:"), *ann.said("refused:")] == ["only a spectator can do that"]
    assert not ann.said("- next:")
