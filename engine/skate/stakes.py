"""What a bot plays for: the value that it puts on each way that its turn can end."""

from math import erf, prod, sqrt

from engine.skate.cards import WEIRD
from engine.skate.state import State
from engine.skate.turns import WEIRD_GOAL

CARDS_A_TURN = 1.75
"""About what a good player wins in a turn with the built-in deck."""
BEGINNERS_CARDS_A_TURN = 1.5
VARIANCE_A_TURN = 2.2


class ForCards:
    """Values a turn by the cards that it wins, whatever the score."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.pace = BEGINNERS_CARDS_A_TURN if state.rules.beginner else CARDS_A_TURN

    def gaining(self, cards: float, weird: int = 0) -> float:
        """Value a turn that wins so many cards, `weird` of them from the WEIRD pile."""
        return cards

    def missing(self, odds: float, worth: int) -> float:
        """Value a turn that ends in a miss. A locked trick takes the place of the turns to come."""
        if not self.state.rules.locked_down:
            return self.gaining(0)
        landed_in_time = 1 - (1 - odds) ** self.turns_to_come(self.state.scores)
        return self.gaining(min(0, (worth - self.pace / odds) * landed_in_time))

    def turns_to_come(self, scores: tuple[float, ...]) -> float:
        """About how many more turns the player will have after this one."""
        if self.state.closer is not None:
            return 0
        final_round = 0 if self.state.rules.first_to_10 else 1
        return max(0, self.state.rules.goal - max(scores)) / self.pace + final_round


class ForTheMatch(ForCards):
    """Values a turn by the chance of winning the match.

    What each player wins in the turns to come is taken as a normal distribution.
    """

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.seat, self.scores = state.turn.seat, state.scores
        self.weird = state.score(self.seat, WEIRD)
        self.known: dict[tuple[float, int], float] = {}

    def gaining(self, cards: float, weird: int = 0) -> float:
        if (cards, weird) not in self.known:
            # The trace of greed decides once the match is as good as won or lost.
            self.known[cards, weird] = self._chance_of_winning(cards, weird) + cards / 10_000
        return self.known[cards, weird]

    def _chance_of_winning(self, cards: float, weird: int) -> float:
        rules, own = self.state.rules, self.scores[self.seat] + cards
        if rules.first_to_10 and own >= rules.goal:
            return 1
        turns = self.turns_to_come((own, *self.scores))
        if self.weird + weird >= WEIRD_GOAL and not rules.first_to_10:
            turns = min(turns, 1)
        rivals = (seat for seat in self.state.order if seat != self.seat)
        return prod(self._chance_of_beating(rival, own, turns) for rival in rivals)

    def _chance_of_beating(self, rival: int, own: float, turns: float) -> float:
        theirs = 1 if rival in self.state.final_turns else turns
        if self.state.rules.first_to_10:
            theirs += 0.5  # They get to the next turn first.
        lead = own - self.scores[rival] + self.pace * (turns - theirs)
        if turns + theirs == 0:
            return 1 if lead >= 0 else 0
        return (1 + erf(lead / sqrt(2 * VARIANCE_A_TURN * (turns + theirs)))) / 2
