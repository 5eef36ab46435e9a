"""Whether to draw, and from which pile: a search over the cards that may come.

The next card is weighed exactly, with its star, its combo mark and what it contradicts. The cards
after it count only by what they add to the target, which keeps the search to a millisecond or two.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from statistics import fmean
from typing import NamedTuple

from engine.skate import drawing
from engine.skate.cards import KINDS, WEIRD, Kind
from engine.skate.commands import Draw, Move, Pay, Refuse
from engine.skate.dice import HIGHEST_TARGET, odds
from engine.skate.phases import Building
from engine.skate.prospects import with_one_more
from engine.skate.refusals import MOST_CLAIMS
from engine.skate.stakes import ForCards
from engine.skate.state import State
from engine.skate.trick import NO_CARDS, Trick


@cache
def chance(target: int, attempts: int) -> float:
    return float(odds(target, attempts))


class Sketch(NamedTuple):
    """A trick reduced to the numbers that the search needs. `room` is how many cards may follow."""

    target: int
    attempts: int
    worth: int
    weird: int
    room: int = 0
    open: tuple[Kind, ...] = ()
    owed: tuple[Kind, ...] = ()


@lru_cache(maxsize=20_000)
def add_card(sketch: Sketch, pile: Kind, adds: int) -> Sketch:
    return Sketch(
        min(sketch.target + adds, HIGHEST_TARGET),
        sketch.attempts + 1,
        sketch.worth + 1,
        sketch.weird + (pile == WEIRD),
        sketch.room - 1,
        tuple(other for other in sketch.open if other != pile),
        tuple(other for other in sketch.owed if other != pile),
    )


class Planner:
    """Weighs the moves of one decision by what is at stake."""

    def __init__(self, state: State, stakes: ForCards, *, looks_ahead: bool = True) -> None:
        self.state, self.stakes, self.looks_ahead = state, stakes, looks_ahead
        self.known: dict[Sketch, float] = {}
        self.adds = {
            kind: Counter(state.rules.cards[number].adds for number in state.pile(kind).top)
            for kind in KINDS
        }

    def best(self, legal: Sequence[Move]) -> Move:
        return max(legal, key=self._value_of_move)

    def _value_of_move(self, move: Move) -> float:
        trick = self.state.trick or NO_CARDS
        match move:
            case Draw(pile):
                return fmean(map(self._value_of_holding, with_one_more(self.state, trick, pile)))
            case Pay(position):
                return self.stakes.gaining(-self.state.hand(self.state.turn.seat)[position].worth)
            case Refuse():
                return self.stakes.gaining(0)
            case _:
                return self._value_of_attempting(make_sketch(trick))

    def _value_of_holding(self, trick: Trick) -> float:
        phase = drawing.facing(self.state, trick)
        if not isinstance(phase, Building):
            afresh = self.state.turn.claims + 1 < MOST_CLAIMS
            return self.stakes.gaining(self.stakes.pace if afresh else 0)
        room = drawing.limit(self.state, trick) - len(trick.cards) if self.looks_ahead else 0
        return self._value(make_sketch(trick)._replace(room=room, open=phase.open, owed=phase.owed))

    def _value(self, sketch: Sketch) -> float:
        if sketch not in self.known:
            piles = sketch.open if sketch.room > len(sketch.owed) else sketch.owed
            values = [self._value_of_drawing(sketch, pile) for pile in piles]
            if not sketch.owed:
                values.append(self._value_of_attempting(sketch))
            self.known[sketch] = max(values)
        return self.known[sketch]

    def _value_of_drawing(self, sketch: Sketch, pile: Kind) -> float:
        counts = self.adds[pile]
        values = (n * self._value(add_card(sketch, pile, adds)) for adds, n in counts.items())
        return sum(values) / counts.total()

    def _value_of_attempting(self, sketch: Sketch) -> float:
        lands = chance(sketch.target, sketch.attempts)
        landed = self.stakes.gaining(sketch.worth, sketch.weird)
        return lands * landed + (1 - lands) * self.stakes.missing(lands, sketch.worth)


def make_sketch(trick: Trick) -> Sketch:
    weird = sum(card.worth for card in trick.cards if card.pile == WEIRD)
    return Sketch(trick.target, trick.attempts, trick.worth, weird)
