"""Exact odds, for the screens and the bots."""

from fractions import Fraction
from functools import cache
from itertools import product

from attrs import frozen

from engine.game import FACES
from engine.soccer import battles, limits, moves, offside
from engine.soccer.paths import rolls_to
from engine.soccer.pitch import BIT, Side, around, squares_in
from engine.soccer.state import State
from engine.soccer.team import KEEPER


@frozen
class Reach:
    """How a side can get to the ball with one move, and not be whistled for it."""

    rolls: tuple[int, ...]
    by_keeper: bool

    @property
    def chance(self) -> Fraction:
        return Fraction(1) if self.by_keeper else Fraction(len(self.rolls), len(FACES))


@cache
def winning_chance(lead: int) -> Fraction:
    """Return the chance to win a battle with a bonus that is `lead` more than the other pawn's."""
    margins = [ours + lead - theirs for ours, theirs in product(FACES, FACES)]
    return Fraction(sum(margin > 0 for margin in margins), sum(margin != 0 for margin in margins))


def battle_chance(state: State, side: Side) -> Fraction:
    """Return the chance that the side wins the battle between the two pawns on the ball."""
    bonuses = [battles.bonus(state.rules, t.squares.index(state.ball)) for t in state.teams]
    return winning_chance(bonuses[side] - bonuses[1 - side])


def keeper_reaches(state: State, side: Side) -> bool:
    is_near = around(state.ball) & BIT[state.teams[side].squares[KEEPER]]
    return bool(is_near and moves.keeper_targets(state, side) & BIT[state.ball])


def reach(state: State, side: Side) -> Reach:
    team, rivals = state.teams[side], state.teams[1 - side].squares
    able = []
    for start in squares_in(team.field_mask):
        pawn = team.pawn_on(start)
        rules = moves.forbidden_squares(state, side, pawn.number) + limits.forbidden_squares(
            team, pawn.number
        )
        if not (limits.reason(state.ball, rules) or offside.is_flagged(state, pawn)):
            able.append(start)
    return Reach(tuple(rolls_to(state.ball, able, rivals)), keeper_reaches(state, side))
