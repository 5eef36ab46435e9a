"""The hard bot searches over the dice.

It follows a kick through direct passes and the plays after them. For a pawn it takes the moves
that look best by rule of thumb, at most `POSITIONS` of them, and works out the outlook after each.
No clock limits the search, so a seed repeats on any machine.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from random import Random

from engine.soccer import moves, odds
from engine.soccer.battles import bonus
from engine.soccer.bots import normal
from engine.soccer.bots.common import best, line_up
from engine.soccer.bots.outlook import SHOT, Attack, Outlook, kick
from engine.soccer.bots.runs import ALWAYS, share, win
from engine.soccer.commands import Order, Skip, StepKeeper
from engine.soccer.phases import Kicking, LiningUp, Moving, Placing, Purpose, ToMove
from engine.soccer.pitch import (
    BIT,
    BY_NAME,
    HALF,
    Side,
    Square,
    mask_of,
    seen_by,
    squares_in,
)
from engine.soccer.state import State
from engine.soccer.team import KEEPER

FORMATION = "d2 c4 d4 e4 f4 b8 c7 f7 g7 c8 g8"
BEST_ROWS = 4, 11, 12
POSITIONS = 24
MOST_FOR_ONE_PAWN = 4
_KEEPERS_POSTS = BY_NAME["d2"], BY_NAME["e2"]


def choose(state: State, rng: Random) -> Order:
    match phase := state.phase:
        case Moving() | Placing():
            return _move(state, phase, rng)
        case Kicking():
            return normal.kick(
                state, phase, Outlook.of(state, follows_passes=True).deeper().deeper(), rng
            )
        case LiningUp(side):
            return line_up(state, side, FORMATION)
        case ToMove():
            return _keeper_to_his_post(state, phase) or normal.choose(state, rng)
        case _:
            return normal.choose(state, rng)


def _keeper_to_his_post(state: State, phase: ToMove) -> Order | None:
    """Step the keeper off his line, where he covers most of the area, if a move can be spared."""
    side = phase.side
    posts = mask_of(seen_by(side, square) for square in _KEEPERS_POSTS)
    steps = moves.keeper_targets(state, side) & posts
    if not steps or BIT[state.teams[side].squares[KEEPER]] & posts:
        return None
    if phase.purpose is Purpose.PLAY:
        spare = bool(BIT[state.ball] & HALF[side])
    else:
        spare = odds.reach(state, side).chance == 0
    return StepKeeper(next(squares_in(steps))) if spare else None


def _move(state: State, phase: Moving | Placing, rng: Random) -> Order:
    outlook = Outlook.of(state, follows_passes=True).deeper()
    weighed = normal.weigh(state, phase, BEST_ROWS, outlook)
    if not weighed:
        return Skip()
    onto_the_ball = [move for move in weighed if move[2] == state.ball]
    weighed = onto_the_ball or weighed
    rng.shuffle(weighed)
    candidates = islice(_promising(weighed), POSITIONS)
    move = best(candidates, lambda move: _rate_move(state, phase, outlook, *move), rng)
    return normal.order(phase, *move)


def _promising(weighed: normal.Weighed) -> Iterator[tuple[Square, Square]]:
    """The best moves first, spread over the pawns."""
    taken: Counter[Square] = Counter()
    for _, start, end in sorted(weighed, key=lambda move: -move[0]):
        taken[start] += 1
        if taken[start] <= MOST_FOR_ONE_PAWN:
            yield start, end


def _rate_move(
    state: State, phase: Moving | Placing, outlook: Outlook, start: Square, end: Square
) -> float:
    """Value a pawn's move by the outlook after it, and by how well the pawn then stands."""
    side = phase.side
    pawn = state.teams[side].pawn_on(start)
    state, outlook = state.with_pawn(pawn, end), outlook.moved(side, pawn.number, end)
    if isinstance(phase, Moving) and normal.is_for_the_ball(phase):
        now = _contest(state, phase, Attack(outlook, side), Attack(outlook, 1 - side))
    else:
        sign = 1 if side == state.owner else -1
        now = sign * kick(state.ball, normal.attack_now(state, outlook).first(state.ball))
    posts = normal.posts(side, pawn.role, BEST_ROWS)
    return now + posts[end] - posts[start]


def _contest(state: State, phase: Moving, attack: Attack, counter: Attack) -> float:
    """Value the chase or the closing down that follows this move."""
    side, ball = phase.side, state.ball
    gain, loss = attack.control(ball), counter.control(ball)
    ours, theirs = (state.teams[each].holds(ball) for each in (side, 1 - side))
    if ours and ball == state.teams[1 - side].squares[KEEPER]:
        gain = SHOT
    their_rolls = attack.their_rolls[ball]
    reply = their_rolls / ALWAYS if phase.purpose is Purpose.CHASE else float(theirs)
    battle = win(_bonus(state, side) - _bonus(state, 1 - side))
    if ours:
        chance = 1 - reply * (1 - battle)
    else:
        chance = (1 - reply) * share(attack.our_rolls[ball], their_rolls, battle)
    return chance * gain - (1 - chance) * loss


def _bonus(state: State, side: Side) -> int:
    """Return the battle bonus of the side's pawn on the ball, or of the one likely to be sent."""
    team = state.teams[side]
    if team.holds(state.ball):
        return bonus(state.rules, team.pawn_on(state.ball).number)
    return state.rules.defender_bonus if BIT[state.ball] & HALF[side] else 0
