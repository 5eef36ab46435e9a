"""A waiting player guesses at the open question."""

from engine.trivia import state as phases
from tests.tui.screens.match.playing import (
    ANSWER,
    good_move,
    is_in,
    looking_at,
    play_on,
    two_tables,
)
from tests.tui.screens.piloting import see, shown


async def test_a_guess_is_marked_on_the_card_and_scored_after_the_answer(tmp_path):
    async with two_tables(tmp_path) as (ann, bo), looking_at(bo) as (pilot, _):
        await play_on([ann, bo], is_in(phases.Choosing))
        await see(pilot, "a-d Guess")
        await pilot.press(good_move(ann.recording.position.state)[1])
        await see(pilot, "your guess")
        assert "you 1/1" not in shown(pilot.app)
        await play_on([ann, bo], is_in(phases.ToRoll))
        await see(pilot, f"Your guess, “{ANSWER}”, was right. You have 1 of 1.", "you 1/1")


async def test_a_typed_guess_that_the_answer_overtakes_is_refused_and_presses_no_key(tmp_path):
    async with two_tables(tmp_path, answers="typed") as (ann, bo), looking_at(bo) as (pilot, _):
        await play_on([ann, bo], is_in(phases.Typing))
        await see(pilot, "Guess the answer")
        await pilot.press("a", *"ten", "enter")
        await see(pilot, "Your guess: ten")
        await pilot.press("a", *"qui")
        ann.play("answer a few")
        await play_on([ann, bo], is_in(phases.Judging))
        entries = bo.recording.entries
        await pilot.press(*"te many", "enter")
        await see(pilot, "Too late: the answer is in.")
        assert bo.recording.entries == entries
        bo.play("verdict wrong")
        await see(pilot, "“ten”, was wrong", "you 0/1")
