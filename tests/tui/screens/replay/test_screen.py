from contextlib import asynccontextmanager

import pytest

import netplay
from engine.trivia import state as phases
from engine.trivia.commands import LETTERS
from tests.logs.shelf import copy, log, recording
from tests.tui.screens.match.playing import ANSWER, is_in, plan, play_on
from tests.tui.screens.piloting import LARGE, SMALL, reach, running, see, shown, until
from tests.tui.screens.tables import at as at_table
from tests.tui.screens.tables import manner
from tui.launch.requests import Replay
from tui.presentation.reporter import Mark
from tui.screens.replay import playback
from tui.storage import settings
from tui.widgets import board
from tui.widgets.canvas_widget import CanvasWidget


@asynccontextmanager
async def replaying(match, at=0, size=SMALL):
    async with running(Replay(log(match) if type(match) is str else match, at), size) as pilot:
        yield pilot, await reach(pilot, "ReplayScreen")


def card_of(moment):
    return moment.position.header.cards[moment.state.question.drawn.number]


def first(name, phase):
    return next(m for m in recording(name).moments if isinstance(m.state.phase, phase))


@pytest.mark.parametrize(
    ("name", "size"),
    [("trivia-typed-timeout", LARGE), ("soccer-shoot-out", SMALL), ("skate-first-to-10", SMALL)],
)
async def test_going_back_shows_exactly_what_going_forward_showed(name, size):
    settings.save(animation=True)
    async with replaying(name, size=size) as (_, screen):

        def look(n):
            screen.go_to(n)
            screen.skip()
            screen.redraw()
            screen.commentary.redraw()  # It would wait for the next refresh.
            for drawing in screen.query(CanvasWidget):
                drawing.on_idle()
            return [[*strip] for strip in screen._compositor.render_strips()]

        entries = range(recording(name).entries + 1)
        forwards = [look(n) for n in entries]
        assert all(forwards[n] != forwards[n - 1] for n in entries)
        for n in [*reversed(entries), *entries[::7]]:
            assert look(n) == forwards[n], n


async def test_keys_go_by_step_and_turn_and_stop_at_the_ends():
    last = recording("trivia-return").entries
    async with replaying("trivia-return") as (pilot, screen):
        outline = screen.playback.outline
        steps, turns = outline.steps, outline.turns
        for key, n in [
            *[("right", steps[0]), ("l", steps[1]), ("h", steps[0]), ("left", 0), ("left", 0)],
            *[("down", turns[0]), ("j", turns[1]), ("up", turns[0]), ("k", 0)],
            *[("end", last), ("right", last), ("]", last), ("home", 0)],
        ]:
            await pilot.press(key)
            assert screen.scene.n == n, key
        assert all(recording("trivia-return").moments[n].events for n in steps)


async def test_it_plays_to_the_end_at_the_chosen_speed_and_can_be_paused(monkeypatch):
    async with replaying("soccer-conceded") as (pilot, screen):
        waits, set_timer = [], screen.set_timer
        monkeypatch.setattr(screen, "set_timer", lambda s, f: waits.append(s) or set_timer(99, f))
        await pilot.press("space", "+", "+", "-", "-", "-", "-", "space")
        assert [round(wait / waits[1], 2) for wait in waits[1:]] == [1, 0.5, 1, 2, 4, 4]
        assert not screen.playback.playing
        monkeypatch.setattr(screen, "set_timer", set_timer)
        await pilot.press(*"+" * len(playback.SPEEDS), "space")
        await see(pilot, "16×", "Bo wins", "space Play")


async def test_a_click_on_the_timeline_plays_its_clip_or_goes_to_its_time(size):
    async with replaying("soccer-red-card", size=size) as (pilot, screen):
        timeline, outline = screen.timeline, screen.playback.outline
        goal = next(one for one in outline.highlights if one.mark is Mark.SCORE)
        await pilot.click(timeline, (timeline.text.index("●"), 0))
        assert screen.playback.clip == outline.find_clip(goal)
        await pilot.click(timeline, (timeline.column(0), 0))
        await see(pilot, "0 - 0", " 0/155")


async def test_commentary_and_clocks_follow_the_position():
    late = next(m for m in recording("trivia-typed-timeout").moments if b'"timeout"' in m.line)
    async with replaying("trivia-typed-timeout", late.n, LARGE) as (pilot, _):
        await see(pilot, "clock 0:00", "Time!")
        await pilot.press("left")
        await see(pilot, "clock 0:02")
        assert "Time!" not in shown(pilot.app)


