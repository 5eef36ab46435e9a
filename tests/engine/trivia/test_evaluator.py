from random import Random
from statistics import fmean

import pytest

from engine import Chance, Level, Seat
from engine.analysis import is_confirmed, judge
from engine.evaluator import start_evaluator
from tests.engine.contract import walk
from tests.engine.trivia import test_contract
from tests.engine.trivia.positions import TRIVIA, Match


def evaluator_for(match, *levels):
    levels = levels or [None] * len(match.pawns)
    return start_evaluator(TRIVIA, match.state, [Seat("", level) for level in levels])


def chances(match, *levels):
    return evaluator_for(match, *levels).learn(match.events).evaluate(match.state)


def test_two_pawns_that_wait_for_the_exact_roll_have_the_odds_of_a_die():
    assert chances(Match(34, 34, trumping="off"))[0] == pytest.approx(6 / 11, abs=0.01)


def test_spaces_knowledge_and_a_safe_card_each_help():
    level = chances(Match(12, 12))[0]
    assert chances(Match(16, 12))[0] > level + 0.03
    assert chances(Match(12, 12), Level.HARD, Level.NORMAL)[0] > level + 0.1
    assert chances(Match(12, 12, safes=(1, 0)))[0] > level


def test_a_persons_answers_change_what_is_expected_of_them():
    match = Match(0, 0)
    for _ in range(4):
        match.roll(1).answer(right=True).roll(1).answer(right=False)
    assert evaluator_for(match).learn(match.events).skills == [0.75, 0.45]


@pytest.mark.parametrize(
    "seed", [2, *(pytest.param(n, marks=pytest.mark.slow) for n in range(3, 10))]
)
def test_any_match_has_chances_that_add_up_and_luck_that_averages_zero(seed):
    setup = test_contract.TestTrivia().any_setup(Random(seed))
    states = [state for state, _ in walk(TRIVIA, setup, seed)]
    evaluator = start_evaluator(TRIVIA, states[0], setup.seats)
    for state in [states[0], states[-1], *Random(0).sample(states, 15)]:
        values, actor = evaluator.evaluate(state), TRIVIA.actor(state)
        assert (sum(values), min(values) >= 0) == (pytest.approx(1), True)
        if isinstance(actor, Chance) and actor.outcomes <= 24:
            after = (TRIVIA.resolve(state, n)[0] for n in range(actor.outcomes))
            mean = fmean(evaluator.evaluate(one)[0] for one in after)
            assert evaluator.average_outcomes(state)[0] == pytest.approx(mean)


def test_neither_an_answer_nor_the_category_of_a_dare_is_judged():
    match = Match(7, 0)
    evaluator = evaluator_for(match, Level.HARD, Level.HARD)
    assert judge(evaluator, 1, Match(7, 0).roll(1).state, TRIVIA.parse("answer a")) is None
    assert judge(evaluator, 1, match.roll(3).state, TRIVIA.parse("dare 3")).loss == 0


def test_letting_a_rival_by_the_finish_go_unchallenged_is_a_confirmed_mistake():
    match = Match(7, 30).roll(3)
    evaluator = evaluator_for(match, Level.HARD, Level.EASY)
    made = judge(evaluator, 1, match.state, TRIVIA.parse("take safe"))
    assert (str(made.best), bool(made.grade), is_confirmed(made)) == ("challenge 2", True, True)


@pytest.mark.parametrize(
    ("match", "command"),
    [
        (Match(7, 12).roll(3), "dare"),
        (Match(2, 30).roll(3), "challenge 2"),
        (Match(7, 30, safes=(0, 1)).roll(3).do("challenge 2"), "play safe"),
        (Match(8, 12, 12, safes=(0, 0, 2)).roll(4).answer(right=True), "trump 3"),
        (Match(0, 0).roll(1), "guess expert"),
    ],
)
def test_the_expert_chooses_by_its_chance_of_winning(match, command):
    assert str(TRIVIA.bot(match.state, Level.EXPERT, Random(0))).startswith(command)
