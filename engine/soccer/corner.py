"""The corner: three free placements each, the defence first, and then the ball is moved."""

from attrs import evolve

from engine.soccer import limits
from engine.soccer.choices import Targets
from engine.soccer.events import Awarded, Placed, StoodStill
from engine.soccer.kickoff import STAYS_PUT
from engine.soccer.limits import Forbidden, require
from engine.soccer.phases import Placing, RollingBall
from engine.soccer.pitch import (
    BIT,
    COLUMNS,
    GOAL_AREA,
    HOME,
    PITCH,
    ROWS,
    Side,
    Square,
    around,
    column,
    squares_in,
)
from engine.soccer.referee import Referee, keepers_square, nearest
from engine.soccer.state import Flags, Kick, Next, Restart, State
from engine.soccer.team import KEEPER, Pawn, own_pawn

PLACEMENTS = 6
WHO = "any field pawn but the taker may be placed"
ONE_ATTACKER = "the attack has its one pawn in the goal area already"
ONLY_KEEPER = "the defence has only its keeper in the goal area"
ROOM_FOR_TAKER = "no defending pawn may stand next to the taker"


def award(state: State, shooter: Pawn) -> Next:
    attack, defence = shooter.side, 1 - shooter.side
    flag, goal = _flag(defence, state.ball), GOAL_AREA[defence]
    post = keepers_square(state.teams[defence])
    referee = Referee(state, {attack: PITCH & ~goal, defence: PITCH & ~goal & ~around(flag)})
    referee.bring(shooter, flag)
    referee.bring(Pawn(defence, KEEPER), post)
    referee.clear(defence, around(flag) | goal & ~BIT[post])
    if referee.state.teams[attack].mask & goal == goal:
        referee.clear(attack, BIT[nearest(attack, flag, goal)])
    restart, phase = Restart(Kick.CORNER, shooter), Placing(defence, 0)
    state = evolve(referee.state, phase=phase, ball=flag, restart=restart, flags=Flags())
    return state, (Awarded(attack, Kick.CORNER, flag), *referee.events)


def _flag(defence: Side, shot_from: Square) -> Square:
    """Return the corner square: the defence's one that is nearer to where the shot was taken."""
    goal_line = 0 if defence == HOME else (ROWS - 1) * COLUMNS
    return goal_line if column(shot_from) < COLUMNS // 2 else goal_line + COLUMNS - 1


def forbidden_squares(state: State, side: Side, start: Square) -> list[Forbidden]:
    team, goal = state.teams[side], GOAL_AREA[1 - state.owner]
    number = team.squares.index(start)
    if number == KEEPER or start == state.ball:
        return [(PITCH, WHO)]
    if side == state.owner:
        special = [(goal if team.mask & goal & ~BIT[start] else 0, ONE_ATTACKER)]
    else:
        special = [(goal, ONLY_KEEPER), (around(state.ball), ROOM_FOR_TAKER)]
    return [(BIT[start], STAYS_PUT), *limits.forbidden_squares(team, number), *special]


def targets(state: State, side: Side) -> Targets:
    starts = squares_in(state.teams[side].mask)
    return {start: limits.allowed(PITCH, forbidden_squares(state, side, start)) for start in starts}


def place(state: State, phase: Placing, start: Square, end: Square) -> Next:
    pawn = own_pawn(state.teams[phase.side], start)
    require(end, forbidden_squares(state, phase.side, start))
    return _onward(state.with_pawn(pawn, end), phase), (Placed(pawn, start, end, by_referee=False),)


def skip(state: State, phase: Placing) -> Next:
    return _onward(state, phase), (StoodStill(phase.side),)


def _onward(state: State, phase: Placing) -> State:
    if phase.made + 1 == PLACEMENTS:
        return state.then(RollingBall(state.owner))
    return state.then(Placing(1 - phase.side, phase.made + 1))
