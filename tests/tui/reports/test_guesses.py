"""Guessing at a live match's questions, on real tables."""

import pytest
from attrs import evolve

import netplay
from engine import Level, Refused
from engine.trivia import state as phases
from tests.tui.screens.match.playing import (
    ANN,
    ANSWER,
    BO,
    SIX,
    good_move,
    is_in,
    plan,
    play_on,
    tables_for,
    two_tables,
)
from tests.tui.screens.tables import CODE, at, manner
from tui.reports.guesses import Guesser, Scorebook


def letters(table):
    """The right letter of the open question, and a wrong one."""
    right = good_move(table.recording.position.state)[1]
    return right, "a" if right != "a" else "b"


def watching(table, home):
    return at(netplay.watch(table.addresses, CODE, "Cy", manner(home)))


async def test_the_last_guess_is_judged_once_the_answer_is_out_and_is_in_no_log(tmp_path):
    async with two_tables(tmp_path) as tables, watching(tables[0], tmp_path / "cy") as cy:
        ann, bo = tables
        await play_on([ann, bo, cy], is_in(phases.Choosing))
        (right, wrong), entries = letters(ann), ann.recording.entries
        waiting, watcher = Guesser(bo, Scorebook()), Guesser(cy, Scorebook())
        waiting.guess(wrong)
        assert waiting.guess(right.upper()) == ANSWER
        said = watcher.guess(wrong)
        assert (waiting.take_verdicts(999), waiting.scorebook.verdicts) == ([], [])
        assert [table.recording.entries for table in (ann, bo, cy)] == [entries] * 3

        await play_on([ann, bo, cy], is_in(phases.ToRoll))
        assert waiting.take_verdicts(entries) == []
        (ours,), (theirs,) = waiting.take_verdicts(999), watcher.take_verdicts(999)
        assert (ours.right, theirs.right, theirs.said, theirs.answer) == (True, False, said, ANSWER)
        assert (ours.question, ours.alone, theirs.alone) == (theirs.question, False, False)
        assert waiting.scorebook.count(ann.recording.id, 999) == (1, 1)
        assert waiting.take_verdicts(999) == []


async def test_a_guess_after_the_answer_counts_for_no_question(tmp_path):
    async with two_tables(tmp_path) as tables, watching(tables[0], tmp_path / "cy") as cy:
        everybody, guesser = [*tables, cy], Guesser(cy, Scorebook())
        await play_on(everybody, is_in(phases.Choosing))
        seen = guesser.find_open()
        await play_on(everybody, is_in(phases.ToRoll))
        with pytest.raises(Refused, match="no question is open"):
            guesser.guess("a")
        await play_on(everybody, is_in(phases.Choosing))
        with pytest.raises(Refused, match="too late"):
            guesser.guess("a", seen)
        with pytest.raises(Refused, match="letter of a choice"):
            guesser.guess("e")
        await play_on(everybody, is_in(phases.ToRoll))
        assert guesser.take_verdicts(999) == []


async def test_nobody_guesses_who_answers_or_reads_not_even_from_a_second_window(tmp_path):
    async with tables_for(tmp_path, BO, SIX[5], answers="aloud") as tables:
        await play_on(tables, is_in(phases.Listening))
        phase = tables[0].recording.position.state.phase
        free = [bool(Guesser(table, Scorebook()).find_open()) for table in tables]
        assert free == [seat not in (phase.stake.seat, phase.reader) for seat in range(3)]
        async with watching(tables[0], tmp_path / "opener") as window:
            await play_on([*tables, window], is_in(phases.Listening))
            with pytest.raises(Refused, match="you have a seat"):
                Guesser(window, Scorebook()).guess(ANSWER)

        third = Guesser(tables[free.index(True)], Scorebook())
        third.guess("19 balls")
        await play_on(tables, is_in(phases.ToRoll))
        assert [verdict.right for verdict in third.take_verdicts(999)] == [True]


async def test_a_typed_guess_is_too_late_while_the_players_answer_is_being_judged(tmp_path):
    async with two_tables(tmp_path, answers="typed") as (ann, bo):
        await play_on([ann, bo], is_in(phases.Typing))
        ann.play("answer a few")
        await play_on([ann, bo], is_in(phases.Judging))
        with pytest.raises(Refused, match="no question is open"):
            Guesser(bo, Scorebook()).guess(ANSWER)


async def test_a_guess_at_ones_own_bots_question_is_marked_as_made_alone(tmp_path):
    async with at(netplay.play(plan(ANN, Level.EASY), evolve(manner(tmp_path), pace=0))) as table:
        guesser = Guesser(table, Scorebook())
        table.subscribe(lambda _: guesser.find_open() and guesser.guess("a"))
        await play_on([table], lambda _: guesser.take_verdicts(999))
        assert [verdict.alone for verdict in guesser.scorebook.verdicts] == [True]
