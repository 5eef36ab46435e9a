"""Soccer's lesson: one attack, from the halfway line to the goal that wins the match."""

from attrs import evolve

from engine.soccer import clock
from engine.soccer.phases import Purpose, ToMove
from engine.soccer.pitch import AWAY, BY_NAME, HOME, Side
from engine.soccer.spinner import OPEN_PLAY, Sector
from engine.soccer.state import Period, State, Time
from engine.soccer.team import Team
from tui.presentation.lesson import Lesson, Step

_HOME = "d1 b4 d4 e4 g4 b7 d7 f7 h6 c8 g9"
_AWAY = "e16 b13 d14 e12 g13 a10 b9 h8 h11 c5 f5"
"""The keeper, the four defenders, and then 5 to 10."""
_BALL = "d7"
_GOAL = OPEN_PLAY.index(Sector.GOAL)


def _roll(*pips: int) -> tuple[int, ...]:
    return tuple(one - 1 for one in pips)


_STEPS = (
    Step(
        title="Move a pawn",
        idea="You attack to the right, and nothing is timed. Your 6 has the ball. First you "
        "move another pawn, exactly as far as the die says.",
        task="Run your 9 to c11.",
        keys="Press 9, then → three times to that chip, then Enter.",
        why="Here, your 9 runs three squares straight ahead, to be ready for a pass.",
        commands=("roll", "move c8 c11"),
        outcomes=_roll(3, 4),
    ),
    Step(
        title="Pass",
        idea="After a pawn, the ball moves, by a roll of its own. It goes straight or diagonally, "
        "may turn once, and flies over everybody.",
        task="Pass to your 9 on c11.",
        keys="The pointer starts there, so press Enter.",
        why="Here, a 4 lands right on your 9, so you keep the ball.",
        commands=("ball c11",),
        outcomes=_roll(3),
    ),
    Step(
        title="Kick into space",
        idea="A pass earns another kick. No team-mate is 3 squares away, so pick an empty square "
        "that your pawns are close to.",
        task="Kick the ball to f10.",
        keys="Type f10 and press Enter, or click that chip.",
        why="Here, the ball goes to f10, with your 7 and your 10 close by.",
        commands=("ball f10",),
    ),
    Step(
        title="Chase",
        idea="The ball is loose, and that is a chase: each side moves one pawn, the kicker's "
        "first. A side that is then alone on the ball has it.",
        task="Run your 7 onto the ball.",
        keys="Press 7, then Enter.",
        why="Here, a 3 takes your 7 right onto the ball.",
        commands=("roll", "move f7 f10"),
        replies=("roll", "move h11 g11"),
        meanwhile="You are on the ball. Now the other side rolls, and tries to get there too.",
        outcomes=_roll(3, 1),
    ),
    Step(
        title="Take on a defender",
        idea="They fell short, so it is your ball, and again you move a pawn first. "
        "It may stop on an opponent, though it may not run through one.",
        task="Run your 10 onto the defender on e12.",
        keys="Press 0 for the 10, type e12, Enter.",
        why="Here, your 10 takes on the defender, so that you get to see a battle.",
        commands=("roll", "move g9 e12"),
        outcomes=_roll(3, 2),
    ),
    Step(
        title="Battle",
        idea="When both sides are on the ball, they battle. Each rolls a die, and the higher "
        "has the ball. A defender adds 1, and a keeper 2.",
        task="Pass to your 10 on e12, and battle for it.",
        keys="Point at e12, and press Enter.",
        why="Here, the ball goes to the square that both sides are on.",
        commands=("ball e12",),
        outcomes=_roll(5, 2),
    ),
    Step(
        title="Stay onside",
        idea="Your 5 beat their 2 + 1. Now get a pawn ready to shoot, but not past their last "
        "defender: beyond that line it is offside, and may not take the ball.",
        task="Run your 9 to the long-shot square ◇ on c13.",
        keys="Press 9, → twice, Enter.",
        why="Here, c13 is onside, and close enough to shoot from.",
        commands=("roll", "move c11 c13"),
        outcomes=_roll(2, 2),
    ),
    Step(
        title="Shoot",
        idea="A pass to a team-mate on a ◇, or in the penalty area, is a shot. "
        "The spinner decides it, and half of the spinner is a goal.",
        task="Pass to your 9 on c13.",
        keys="Press 9, then Enter, and watch the spinner.",
        why="Here, your 9 is waiting to shoot.",
        commands=("ball c13",),
        outcomes=(_GOAL,),
    ),
)


def _place(side: Side, names: str) -> Team:
    return Team.on(side, (BY_NAME[name] for name in names.split()))


def _arrange(state: State) -> State:
    """Set up the attack so late in the match that the whistle follows its last decision."""
    decisions = len(_STEPS) + sum(bool(step.replies) for step in _STEPS)
    return evolve(
        state,
        phase=ToMove(HOME, Purpose.PLAY),
        teams=(_place(HOME, _HOME), _place(AWAY, _AWAY)),
        ball=BY_NAME[_BALL],
        time=Time(Period.SECOND_HALF, state.rules.half_ms - decisions * clock.BOT_MS),
    )


LESSON = Lesson(
    options={"half_minutes": "10", "move_seconds": "0"},
    arrange=_arrange,
    steps=_STEPS,
    closing="Goal, and you win! That is the game: move a pawn, move the ball, chase it and battle "
    "for it. You defend in the same way, by running a pawn onto the ball.",
)
