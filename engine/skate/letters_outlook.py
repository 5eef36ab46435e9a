"""Each player's chance of being the last one in, at any point of a round of S.K.A.T.E.

This round is followed exactly. In the later ones, each player is taken to miss at `USUAL_MISS`.
"""

from collections.abc import Sequence
from functools import cache
from math import comb, prod
from statistics import fmean

from engine.skate import drawing, phases
from engine.skate.cards import Kind
from engine.skate.planning import chance
from engine.skate.prospects import with_one_more
from engine.skate.state import WORD, State
from engine.skate.trick import NO_CARDS, Trick

USUAL_MISS = 0.4
MOST_ROUNDS = 40


class LettersOutlook:
    """It serves the states of one round. Chances go by seat."""

    def __init__(self, state: State) -> None:
        self._seat = state.turn.seat
        self._lives = [len(WORD) - len(skater.letters) for skater in state.skaters]
        self.estimate_round = cache(self._estimate_round)

    def estimate(self, state: State) -> Sequence[float]:
        phase, trick = state.phase, state.trick or NO_CARDS
        if isinstance(phase, phases.Drawing):
            return self._estimate_drawing(state, trick, phase.pile)
        if isinstance(phase, phases.Building | phases.Contradicted):
            return self._estimate_holding(state, trick)
        if isinstance(phase, phases.Attempting | phases.Rolling):
            return self.estimate_round(_list_misses(state, trick))
        return self._estimate_all_missing_at(USUAL_MISS)

    def _estimate_holding(self, state: State, trick: Trick) -> Sequence[float]:
        phase = drawing.facing(state, trick)
        if not isinstance(phase, phases.Building):
            return self._estimate_all_missing_at(USUAL_MISS)
        setting = self._estimate_all_missing_at(1 - chance(trick.target, trick.attempts))
        draws = (self._estimate_drawing(state, trick, pile) for pile in phase.open)
        return max([setting, *draws], key=lambda chances: chances[self._seat])

    def _estimate_drawing(self, state: State, trick: Trick, pile: Kind) -> Sequence[float]:
        ends = (self._estimate_holding(state, one) for one in with_one_more(state, trick, pile))
        return [*map(fmean, zip(*ends, strict=True))]

    def _estimate_all_missing_at(self, miss: float) -> Sequence[float]:
        return self.estimate_round((miss,) * len(self._lives))

    def _estimate_round(self, misses: tuple[float, ...]) -> Sequence[float]:
        """Return the chances, given each seat's chance of a letter in this round."""
        rounds = range(MOST_ROUNDS)
        outs = [
            [0.0, *(miss * _out_by(lives - 1, n) + (1 - miss) * _out_by(lives, n) for n in rounds)]
            if lives
            else [1.0] * (1 + MOST_ROUNDS)
            for lives, miss in zip(self._lives, misses, strict=True)
        ]
        # Those who go out in the same round are as likely as each other to be the last.
        wins = [
            sum(
                (own[n + 1] - own[n]) * prod((o[n] + o[n + 1]) / 2 for o in outs if o is not own)
                for n in rounds
            )
            for own in outs
        ]
        return [win / sum(wins) for win in wins]


@cache
def _out_by(lives: int, rounds: int) -> float:
    """Return the chance of at least so many misses in so many usual rounds."""
    misses = range(lives, rounds + 1)
    return sum(comb(rounds, n) * USUAL_MISS**n * (1 - USUAL_MISS) ** (rounds - n) for n in misses)


def _list_misses(state: State, trick: Trick) -> tuple[float, ...]:
    """Return each seat's chance of a letter, once the attempts have begun."""
    seats = state.round_from(state.turn.seat)
    misses = {seat: float(seat in state.missed) for seat in seats}
    for seat in seats[seats.index(state.skater) :]:
        attempts = state.attempts_left if seat == state.skater else trick.attempts
        misses[seat] = 1 - chance(trick.target, attempts)
    return tuple(misses[seat] for seat in range(len(seats)))
