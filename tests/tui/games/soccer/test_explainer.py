import re
from random import Random

import pytest

from engine.analysis import Decision
from tests.engine.contract import walk
from tests.engine.soccer.positions import HIGH_LINE, SOCCER, kicking, play, setup
from tui.games.soccer.explainer import EXPLAINER

NAMES = "Ann", "Bo"


def explain(state, best, played):
    return EXPLAINER.explain(
        Decision(1, SOCCER.actor(state), played, best, 0.3, state, None), NAMES
    )


@pytest.mark.parametrize(
    ("match", "best", "played", "reason"),
    [
        (
            kicking("9:c10 10:c13").dice(3),
            "ball c13",
            "ball c7",
            "Passing to the 10 on c13 is a shot, where 4 spins in 8 are goals. Playing the ball to"
            " c7 leaves the ball loose, where Ann gets to it on a 3, 4, 5 or 6 (67%) and Bo on a"
            " 4, 5 or 6 (50%).",
        ),
        (
            kicking("9:c10 10:c13", HIGH_LINE).dice(3),
            "ball f10",
            "ball c13",
            "Playing the ball to f10 leaves the ball loose, where Ann gets to it on a 3 or 6 (33%)"
            " and Bo on any roll. Passing to the 10 on c13 is offside.",
        ),
        (
            play("9:d10 10:e12").roll(2),
            "move e12 c14",
            "move a4 c4",
            "Moving the 10 on e12 to c14 sets up a pass for a shot on a 4 or 5 (33%)."
            " Moving the 5 on a4 to c4 sets up no shot.",
        ),
        (
            kicking("9:d12").kick(3, "d15").move(3, "d12 d15"),
            "keeper d15",
            "roll",
            "Stepping the keeper to the ball brings a battle, which Bo wins 81% of the time (if"
            " not, Ann shoots). Rolling for a field pawn reaches the ball on a 2, 3, 4, 5 or 6"
            " (83%).",
        ),
    ],
)
def test_a_reason_sets_the_two_commands_side_by_side(match, best, played, reason):
    assert explain(match.state, SOCCER.parse(best), SOCCER.parse(played)) == reason


def test_any_two_commands_get_two_whole_sentences():
    rng = Random(0)
    for state, _ in walk(SOCCER, setup(half_minutes=20, referee="strict"), 1):
        if len(legal := SOCCER.legal(state)) > 1 and rng.random() < 0.3:
            best, played = rng.sample(legal, 2)
            first, second = explain(state, best, played).removesuffix(".").split(". ")
            for command, sentence in (best, first), (played, second):
                advice = EXPLAINER.describe(state, command, NAMES).split(" ", 1)[1]
                assert re.fullmatch(rf"[A-Z][a-z]+ing {advice} \w.*\S", sentence)
