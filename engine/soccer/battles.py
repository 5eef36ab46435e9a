"""Battles. Each side rolls a die and adds its pawn's bonus, and ties are rolled again."""

from engine.game import after
from engine.soccer import fouls, shots
from engine.soccer.events import Battled, Die, Rolled
from engine.soccer.options import Rules
from engine.soccer.phases import Battle
from engine.soccer.pitch import BIT, HOME, LONG_SHOT, Side
from engine.soccer.state import Next, State
from engine.soccer.team import DEFENDERS, KEEPER

KEEPER_BONUS = 2


def bonus(rules: Rules, number: int) -> int:
    if number == KEEPER:
        return KEEPER_BONUS
    return rules.defender_bonus if number in DEFENDERS else 0


def roll(state: State, phase: Battle, pips: int) -> Next:
    side = state.owner if phase.first_roll is None else 1 - state.owner
    rolled = Rolled(state.seat(side), side, pips, Die.BATTLE)
    if phase.first_roll is None:
        return state.then(Battle(phase.for_a_pass, pips)), (rolled,)
    rolls = (pips, phase.first_roll) if side == HOME else (phase.first_roll, pips)
    return after(rolled, then=_settle(state, phase, rolls))


def _settle(state: State, phase: Battle, rolls: tuple[int, int]) -> Next:
    pawns = tuple(team.pawn_on(state.ball) for team in state.teams)
    bonuses = tuple(bonus(state.rules, pawn.number) for pawn in pawns)
    totals = [pips + extra for pips, extra in zip(rolls, bonuses, strict=True)]
    if min(totals) == max(totals):
        return state.then(Battle(phase.for_a_pass)), (Battled(pawns, rolls, bonuses, None),)
    winner = totals.index(max(totals))
    battled, loser = Battled(pawns, rolls, bonuses, winner), pawns[1 - winner]
    if sorted(rolls) == [1, 6]:
        return after(battled, then=fouls.foul(state, loser))
    return after(battled, then=award(state, phase, winner))


def award(state: State, phase: Battle, winner: Side) -> Next:
    """The winner has control, or shoots."""
    beat_the_keeper = state.teams[1 - winner].squares[KEEPER] == state.ball
    if beat_the_keeper or (phase.for_a_pass and _is_long_shot(state, winner)):
        return shots.shoot(state, winner)
    return shots.control(state, winner)


def _is_long_shot(state: State, winner: Side) -> bool:
    """Whether the passer's side won, and on a square from which it may shoot long."""
    return winner == state.owner and bool(BIT[state.ball] & LONG_SHOT[1 - winner])
