"""The phases of a skate match, a class for each."""

from enum import Enum
from typing import TypeAlias

from attrs import frozen

from engine.skate.cards import Kind
from engine.skate.trick import Trick


class Claim(Enum):
    """What the other players, or the judge, are asked to confirm."""

    LANDED = "landed"
    IMPOSSIBLE = "impossible"
    STOP = "stop"


class Ending(Enum):
    """Why the match is over."""

    FINAL_ROUND = "final round"
    FIRST_TO_10 = "first to 10"
    LAST_ONE_IN = "last one in"
    NO_TRICKS_LEFT = "no tricks left"
    STOPPED = "stopped"
    STALLED = "stalled"
    CONCEDED = "conceded"


@frozen
class Ordering:
    """Chance: the order of play."""


@frozen
class ToDraw:
    """The first card of a trick must be drawn."""


@frozen
class Drawing:
    """Chance: the top card of a pile."""

    trick: Trick
    pile: Kind


@frozen
class Building:
    """Before the first attempt. The `open` piles may be drawn from, and the `owed` ones must.

    `disputed` is set once a claim that these cards can't be done has been rejected.
    """

    trick: Trick
    open: tuple[Kind, ...] = ()
    owed: tuple[Kind, ...] = ()
    disputed: bool = False


@frozen
class Contradicted:
    """With dice: the cards contradict each other, and the player must say so."""

    trick: Trick


@frozen
class Attempting:
    """The cards are settled. In S.K.A.T.E., `missed` has those who missed them earlier."""

    trick: Trick
    seat: int
    used: int = 0
    missed: tuple[int, ...] = ()


@frozen
class Rolling:
    """Chance: the two dice."""

    attempt: Attempting


@frozen
class Voting:
    """The claim that `seat` made in the `interrupted` phase is being confirmed."""

    claim: Claim
    seat: int
    interrupted: "Skating"
    ayes: tuple[int, ...] = ()
    noes: tuple[int, ...] = ()


@frozen
class Deserted:
    """Everybody who could skate is away. Whoever is left may wait for them, or stop and count."""

    interrupted: "Skating"


@frozen
class Over:
    winners: tuple[int, ...]
    ending: Ending


Skating: TypeAlias = ToDraw | Building | Contradicted | Attempting
"""The phases in which a skater or a drawer acts."""
Phase: TypeAlias = Ordering | Skating | Drawing | Rolling | Voting | Deserted | Over
