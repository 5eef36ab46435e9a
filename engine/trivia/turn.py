"""Who starts, and what a roll brings."""

from attrs import evolve

from engine.game import Step
from engine.trivia.events import (
    Cause,
    Moved,
    OpeningRoll,
    OpeningTie,
    Overshot,
    Rolled,
    Starts,
    Won,
)
from engine.trivia.state import Drawing, OnChallenge, Opening, Over, Stake, State, ToRoll


def roll_to_start(state: State, opening: Opening, roll: int) -> Step[State]:
    """Take one opening roll. The lowest starts, and players who tie for it roll again."""
    rolled = OpeningRoll(opening.contenders[len(opening.rolls)], roll)
    rolls = (*opening.rolls, roll)
    if len(rolls) < len(opening.contenders):
        return state.then(Opening(opening.contenders, rolls)), (rolled,)
    lowest = tuple(s for s, r in zip(opening.contenders, rolls, strict=True) if r == min(rolls))
    if len(lowest) > 1:
        return state.then(Opening(lowest)), (rolled, OpeningTie(lowest))
    return evolve(state, phase=ToRoll(), turn=lowest[0]), (rolled, Starts(lowest[0]))


def count_ahead(state: State, roll: int) -> Step[State]:
    """Act on the space that the roll counts to: FINISH, past it, a Challenge or a category."""
    seat, track = state.turn, state.rules.track
    start = state.pawns[seat]
    counted = start + roll
    rolled = Rolled(seat, roll)
    if counted > track.finish:
        return state.next_turn(), (rolled, Overshot(seat, track.finish - start))
    if counted == track.finish:
        moved = Moved(seat, start, counted, Cause.FINISH)
        return state.with_pawn(seat, counted).then(Over(seat)), (rolled, moved, Won(seat))
    category = track.categories[counted]
    if category is None:
        moved = Moved(seat, start, counted, Cause.CHALLENGE)
        return state.with_pawn(seat, counted).then(OnChallenge()), (rolled, moved)
    return state.then(Drawing(Stake(seat, roll, roll), category)), (rolled,)
