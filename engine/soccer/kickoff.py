"""The kick-off: two line-ups, the kicker's first, and then a roll for the ball.

A line-up is legal after every placement, so running out of time can always mean `ready`. That is
why a pawn that is placed on a team-mate changes places with it: nothing else could change the
taker.
"""

from attrs import evolve

from engine.game import after
from engine.soccer import limits
from engine.soccer.choices import Targets
from engine.soccer.events import Awarded, LinedUp, Placed
from engine.soccer.limits import Forbidden, require
from engine.soccer.phases import LiningUp, RollingBall
from engine.soccer.pitch import (
    BIT,
    BY_NAME,
    CIRCLE,
    HALF,
    OFF,
    PENALTY_AREA,
    PITCH,
    Mask,
    Side,
    Square,
    around,
    seen_by,
    squares_in,
)
from engine.soccer.referee import Referee, nearest_numbered
from engine.soccer.state import Flags, Kick, Next, Restart, State
from engine.soccer.team import KEEPER, Team, own_pawn

OWN_HALF = "a side lines up in its own half"
ONE_IN_CIRCLE = "the kicking side has exactly one pawn in the circle: change places with it"
KEEP_AWAY = "the other side stays out of the circle and away from the ball"
STAYS_PUT = "the pawn is on that square already"


def call(state: State, side: Side) -> Next:
    """Start a kick-off. Both teams return to their last line-ups; the kicker's is made legal."""
    teams = tuple(map(_offer, state.teams, (sheet.line_up for sheet in state.sheets)))
    state = evolve(state, phase=LiningUp(side), teams=teams, owner=side, restart=None)
    referee, team = Referee(state, {side: HALF[side] & ~CIRCLE}), teams[side]
    spot = next(squares_in(team.mask & CIRCLE), seen_by(side, BY_NAME["d8"]))
    if not team.holds(spot):
        referee.bring(nearest_numbered(team, spot), spot)
    state = evolve(referee.state, ball=spot, flags=Flags())
    return state, (Awarded(side, Kick.KICK_OFF, spot), *referee.events)


def _offer(team: Team, line_up: tuple[Square, ...]) -> Team:
    pairs = zip(team.squares, line_up, strict=True)
    return Team.on(team.side, (OFF if now == OFF else then for now, then in pairs))


def forbidden_squares(state: State, side: Side, start: Square) -> list[Forbidden]:
    team = state.teams[side]
    number = team.squares.index(start)
    if side != state.owner:
        centre = CIRCLE | around(state.ball), KEEP_AWAY
    else:
        centre = (PITCH ^ CIRCLE if start == state.ball else CIRCLE) & ~team.mask, ONE_IN_CIRCLE
    swaps = _crowding_swaps(team, number), limits.AREA
    own_half, stays = (HALF[1 - side], OWN_HALF), (BIT[start], STAYS_PUT)
    return [own_half, stays, centre, swaps, *limits.crowding(team, number)]


def _crowding_swaps(team: Team, number: int) -> Mask:
    """Forbid the swaps with a team-mate that would overfill a penalty area.

    A swap changes no row or column, so only a swap with the keeper can break a limit.
    """
    keeper, area = BIT[team.squares[KEEPER]], PENALTY_AREA[team.side]
    if not keeper & area or (team.mask & area).bit_count() <= limits.MOST_IN_AREA:
        return 0
    return team.mask & ~area if number == KEEPER else keeper & limits.full_areas(team, number)


def targets(state: State, side: Side) -> Targets:
    starts = [start for start in state.teams[side].squares if start != OFF]
    return {start: limits.allowed(PITCH, forbidden_squares(state, side, start)) for start in starts}


def place(state: State, side: Side, start: Square, end: Square) -> Next:
    team = state.teams[side]
    pawn = own_pawn(team, start)
    require(end, forbidden_squares(state, side, start))
    placed = Placed(pawn, start, end, by_referee=False)
    if team.holds(end):
        mate = team.pawn_on(end)
        state = state.with_pawn(mate, OFF).with_pawn(pawn, end).with_pawn(mate, start)
        return state, (placed, Placed(mate, end, start, by_referee=False))
    state = state.with_pawn(pawn, end)
    return (evolve(state, ball=end) if start == state.ball else state), (placed,)


def ready(state: State, side: Side) -> Next:
    state = state.with_sheet(side, evolve(state.sheets[side], line_up=state.teams[side].squares))
    if side == state.owner:
        return after(LinedUp(side), then=_call_other_side(state, 1 - side))
    restart = Restart(Kick.KICK_OFF, state.carrier)
    return evolve(state, phase=RollingBall(state.owner), restart=restart), (LinedUp(side),)


def _call_other_side(state: State, side: Side) -> Next:
    too_near = CIRCLE | around(state.ball)
    referee = Referee(state.then(LiningUp(side)), {side: HALF[side] & ~too_near})
    referee.clear(side, too_near)
    return referee.state, tuple(referee.events)
