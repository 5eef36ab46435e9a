"""The best way to play out a turn for cards, given what each way of ending it is worth.

It looks as far ahead as the turn can go. Cards that are face up count in full. Those yet to come
count by what they add to the target, and by how often they would contradict those that are up.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from engine.skate import drawing
from engine.skate.cards import Kind
from engine.skate.duel import NOTHING, Haul, Style
from engine.skate.phases import Building
from engine.skate.planning import Sketch, add_card, chance, make_sketch
from engine.skate.prospects import with_one_more
from engine.skate.rules import Rules
from engine.skate.state import State
from engine.skate.trick import NO_CARDS, Trick

Clashes: TypeAlias = tuple[float, ...]
"""For each pile in play, about how often its cards contradict a trick."""
_CLASH_STEPS = 8


class Ends(NamedTuple):
    """What the ways to end a turn are worth."""

    attempting: Callable[[float, Haul], float]
    """Given the odds of landing, and the cards at stake."""
    afresh: float
    """Drawing anew, after cards that can't be done."""


class Piles:
    """What a match's piles hold when they are full."""

    def __init__(self, rules: Rules) -> None:
        cards = {kind: [rules.cards[n] for n in rules.in_pile(kind)] for kind in rules.kinds}
        self._cards = {kind: pile for kind, pile in cards.items() if pile}
        self.places = {kind: place for place, kind in enumerate(self._cards)}
        self.adds = {
            kind: [(adds, n / len(pile)) for adds, n in Counter(c.adds for c in pile).items()]
            for kind, pile in self._cards.items()
        }
        self._count_clashes = lru_cache(maxsize=4096)(self._count_clashes_afresh)

    def estimate_clashes(self, trick: Trick) -> Clashes:
        tags = frozenset(tag for card in trick.cards for tag in card.tags)
        return self._count_clashes(tags, frozenset(t for c in trick.cards for t in c.never_with))

    def _count_clashes_afresh(self, tags: frozenset[str], never: frozenset[str]) -> Clashes:
        shares = (
            sum(not (tags.isdisjoint(c.never_with) and never.isdisjoint(c.tags)) for c in pile)
            / len(pile)
            for pile in self._cards.values()
        )
        return tuple(round(share * _CLASH_STEPS) / _CLASH_STEPS for share in shares)


class Search:
    def __init__(self, piles: Piles, ends: Ends) -> None:
        self.piles, self.ends = piles, ends
        self._known: dict[tuple[Sketch, Clashes], tuple[float, Kind | None]] = {}

    def weigh_holding(self, state: State, trick: Trick) -> float:
        """Return what it is worth to have drawn these cards."""
        plan = self._sketch(state, trick)
        return self._solve(*plan)[0] if plan else self.ends.afresh

    def choose_pile(self, state: State, trick: Trick) -> Kind | None:
        """Return the pile to draw from next, or None to draw no more."""
        plan = self._sketch(state, trick)
        return self._solve(*plan)[1] if plan else None

    def list_hauls(self, state: State) -> Style:
        """Return the chance of each haul, for a turn that is played this way from its start."""
        hauls: dict[Haul, float] = defaultdict(float)
        reached: dict[tuple[Sketch, Clashes], float] = defaultdict(float)
        for trick in with_one_more(state, NO_CARDS, Kind.TRICK):
            if plan := self._sketch(state, trick):
                reached[plan] += 1
        while reached:
            plans, reached = reached, defaultdict(float)
            for (sketch, clashes), weight in plans.items():
                if pile := self._solve(sketch, clashes)[1]:
                    fits = weight * (1 - clashes[self.piles.places[pile]])
                    for adds, share in self.piles.adds[pile]:
                        reached[add_card(sketch, pile, adds), clashes] += fits * share
                else:
                    lands = chance(sketch.target, sketch.attempts)
                    hauls[sketch.worth, sketch.weird] += weight * lands
                    hauls[NOTHING] += weight * (1 - lands)
        # Cards that can't be done are drawn afresh, so they only scale the rest.
        total = sum(hauls.values())
        return {haul: weight / total for haul, weight in hauls.items()} if total else {NOTHING: 1}

    def _sketch(self, state: State, trick: Trick) -> tuple[Sketch, Clashes] | None:
        phase = drawing.facing(state, trick)
        if not isinstance(phase, Building):
            return None
        if not phase.open:
            return make_sketch(trick), ()
        room = drawing.limit(state, trick) - len(trick.cards)
        sketch = make_sketch(trick)._replace(room=room, open=phase.open, owed=phase.owed)
        return sketch, self.piles.estimate_clashes(trick)

    def _solve(self, sketch: Sketch, clashes: Clashes) -> tuple[float, Kind | None]:
        """Return what a sketch is worth, and the pile to draw from, if any."""
        piles = sketch.open if sketch.room > len(sketch.owed) else sketch.owed
        key = sketch, clashes if piles else ()
        if best := self._known.get(key):
            return best
        if not sketch.owed:
            lands = chance(sketch.target, sketch.attempts)
            best = self.ends.attempting(lands, (sketch.worth, sketch.weird)), None
        for pile in piles:
            worth = 0.0
            for adds, share in self.piles.adds[pile]:
                worth += share * self._solve(add_card(sketch, pile, adds), clashes)[0]
            worth += clashes[self.piles.places[pile]] * (self.ends.afresh - worth)
            if not best or worth > best[0]:
                best = worth, pile
        assert best
        self._known[key] = best
        return best
