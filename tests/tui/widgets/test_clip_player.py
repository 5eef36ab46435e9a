import asyncio
from functools import cache

import pytest

from tests.logs.shelf import recording
from tui.reports import Outline
from tui.screens.base import BaseApp
from tui.widgets.board import FRAME_S, make_board
from tui.widgets.clip_player import ClipView, step_through
from tui.widgets.scene import Scene

MATCHES = "soccer-restarts", "soccer-shoot-out", "skate-letters", "trivia-return"


@cache
def clips_of(name):
    return Outline(recording(name)).clips


def list_pictures(name, clip, **options):
    match = recording(name)
    board = make_board(Scene(match, match.moments[0]))
    shown = step_through(board, match, clip, **options)
    return [(board.scene.n, board.frame, board.told.n, seconds) for seconds in shown]


@pytest.mark.parametrize("name", MATCHES)
def test_clip_runs_forward_and_tells_its_outcome_only_on_the_last_step(name):
    for clip in clips_of(name):
        pictures = list_pictures(name, clip)
        entries = [n for n, *_ in pictures]
        assert entries == sorted(entries)
        assert (entries[0], entries[-1], pictures[-1][2]) == (clip.start, clip.end, clip.end)


def test_decisive_roll_is_slowed_and_the_build_up_is_not():
    goal = max(clips_of("soccer-restarts"), key=lambda clip: clip.drama)
    moving = [one for one in list_pictures("soccer-restarts", goal) if one[1] is not None]
    assert {seconds for n, _, _, seconds in moving if n < goal.end} == {FRAME_S}
    assert min(s for n, _, told, s in moving if told < n == goal.end) > 2 * FRAME_S


def test_without_animation_each_step_is_one_picture_and_the_outcome_is_the_same():
    goal = max(clips_of("soccer-restarts"), key=lambda clip: clip.drama)
    stills = list_pictures("soccer-restarts", goal, animate=False)
    assert [n for n, *_ in stills] == [*range(goal.start, goal.end + 1)]
    assert stills[-1] == list_pictures("soccer-restarts", goal)[-1]


async def test_one_view_shows_the_outcomes_of_any_game():
    async with BaseApp().run_test(size=(80, 19)) as pilot:
        await pilot.app.mount(view := ClipView())
        for name, words in ("soccer-restarts", "GOAL"), ("skate-first-to-10", "SPACE WALK"):
            await view.show_outcome(recording(name), max(clips_of(name), key=lambda c: c.drama))
            await pilot.pause()
            assert words in view.board.text.upper()
            assert len(view.children) == 1


@pytest.mark.parametrize("turns", [1, 2, 3])
async def test_a_view_outlasts_being_stopped_while_it_changes_its_board(turns):
    async with BaseApp().run_test(size=(80, 19)) as pilot:
        await pilot.app.mount(view := ClipView())
        await view.show_outcome(recording("trivia-return"), None)
        changing = asyncio.create_task(view.clear())
        for _ in range(turns):
            await asyncio.sleep(0)
        changing.cancel()
        await view.show_outcome(recording("skate-letters"), None)
        assert [*view.children] == [view.board]
