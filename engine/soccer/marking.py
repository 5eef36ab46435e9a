"""The squares that a screen marks before a choice: the legal, and those that a rule forbids."""

from collections.abc import Iterator

from attrs import frozen

from engine.soccer import corner, kickoff, kicks, limits, moves, phases
from engine.soccer.commands import Ball, Dismiss, Dribble, Move, Order, Place, StepKeeper
from engine.soccer.limits import Forbidden
from engine.soccer.paths import ball_reach, pawn_reach
from engine.soccer.phases import Decision
from engine.soccer.pitch import (
    BIT,
    COLUMNS,
    HALF,
    PENALTY_AREA,
    PITCH,
    SQUARES,
    Mask,
    Square,
    around,
    squares_in,
)
from engine.soccer.state import State
from engine.soccer.team import KEEPER


@frozen
class Marks:
    """The squares to mark for one pawn, or for the ball."""

    legal: dict[Square, tuple[Order, ...]]
    """The commands that end on each: one, or a kick and then a dribble."""
    forbidden: dict[Square, str]
    """Those that the roll reaches but a rule forbids, with the rule."""


def starts(state: State) -> list[Square]:
    """The squares of the pawns that have a legal command; the ball's, when it is to be moved."""
    if not isinstance(state.phase, Decision):
        return []
    own = squares_in(state.teams[state.phase.side].mask)
    return [start for start in own if marks(state, start).legal]


def marks(state: State, start: Square) -> Marks:
    """Return the squares to mark for the pawn on `start`, or for the ball if it is to move."""
    phase = state.phase
    if not (isinstance(phase, Decision) and state.teams[phase.side].holds(start)):
        return Marks({}, {})
    reached, rules = _range(state, phase, start)
    reasons = {end: limits.reason(end, rules) for end in squares_in(reached)}
    legal = {end: _commands(state, start, end) for end, rule in reasons.items() if not rule}
    return Marks(legal, {end: rule for end, rule in reasons.items() if rule})


def refusal(state: State, start: Square, end: Square) -> str | None:
    """The rule that keeps one of the `starts` from any square, whether in its reach or not."""
    assert isinstance(state.phase, Decision)
    return limits.reason(end, _range(state, state.phase, start)[1])


def find_line_in_the_way(state: State, start: Square, end: Square) -> list[Square]:
    """List the team-mates whose line, or whose crowd in an area, keeps a pawn from a square."""
    assert isinstance(state.phase, Decision)
    team = state.teams[state.phase.side]
    mates = team.mask ^ BIT[start]
    match refusal(state, start, end):
        case limits.ROW:
            return [*_follow_line(mates, end, -1), *_follow_line(mates, end, 1)]
        case limits.COLUMN:
            return [*_follow_line(mates, end, -COLUMNS), *_follow_line(mates, end, COLUMNS)]
        case limits.AREA:
            areas = (area for area in PENALTY_AREA if area & (BIT[start] | BIT[end]))
            return [*squares_in(mates & team.field_mask & sum(areas))]
        case _:
            return []


def _follow_line(mates: Mask, square: Square, step: int) -> Iterator[Square]:
    while square + step in SQUARES and mates & around(square) & BIT[square + step]:
        square += step
        yield square


def _range(state: State, phase: Decision, start: Square) -> tuple[Mask, list[Forbidden]]:
    """The squares that the roll reaches, and the rules that may forbid them."""
    is_keeper = start == state.teams[phase.side].squares[KEEPER]
    match phase:
        case phases.Moving() if not is_keeper:
            return pawn_reach(start, phase.roll), moves.forbidden_for_roll(state, phase, start)
        case phases.ToMove() if is_keeper:
            return pawn_reach(start, 1), moves.forbidden_for_keeper(state, phase.side)
        case phases.Kicking() if start == state.ball:
            return ball_reach(start, phase.roll), kicks.forbidden_squares(state, phase)
        case phases.LiningUp():
            return HALF[phase.side] ^ BIT[start], kickoff.forbidden_squares(
                state, phase.side, start
            )
        case phases.Placing():
            return PITCH ^ BIT[start], corner.forbidden_squares(state, phase.side, start)
        case phases.Dismissing() if not is_keeper:
            return BIT[start], []
        case _:
            return 0, []


def _commands(state: State, start: Square, end: Square) -> tuple[Order, ...]:
    match phase := state.phase:
        case phases.Moving():
            return (Move(start, end),)
        case phases.ToMove():
            return (StepKeeper(end),)
        case phases.Kicking() if kicks.dribble_targets(state, phase) & BIT[end]:
            return Ball(end), Dribble(end)
        case phases.Kicking():
            return (Ball(end),)
        case phases.Dismissing():
            return (Dismiss(start),)
        case _:
            return (Place(start, end),)
