"""Moving the ball, and what follows from where it ends."""

from engine.game import after
from engine.soccer import limits, moves, offside, restarts, shots
from engine.soccer.events import Die, Dribbled, Intercepted, Kicked, Offside, Received, Rolled
from engine.soccer.limits import Forbidden, require
from engine.soccer.paths import ball_path, ball_reach
from engine.soccer.phases import Battle, Kicking, RollingBall
from engine.soccer.pitch import (
    AWAY,
    BIT,
    HALF,
    HOME,
    PENALTY_AREA,
    PITCH,
    SHOOTING,
    Mask,
    Square,
    ahead,
)
from engine.soccer.play import close_down, start_chase_round, start_play
from engine.soccer.state import NO_FLAGS, Kick, Next, State
from engine.soccer.team import KEEPER

MOST_PASSES = 2
OTHER_HALF = "a kick-off has to reach the other half"
LEAVE_AREA = "at a goal kick the ball must leave the penalty area"
TAKER_DRIBBLES = "the taker of a restart may not dribble"
NEEDS_A_ONE = "a dribble needs a roll of 1"
FORWARD = "a dribble goes one square forward, straight or diagonally"


def roll(state: State, phase: RollingBall, pips: int) -> Next:
    """Take a die for the ball. There is one, or two when the keeper kicks."""
    dice = (*phase.dice, pips)
    needs_another = len(dice) == 1 and state.teams[phase.side].squares[KEEPER] == state.ball
    onward = (RollingBall if needs_another else Kicking)(phase.side, phase.passes, dice)
    return state.then(onward), (Rolled(state.seat(phase.side), phase.side, pips, Die.BALL),)


def forbidden_squares(state: State, phase: Kicking) -> list[Forbidden]:
    too_far = (
        f"the ball moves exactly {phase.roll}, turning once at most,"
        " and cannot return to an earlier row or column"
    )
    kick = state.restart.kick if state.restart else None
    return [
        (PITCH ^ ball_reach(state.ball, phase.roll), too_far),
        (HALF[phase.side] if kick is Kick.KICK_OFF else 0, OTHER_HALF),
        (PENALTY_AREA[phase.side] if kick is Kick.GOAL_KICK else 0, LEAVE_AREA),
    ]


def forbidden_for_dribble(state: State, phase: Kicking) -> list[Forbidden]:
    if phase.roll != 1:
        return [(PITCH, NEEDS_A_ONE)]
    if state.restart:
        return [(PITCH, TAKER_DRIBBLES)]
    forward = PITCH ^ ahead(phase.side, state.ball), FORWARD
    return [forward, *moves.limits_for(state, phase.side, state.carrier.number)]


def targets(state: State, phase: Kicking) -> Mask:
    return limits.allowed(PITCH, forbidden_squares(state, phase))


def dribble_targets(state: State, phase: Kicking) -> Mask:
    return limits.allowed(PITCH, forbidden_for_dribble(state, phase))


def kick(state: State, phase: Kicking, end: Square) -> Next:
    require(end, forbidden_squares(state, phase))
    return send(state, phase, end)


def send(state: State, phase: Kicking, end: Square) -> Next:
    """Apply a kick that is known to be legal."""
    kicked = Kicked(state.carrier, state.ball, ball_path(state.ball, end, phase.roll))
    reached = state.teams[HOME].holds(end) or state.teams[AWAY].holds(end)
    restart = None if reached else state.restart
    state = state.with_ball(end, state.owner, restart, offside.flags(state))
    return after(kicked, then=_land(state, phase) if reached else start_chase_round(state))


def _land(state: State, phase: Kicking) -> Next:
    """Apply a kick that ends on a pawn."""
    if not state.teams[phase.side].holds(state.ball):
        return _intercept(state.with_ball(state.ball, 1 - phase.side, state.restart, NO_FLAGS))
    if offside.is_flagged(state, state.carrier):
        return after(Offside(state.carrier, state.ball), then=restarts.penalise(state, phase.side))
    if state.teams[1 - phase.side].holds(state.ball):
        return state.then(Battle(for_a_pass=True)), ()
    passes = phase.passes + 1
    return after(Received(state.carrier, passes), then=_direct_pass(state, passes))


def _direct_pass(state: State, passes: int) -> Next:
    side = state.owner
    if BIT[state.ball] & SHOOTING[1 - side]:
        return shots.shoot(state, side)
    if passes == MOST_PASSES:
        return close_down(state)
    return state.then(RollingBall(side, passes)), ()


def _intercept(state: State) -> Next:
    """Give the ball to a lone opponent. In the kicker's own area, the kicker closes down."""
    in_area = BIT[state.ball] & PENALTY_AREA[1 - state.owner]
    onward = close_down(state) if in_area else start_play(state, state.owner)
    return after(Intercepted(state.carrier), then=onward)


def dribble(state: State, phase: Kicking, end: Square) -> Next:
    require(end, forbidden_for_dribble(state, phase))
    pawn = state.carrier
    if called := moves.call_crossing(state, pawn, (end,)):
        return called
    dribbled = Dribbled(pawn, state.ball, end)
    state = state.with_pawn(pawn, end).with_ball(end, state.owner, state.restart, NO_FLAGS)
    if state.teams[1 - phase.side].holds(end):
        return state.then(Battle(for_a_pass=False)), (dribbled,)
    return after(dribbled, then=close_down(state))
