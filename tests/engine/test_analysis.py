"""Luck, loss and marks, on hurdles with an evaluator that is plain enough to check by eye."""

from random import Random

import pytest
from attrs import evolve

from engine import Seat, Setup
from engine.analysis import Cause, Grade, Transition, analyse, find_mistakes, judge
from engine.evaluator import Evaluator, Unit
from tests.fourth_game.game import Hurdles, Rest, Rolling, Run, Running

GAME = Hurdles()
SEATS = Seat("Ann"), Seat("Bo")
FIRST = GAME.start(Setup(SEATS, {"metres": "110"}))


class Lead(Evaluator):
    """The value is the lead in metres."""

    unit, marks, rollouts, most_marked = Unit.GOALS, (1, 2, 4), 400, 3

    def evaluate(self, state):
        if isinstance(state.phase, Rolling):
            return self.average_outcomes(state)
        lead = state.metres[0] - state.metres[1]
        return lead, -lead

    def roll_out(self, state, rng):
        if isinstance(state.phase, Rolling):
            state = GAME.resolve(state, rng.randrange(6))[0]
        return self.evaluate(state)


class Doubtful(Lead):
    def roll_out(self, state, rng):
        return [Random(f"{state.phase} {rng.random()}").gauss(0, 1)] * 2


LEAD = Lead(GAME, FIRST, SEATS)


def running(gained, seat=0):
    return evolve(FIRST, metres=(50, 50), turn=seat, phase=Running(gained))


def rolled(pips):
    state = GAME.apply(running(8), Run())[0]
    return Transition(1, state, *GAME.resolve(state, pips - 1), by_chance=True)


def test_luck_is_the_value_after_a_roll_less_the_mean():
    lucks = [analyse(LEAD, running(8), [rolled(pips)]).luck for pips in range(1, 7)]
    assert [own for own, _ in lucks] == [-10, 0, 1, 2, 3, 4]
    assert all(own == -other for own, other in lucks)


def test_a_swing_says_what_caused_it():
    state = running(8)
    run = Transition(1, state, *GAME.apply(state, Run()), Run())
    causes = [swing.cause for swing in analyse(LEAD, state, [run, rolled(1)]).swings]
    assert causes == [Cause.OTHER, Cause.DECISION, Cause.LUCK]


@pytest.mark.parametrize(
    ("gained", "played", "best", "loss", "grade"),
    [
        (2, Run(), Run(), 0, None),
        (2, Rest(), Run(), 3, Grade.MISTAKE),
        (23, Run(), Rest(), 0.5, None),
        (29, Run(), Rest(), 1.5, Grade.INACCURACY),
        (50, Run(), Rest(), 5, Grade.BLUNDER),
    ],
)
def test_loss_is_what_the_best_command_is_worth_beyond_the_one_played(
    gained, played, best, loss, grade
):
    made = judge(LEAD, 1, running(gained), played)
    assert (made.best, made.loss, made.grade) == (best, pytest.approx(loss), grade)


def test_a_forced_command_is_no_decision():
    assert judge(LEAD, 1, running(0), Run()) is None


@pytest.mark.parametrize(("evaluator", "marked"), [(Lead, 1), (Doubtful, 0)])
def test_only_what_rollouts_bear_out_is_marked(evaluator, marked):
    made = judge(evaluator(GAME, FIRST, SEATS), 1, running(2), Rest())
    assert len(find_mistakes([made])) == marked


def test_one_poor_player_does_not_use_up_the_marks():
    poor = [judge(LEAD, entry, running(entry), Rest()) for entry in range(1, 6)]
    other = judge(LEAD, 6, running(9, seat=1), Rest())
    assert [one.entry for one in find_mistakes([*poor, other])] == [1, 2, 6]
