"""How a review words a game's commands, and why one beats another.

A game with an evaluator has one, as `explainer.EXPLAINER`. Like a presenter, it holds no rule and
does not import Textual.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

from engine import Event
from engine.analysis import Decision
from tui.presentation.presenter import Names

S = TypeVar("S")
C = TypeVar("C")


class Explainer(ABC, Generic[S, C]):
    leads: ClassVar[tuple[type[Event], ...]] = ()
    """The kinds of event that a turning point may open with, the weightiest first."""

    @abstractmethod
    def describe(self, state: S, command: C, names: Names) -> str:
        """Word a command that is legal in `state` as advice: 'take a Safe card'."""

    @abstractmethod
    def explain(self, decision: Decision, names: Names) -> str:
        """Say in a sentence or two, in the game's words and odds, why `best` beats `played`."""

    def find_lead(self, events: Sequence[Event]) -> int | None:
        """Find the event that a turning point opens with: the last of the weightiest kind."""
        latest = {type(event): at for at, event in enumerate(events)}
        return next((latest[kind] for kind in self.leads if kind in latest), None)

    def retell(self, event: Event, state: S, names: Names) -> str | None:
        """Word an event for a turning point, if its commentary would not do there. "" omits it."""
        return None


AnyExplainer: TypeAlias = Explainer[Any, Any]
