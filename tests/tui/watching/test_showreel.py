"""Best of the night, on the TV."""

from datetime import UTC, datetime, timedelta

import pytest

import netplay
from engine import Level
from tests.logs.shelf import copy, recording
from tests.tui.screens.piloting import see, until
from tests.tui.watching.room import QUICK_GOAL, has_goal, play_until
from tests.tui.watching.test_tv import count_caught_up, tv_of
from tui.launch import planning
from tui.library import Catalogue
from tui.reports import Outline
from tui.storage.paths import party_matches
from tui.watching import director, station
from tui.watching.breaks import BREAKS, Break
from tui.watching.showreel import Showreel

pytestmark = pytest.mark.slow


def reel_of(*names):
    reel = Showreel()
    for name in names:
        reel.add(Outline(recording(name)))
    return reel


def test_reel_counts_down_to_the_best_and_starts_again():
    reel = reel_of("soccer-red-card", "trivia-return", "soccer-red-card")
    assert [reel.take_next().place for _ in range(7)] == [6, 5, 4, 3, 2, 1, 6]
    assert reel.tell()[0] == "1. Goal for Easy bot's 5: 1-0 (Easy bot and Easy bot 2, 13')"


def test_next_evening_starts_a_new_reel():
    reel = reel_of("soccer-red-card")
    reel.add(Outline(recording("trivia-return")), datetime.now(UTC) + timedelta(days=1))
    assert {one.recording.game.name for one in reel.featured} == {"trivia"}


async def test_goal_of_a_match_that_has_ended_is_played_until_another_starts(room, monkeypatch):
    monkeypatch.setattr(station, "RESULT_S", 0)
    monkeypatch.setitem(BREAKS, director.WELCOME, Break("", 0.1, BREAKS[director.WELCOME].tell))
    soccer = await room.play("soccer", "Ann", "Bo", seed=QUICK_GOAL)
    await play_until(soccer, has_goal)
    async with tv_of(room.address) as pilot:
        await until(pilot, lambda: count_caught_up(pilot) == 1)
        await soccer.leave(1)
        await see(pilot, "Best of the night", "No.", "Goal for Bo")
        await room.play("skate", "Flo", "Gus")
        await see(pilot, "LIVE", "Flo 0-0 Gus")


async def test_tv_at_a_party_has_tonights_stored_matches_and_none_of_the_hosts_own(room, home):
    async def store(game, log):
        log.parent.mkdir(parents=True, exist_ok=True)
        plan = planning.make_plan(game, [Level.NORMAL] * 2, {}, seed=1)
        table = await netplay.play(plan, netplay.Manner(home=room.folder, log=log))
        await table.until(lambda: table.recording.finished)
        await table.close()
        return table.recording.id

    tonight = await store("skate", party_matches() / "tonight.jsonl")
    await store("skate", home / "matches" / "private.jsonl")
    copy("soccer-red-card", party_matches() / "long-ago.jsonl")
    catalogue = Catalogue([party_matches(), home / "matches"])
    catalogue.scan()
    catalogue.check(seconds=600)
    async with tv_of(room.address) as pilot:
        reel = pilot.station.guide.reel
        await until(pilot, lambda: reel.featured)
        assert {one.recording.id for one in reel.featured} == {tonight}
