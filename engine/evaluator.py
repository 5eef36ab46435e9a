"""What a game supplies so that its matches can be reviewed: an estimate of how each side stands.

- A *value* is a number for each of `Game.sides`, in the game's `unit`. More is better.
- A roll's *luck* is the value after it, less the mean over all rolls. That averages zero with any
  evaluator, however poor.
- A decision's *loss* is the worth of the best command, less that of the one given. That is only as
  good as the evaluator, so `roll_out` must bear out a loss before it is marked as a mistake.

An evaluator serves one match, and may cache. Its answers depend on its arguments alone, and it
must take every state of that match: of any revision, at any actor, and the last.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import StrEnum
from pkgutil import resolve_name
from random import Random
from statistics import fmean
from typing import Any, ClassVar, Generic, Self, TypeAlias

from engine.errors import NoOdds
from engine.game import AnyGame, C, Chance, Event, Game, S
from engine.seats import Seat

Values: TypeAlias = Sequence[float]


class Unit(StrEnum):
    """What a game's values count."""

    CHANCE = "chance"
    """The chance of winning, from 0 to 1."""
    GOALS = "goals"
    """The goals by which a side can expect to lead."""


class Evaluator(ABC, Generic[S, C]):
    version: ClassVar[int]
    """Raise it whenever an answer or its wording changes, so that cached reviews are made again."""
    unit: ClassVar[Unit]
    marks: ClassVar[tuple[float, float, float]]
    """The least loss of an inaccuracy, of a mistake and of a blunder."""
    rollouts: int
    """The most times that a review rolls out each of two commands, to confirm one mistake."""
    most_marked: ClassVar[int] = 8
    """The most decisions that a review rolls out, and so the most that it marks."""
    has_knowledge: ClassVar[bool] = False
    """Whether the game asks questions, so that `shows_knowledge` is ever true."""

    def __init__(self, game: Game[S, C], first: S, seats: Sequence[Seat]) -> None:
        """Prepare, quickly, for the match that begins in `first`. Raises `NoOdds`."""
        self.game = game

    @abstractmethod
    def evaluate(self, state: S) -> Values:
        """Estimate each side's value. It is called for every outcome of every roll."""

    @abstractmethod
    def roll_out(self, state: S, rng: Random) -> Values:
        """Play on once, as far as is affordable, and return the values reached.

        The two commands that are compared get equal `rng`s.
        """

    def estimate_chances(self, state: S) -> Values:
        """Estimate each side's chance of winning. What is left of 1 is the chance of a draw."""
        return self.evaluate(state)

    def list_candidates(self, state: S) -> Sequence[C]:
        """List the acting seat's commands that may be the best. Return none if it has no choice.

        The command that was played is weighed too, whether or not it is listed.
        """
        legal = self.game.legal(state)
        return legal if len(legal) > 1 else ()

    def weigh(self, state: S, command: C) -> float:
        """Estimate the value, to the side that acts, of any one legal command."""
        return self.evaluate(self.game.apply(state, command)[0])[self.find_acting_side(state)]

    def average_outcomes(self, state: S) -> Values:
        """Return the exact mean of `evaluate` over the outcomes of the chance that acts now."""
        chance = self.game.actor(state)
        assert isinstance(chance, Chance)
        outcomes = (self.game.resolve(state, outcome)[0] for outcome in range(chance.outcomes))
        return [*map(fmean, zip(*map(self.evaluate, outcomes), strict=True))]

    def shows_knowledge(self, events: Sequence[Event]) -> bool:
        """Say whether the step with these events turned on an answer, and so was not luck."""
        return False

    def learn(self, events: Sequence[Event]) -> Self:
        """Return the evaluator for the states after these events, such as a player's answers."""
        return self

    def find_acting_side(self, state: S) -> int:
        seat = self.game.actor(state)
        return next(n for n, side in enumerate(self.game.sides(state)) if seat in side)


AnyEvaluator: TypeAlias = Evaluator[Any, Any]


def start_evaluator(game: AnyGame, first: Any, seats: Sequence[Seat]) -> AnyEvaluator:
    """Make the game's evaluator for a match. Raises `NoOdds`."""
    if game.evaluator is None:
        raise NoOdds(f"Sideline knows no odds for {game.name}, so it cannot review a match of it.")
    evaluator: AnyEvaluator = resolve_name(game.evaluator)(game, first, seats)
    return evaluator
