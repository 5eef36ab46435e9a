"""Clips in a replay: watching one, all in a row, stars, and ending early."""

from contextlib import asynccontextmanager

import pytest

from tests.logs.shelf import log, recording
from tests.tui.screens.piloting import reach, running, see, shown, until
from tui.app.app import SidelineApp
from tui.launch.requests import Replay
from tui.storage import settings, stars
from tui.storage.stars import Star

MATCH, GOAL = "soccer-red-card", 121
FASTEST = "++++"


@asynccontextmanager
async def replaying(name=MATCH, **request):
    async with running(Replay(log(name), **request)) as pilot:
        yield pilot, await reach(pilot, "ReplayScreen")


async def test_goal_plays_from_its_build_up_and_rests_with_the_ball_in_the_net():
    settings.save(animation=True)
    async with replaying(clip=GOAL) as (pilot, screen):
        await pilot.press("space")
        assert screen.playback.clip.start <= screen.scene.n < GOAL
        await see(pilot, "0 - 0", "Highlight · 13'")
        assert "Goal for" not in shown(pilot.app)
        await pilot.press(*FASTEST, "space")
        await see(pilot, "1 - 0", "GOAL", "Goal for Easy bot's 5", "space Play")
        resting = screen.board.text
        await pilot.press("-", "z")
        assert screen.board.text == resting
        await pilot.press(*"----", "enter", "space")
        assert screen.scene.n < GOAL


async def test_after_a_clip_the_match_plays_on():
    async with replaying(clip=GOAL) as (pilot, screen):
        await pilot.press(*FASTEST)
        await see(pilot, "Goal for", "space Play")
        await pilot.press("space")
        await until(pilot, lambda: screen.scene.n > GOAL)
        assert screen.playback.clip is None


async def test_one_key_plays_the_highlights_in_a_row(monkeypatch):
    async with replaying("skate-beginner") as (pilot, screen):
        playback, seen = screen.playback, []
        open_clip = playback._open_clip
        monkeypatch.setattr(playback, "_open_clip", lambda r, c: (seen.append(c), open_clip(r, c)))
        await pilot.press(*FASTEST, "H")
        await see(pilot, "Highlight 5 of 5", "Easy bot wins", "space Play")
        assert seen == playback.outline.reel


async def test_brackets_go_from_clip_to_clip_and_a_step_leaves_them():
    async with replaying() as (pilot, screen):
        playback = screen.playback
        clips = playback.outline.clips
        for keys, n in [("]", 0), ("]", 1), ("]", 2), ("[", 1), (["end", "["], -1), ("[", -2)]:
            await pilot.press(*keys)
            assert playback.reel == [clips[n]]
        await pilot.press("left")
        assert (playback.clip, playback.playing, screen.board.frame) == (None, False, None)


async def test_star_goes_on_the_clip_on_show_or_else_on_the_match():
    match = recording(MATCH).id
    async with replaying(clip=GOAL) as (pilot, _):
        await pilot.press("*")
        await see(pilot, "★", "Unstar")
        await pilot.press("home")
        assert "★" not in shown(pilot.app)
        await pilot.press("*")
        assert stars.load() == {Star(match), Star(match, GOAL)}
        await pilot.press("*")
        assert stars.load() == {Star(match, GOAL)}


async def test_replay_goes_no_further_than_it_was_asked_to():
    async with replaying(at=95, to=100) as (pilot, screen):
        await pilot.press(*FASTEST, "space")
        await see(pilot, "100/100", "The replay ends at entry 100 of 155", "space Play")
        await pilot.press("right", "down", "]", "end")
        assert screen.scene.n == 100
        await pilot.press("H")
        assert max(clip.end for clip in screen.playback.reel) <= 100


@pytest.mark.parametrize(("name", "end"), [(MATCH, GOAL), ("skate-first-to-10", 40)])
def test_picture(snap_compare, name, end):
    async def rest(pilot):
        pilot.app.go(Replay(log(name), clip=end))
        await reach(pilot, "ReplayScreen")
        await pilot.press(*FASTEST)
        await see(pilot, "space Play", "enter Again")

    assert snap_compare(SidelineApp(), terminal_size=(80, 23), run_before=rest)
