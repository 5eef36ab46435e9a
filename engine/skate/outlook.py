"""Each player's chance of winning at any point of a turn, in a match for cards."""

from functools import cache, lru_cache
from statistics import fmean

from engine.piles import Pile
from engine.skate import phases
from engine.skate.cards import KINDS, WEIRD
from engine.skate.duel import NOTHING, Duel, DuelStanding, Haul
from engine.skate.planning import chance, make_sketch
from engine.skate.prospects import with_one_more
from engine.skate.refusals import MOST_CLAIMS
from engine.skate.rules import Rules
from engine.skate.search import Ends, Piles, Search
from engine.skate.state import Skater, State, Turn
from engine.skate.trick import Trick

AIMS = (1, 2, 3, 4, 5)
"""Besides playing for the most cards, a player may play for at least one of these numbers."""
WEIRD_BONUSES = (0, 2, -2)
"""The cards that a WEIRD one may be worth beyond itself, to one who would end the match or not."""
_USUAL_PACE = 1.7


class Deck:
    """What follows from a match's cards and variants alone."""

    def __init__(self, rules: Rules) -> None:
        self.piles = Piles(rules)
        full = tuple(Pile.shuffled(rules.in_pile(kind)) for kind in KINDS)
        state = State(rules, phases.ToDraw(), Turn(0), full, (Skater(),), (0,))
        ends = [*map(_play_for_cards, WEIRD_BONUSES), *map(_play_for_at_least, AIMS)]
        styles = [Search(self.piles, one).list_hauls(state) for one in ends]
        self.pace = sum(cards * share for (cards, _), share in styles[0].items())
        """The cards that a turn can be expected to win."""
        self.duel = Duel(rules, styles)


def _play_for_cards(weird_bonus: int) -> Ends:
    return Ends(lambda lands, haul: lands * (haul[0] + weird_bonus * haul[1]), _USUAL_PACE)


def _play_for_at_least(aim: int) -> Ends:
    return Ends(lambda lands, haul: lands * (haul[0] >= aim), afresh=1 / aim)


@lru_cache(maxsize=8)
def study_deck(rules: Rules) -> Deck:
    return Deck(rules)


class CardsOutlook:
    """It serves the states of one turn. Chances go by seat."""

    def __init__(self, deck: Deck, state: State) -> None:
        self._deck, self._state, self._seat = deck, state, state.turn.seat
        queue = state.final_turns or state.round_from(self._seat)
        hands = tuple((state.score(seat), state.score(seat, WEIRD)) for seat in state.order)
        self._start = DuelStanding(
            hands, tuple(map(state.order.index, queue)), bool(state.final_turns)
        )
        self.estimate_after = cache(self._estimate_after)
        self._fresh = self._estimate(self._start, _at_stake(state.locked))
        last_claim = state.turn.claims + 1 == MOST_CLAIMS
        afresh = self.estimate_after(NOTHING) if last_claim else self._fresh
        self.search = Search(deck.piles, Ends(cache(self._weigh_holding), afresh[self._seat]))

    def estimate(self, state: State) -> list[float]:
        trick = state.trick
        if trick is None:
            return self._fresh
        if isinstance(phase := state.phase, phases.Drawing):
            tricks = with_one_more(state, trick, phase.pile)
            return self._share_out(fmean(self.search.weigh_holding(state, t) for t in tricks))
        if isinstance(phase, phases.Building | phases.Contradicted) and not state.locked:
            return self._share_out(self.search.weigh_holding(state, trick))
        haul, lands = _count_haul(trick), chance(trick.target, state.attempts_left)
        ends = self.estimate_after(haul), self._estimate_miss(*_at_stake(trick) or (0, NOTHING))
        return [lands * a + (1 - lands) * b for a, b in zip(*ends, strict=True)]

    def _weigh_holding(self, lands: float, haul: Haul) -> float:
        """Return the chance of one who draws no more: by attempting, or by refusing a lock."""
        seat = self._seat
        landed, missed = self.estimate_after(haul)[seat], self._estimate_miss(lands, haul)[seat]
        attempting = lands * landed + (1 - lands) * missed
        if not self._state.rules.locked_down:
            return attempting
        price = -1 if self._state.skaters[seat].hand else 0
        return max(attempting, self.estimate_after((price, 0))[seat])

    def _estimate_miss(self, lands: float, haul: Haul) -> list[float]:
        locks = self._state.rules.locked_down
        return self.estimate_after(NOTHING, (lands, haul) if locks else None)

    def _estimate_after(self, haul: Haul, lock: tuple[float, Haul] | None = None) -> list[float]:
        return self._estimate(self._start.after(haul, self._state.rules), lock)

    def _estimate(self, standing: DuelStanding, own_lock: tuple[float, Haul] | None) -> list[float]:
        state = self._state
        locks = (
            own_lock if seat == self._seat else _at_stake(state.skaters[seat].locked)
            for seat in state.order
        )
        handicaps = [self._price_lock(standing, *pair) for pair in enumerate(locks)]
        chances = self._deck.duel.estimate(standing, handicaps)
        return [chances[state.order.index(seat)] for seat in range(len(chances))]

    def _price_lock(
        self, standing: DuelStanding, place: int, lock: tuple[float, Haul] | None
    ) -> float:
        """Return the cards that a locked trick is worth, less those of the turns that it takes."""
        if not (lock and place in standing.queue):
            return 0
        (lands, (cards, _)), goal, pace = lock, self._state.rules.goal, self._deck.pace
        to_go = max(0, goal - max(standing.hands)[0]) / max(pace, 1)
        turns = 1 if standing.final else 1 + to_go
        worth: float = (cards - pace / lands) * (1 - (1 - lands) ** turns)
        return worth if standing.final else min(worth, max(0, goal - 1 - standing.hands[place][0]))

    def _share_out(self, own: float) -> list[float]:
        """Divide what the player's chance leaves among the rest, as a miss would."""
        others = [*self.estimate_after(NOTHING)]
        others[self._seat] = 0
        scale = (1 - own) / sum(others)
        return [own if seat == self._seat else scale * one for seat, one in enumerate(others)]


def _count_haul(trick: Trick) -> Haul:
    sketch = make_sketch(trick)
    return sketch.worth, sketch.weird


def _at_stake(trick: Trick | None) -> tuple[float, Haul] | None:
    """Return the odds of landing a trick within all its attempts, and what that would win."""
    return (chance(trick.target, trick.attempts), _count_haul(trick)) if trick else None
