"""Finding things in the library: the preview, the filter, stars and Best of the night."""

import pytest

from tests.logs.shelf import copy, recording
from tests.tui.screens.library.test_screen import listed, open_library
from tests.tui.screens.piloting import burst, reach, running, see, shown, until
from tui.app.app import SidelineApp
from tui.reports import clips
from tui.storage import stars
from tui.storage.stars import Star

pytestmark = pytest.mark.slow

SOME = "soccer-red-card", "soccer-even-clock", "skate-beginner", "trivia-typed-timeout"
GOAL = 121


@pytest.fixture(autouse=True)
def folder(home):
    for name in SOME:
        copy(name, home / "matches" / f"{name}.jsonl")
    return home / "matches"


async def find(pilot, screen, words):
    burst(pilot, "slash", *words, "enter")
    await until(pilot, lambda: screen.focused is screen.matches and words in shown(pilot.app))
    return listed(screen)


async def test_goal_is_found_previewed_and_watched():
    async with running() as pilot:
        screen = await open_library(pilot)
        assert await find(pilot, screen, "goal") == ["soccer-red-card"]
        await see(pilot, "1 of 7 highlights", "Goal for", "GOAL")
        await pilot.press("right", "enter")
        replay = await reach(pilot, "ReplayScreen")
        assert replay.playback.clip.end == GOAL
        await pilot.press("escape")
        await until(pilot, lambda: pilot.app.screen is screen)
        assert screen.focused is screen.preview.rows


async def test_filter_takes_a_card_and_any_trick_that_was_tried():
    landed = (e for m in recording("skate-beginner").moments for e in m.events)
    small = next(e.trick for e in landed if type(e).__name__ in ("Landed", "Bailed"))
    async with running() as pilot:
        screen = await open_library(pilot)
        assert await find(pilot, screen, "red card") == ["soccer-red-card"]
        await pilot.press("escape")
        assert await find(pilot, screen, small.phrase) == ["skate-beginner"]


async def test_stars_on_a_match_and_a_clip_show_and_are_found():
    async with running() as pilot:
        screen = await open_library(pilot)
        await find(pilot, screen, "goal")
        await see(pilot, "Goal for")
        await pilot.press("right", "*")
        await see(pilot, "☆ Easy bot", "★ Goal for")
        await pilot.press("escape", "escape")
        await find(pilot, screen, "skate")
        await pilot.press("*", "escape")
        await see(pilot, "★ Ann")
        assert await find(pilot, screen, "starred") == ["skate-beginner", "soccer-red-card"]
    goal, match = Star(recording(SOME[0]).id, GOAL), Star(recording("skate-beginner").id)
    assert stars.load() == {goal, match}


async def test_one_key_plays_the_highlights_of_the_match_pointed_at():
    async with running() as pilot:
        await open_library(pilot)
        await pilot.press("H")
        playback = (await reach(pilot, "ReplayScreen")).playback
        assert playback.reel == playback.outline.reel


async def test_best_of_the_night_counts_down_across_games_past_a_log_that_has_gone(
    folder, monkeypatch
):
    monkeypatch.setattr("tui.widgets.clip_player.pace_clip", lambda _, c: [clips.Beat(c.end, 0, 0)])
    async with running() as pilot:
        await open_library(pilot, "b Best of the night")
        (folder / "skate-beginner.jsonl").unlink()
        await pilot.press("end", "b")
        best = await reach(pilot, "BestScreen")
        assert len({one.log for one in best.reel}) == 3
        await see(pilot, "Goal for Easy bot's 5: 1-0")
        assert "skate-beginner.jsonl has" in next(iter(pilot.app._notifications)).message
        await pilot.press("*", "v")
        assert (await reach(pilot, "ReplayScreen")).playback.clip.end == GOAL
        assert stars.load() == {Star(recording(SOME[0]).id, GOAL)}


async def test_evening_with_nothing_to_show_says_so(folder):
    for log in folder.iterdir():
        if log.stem != "soccer-even-clock":
            log.unlink()
    async with running() as pilot:
        await open_library(pilot)
        await pilot.press("b")
        await see(pilot, "Nothing stood out in")


def test_picture_of_the_best_of_the_night(snap_compare, monkeypatch):
    monkeypatch.setattr("tui.widgets.clip_player.pace_clip", lambda _, c: [clips.Beat(c.end, 0, 0)])

    async def arrive(pilot):
        await open_library(pilot)
        await pilot.press("end", "b")
        await reach(pilot, "BestScreen")
        await see(pilot, "Goal for Easy bot's 5: 1-0")

    assert snap_compare(SidelineApp(), terminal_size=(100, 32), run_before=arrive)
