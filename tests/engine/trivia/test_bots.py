from collections import Counter
from random import Random
from statistics import median

import pytest

from engine import Level, Seat, Setup, play_out
from engine.trivia.events import Judged
from tests.engine.trivia.positions import TRIVIA, Match, deck


def choice(match, level=Level.NORMAL):
    return str(TRIVIA.bot(match.state, level, Random(0)))


@pytest.mark.parametrize("answers", ["choice", "typed"])
@pytest.mark.parametrize(
    ("level", "share"), [("easy", 0.45), ("normal", 0.65), ("hard", 0.85), ("expert", 0.95)]
)
def test_a_bot_is_right_by_its_stated_chance(level, share, answers):
    match = Match(0, 0, holders="bb", answers=answers).roll(1)
    assert choice(match, Level(level)) == f"guess {level}"
    state = match.do(f"guess {level}").state
    steps = [TRIVIA.resolve(state, n) for n in range(TRIVIA.actor(state).outcomes)]
    judged = [e for _, events in steps for e in events if isinstance(e, Judged)]
    assert sum(e.right for e in judged) / len(steps) == share
    assert {e.bot for e in judged} == {level}
    misses = Counter(e.given for e in judged if not e.right)
    assert {*misses} == ({"x", "y", "z"} if answers == "choice" else {None})
    assert len({*misses.values()}) == 1


@pytest.mark.parametrize("answers", ["choice", "typed"])
def test_a_bot_of_revision_1_is_right_as_often(answers):
    state, rng = Match(0, 0, holders="bb", answers=answers, rules=1).roll(1).state, Random(0)
    steps = [TRIVIA.apply(state, TRIVIA.bot(state, Level.HARD, rng)) for _ in range(2000)]
    right = sum(e.right for _, events in steps for e in events if isinstance(e, Judged))
    assert right / 2000 == pytest.approx(0.85, abs=0.03)


def test_a_bot_challenges_the_leader():
    assert choice(Match(7, 12, 32, 20).roll(3)) == "challenge 3"


def test_a_bot_trumps_the_occupant_who_is_better_off():
    assert choice(Match(8, 12, 12, safes=(0, 0, 2)).roll(4).answer(right=True)) == "trump 3"


def test_a_strong_bot_backs_itself():
    assert choice(Match(7, 12).roll(3), Level.HARD).startswith("dare")


@pytest.mark.parametrize(
    ("pawns", "safes", "takes"),
    [((7, 3), (0, 0), True), ((7, 3), (1, 0), False), ((7, 9), (0, 0), False)],
)
def test_a_normal_bot_guards_a_clear_lead_with_one_safe_card(pawns, safes, takes):
    assert (choice(Match(*pawns, safes=safes).roll(3)) == "take safe") == takes


def test_a_weak_bot_with_nobody_to_hurt_takes_a_safe_card():
    assert choice(Match(7, 0).roll(3), Level.EASY) == "take safe"


@pytest.mark.parametrize(("space", "command"), [(14, "play safe"), (0, "keep safe")])
def test_a_bot_spends_a_safe_card_when_there_is_ground_to_lose(space, command):
    assert choice(Match(7, space, safes=(0, 1)).roll(3).do("challenge 2")) == command


def playouts(levels, count, **options):
    setup = Setup(tuple(Seat(level, Level(level)) for level in levels), options, deck())
    return [play_out(TRIVIA, setup, Random(seed)) for seed in range(count)]


@pytest.mark.parametrize("levels", [("easy", "random"), ("normal", "easy"), ("hard", "normal")])
def test_each_level_beats_the_one_below(levels):
    wins = Counter(playout.winners for playout in playouts(levels, 100, board="short"))
    assert wins[(0,)] > 60


@pytest.mark.parametrize(("board", "questions"), [("short", 46), ("standard", 73), ("long", 100)])
def test_a_match_of_four_takes_as_many_questions_as_the_manual_says(board, questions):
    asked = [playout.events["asked"] for playout in playouts(["normal"] * 4, 100, board=board)]
    assert median(asked) == pytest.approx(questions, rel=0.15)


def test_a_match_that_wanders_is_cut_off():
    setup = Setup((Seat("a", Level.RANDOM), Seat("b", Level.RANDOM)), {"board": "long"}, deck())
    playout = play_out(TRIVIA, setup, Random(0), most=10)
    assert (playout.finished, playout.commands, playout.winners) == (False, 10, ())
