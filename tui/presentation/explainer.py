"""How a review words a game's commands, and why one beats another.

A game with an evaluator has one, as `explainer.EXPLAINER`. Like a presenter, it holds no rule and
does not import Textual.
"""

from abc import ABC, abstractmethod
from typing import Any, Generic, TypeAlias, TypeVar

from engine import Event
from engine.analysis import Decision
from tui.presentation.presenter import Names

S = TypeVar("S")
C = TypeVar("C")


class Explainer(ABC, Generic[S, C]):
    @abstractmethod
    def describe(self, state: S, command: C, names: Names) -> str:
        """Word a command that is legal in `state` as advice: 'take a Safe card'."""

    @abstractmethod
    def explain(self, decision: Decision, names: Names) -> str:
        """Say in a sentence or two, in the game's words and odds, why `best` beats `played`."""

    def retell(self, event: Event, names: Names) -> str | None:
        """Word an event for a turning point, if its commentary would be too long there."""
        return None


AnyExplainer: TypeAlias = Explainer[Any, Any]
