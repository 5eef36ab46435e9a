"""The review, trying a mistake again, and playing on, by their keys."""

import re
from contextlib import asynccontextmanager
from functools import cache

import pytest

import netplay
from engine import Dealer
from engine.analysis import Grade
from engine.trivia import state as phases
from engine.trivia.commands import Dare
from tests.logs.shelf import copy, log, recording
from tests.tui.screens.match.playing import ANN, BO, is_in, looking_at, plan, play_on, tables_for
from tests.tui.screens.piloting import LARGE, SMALL, reach, running, see, shown, until
from tests.tui.screens.tables import CODE, at, manner, spectator_of
from tui.app.app import SidelineApp
from tui.launch.requests import Replay
from tui.presentation.commentary import format_percent
from tui.reviews import Mistake
from tui.reviews import cache as review_cache
from tui.reviews.making import make_review
from tui.screens.play_on import open_try_again
from tui.screens.review.screen import AmountBar, Summary
from tui.storage import settings
from tui.storage.paths import data_folder

pytestmark = pytest.mark.slow

MATCH = "skate-locked-down"


@cache
def review():
    return make_review(recording(MATCH))


def worst():
    return max(review().mistakes, key=lambda mistake: mistake.loss)


@pytest.fixture
def made_once(monkeypatch):
    monkeypatch.setattr(review_cache, "make_review", lambda *_: review())


@asynccontextmanager
async def reviewing(size=SMALL):
    async with running(Replay(log(MATCH), review=True), size) as pilot:
        await see(pilot, "Key moments")
        yield pilot


async def give(pilot, screen, command):
    await until(pilot, lambda: screen.board.ready)
    screen.board.give(command)


async def test_one_key_reviews_a_replay_whose_timeline_then_marks_the_mistakes():
    async with running(Replay(log(MATCH)), LARGE) as pilot:
        replay = await reach(pilot, "ReplayScreen")
        assert "?" not in replay.timeline.text
        await pilot.press("e")
        await see(pilot, "Chance of winning", "decisions", worst().played_words)
        await pilot.press("escape")
        await until(pilot, lambda: "?" in replay.timeline.text)


@pytest.mark.usefixtures("made_once")
async def test_a_mistake_shows_what_was_played_beside_what_was_better():
    async with reviewing(LARGE) as pilot:
        assert "Better" not in shown(pilot.app), "trying again would be spoiled"
        await pilot.press("enter")
        screen = await reach(pilot, "MistakeScreen")
        await see(pilot, f"Played: {worst().played_words}", f"Better: {worst().best_words}")
        await until(pilot, lambda: screen.better.scene.n == worst().entry)
        assert screen.played.text != screen.better.text
        await pilot.press("right", "escape")
        overview = await reach(pilot, "ReviewScreen")
        assert overview.moments.current == screen.mistake != worst()


@pytest.mark.usefixtures("made_once")
async def test_try_again_waits_for_the_better_move_and_then_plays_on():
    async with reviewing() as pilot:
        await pilot.press("t")
        screen = await reach(pilot, "TryAgainScreen")
        await give(pilot, screen, worst().played)
        await see(pilot, "That is what was played", "Find a better move")
        await give(pilot, screen, worst().best)
        await until(pilot, lambda: not screen.trying)
        assert "Find a better move" not in shown(pilot.app)
        await until(pilot, lambda: screen.scene.to_act is not None)
        await pilot.press("u")
        await see(pilot, "Find a better move")
    assert not [*data_folder().rglob("*.jsonl")]


@pytest.mark.usefixtures("made_once")
@pytest.mark.parametrize("size", [SMALL, (110, 32), LARGE, (200, 55)], ids=str)
async def test_no_number_is_parted_from_its_unit(size):
    async with reviewing(size) as pilot:
        for widget in (*pilot.app.screen.query(AmountBar), *pilot.app.screen.query(Summary)):
            rows = [row.text.strip() for row in widget.render_lines(widget.outer_size.region)]
            assert not any(row.startswith("point") for row in rows)
            assert not widget.display or re.search(r"\d point", "\n".join(rows))


async def test_a_trivia_turning_point_opens_on_its_answer_and_is_played_on_from_its_question():
    match = recording("trivia-dealt-bots")
    async with running(Replay(log("trivia-dealt-bots"), review=True)) as pilot:
        await see(pilot, "Key moments")
        point = pilot.app.screen.moments.current
        assert isinstance(match.moments[point.entry - 1].position.actor, Dealer)
        await pilot.press("enter")
        replay = await reach(pilot, "ReplayScreen")
        assert replay.scene.n == point.entry
        await see(pilot, "Ann goes forward 4")
        replay.go_to(point.entry - 1)
        await see(pilot, "Turning the card over")
        await pilot.press("q", "p")
        await see(pilot, "whose seat")
        await pilot.press("enter")
        practice = await reach(pilot, "PlayOnScreen")
        assert practice.scene.to_act == 0
        assert isinstance(practice.scene.state.phase, phases.Choosing)