async def test_only_a_step_forward_is_animated(monkeypatch):
    monkeypatch.setattr(board, "FRAME_S", 100)
    monkeypatch.setattr(board, "MAX_ANIMATION_S", 1000)
    settings.save(animation=True)
    async with replaying("trivia-long-seeded", at=1) as (pilot, screen):
        for key, animated in [("right", True), ("home", False), ("end", False), ("left", False)]:
            await pilot.press(key)
            assert (screen.board.frame is not None) == animated, key


@pytest.mark.parametrize(
    ("name", "ending", "badge", "last_words"),
    [
        ("trivia-conceded", b"", "✓ verified, witnessed dice", "ends at entry 9, with the match"),
        ("skate-first-to-10", b'{"n":10,"c', "✓ verified, seeded dice", "its last line was cut"),
        (
            "skate-beginner",
            b"junk\n",
            "! damaged at line 11, unwit",
            "11: it is not a signed entry",
        ),
    ],
)
async def test_a_log_plays_as_far_as_it_goes_and_says_why_it_stops(
    tmp_path, name, ending, badge, last_words
):
    short = copy(name, tmp_path / "short.jsonl", entries=9)
    short.write_bytes(short.read_bytes() + ending)
    async with replaying(short) as (pilot, screen):
        await see(pilot, badge)
        assert last_words not in shown(pilot.app)
        await pilot.press("end")
        await see(pilot, last_words, "9/9")
        assert not screen.board.region.overlaps(screen.commentary.region)


async def test_playing_along_the_answer_waits_for_the_viewers_guess():
    asked = first("trivia-return", phases.Choosing)
    question, card = asked.state.question, card_of(asked)
    async with replaying("trivia-return") as (pilot, screen):
        await pilot.press("g", *"+" * 4, "space")
        await see(pilot, "Your guess?", card.question)
        screen.playback.step(1)
        screen.playback._tick()
        assert screen.scene.n == asked.n
        await pilot.press("space", LETTERS[question.choices.index(card.answer)])
        await see(pilot, "You were right", "You: 1/1", card.note)
        await pilot.press("space")
        await see(pilot, "Your guess?")
        await pilot.press(LETTERS[screen.scene.state.question.choices.index("x")])
        await until(pilot, lambda: screen.play_along.tally == "1/2" and screen.awaits_guess)
        await pilot.press("space", "tab")
        await until(pilot, lambda: not screen.awaits_guess)
        assert screen.play_along.tally == "1/2"


async def test_playing_along_with_spoken_answers_the_viewer_types_and_sees_no_card():
    asked = first("trivia-aloud-leave", phases.Listening)
    answer = card_of(asked).answer
    async with replaying("trivia-aloud-leave", asked.n) as (pilot, screen):
        await pilot.press("g")
        await see(pilot, "Type your answer")
        assert answer not in shown(pilot.app)
        await pilot.press(*answer.upper(), "enter")
        await see(pilot, "You were right", "You: 1/1")
        await pilot.press("left")
        assert (screen.scene.n, screen.awaits_guess) == (asked.n, False)


async def cannot_try_the_open_question(path):
    async with replaying(path) as (pilot, screen):
        await pilot.press("end", "g", "a", "b")
        question = screen.scene.state.question
        await see(pilot, *question.text.split())
        assert (screen.awaits_guess, screen.play_along.tally, question.key) == (False, "0/0", None)
        assert "You were" not in shown(pilot.app)


async def test_a_second_sideline_cannot_try_out_your_open_question(home):
    async with at_table(netplay.play(plan(), manner(home))) as table:
        await play_on([table], is_in(phases.Choosing))
        await cannot_try_the_open_question(table.log_path)


async def test_nor_can_it_in_an_unfinished_log_that_holds_the_whole_deck(tmp_path):
    asked = first("trivia-return", phases.Choosing)
    await cannot_try_the_open_question(copy("trivia-return", tmp_path / "old.jsonl", asked.n))


async def test_playing_along_with_dealt_cards_takes_the_answer_from_the_later_verdict(home):
    async with at_table(netplay.play(plan(), manner(home))) as table:
        await play_on([table], is_in(phases.Choosing))
        asked = table.recording.moments[-1]
        await play_on([table], is_in(phases.Over))
    async with replaying(table.log_path, asked.n) as (pilot, _):
        await pilot.press("g", LETTERS[asked.state.question.choices.index(ANSWER)])
        await see(pilot, "You were right", "You: 1/1")


@pytest.mark.parametrize("name", ["trivia-return", "soccer-shoot-out", "skate-first-to-10"])
async def test_the_smallest_footer_has_the_keys_to_the_review_and_to_playing_on(name):
    async with replaying(name, at=20) as (pilot, screen):
        await see(pilot, "space Play")
        assert "esc Back  m Report  e Review  p Play on" in screen.key_bar.text
