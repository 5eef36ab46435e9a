"""Measure the luck and the decisions of a match with its game's evaluator.

`engine/evaluator.py` defines the terms. The result depends on the match alone, so every machine
gets the same one.
"""

from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from itertools import zip_longest
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any, TypeAlias

from attrs import field, frozen

from engine.evaluator import AnyEvaluator, Values
from engine.game import Command, Event

Progress: TypeAlias = Callable[[float], object]
"""Is told the share of the work that is done. It may raise, to stop the work."""

STANDARD_ERRORS = 2
"""By how many of them rollouts must favour the best command, for a mistake to be marked."""
_BATCHES = 4
"""A mistake's rollouts come in so many batches, and end early if twice that margin is reached."""
_SHARE_BEFORE_ROLLOUTS = 0.6


class Cause(StrEnum):
    """What moved the values."""

    LUCK = "luck"
    KNOWLEDGE = "knowledge"
    DECISION = "decision"
    OTHER = "other"
    """Such as the clock, a concession or a stand-in's command."""


class Grade(StrEnum):
    """How bad a marked decision was, in the order of `Evaluator.marks`."""

    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


@frozen
class Transition:
    """One step of the engine, within the log's entry `entry`."""

    entry: int
    before: Any
    after: Any
    events: Sequence[Event]
    command: Command | None = None
    """Set if the acting seat is to answer for it."""
    by_chance: bool = False


@frozen
class Swing:
    """Each side's chance of winning after a transition, and what led there."""

    entry: int
    cause: Cause
    chances: Values


@frozen
class Decision:
    """A choice between commands, in `state`. `evaluator` knows what had happened by then."""

    entry: int
    seat: int
    played: Command
    best: Command
    loss: float
    state: Any = field(repr=False)
    evaluator: AnyEvaluator = field(repr=False)

    @property
    def grade(self) -> Grade | None:
        reached = sum(self.loss >= mark for mark in self.evaluator.marks)
        return [None, *Grade][reached]


@frozen
class Analysis:
    """`luck` and `knowledge` go by side: all that every side's rolls, or answers, did to it."""

    swings: Sequence[Swing]
    """The first is the start of the match."""
    luck: Values
    knowledge: Values
    decisions: Sequence[Decision]


def analyse(
    evaluator: AnyEvaluator,
    first: Any,
    transitions: Sequence[Transition],
    progress: Progress = float,
) -> Analysis:
    """Measure every transition of a match that began in the state `first`."""
    opening = evaluator.evaluate(first)
    luck = [0.0] * len(opening)
    # A bot's level is known from the start, and is as much knowledge as the answers that follow.
    knowledge = [(value - fmean(opening)) * evaluator.has_knowledge for value in opening]
    swings, decisions = [Swing(0, Cause.OTHER, evaluator.estimate_chances(first))], []
    for done, step in enumerate(transitions):
        progress(_SHARE_BEFORE_ROLLOUTS * done / len(transitions))
        later, cause = evaluator.learn(step.events), Cause.OTHER
        if evaluator.shows_knowledge(step.events):
            cause = Cause.KNOWLEDGE
            _add_change(knowledge, evaluator.evaluate(step.before), later.evaluate(step.after))
        elif step.by_chance:
            cause = Cause.LUCK
            _add_change(luck, evaluator.average_outcomes(step.before), later.evaluate(step.after))
        elif step.command and (made := judge(evaluator, step.entry, step.before, step.command)):
            cause = Cause.DECISION
            decisions.append(made)
        evaluator = later
        swings.append(Swing(step.entry, cause, evaluator.estimate_chances(step.after)))
    return Analysis(swings, luck, knowledge, decisions)


def _add_change(totals: list[float], before: Values, after: Values) -> None:
    for side, (old, new) in enumerate(zip(before, after, strict=True)):
        totals[side] += new - old


def judge(evaluator: AnyEvaluator, entry: int, state: Any, played: Command) -> Decision | None:
    """Compare a legal command with the best. Return None if the seat had no choice."""
    seat, candidates = evaluator.game.actor(state), evaluator.list_candidates(state)
    if not (candidates and isinstance(seat, int)):
        return None
    worth = {one: evaluator.weigh(state, one) for one in dict.fromkeys([played, *candidates])}
    best = max(worth, key=worth.__getitem__)
    return Decision(entry, seat, played, best, worth[best] - worth[played], state, evaluator)


def find_mistakes(decisions: Sequence[Decision], progress: Progress = float) -> list[Decision]:
    """Return the worst decisions that rollouts confirm, in the order of the match."""
    suspects, confirmed = _list_suspects(decisions), []
    for done, suspect in enumerate(suspects):
        progress(_SHARE_BEFORE_ROLLOUTS + (1 - _SHARE_BEFORE_ROLLOUTS) * done / len(suspects))
        if is_confirmed(suspect):
            confirmed.append(suspect)
    return sorted(confirmed, key=lambda mistake: mistake.entry)


def _list_suspects(decisions: Sequence[Decision]) -> list[Decision]:
    """Take each seat's worst in turn, so that one poor player does not use up all the marks."""
    graded = sorted((one for one in decisions if one.grade), key=lambda one: -one.loss)
    seats = dict.fromkeys(one.seat for one in graded)
    rounds = zip_longest(*([one for one in graded if one.seat == seat] for seat in seats))
    suspects = [one for each in rounds for one in each if one]
    return suspects and suspects[: suspects[0].evaluator.most_marked]


def is_confirmed(decision: Decision) -> bool:
    """Say whether rollouts leave no doubt that the best command beats the one that was played."""
    gains: list[float] = []
    pairs, batch = _roll_out_pairs(decision), max(2, decision.evaluator.rollouts // _BATCHES)
    for _ in range(_BATCHES):
        gains += (next(pairs) for _ in range(batch))
        gain, margin = fmean(gains), STANDARD_ERRORS * stdev(gains) / sqrt(len(gains))
        if abs(gain) > 2 * margin:
            break
    return gain > margin


def _roll_out_pairs(decision: Decision) -> Iterator[float]:
    """Yield, without end, what the best command gains on the one played, with the same dice."""
    evaluator, state = decision.evaluator, decision.state
    side, seeds = evaluator.find_acting_side(state), Random(decision.entry)
    starts = [evaluator.game.apply(state, one)[0] for one in (decision.best, decision.played)]
    while True:
        seed = seeds.getrandbits(64)
        best, played = (evaluator.roll_out(start, Random(seed))[side] for start in starts)
        yield best - played
