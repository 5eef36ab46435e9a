"""What happens in a skate match. Attempts are counted from 1."""

from attrs import frozen

from engine.game import Event
from engine.skate.cards import Card
from engine.skate.phases import Claim, Ending
from engine.skate.trick import Trick


@frozen
class Ordered(Event):
    order: tuple[int, ...]


@frozen
class TurnBegan(Event):
    """`locked` is the trick that must be tried again, if there is one."""

    seat: int
    locked: Trick | None


@frozen
class Drew(Event):
    """`trick` includes the new `card`."""

    seat: int
    card: Card
    trick: Trick


@frozen
class TrickSet(Event):
    """In S.K.A.T.E., the judge has settled what everyone must do."""

    seat: int
    trick: Trick


@frozen
class Rolled(Event):
    seat: int
    dice: tuple[int, int]
    target: int


@frozen
class Landed(Event):
    """`won` is what it adds to the score: nothing in S.K.A.T.E."""

    seat: int
    trick: Trick
    attempt: int
    won: int


@frozen
class Missed(Event):
    """One attempt failed. `left` is the number that remain."""

    seat: int
    trick: Trick
    attempt: int
    left: int


@frozen
class Bailed(Event):
    """Out of attempts. The trick stays with the player if it is `locked`."""

    seat: int
    trick: Trick
    locked: bool


@frozen
class RefusedTrick(Event):
    seat: int
    trick: Trick
    paid: Card | None


@frozen
class Scrapped(Event):
    """The cards can't be done, and went back. `last` is set if that also ends the turn."""

    seat: int
    trick: Trick
    last: bool


@frozen
class Claimed(Event):
    """A vote opens. A claim that nobody has to confirm has none."""

    seat: int
    claim: Claim
    voters: tuple[int, ...]


@frozen
class Voted(Event):
    seat: int
    yes: bool


@frozen
class Decided(Event):
    """The vote on the claim that `seat` made is over."""

    seat: int
    claim: Claim
    confirmed: bool


@frozen
class GotLetter(Event):
    """`letters` are all that the player now has, such as 'SKA'."""

    seat: int
    letters: str


@frozen
class KnockedOut(Event):
    seat: int


@frozen
class Spared(Event):
    """The round would have put everyone out, so it gives no letters."""

    seats: tuple[int, ...]


@frozen
class FinalRound(Event):
    """The final round begins. `seat` reached the goal, with WEIRD cards if `by_weird`."""

    seat: int
    by_weird: bool


@frozen
class Skipped(Event):
    """Nobody holds the seat, so it loses its turn."""

    seat: int


@frozen
class Conceded(Event):
    seat: int


@frozen
class Won(Event):
    """`scores` go by seat."""

    seats: tuple[int, ...]
    ending: Ending
    scores: tuple[int, ...]
