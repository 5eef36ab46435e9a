"""What the match report and a replay's timeline need to know about a game.

Each game's folder has one, as `reporter.REPORTER`. Like a presenter, it holds no rule and does
not import Textual.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

from attrs import frozen

from engine import Event
from netplay import Moment
from tui.presentation.presenter import Names

S = TypeVar("S")


class Mark(Enum):
    """The kinds of highlight, and their signs. Of two that share a cell, the earlier shows."""

    SCORE = "●"
    BLOW = "×"
    CAUTION = "!"
    LEAD = "↑"
    MISS = "○"
    TABLE = "*"
    BREAK = "│"


@frozen
class Gamble:
    """An attempt at known odds, such as a shot. `side` is the index of its line on the chart."""

    side: int
    odds: float
    came_off: bool


@frozen
class Guess:
    said: str
    right: bool
    answer: str


@frozen
class OpenQuestion:
    """A question that onlookers may guess at. The `seats` answer or read it, and so may not."""

    text: str
    choices: tuple[str, ...]
    letters: tuple[str, ...]
    seats: tuple[int, ...]


class Reporter(ABC, Generic[S]):
    gambles: ClassVar[str] = ""
    """What the game's `gamble`s are called."""
    clear_lead: ClassVar[int] = 1
    """The lead, in `levels`, at which a match is half as close as a level one."""
    scores_are_news: ClassVar[bool] = False
    """Whether a highlight that is a `Mark.SCORE` is rare enough to tell other tables of."""
    has_questions: ClassVar[bool] = False
    """Whether a viewer can play along, through `open_question` and the methods after it."""

    @abstractmethod
    def measure(self, state: S) -> str:
        """The chart's title: what `levels` counts."""

    @abstractmethod
    def levels(self, state: S) -> Sequence[int]:
        """Give each side's score, for the chart. The highest leads."""

    @abstractmethod
    def begins_turn(self, told: Sequence[Event], state: S, before: S) -> bool:
        """Whether a new turn comes next, after the entry with the events `told`."""

    @abstractmethod
    def highlight(self, event: Event, state: S, names: Names) -> tuple[Mark, str] | None:
        """If the event is worth seeing again, a line about it. Changes of lead need none."""

    @abstractmethod
    def dice(self, event: Event) -> Sequence[tuple[int, int]]:
        """The seat and the pips of each die that the event rolled, where high is good."""

    def sides(self, state: S, names: Names) -> Sequence[str]:
        """A name for each of the `levels`. Side n wears the colour of seat n."""
        return names[: len(self.levels(state))]

    def gamble(self, event: Event) -> Gamble | None:
        return None

    def name_feat(self, event: Event) -> str | None:
        """Name what was done, if players would search for it even where it is no highlight."""
        return None

    def find_start(self, moments: Sequence[Moment], n: int) -> int:
        """Find the entry after which the build-up to step n begins. By default, its turn's."""
        for k in reversed(range(1, n)):
            if self.begins_turn(moments[k].events, moments[k].state, moments[k - 1].state):
                return k
        return 0

    def find_outcome(self, steps: Iterator[Moment]) -> int | None:
        """Find the entry that settles a highlight of the first of these steps, if one has yet."""
        return next(steps).n

    def odds(self, told: Sequence[Event]) -> float | None:
        """Give the chance that a step would come out as it did. By default, its `gamble`'s."""
        for gamble in filter(None, map(self.gamble, told)):
            return gamble.odds if gamble.came_off else 1 - gamble.odds
        return None

    def match_clock(self, state: S) -> tuple[int, str] | None:
        """The time played in all, and as it is shown. With None, time is told in turns."""
        return None

    def measure_progress(self, state: S) -> float:
        """Estimate how much of the match has been played, from 0 to 1."""
        return 0.5

    def measure_closeness(self, state: S) -> float:
        """Say how near the runner-up is: 1 when level with the leader, and towards 0 when far."""
        levels = sorted(self.levels(state), reverse=True)
        return 1 / (1 + (levels[0] - levels[1]) / self.clear_lead) if len(levels) > 1 else 0.5

    def in_suspense(self, state: S) -> bool:
        """Whether a viewer is waiting to see how something comes out, such as a question."""
        return False

    def open_question(self, state: S) -> S | None:
        """If a question is open: a state in which a viewer can answer it, as the acting seat."""
        return None

    def find_answer(self, later: Iterable[Event]) -> Any:
        """The open question's answer, if these later events show it to everybody, or else None."""
        return None

    def grade(self, posed: S, command: str, answer: Any) -> Guess:
        """The verdict on a viewer's command, in a state that `open_question` gave."""
        raise NotImplementedError

    def invite_guesses(self, state: S) -> OpenQuestion | None:
        """The question of a live match, until its player has answered."""
        return None

    def read_guess(self, posed: S, typed: str) -> str:
        """Spell out a choice's letter, or return a typed answer. Raises `engine.Refused`."""
        raise NotImplementedError

    def grade_guess(self, posed: S, typed: str, answer: Any) -> Guess:
        """The verdict on what `read_guess` has accepted."""
        raise NotImplementedError


AnyReporter: TypeAlias = Reporter[Any]
