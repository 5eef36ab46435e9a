"""The chances of winning between two turns of a match for cards.

For two players they are solved exactly, given the `Style`s in which a turn can be played. More
players' chances are put together from those of each pair. A shared win counts as a share.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations
from math import floor
from operator import mul
from typing import NamedTuple, TypeAlias

from engine.skate.rules import Rules
from engine.skate.turns import WEIRD_GOAL
from engine.tuples import replaced

Haul: TypeAlias = tuple[int, int]
"""A number of cards, and how many of those are WEIRD."""
Style: TypeAlias = Mapping[Haul, float]
"""A way to play a turn: the chance of each haul that it may bring."""
NOTHING = 0, 0
_ROUNDS_OF_MISSES = 6


class DuelStanding(NamedTuple):
    """A match between turns. Players are numbered by their place in the order of play."""

    hands: tuple[Haul, ...]
    queue: tuple[int, ...]
    """Who plays next, and after. It goes round unless it is `final`."""
    final: bool

    def after(self, haul: Haul, rules: Rules) -> "DuelStanding":
        """Return the standing once the next player's turn has brought this haul."""
        mover, *rest = self.queue
        cards, weird = self.hands[mover]
        hands = replaced(self.hands, mover, (cards + haul[0], weird + haul[1]))
        if self.final:
            return DuelStanding(hands, tuple(rest), final=True)
        if rules.equal_turns:
            ends = mover == len(hands) - 1 and any(is_at_goal(hand, rules) for hand in hands)
        else:
            ends = haul[0] > 0 and is_at_goal(hands[mover], rules)
        return DuelStanding(hands, () if ends and rules.first_to_10 else (*rest, mover), ends)


def is_at_goal(hand: Haul, rules: Rules) -> bool:
    return hand[0] >= rules.goal or (hand[1] >= WEIRD_GOAL and not rules.first_to_10)


class Duel:
    """The solution for one deck and set of variants. It is worked out as it is asked for."""

    def __init__(self, rules: Rules, styles: Sequence[Style]) -> None:
        self.rules = rules
        self._hauls = sorted({haul for style in styles for haul in style} - {NOTHING})
        self._styles = [
            (style.get(NOTHING, 0), [style.get(haul, 0) for haul in self._hauls])
            for style in styles
        ]
        self._known: dict[DuelStanding, float] = {}

    def estimate(self, standing: DuelStanding, handicaps: Sequence[float]) -> list[float]:
        """Return each player's chance. `handicaps` are cards to add to their scores."""
        odds_against = [0.0] * len(standing.hands)
        for one, other in combinations(range(len(odds_against)), 2):
            queue = tuple(int(next_ == other) for next_ in standing.queue if next_ in (one, other))
            chance = sum(
                weight * share * self._solve(DuelStanding((hand, others), queue, standing.final))
                for hand, weight in _spread(standing.hands[one], handicaps[one])
                for others, share in _spread(standing.hands[other], handicaps[other])
            )
            chance = min(max(chance, 1e-9), 1 - 1e-9)
            odds_against[one] += (1 - chance) / chance
            odds_against[other] += chance / (1 - chance)
        chances = [1 / (1 + odds) for odds in odds_against]
        return [chance / sum(chances) for chance in chances]

    def _solve(self, standing: DuelStanding) -> float:
        """Return the chance of player 0 of two, if each always picks the best style."""
        if standing.final:  # Only the lead matters now.
            lead = standing.hands[0][0] - standing.hands[1][0]
            if not standing.queue:
                return 0.5 if lead == 0 else float(lead > 0)
            standing = DuelStanding(((lead, 0), NOTHING), standing.queue, final=True)
        if standing not in self._known:
            self._known[standing] = self._work_out(standing)
        return self._known[standing]

    def _work_out(self, standing: DuelStanding) -> float:
        missed, own = standing.after(NOTHING, self.rules), self._weigh_styles(standing)
        if missed.final or missed.after(NOTHING, self.rules) != standing:
            return _pick(standing, own, self._solve(missed))
        # Two misses lead back here, so the chance is the limit of ever more rounds of them.
        rivals, chance = self._weigh_styles(missed), 0.5
        for _ in range(_ROUNDS_OF_MISSES):
            chance = _pick(standing, own, _pick(missed, rivals, chance))
        return chance

    def _weigh_styles(self, standing: DuelStanding) -> list[tuple[float, float]]:
        """For each style: the chance of a miss, and what its landings add to player 0's chance."""
        landed = [self._solve(standing.after(haul, self.rules)) for haul in self._hauls]
        return [(miss, sum(map(mul, chances, landed))) for miss, chances in self._styles]


def _pick(standing: DuelStanding, styles: Sequence[tuple[float, float]], if_missed: float) -> float:
    chances = [miss * if_missed + landed for miss, landed in styles]
    return min(chances) if standing.queue[0] else max(chances)


def _spread(hand: Haul, handicap: float) -> list[tuple[Haul, float]]:
    """Turn a score that is not whole into the two next to it, with their weights."""
    whole = floor(handicap)
    weights = 1 - (handicap - whole), handicap - whole
    return [((hand[0] + whole + n, hand[1]), weight) for n, weight in enumerate(weights) if weight]
