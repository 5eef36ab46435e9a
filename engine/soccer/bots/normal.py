"""The normal bot weighs each move by rules of thumb, and marks the long-shot squares."""

from collections.abc import Callable
from functools import cache
from random import Random

from engine.soccer import odds, offside
from engine.soccer.battles import bonus
from engine.soccer.bots.common import ball_moves, best, line_up, pawn_targets
from engine.soccer.bots.outlook import Attack, Outlook, Worths, best_by_roll, rolls_between
from engine.soccer.bots.runs import ALWAYS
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
    Side,
    Square,
    column,
    depth,
    squares_in,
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
    if not (weighed := weigh(state, phase, Outlook.of(state), BEST_ROWS)):
        return Skip()
    _, start, end = best(weighed, lambda move: move[0], rng)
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
    landings = attack.second if phase.passes else attack.first

    def worth(move: Ball | Dribble) -> float:
        if isinstance(move, Ball):
            return landings[move.end]
        if attack.rivals.holds(move.end):
            return attack.battle(move.end, number, attack.gain[move.end])
        return attack.hold(move.end, number)

    return best(ball_moves(state, phase), worth, rng)


def weigh(
    state: State, phase: Moving | Placing, outlook: Outlook, rows: tuple[int, ...]
) -> Weighed:
    """Score each move, by what it does for the ball and by how well the pawn then stands."""
    side, weighed = phase.side, []
    attack = None if _is_for_the_ball(phase) else attack_now(state, outlook)
    behind = offside.behind(state.teams[1 - side])
    for start, ends in pawn_targets(state, phase).items():
        if not ends:
            continue
        number = state.teams[side].squares.index(start)
        post, use = posts(side, ROLES[number], rows), _use(state, side, number, attack)
        worths = [
            post[s] + use(s) - 0.03 * bool(BIT[s] & behind) for s in (start, *squares_in(ends))
        ]
        pairs = zip(worths[1:], squares_in(ends), strict=True)
        weighed += [(worth - worths[0], start, end) for worth, end in pairs]
    return weighed


def _is_for_the_ball(phase: Moving | Placing) -> bool:
    return isinstance(phase, Moving) and phase.purpose is not Purpose.PLAY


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


def _use(state: State, side: Side, number: int, attack: Attack | None) -> Callable[[Square], float]:
    """Score each square by what the pawn can do from it: chase, offer a pass, or mark one."""
    ball = state.ball
    if attack is None:
        tackle = _ON_THE_BALL + 0.05 * bonus(state.rules, number)
        return lambda square: tackle if square == ball else -0.001 * steps(square, ball)
    if side != state.owner:
        threats = SHOOTING[side] & attack.team.mask
        return lambda s: len(rolls_between(ball, s)) * (0.04 if BIT[s] & threats else 0.005)
    start, others = attack.team.squares[number], list(attack.first)
    others[start] = attack.unattended[start]
    otherwise = best_by_roll(ball, others)

    def offer(square: Square) -> float:
        rolls = rolls_between(ball, square)
        worth = attack.pass_to(square, number, 1) if rolls else 0
        return sum(max(0, worth - otherwise[roll - 1]) for roll in rolls) / ALWAYS

    return offer
