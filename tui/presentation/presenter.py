"""What the terminal needs to know about a game, beyond its rules.

A game's presenter is used by the screens and by plain mode alike, so importing it must not
import Textual. It holds no rule: what it needs to know, the engine tells it.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

from attrs import frozen

from engine import Event

S = TypeVar("S")
Names: TypeAlias = Sequence[str]


@frozen
class Figures:
    """Numbers for the end screen and the report: a row of cells for each label."""

    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, tuple[str, ...]], ...]


@frozen
class Statistic:
    """A line of a player's page. One with a `share`, from 0 to 1, also gets a bar."""

    label: str
    text: str
    share: float | None = None

    @classmethod
    def out_of(cls, label: str, part: int, whole: int) -> "Statistic":
        if not whole:
            return cls(label, "-")
        return cls(label, f"{part / whole:.0%} of {whole:,}", part / whole)


@frozen
class Secret:
    """Lines that the acting person needs, and the person in seat `kept_from` must not see."""

    lines: tuple[str, ...]
    kept_from: int


@frozen
class Checklist:
    """A game's own step in setting up: a list on which the players tick off some `items`."""

    question: str
    detail: str
    items: tuple[str, ...]
    cards: Callable[[frozenset[str]], Sequence[Any]]
    """The cards to play with, given the items that were ticked."""


class Presenter(ABC, Generic[S]):
    title: ClassVar[str]
    tagline: ClassVar[str]
    quick_options: ClassVar[Mapping[str, str]] = {}
    """For a quick match against a bot, and for the demo."""
    screen_options: ClassVar[Mapping[str, str]] = {}
    """What the new-game screen preselects, where that is not the rules' default."""
    level_options: ClassVar[Mapping[str, str]] = {}
    """What puts the players on level terms. Every tournament has these."""
    knockout_options: ClassVar[Mapping[str, str]] = {}
    """What a knock-out adds, so that a match has a winner."""
    has_heats: ClassVar[bool] = False
    """Whether a tournament may seat up to four at a table, each for themselves."""

    @abstractmethod
    def tell(self, event: Event, state: S, names: Names) -> Sequence[str]:
        """The commentary on one of the game's events. `state` is that after its entry."""

    @abstractmethod
    def prompt(self, state: S, names: Names) -> Sequence[str]:
        """For plain mode: what the acting person needs to know to choose, such as the stakes."""

    @abstractmethod
    def picture(self, state: S, names: Names) -> Sequence[str]:
        """For plain mode: the whole position in lines of text, with nothing that is secret."""

    @abstractmethod
    def result(self, state: S, names: Names) -> str:
        """How a finished match ended, in a line."""

    @abstractmethod
    def figures(self, events: Sequence[Event], state: S, names: Names) -> Sequence[Figures]:
        """The match's numbers so far."""

    @abstractmethod
    def topic(self, state: S) -> str:
        """The heading, in the game's `rules.md`, of the rules of this moment."""

    def count_numbers(self, events: Sequence[Event], seat: int) -> Mapping[str, int]:
        """Count what a seat did in one match, under names of the game's choosing."""
        return {}

    def describe_numbers(self, totals: Counter[str], matches: int) -> Sequence[Statistic]:
        """Word the sum of a player's `count_numbers` over some matches, the most telling first."""
        return ()

    def spell_out(self, event: Event, state: S, names: Names) -> Sequence[str]:
        """For plain mode: what the board would show of this event, beyond its commentary."""
        return ()

    def secret(self, state: S, names: Names) -> Secret | None:
        """For plain mode: the part of the `prompt` that is hidden on a shared terminal."""
        return None

    def offers_hints(self, options: Mapping[str, str]) -> bool:
        """Whether the board has a `hint_key` with these options, so that a table can allow it."""
        return False

    def checklist(self, options: Mapping[str, str], cards: Sequence[Any]) -> Checklist | None:
        """What the screens ask the opener last, before a match with these options and cards."""
        return None

    def estimate_minutes(self, options: Mapping[str, str], people: int, bots: int) -> float | None:
        """Estimate how long a match with these settled options takes, if the game can tell."""
        return None

    def pace(self, state: S, events: Sequence[Event]) -> float:
        """The seconds that people need to take in these events before a bot acts again."""
        return 0.8

    def seen(self, event: Event) -> Sequence[Any]:
        """List the cards that this event showed, so that later matches deal them last."""
        return ()


AnyPresenter: TypeAlias = Presenter[Any]