async def test_showing_a_trivia_move_points_at_it_so_that_enter_plays_it():
    match = recording("trivia-long-seeded")
    before = next(one for one in match.moments if isinstance(one.state.phase, phases.OnChallenge))
    seat, words = before.position.actor, ("take a Safe card", "take the dare", "")
    dare = next(one for one in match.game.legal(before.state) if isinstance(one, Dare))
    mistake = Mistake(before.n + 1, seat, Grade.BLUNDER, 1, "take safe", str(dare), *words)
    async with running() as pilot:
        open_try_again(pilot.app, match, mistake)
        screen = await reach(pilot, "TryAgainScreen")
        await until(pilot, lambda: screen.board.ready)
        await pilot.press("i")
        await see(pilot, "enter Confirm")
        assert screen.board.prompt.offers[screen.board.prompt.pointed].command == dare


async def test_a_replay_is_played_on_in_the_seat_that_is_chosen():
    async with running(Replay(log("trivia-long-seeded"), 10)) as pilot:
        await reach(pilot, "ReplayScreen")
        await pilot.press("p")
        await see(pilot, "whose seat")
        await pilot.press("home", "down", "enter")
        screen = await reach(pilot, "PlayOnScreen")
        await until(pilot, lambda: screen.scene.to_act == 1)
        await pilot.press("q")
        assert (await reach(pilot, "ReplayScreen")).scene.n == 10


async def test_real_skating_says_that_it_has_no_odds():
    async with running(Replay(log("skate-real-judge"), review=True)) as pilot:
        await see(pilot, "no odds")


async def test_a_damaged_log_is_reviewed_as_far_as_the_damage(tmp_path):
    damaged = copy(MATCH, tmp_path / "damaged.jsonl", 12)
    damaged.write_bytes(damaged.read_bytes() + b"nonsense\n{}\n")
    async with running(Replay(damaged, review=True), LARGE) as pilot:
        await see(pilot, "damaged", "Key moments")
        assert len(pilot.app.screen.review.chances) == 13


async def test_a_player_gets_no_review_or_play_on_until_the_match_is_over():
    async with at(netplay.play(plan(ANN, BO), manner(data_folder()))) as table:
        await play_on([table], is_in(phases.Choosing))
    async with running(Replay(table.log_path)) as pilot:
        await reach(pilot, "ReplayScreen")
        await pilot.press("p")
        await see(pilot, "You cannot play on")
        await pilot.press("escape", "e")
        await see(pilot, "A player here has a seat in this match")


async def test_only_a_spectator_with_no_seat_sees_the_chances(tmp_path):
    async with (
        tables_for(tmp_path, BO) as tables,
        spectator_of(tables[0], tmp_path) as viewer,
    ):
        await play_on(tables, is_in(phases.Choosing))
        async with looking_at(viewer, LARGE) as (pilot, screen):
            await until(pilot, lambda: screen.scene.n == tables[0].recording.entries)
            chance = make_review(tables[0].recording).chances[-1][0]
            await see(pilot, f"to win ● {format_percent(chance)}")
        async with looking_at(tables[0], LARGE) as (pilot, _):
            assert "to win" not in shown(pilot.app)
        window = netplay.watch(tables[0].addresses, CODE, "Ann", manner(tmp_path / "opener"), 30)
        async with at(window) as seated, looking_at(seated, LARGE) as (pilot, _):
            await see(pilot, "watching")
            assert "to win" not in shown(pilot.app)


@pytest.mark.usefixtures("made_once")
@pytest.mark.parametrize(
    ("size", "keys"), [(SMALL, []), (LARGE, []), (SMALL, ["enter"]), (LARGE, ["enter"])], ids=str
)
def test_picture(snap_compare, size, keys):
    settings.save(animation=False)

    async def arrive(pilot):
        pilot.app.go(Replay(log(MATCH), review=True))
        await see(pilot, "Key moments", worst().played_words)
        moments = pilot.app.screen.moments
        top = lambda: min(max(moments.cursor_row - 1, 0), moments.max_scroll_y)  # noqa: E731
        await until(pilot, lambda: moments.scroll_y == top())
        if keys:
            await pilot.press(*keys)
            screen = await reach(pilot, "MistakeScreen")
            await until(pilot, lambda: screen.better.scene.n == worst().entry)

    assert snap_compare(SidelineApp(), terminal_size=size, run_before=arrive)
