"""Describe a position to the network, as whole numbers, from the side that has the ball.

They are the same for a position that is turned round or mirrored. A change to any of them needs
new weights.
"""

from enum import IntEnum
from typing import TypeAlias

from engine.game import FACES
from engine.soccer import odds
from engine.soccer.battles import KEEPER_BONUS, bonus
from engine.soccer.forecast.attack import OFF_CENTRE, SHOT, battle_odds, find_attack
from engine.soccer.paths import rolls_to
from engine.soccer.phases import Placing, Purpose, Rolling, RollingBall, ToMove
from engine.soccer.pitch import BIT, HALF, PENALTY_AREA, Side, depth
from engine.soccer.state import Kick, State
from engine.soccer.team import DEFENDERS, KEEPER, NUMBERED

Described: TypeAlias = ToMove | Rolling | RollingBall | Placing
"""The phases that the network knows. It takes `ToMove` as if the side had chosen to roll."""


class Stage(IntEnum):
    """What comes next. The network has an output for each."""

    PLAY = 0
    KICK = 1
    SECOND_KICK = 2
    CORNER = 3
    CHASE = 4
    REPLY = 5
    CLOSE_DOWN = 6


_BY_PURPOSE = {purpose: Stage[purpose.name] for purpose in Purpose}
_NO_CONTEST = [0] * 23
_A_CORNER, _AN_OPENING = 380, 8
_Arrival: TypeAlias = tuple[float, int]
"""The chance that a side gets a pawn to the ball, and that pawn's bonus."""


def describe(state: State, phase: Described) -> tuple[Stage, list[int]]:
    """The first feature is a guess at the value, in thousandths of a goal, for it to correct."""
    stage, side, ball, restart = _find_stage(phase), state.owner, state.ball, state.restart
    team, rivals, bit = state.teams[side], state.teams[1 - side], BIT[ball]
    kick = restart.kick if restart and stage < Stage.CHASE else None
    waived = kick is Kick.CORNER or kick is Kick.GOAL_KICK
    attack = find_attack(team, rivals, state.rules.defender_bonus, waived)
    counter = find_attack(rivals, team, state.rules.defender_bonus, False)
    ours = attack.describe_kick(ball)
    if stage >= Stage.CHASE:
        guess, *contest = _describe_contest(state, stage, ours, counter.describe_kick(ball))
    elif stage is Stage.CORNER:
        guess, contest = (ours[0] + _A_CORNER) // 2, _NO_CONTEST
    else:
        guess, contest = _guess_play(ours) if stage is Stage.PLAY else ours[0], _NO_CONTEST
    return stage, [
        guess,
        depth(side, ball),
        OFF_CENTRE[ball],
        bit & HALF[side] != 0,
        bit & PENALTY_AREA[side] != 0,
        bit & PENALTY_AREA[1 - side] != 0,
        ball == team.squares[KEEPER],
        kick is Kick.KICK_OFF,
        kick is Kick.CORNER,
        phase.made if isinstance(phase, Placing) else 0,
        phase.side != side and stage is Stage.CORNER,
        *ours,
        *contest,
        *attack.shape,
        *counter.shape,
    ]


def _find_stage(phase: Described) -> Stage:
    if isinstance(phase, RollingBall):
        return Stage.SECOND_KICK if phase.passes else Stage.KICK
    return Stage.CORNER if isinstance(phase, Placing) else _BY_PURPOSE[phase.purpose]


def _guess_play(kick: list[int]) -> int:
    """Guess the worth of a pawn move and then a kick with these features."""
    return kick[0] + _AN_OPENING * kick[1]


def _describe_contest(state: State, stage: Stage, ours: list[int], theirs: list[int]) -> list[int]:
    """List a guess, how a chase or a closing down may end, and what each side then has."""
    side, ball = state.owner, state.ball
    able, our_bonus = _find_arrival(state, side, may_step=False)
    q, their_bonus = _find_arrival(state, 1 - side, may_step=stage is Stage.CHASE)
    p = able if stage is Stage.CHASE else float(state.teams[side].holds(ball))
    battle = battle_odds(our_bonus - their_bonus)
    won, lost = p * (1 - q + q * battle), q * (1 - p * battle)
    neither = (1 - p) * (1 - q)
    gain = SHOT if _would_shoot(state, side) else _guess_play(ours)
    loss = SHOT if _would_shoot(state, 1 - side) else _guess_play(theirs)
    chances = [able, p, q, won, lost, neither, neither * able, p * q]
    stakes = [won * gain, lost * loss, neither * gain, neither * loss]
    in_the_end = won + neither * (able + 0.3) / (able + q + 0.6)
    return [
        int(in_the_end * (gain + loss)) - loss,
        *theirs,
        *[int(100 * chance) for chance in chances],
        *map(int, stakes),
        int(10 * won * ours[1]),
        int(10 * lost * theirs[1]),
        our_bonus,
        their_bonus,
    ]


def _would_shoot(state: State, side: Side) -> bool:
    """Say whether winning the ball where it lies gives the side a shot."""
    keeper = state.teams[1 - side].squares[KEEPER]
    return state.ball == keeper or bool(BIT[state.ball] & PENALTY_AREA[1 - side])


def _find_arrival(state: State, side: Side, *, may_step: bool) -> _Arrival:
    team, ball, restart = state.teams[side], state.ball, state.restart
    if team.holds(ball):
        return 1, bonus(state.rules, team.squares.index(ball))
    if may_step and BIT[ball] & PENALTY_AREA[side] and odds.keeper_reaches(state, side):
        return 1, KEEPER_BONUS
    barred = state.flags.numbers if side == state.owner else ()
    if restart and restart.taker.side == side:
        barred = (*barred, restart.taker.number)
    rivals = state.teams[1 - side].squares
    runners = [team.squares[number] for number in NUMBERED if number not in barred]
    if not BIT[ball] & HALF[side]:
        return len(rolls_to(ball, runners, rivals)) / len(FACES), 0
    defenders = [team.squares[number] for number in DEFENDERS if number not in barred]
    rolls = len(rolls_to(ball, runners + defenders, rivals))
    mostly_defenders = 2 * len(rolls_to(ball, defenders, rivals)) > rolls
    return rolls / len(FACES), state.rules.defender_bonus * mostly_defenders
