"""The kick-off: two line-ups, the kicker's first, and then a roll for the ball.

A line-up is legal after every placement, so running out of time can always mean `ready`. That is
why a pawn that is placed on a team-mate changes places with it: nothing else could change the
taker.
"""

from functools import cache, lru_cache
from operator import and_, itemgetter

from attrs import evolve

from engine.game import after
from engine.soccer import limits
from engine.soccer.choices import Targets
from engine.soccer.events import Awarded, LinedUp, Placed
from engine.soccer.limits import Forbidden, require
from engine.soccer.phases import LiningUp, RollingBall
from engine.soccer.pitch import (
    ALL_BUT,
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
    return [
        (HALF[1 - side], OWN_HALF),
        (BIT[start], STAYS_PUT),
        _centre(state, side, is_taker=start == state.ball),
        (_keeper_cannot_swap(team) and _crowding_swaps(team, number), limits.AREA),
        *limits.crowding(team, number),
    ]


def _centre(state: State, side: Side, *, is_taker: bool) -> Forbidden:
    """Keep the taker in the circle, and everybody else out of it."""
    if side != state.owner:
        return CIRCLE | around(state.ball), KEEP_AWAY
    return (PITCH ^ CIRCLE if is_taker else CIRCLE) & ~state.teams[side].mask, ONE_IN_CIRCLE


def _keeper_cannot_swap(team: Team) -> bool:
    """Whether the keeper is in a penalty area that has no room for a field pawn in his place.

    A swap changes no row or column, so only a swap with the keeper can break a limit.
    """
    inside = team.mask & PENALTY_AREA[team.side]
    return inside.bit_count() > limits.MOST_IN_AREA and bool(inside & BIT[team.squares[KEEPER]])


def _crowding_swaps(team: Team, number: int) -> Mask:
    """Forbid the swaps between such a keeper and the pawns outside his area."""
    if number == KEEPER:
        return team.mask & ~PENALTY_AREA[team.side]
    return BIT[team.squares[KEEPER]] & limits.full_areas(team, number)


def targets(state: State, side: Side) -> Targets:
    """List what `forbidden_squares` leaves, for the whole team at once."""
    return _find_targets(state.teams[side], state.ball)


@lru_cache(maxsize=1)
def _find_targets(team: Team, ball: Square) -> Targets:
    """The answer is kept, since a placement is usually listed just before it is made."""
    side, squares = team.side, team.squares
    rooms = limits.uncrowded(team, HALF[side])
    if _keeper_cannot_swap(team):
        rooms = [room & ~_crowding_swaps(team, number) for number, room in enumerate(rooms)]
    ends = itemgetter(*squares)(_keep_off_centre(side, ball))
    if rooms.count(HALF[side]) < len(rooms):
        ends = map(and_, rooms, ends)
    found = dict(zip(squares, ends, strict=True))
    found.pop(OFF, None)
    if ball in found:
        found[ball] = rooms[squares.index(ball)] & (CIRCLE | team.mask) & ALL_BUT[ball]
    return found


@cache
def _keep_off_centre(side: Side, ball: Square) -> list[Mask]:
    """List, by a pawn's square, where in its half `_centre` lets it go, unless it is the taker."""
    centre = CIRCLE & ALL_BUT[ball] if BIT[ball] & HALF[side] else CIRCLE | around(ball)
    return [HALF[side] & others & ~centre for others in ALL_BUT]


def place(state: State, side: Side, start: Square, end: Square) -> Next:
    team = state.teams[side]
    pawn = own_pawn(team, start)
    if not _find_targets(team, state.ball)[start] & BIT[end]:
        require(end, forbidden_squares(state, side, start))
    placed = Placed(pawn, start, end, by_referee=False)
    if team.mask & BIT[end]:
        mate = team.pawn_on(end)
        state = state.with_team(team.swapped(pawn.number, mate.number))
        return state, (placed, Placed(mate, end, start, by_referee=False))
    if start == state.ball:
        state = state.with_ball(end, state.owner, state.restart, state.flags)
    return state.with_team(team.moved(pawn.number, end)), (placed,)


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
