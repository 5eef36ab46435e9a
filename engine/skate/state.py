"""The state of a skate match, and what can be read from it."""

from attrs import frozen

from engine.piles import Pile
from engine.skate import phases
from engine.skate.cards import KINDS, Card, Kind
from engine.skate.phases import Phase
from engine.skate.rules import Rules
from engine.skate.trick import Trick
from engine.tuples import replaced

WORD = "SKATE"


@frozen
class Skater:
    """What a player has: won cards by number, a locked trick, and the letters of S.K.A.T.E."""

    hand: tuple[int, ...] = ()
    locked: Trick | None = None
    letters: str = ""

    @property
    def out(self) -> bool:
        return self.letters == WORD


@frozen
class Turn:
    """In S.K.A.T.E. a turn is a whole round, in which `seat` skates first."""

    seat: int
    wasted: int = 0
    """How many turns in a row before this one had no attempt."""
    claims: int = 0
    """How often the cards have gone back because they can't be done."""
    proposers: tuple[int, ...] = ()
    """Who has proposed to stop."""


@frozen
class State:
    """`piles` go by `KINDS`, and `skaters` by seat. `order` has the seats in the order of play."""

    rules: Rules
    phase: Phase
    turn: Turn
    piles: tuple[Pile, ...]
    skaters: tuple[Skater, ...]
    order: tuple[int, ...]
    closer: int | None = None
    """In the final round: who set it off, and so has its last turn."""
    absent: tuple[int, ...] = ()
    """The seats that nobody holds."""

    def pile(self, kind: Kind) -> Pile:
        return self.piles[KINDS.index(kind)]

    def hand(self, seat: int) -> list[Card]:
        """The cards that a player has won, oldest first."""
        return [self.rules.cards[number] for number in self.skaters[seat].hand]

    def score(self, seat: int, pile: Kind | None = None) -> int:
        """A player's cards, or those from one pile, with a double card counted twice."""
        return sum(card.worth for card in self.hand(seat) if pile is None or card.pile == pile)

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(map(self.score, range(self.rules.players)))

    @property
    def judge(self) -> int | None:
        """The judge's seat, if there is one and it is held."""
        judge = self.rules.judge
        return None if judge in self.absent else judge

    @property
    def drawer(self) -> int:
        """Who draws the cards: the player whose turn it is, or in S.K.A.T.E. the judge."""
        judge = self.judge if self.rules.letters else None
        return self.turn.seat if judge is None else judge

    @property
    def skater(self) -> int:
        """Who is attempting the trick, or will be the first to."""
        phase = self._underlying
        return phase.seat if isinstance(phase, phases.Attempting) else self.turn.seat

    @property
    def trick(self) -> Trick | None:
        """The cards that lie face up."""
        phase = self._underlying
        if isinstance(phase, phases.Ordering | phases.ToDraw | phases.Over):
            return None
        return phase.trick if phase.trick.cards else None

    @property
    def attempts_left(self) -> int:
        """An attempt that is being rolled or confirmed has not been used yet."""
        phase, trick = self._underlying, self.trick
        used = phase.used if isinstance(phase, phases.Attempting) else 0
        return trick.attempts - used if trick else 0

    @property
    def missed(self) -> tuple[int, ...]:
        """In S.K.A.T.E.: who has missed in this round, and stands to get a letter at its end."""
        phase = self._underlying
        return phase.missed if isinstance(phase, phases.Attempting) else ()

    @property
    def final_turns(self) -> tuple[int, ...]:
        """In the final round: the player whose turn it is, and those still to come."""
        if self.closer is None or isinstance(self.phase, phases.Over):
            return ()
        seats = self.round_from(self.turn.seat)
        return seats[: seats.index(self.closer) + 1]

    @property
    def _underlying(self) -> phases.Skating | phases.Ordering | phases.Drawing | phases.Over:
        match phase := self.phase:
            case phases.Voting() | phases.Deserted():
                return phase.interrupted
            case phases.Rolling():
                return phase.attempt
            case _:
                return phase

    def round_from(self, seat: int) -> tuple[int, ...]:
        """Every player in the order of play, starting with this one."""
        at = self.order.index(seat)
        return self.order[at:] + self.order[:at]

    def then(
        self,
        phase: Phase | None = None,
        turn: Turn | None = None,
        piles: tuple[Pile, ...] | None = None,
        skaters: tuple[Skater, ...] | None = None,
    ) -> "State":
        """Copy the state with these fields changed. It is much faster than `attrs.evolve`."""
        return State(
            self.rules,
            phase or self.phase,
            turn or self.turn,
            piles or self.piles,
            skaters or self.skaters,
            self.order,
            self.closer,
            self.absent,
        )

    def with_skater(self, seat: int, skater: Skater) -> "State":
        return self.then(skaters=replaced(self.skaters, seat, skater))

    def put_back(self, *numbers: int) -> "State":
        """Slide the cards under the piles that they came from, one after another."""
        piles = list(self.piles)
        for number in numbers:
            at = KINDS.index(self.rules.cards[number].pile)
            piles[at] = piles[at].put_under(number)
        return self.then(piles=tuple(piles))

    def cleared(self) -> "State":
        """Put the face-up cards back, unless they are locked to their player."""
        trick = self.trick
        return self.put_back(*trick.numbers) if trick and not self.locked else self

    @property
    def locked(self) -> Trick | None:
        """The trick that the player whose turn it is must try again."""
        return self.skaters[self.turn.seat].locked
