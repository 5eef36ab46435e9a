from random import Random

import pytest

from engine import Level, Seat, Setup, play_out
from engine.soccer.phases import LiningUp
from engine.soccer.pitch import AWAY, HOME
from tests.engine.contract import walk
from tests.engine.soccer.positions import HIGH_LINE, SOCCER, kicking, new, play, setup

THINKERS = [Level.NORMAL, Level.HARD, Level.EXPERT]
TRIERS = [Level.EASY, *THINKERS]


def choice(match, level):
    return str(SOCCER.bot(match.state, level, Random(0)))


@pytest.mark.parametrize("level", TRIERS)
def test_a_bot_chases_the_ball(level):
    assert choice(kicking().kick(2, "d10").roll(2), level) == "move d8 d10"


@pytest.mark.parametrize("level", TRIERS)
def test_a_bot_takes_a_shot(level):
    assert choice(kicking("9:c10 10:c13").dice(3), level) == "ball c13"


@pytest.mark.parametrize("level", TRIERS)
def test_a_bot_does_not_play_offside(level):
    assert choice(kicking("9:c10 10:c13", HIGH_LINE).dice(3), level) != "ball c13"
    match = kicking("9:d8 10:f12", HIGH_LINE).kick(4, "d12").roll(2)
    assert choice(match, level) != "move f12 d12"


@pytest.mark.parametrize("level", TRIERS)
def test_a_bot_brings_its_keeper_to_a_ball_in_the_area(level):
    assert choice(kicking("9:d12").kick(3, "d15").move(3, "d12 d15"), level) == "keeper d15"


@pytest.mark.parametrize("level", THINKERS)
def test_a_bot_runs_into_a_shooting_position(level):
    end = choice(play("9:d10 10:e12").roll(2), level).split()[-1]
    assert end in {"c13", "f13", "c14", "d14", "e14", "f14"}


def test_the_hard_bot_follows_a_keepers_long_pass_to_the_shot_after_it():
    assert choice(kicking("K:d2 9:d10 10:c13").dice(4, 4), Level.HARD) == "ball d10"


def test_the_normal_bot_marks_the_long_shot_squares():
    match = new().dice(1, 2)
    while isinstance(match.phase, LiningUp):
        match.do(choice(match, Level.NORMAL))
    marks = [match.where(side, label) for side in (HOME, AWAY) for label in ("D1", "D4")]
    assert marks == ["c4", "f4", "f13", "c13"]
    match = kicking("9:d5", "D1:c11").kick(1, "d4").idle().roll(2)
    assert choice(match, Level.NORMAL).endswith(("c13", "f13"))


@pytest.mark.parametrize("level", TRIERS)
def test_a_bot_can_take_over_anywhere_and_is_never_called_by_a_strict_referee(level):
    rng = Random(0)
    steps = walk(SOCCER, setup(half_minutes=20, referee="strict"), 1)
    by_phase = {}
    for state, _ in steps:
        if SOCCER.legal(state):
            by_phase.setdefault(type(state.phase), []).append(state)
    for states in by_phase.values():
        for state in rng.sample(states, min(20, len(states))):
            _, events = SOCCER.apply(state, SOCCER.bot(state, level, rng))
            assert "crossed_halfway" not in [event.kind() for event in events]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("level", "rival", "wins"),
    [("easy", "random", 6), ("normal", "easy", 5), ("hard", "normal", 4)],
)
def test_each_level_beats_the_one_below(level, rival, wins):
    seats, won = (Seat(level, Level(level)), Seat(rival, Level(rival))), 0
    for seed in range(6):
        side = seed % 2
        swapped = Setup(seats[:: -1 if side else 1], {"half_minutes": "20"})
        won += play_out(SOCCER, swapped, Random(seed)).winners == (side,)
    assert won >= wins
