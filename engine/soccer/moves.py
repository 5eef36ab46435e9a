"""Moving a pawn, and what follows in a play, in a chase and in closing down."""

from engine.errors import IllegalCommand
from engine.game import after
from engine.soccer import limits, offside, restarts, shots
from engine.soccer.choices import Targets
from engine.soccer.events import CrossedHalfway, Moved, Offside, StoodStill
from engine.soccer.limits import Forbidden, require
from engine.soccer.paths import Path, pawn_path, pawn_reach
from engine.soccer.phases import Battle, Moving, Purpose, RollingBall, ToMove
from engine.soccer.pitch import ALL_BUT, BIT, HALF, OFF, PITCH, Mask, Side, Square, around
from engine.soccer.play import start_chase_round
from engine.soccer.state import Next, State
from engine.soccer.team import DEFENDERS, KEEPER, PAWNS, Pawn, own_pawn

CARRIER = "the carrier stays on the ball: move another pawn"
TAKER = "another pawn must get to the ball before the taker can"
BLOCKED = "a pawn cannot pass through an opponent"
KEEPER_STEPS = "the keeper steps one square, and only instead of a roll"


def limits_for(state: State, side: Side, number: int) -> list[Forbidden]:
    """List the limits on a pawn. A strict referee lets a defender cross halfway, then calls it."""
    halfway = not (state.rules.strict and number in DEFENDERS)
    return limits.forbidden_squares(state.teams[side], number, halfway=halfway)


def forbidden_squares(state: State, side: Side, number: int) -> list[Forbidden]:
    """Where the pawn may not end a move, however it gets there."""
    if state.teams[side].squares[number] == state.ball:
        return [(PITCH, CARRIER)]
    rules, restart = limits_for(state, side, number), state.restart
    if restart and restart.taker.number == number and restart.taker.side == side:
        rules.append((BIT[state.ball], TAKER))
    return rules


def forbidden_for_roll(state: State, phase: Moving, start: Square) -> list[Forbidden]:
    """Everything that forbids a square to the pawn on `start`, with this roll."""
    number = state.teams[phase.side].squares.index(start)
    if number == KEEPER:
        return [(PITCH, KEEPER_STEPS)]
    too_far = f"a pawn moves exactly {phase.roll}, straight or diagonally, turning once at most"
    return [
        (PITCH ^ pawn_reach(start, phase.roll), too_far),
        *forbidden_squares(state, phase.side, number),
        (PITCH ^ pawn_reach(start, phase.roll, state.teams[1 - phase.side].squares), BLOCKED),
    ]


def forbidden_for_keeper(state: State, side: Side) -> list[Forbidden]:
    start = state.teams[side].squares[KEEPER]
    return [
        (PITCH ^ around(start) ^ BIT[start], KEEPER_STEPS),
        *forbidden_squares(state, side, KEEPER),
    ]


def keeper_targets(state: State, side: Side) -> Mask:
    """Return what `forbidden_for_keeper` leaves."""
    team, restart = state.teams[side], state.restart
    if (start := team.squares[KEEPER]) == state.ball:
        return 0
    steps = around(start) & HALF[side] & ~team.mask
    if restart and restart.taker == PAWNS[side][KEEPER]:
        steps &= ALL_BUT[state.ball]
    return limits.allowed(steps, limits.crowding(team, KEEPER))


def targets(state: State, side: Side, roll: int) -> Targets:
    """List what `forbidden_for_roll` leaves, for all the field pawns at once."""
    team, rivals, restart = state.teams[side], state.teams[1 - side].squares, state.restart
    rooms = limits.uncrowded(team, PITCH ^ team.mask)
    if not state.rules.strict:
        for number in DEFENDERS:
            rooms[number] &= HALF[side]
    if restart and restart.taker.side == side:
        rooms[restart.taker.number] &= ALL_BUT[state.ball]
    found = {
        start: room & pawn_reach(start, roll, rivals)
        for start, room in zip(team.squares[1:], rooms[1:], strict=True)
        if start != OFF
    }
    if state.ball in found:
        found[state.ball] = 0
    return found


def uncalled(state: State, side: Side, found: Targets) -> Targets:
    """Remove the targets for which a strict referee would blow the whistle."""
    if not state.rules.strict:
        return found
    defenders = [state.teams[side].squares[number] for number in DEFENDERS]
    return {s: ends & HALF[side] if s in defenders else ends for s, ends in found.items()}


def may_skip(state: State, side: Side, found: Targets) -> bool:
    """Whether the side may pass: it has no legal move, or only ones that would be whistled."""
    return not any(uncalled(state, side, found).values())


def move(state: State, phase: Moving, start: Square, end: Square) -> Next:
    pawn = own_pawn(state.teams[phase.side], start)
    require(end, forbidden_for_roll(state, phase, start))
    path = pawn_path(phase.side, start, end, phase.roll, state.teams[1 - phase.side].mask)
    return call_crossing(state, pawn, path) or arrive(state, phase.purpose, pawn, path)


def step_keeper(state: State, phase: ToMove, end: Square) -> Next:
    if not keeper_targets(state, phase.side) & BIT[end]:
        require(end, forbidden_for_keeper(state, phase.side))
    return arrive(state, phase.purpose, PAWNS[phase.side][KEEPER], (end,))


def skip(state: State, phase: Moving) -> Next:
    if not may_skip(state, phase.side, targets(state, phase.side, phase.roll)):
        raise IllegalCommand("a side passes only when it has no legal move")
    return after(StoodStill(phase.side), then=_onward(state, phase.side, phase.purpose))


def call_crossing(state: State, pawn: Pawn, path: Path) -> Next | None:
    """If the path takes a defender over the halfway line, the pawn goes back and is penalised."""
    team = state.teams[pawn.side]
    if not BIT[path[-1]] & limits.over_halfway(team, pawn.number):
        return None
    crossed = CrossedHalfway(pawn, team.squares[pawn.number], path)
    return after(crossed, then=restarts.penalise(state, pawn.side))


def arrive(state: State, purpose: Purpose, pawn: Pawn, path: Path) -> Next:
    """Apply a move that is known to be legal."""
    moved = Moved(pawn, state.teams[pawn.side].squares[pawn.number], path)
    state = state.with_pawn(pawn, path[-1])
    if path[-1] == state.ball:
        state = state.with_ball(state.ball, state.owner, None, state.flags)
        if offside.is_flagged(state, pawn):
            return after(moved, Offside(pawn, state.ball), then=restarts.penalise(state, pawn.side))
    return after(moved, then=_onward(state, pawn.side, purpose))


def _onward(state: State, side: Side, purpose: Purpose) -> Next:
    match purpose:
        case Purpose.PLAY:
            return state.then(RollingBall(side)), ()
        case Purpose.CHASE:
            return state.then(ToMove(1 - side, Purpose.REPLY)), ()
        case Purpose.REPLY | Purpose.CLOSE_DOWN:
            return _who_is_on_the_ball(state)


def _who_is_on_the_ball(state: State) -> Next:
    sides = [team.side for team in state.teams if state.ball in team.squares]
    if not sides:
        return start_chase_round(state)
    if len(sides) == 1:
        return shots.control(state, sides[0])
    return state.then(Battle(for_a_pass=False)), ()
