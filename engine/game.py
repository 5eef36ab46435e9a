"""What every game offers.

- A state is a frozen value, and every method is a pure function of its arguments.
- Exactly one actor at a time: a seat, chance, a dealer, or nobody once the match is over.
- A refusal raises, names its rule in a player's words, and changes nothing.
- `repr(state)` is the same in every process, and short: peers compare it to catch a divergence.
  So a state holds no set of strings, and keeps its deck out of its `repr`.
- `revision` pins the rules, the spelling of commands, and what each outcome of chance means.
  A change to any of them raises it, and `Setup.revision` says which one a log needs.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

from attrs import evolve, field, frozen

from engine.errors import BadSetup, IllegalCommand
from engine.options import Option, complete
from engine.seats import Holder, Level, Seat
from engine.text import listed


class Command:
    """What a seat does. `str(command)` is the text that a log stores and a player types."""

    __slots__ = ()
    pattern: ClassVar[str]
    """The text with its variable parts in angle brackets, such as `move <from> <to>`."""
    for_bots: ClassVar[bool] = False
    """Whether it is a bot's alone. It is then never among the `legal` ones, or shown as a hint."""

    def __str__(self) -> str:
        return self.pattern


class Event:
    """What came of a command or of chance. Commentary, animation and statistics read these."""

    __slots__ = ()

    @classmethod
    def kind(cls) -> str:
        """The class's name in snake case, under which `sim` counts it."""
        return re.sub("(?<=.)([A-Z])", r"_\1", cls.__name__).lower()


@frozen
class Chance:
    """The actor that picks one of `outcomes` equally likely numbers, counted from 0."""

    outcomes: int


@frozen
class Dealer:
    """The actor that supplies one `part` of a card, from one of the decks in `Setup.hidden`."""

    deck: int
    card: int
    part: int
    sealed_for: int | None = None
    """The one seat that may see this part, if it is not for everybody."""


@frozen
class HiddenDeck:
    """A deck whose cards only its dealers hold. They are numbered from 0, pile after pile."""

    piles: tuple[tuple[str, int], ...]
    """Each pile's name and size."""
    met: frozenset[int] = frozenset()
    dealers: tuple[int, ...] = ()
    """The seats of the people whose peers deal it."""


@frozen
class Clock:
    """The decision at hand is timed. It may take `limit_ms` more, or for ever if that is None."""

    limit_ms: int | None


@frozen
class Setup:
    """All that a match starts from."""

    seats: tuple[Seat, ...]
    options: Mapping[str, str] = field(factory=dict)
    cards: tuple[Any, ...] = ()
    met: frozenset[int] = frozenset()
    """The cards, by number, that came up in earlier matches. They lie under the rest."""
    revision: int | None = None
    """The rules revision to play by; the latest if None."""
    hidden: tuple[HiddenDeck, ...] = ()
    """For a `DealtGame`, in place of `cards` and `met`: its deck, and then any spare."""


S = TypeVar("S")
C = TypeVar("C", bound=Command)
Actor: TypeAlias = int | Chance | Dealer | None
Step: TypeAlias = tuple[S, tuple[Event, ...]]

FACES = range(1, 7)
DIE = Chance(len(FACES))
"""Outcome 0 is a roll of 1."""
FREE_TEXT = "<text>"
"""Stands in a listed command for whatever the player cares to type."""


def after(*events: Event, then: Step[S]) -> Step[S]:
    """Put these events in front of those of the step `then`."""
    return then[0], events + then[1]


class Game(ABC, Generic[S, C]):
    """The rules of one game, over its states `S` and its commands `C`."""

    name: ClassVar[str]
    revision: ClassVar[int]
    options: ClassVar[tuple[Option, ...]]
    card_type: ClassVar[type | None] = None
    """The frozen attrs class of its cards, if it has any. A log stores them field by field."""
    evaluator: ClassVar[str | None] = None
    """Its `Evaluator`, as `module:Class`, if its matches can be reviewed. It is imported on use."""

    def start(self, setup: Setup) -> S:
        """Check the setup and return the first state. Raises `BadSetup`."""
        options = self.settle(setup.options)
        counts = self.seat_counts(options)
        if len(setup.seats) not in counts:
            some = listed([str(count) for count in counts])
            wanted = f"{counts[0]} to {counts[-1]}" if len(counts) > 2 else some
            raise BadSetup(f"{self.name} needs {wanted} seats, not {len(setup.seats)}")
        if not self.allows_bots(options) and any(seat.bot for seat in setup.seats):
            raise BadSetup(f"bots cannot play {self.name} with these options")
        return self.first_state(evolve(setup, options=options))

    def settle(self, given: Mapping[str, str]) -> dict[str, str]:
        """Check the options and fill in their defaults. Raises `BadSetup`, also for a bad mix."""
        return complete(self.options, given)

    def allows_bots(self, options: Mapping[str, str]) -> bool:
        """Whether bots may sit. If not, an absent player's seat is held by nobody."""
        return True

    @abstractmethod
    def seat_counts(self, options: Mapping[str, str]) -> Sequence[int]:
        """The numbers of seats that a match may have with these settled options, rising."""

    @abstractmethod
    def first_state(self, setup: Setup) -> S:
        """Build the first state. `start` calls this once it has checked the seats and options."""

    @abstractmethod
    def actor(self, state: S) -> Actor:
        """Who acts next."""

    @abstractmethod
    def legal(self, state: S) -> Sequence[C]:
        """Every move that a person in the acting seat may make; none if no seat acts."""

    def automatic(self, state: S) -> C | None:
        """A `legal` command that is so plainly due that a table gives it without asking."""
        return None

    @abstractmethod
    def parse(self, text: str) -> C:
        """The command with this text, forgiving case and spacing. Raises `MalformedCommand`."""

    @abstractmethod
    def apply(self, state: S, command: C, elapsed_ms: int | None = None) -> Step[S]:
        """The acting seat gives a command. Raises `IllegalCommand`.

        `elapsed_ms` is the time that a person took while a `clock` ran. A bot's command has none.
        """

    @abstractmethod
    def resolve(self, state: S, outcome: int) -> Step[S]:
        """Chance, which is the actor, picks one of its outcomes."""

    def clock(self, state: S) -> Clock | None:
        """The clock on the acting seat's next command, if one runs."""
        return None

    def time_out(self, state: S) -> Step[S]:
        """The `clock` has reached its limit. Raises `IllegalCommand` if it has none."""
        raise IllegalCommand("no clock is running")

    def reseat(self, state: S, seat: int, holder: Holder) -> Step[S]:
        """A seat changes hands. That may happen in any state but the last, during chance too."""
        return state, ()

    @abstractmethod
    def sides(self, state: S) -> tuple[tuple[int, ...], ...]:
        """The seats that compete, grouped by who wins together."""

    @abstractmethod
    def concede(self, state: S, seat: int) -> Step[S]:
        """The seat's side gives up, in any state but the last. Only asked between two sides."""

    @abstractmethod
    def winners(self, state: S) -> tuple[int, ...]:
        """The winning seats, rising. None for a draw, or while the match goes on."""

    @abstractmethod
    def bot(self, state: S, level: Level, rng: Random) -> C:
        """A command that the acting seat may give, from the state and `rng` alone."""


AnyGame: TypeAlias = Game[Any, Any]
