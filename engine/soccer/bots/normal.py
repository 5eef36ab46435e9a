"""The normal bot weighs each move by rules of thumb, and marks the long-shot squares."""

from collections.abc import Callable
from functools import cache, partial
from operator import itemgetter
from random import Random

from engine.soccer import odds, offside
from engine.soccer.battles import bonus
from engine.soccer.bots.common import ball_moves, best, line_up, pawn_targets
from engine.soccer.bots.outlook import (
    Attack,
    Outlook,
    Worths,
    average_rolls,
    best_by_roll,
    rolls_from,
)
from engine.soccer.commands import (
    Ball,
    Dismiss,
    Dribble,
    Move,
    Order,
    Place,
    Roll,
    Skip,
    StepKeeper,
)
from engine.soccer.phases import Dismissing, Kicking, LiningUp, Moving, Placing, Purpose, ToMove
from engine.soccer.pitch import (
    BIT,
    LONG_SHOT,
    PENALTY_AREA,
    SHOOTING,
    SQUARES,
    Mask,
    Side,
    Square,
    column,
    depth,
    list_squares,
    steps,
)
from engine.soccer.state import State
from engine.soccer.team import ROLES, Role

FORMATION = "d1 c4 d5 e5 f4 b6 c7 f7 g6 c8 g8"
BEST_ROWS = 4, 8, 12
"""Where defenders, midfielders and strikers like to stand, counted from their goal line."""
_ON_THE_BALL = 1.0

Weighed = list[tuple[float, Square, Square]]
"""The worth of each move, with its start and its end."""
Uses = Callable[[int, list[Square]], Worths]
"""Gives the worth of squares to the pawn with a number. Only those that are listed need hold."""


def choose(state: State, rng: Random) -> Order:
    match phase := state.phase:
        case ToMove(side):
            return StepKeeper(state.ball) if keeper_should_come(state, side) else Roll()
        case Moving() | Placing():
            return _move(state, phase, rng)
        case Kicking():
            return kick(state, phase, Outlook.of(state), rng)
        case LiningUp(side):
            return line_up(state, side, FORMATION)
        case _:
            assert isinstance(phase, Dismissing)
            return _dismiss(state, phase.side)


def _move(state: State, phase: Moving | Placing, rng: Random) -> Order:
    if not (weighed := weigh(state, phase)):
        return Skip()
    _, start, end = best(weighed, itemgetter(0), rng)
    return order(phase, start, end)


def order(phase: Moving | Placing, start: Square, end: Square) -> Order:
    return Move(start, end) if isinstance(phase, Moving) else Place(start, end)


def keeper_should_come(state: State, side: Side) -> bool:
    """Whether the keeper should go for the ball.

    Losing the battle costs a shot, so outside his area he leaves it to others if they can.
    """
    if not odds.keeper_reaches(state, side):
        return False
    return bool(BIT[state.ball] & PENALTY_AREA[side]) or len(odds.reach(state, side).rolls) < 3


def _dismiss(state: State, side: Side) -> Order:
    """Pick who leaves for the keeper's red card: a midfielder, and a booked one if possible."""
    team, booked = state.teams[side], state.sheets[side].booked
    number = max(team.field_numbers, key=lambda n: (ROLES[n] is Role.MIDFIELDER, n in booked))
    return Dismiss(team.squares[number])


def attack_now(state: State, outlook: Outlook) -> Attack:
    """Return the attacking outlook for the kick that is about to be taken."""
    taker = BIT[state.ball] if state.restart else 0
    return Attack(outlook, state.owner, waived=offside.flags(state).waived, taker=taker)


def kick(state: State, phase: Kicking, outlook: Outlook, rng: Random) -> Order:
    attack, number = attack_now(state, outlook), state.carrier.number
    one_die = len(phase.dice) == 1
    landings = attack.second if phase.passes else attack.first(state.ball if one_die else None)

    def worth(move: Ball | Dribble) -> float:
        if isinstance(move, Ball):
            return landings[move.end]
        if attack.rivals.holds(move.end):
            return attack.battle(move.end, number, attack.gain[move.end])
        return attack.hold(move.end, number)

    return best(ball_moves(state, phase), worth, rng)


def weigh(
    state: State,
    phase: Moving | Placing,
    rows: tuple[int, ...] = BEST_ROWS,
    outlook: Outlook | None = None,
) -> Weighed:
    """Score each move, by what it does for the ball and by how well the pawn then stands."""
    side, weighed = phase.side, []
    team, offsides = state.teams[side], _offside_costs(offside.behind(state.teams[1 - side]))
    uses = _uses(state, phase, outlook)
    for start, mask in pawn_targets(state, phase).items():
        if not mask:
            continue
        number, ends = team.squares.index(start), list_squares(mask)
        post, use = posts(side, ROLES[number], rows), uses(number, [start, *ends])
        now = post[start] + use[start] - offsides[start]
        weighed += [(post[end] + use[end] - offsides[end] - now, start, end) for end in ends]
    return weighed


def is_for_the_ball(phase: Moving | Placing) -> bool:
    return isinstance(phase, Moving) and phase.purpose is not Purpose.PLAY


@cache
def _offside_costs(behind: Mask) -> Worths:
    return [0.03 * bool(BIT[square] & behind) for square in SQUARES]


@cache
def posts(side: Side, role: Role, rows: tuple[int, ...]) -> Worths:
    """Score each square as a position for this pawn, wherever the ball is."""
    marked = LONG_SHOT[side] if role is Role.DEFENDER else LONG_SHOT[1 - side]
    best_row = rows[(Role.DEFENDER, Role.MIDFIELDER, Role.STRIKER).index(role)]
    return [
        0.04 * bool(BIT[square] & marked)
        - 0.004 * abs(depth(side, square) - best_row)
        - 0.002 * abs(column(square) - 3.5)
        for square in SQUARES
    ]


def _uses(state: State, phase: Moving | Placing, outlook: Outlook | None) -> Uses:
    """Score squares by what a pawn can do from them: chase, mark a pass, or offer one."""
    side, ball = phase.side, state.ball
    if is_for_the_ball(phase):
        return lambda number, _: _chasing(ball, bonus(state.rules, number))
    if side != state.owner:
        threats = SHOOTING[side] & state.teams[state.owner].mask
        pairs = zip(rolls_from(ball), BIT, strict=True)
        marking = [len(rolls) * (0.04 if bit & threats else 0.005) for rolls, bit in pairs]
        return lambda _number, _squares: marking
    attack = attack_now(state, outlook or Outlook.of(state))
    return partial(_offering, ball, attack, attack.first(ball))


@cache
def _chasing(ball: Square, battle_bonus: int) -> Worths:
    tackle = _ON_THE_BALL + 0.05 * battle_bonus
    return [tackle if square == ball else -0.001 * steps(square, ball) for square in SQUARES]


def _offering(
    ball: Square, attack: Attack, landings: Worths, number: int, squares: list[Square]
) -> Worths:
    """Score these squares by what a pass to the pawn there adds to the kicks that there are."""
    start, others, rolls_to = attack.team.squares[number], list(landings), rolls_from(ball)
    others[start] = attack.unattended[start]
    otherwise, offers = best_by_roll(ball, others), [0.0] * len(SQUARES)
    least = min(otherwise)
    for square in squares:
        if (rolls := rolls_to[square]) and (worth := attack.pass_to(square, number, 1)) > least:
            gains = [worth - otherwise[roll - 1] for roll in rolls if worth > otherwise[roll - 1]]
            offers[square] = average_rolls(gains)
    return offers
