"""A review's numbers in words, and the sentence that sums up a seat's match."""

from collections.abc import Sequence
from statistics import fmean

from engine.evaluator import Unit
from engine.text import listed

LEVEL_SHARE = 0.1
"""Decisions are about level if they differ by less than this share of the luck or the answers."""


def format_amount(amount: float, unit: Unit, *, signed: bool = False) -> str:
    """Write a value with its unit: '12 points', '0.4 points' or '+0.35 goals'."""
    number = _format_number(amount, unit)
    noun = "goals" if unit is Unit.GOALS else "point" if number == "1" else "points"
    return f"{_format_signed(amount, unit) if signed else number} {noun}"


def _format_signed(amount: float, unit: Unit) -> str:
    number = _format_number(amount, unit)
    return f"{'' if not float(number) else '+' if amount > 0 else '-'}{number}"


def _format_number(amount: float, unit: Unit) -> str:
    if unit is Unit.GOALS:
        return f"{abs(amount):.2f}"
    points = abs(100 * amount)
    return f"{round(points, None if points >= 1 else 1):g}"


def sum_up(
    name: str,
    won: bool | None,
    unit: Unit,
    *,
    luck: float,
    knowledge: float | None,
    cost: float,
    rivals: Sequence[tuple[str, float]],
) -> str:
    """Say what decided a seat's match, the weightiest part first, and what went the other way.

    `won` is None if play did not settle it: after a draw or a concession, or before the end.
    `cost` is the loss of the side's decisions, and `rivals` has each other side's name and cost.
    """
    parts = {
        f"{good if effect > 0 else bad} ({format_amount(effect, unit, signed=True)})": effect
        for effect, good, bad in (
            (luck, "good luck", "bad luck"),
            (knowledge or 0, "better answers", "worse answers"),
        )
        if float(_format_number(effect, unit))
    }
    rivals_cost, level = fmean(cost for _, cost in rivals), ""
    whose = f"{rivals[0][0]}'s" if len(rivals) == 1 else "the others' average of"
    own, theirs = (_format_signed(-one, unit) for one in (cost, rivals_cost))
    costs = f"({format_amount(-cost, unit, signed=True)} against {whose} {theirs})"
    edge = rivals_cost - cost
    if own != theirs and abs(edge) >= LEVEL_SHARE * max(map(abs, parts.values()), default=0):
        parts[f"{'better' if edge > 0 else 'worse'} decisions {costs}"] = edge
    elif float(own) or float(theirs):
        level = f", with decisions about level {costs}"
    ranked = sorted(parts, key=lambda words: -abs(parts[words]))
    if won is None:
        return f"{name} had {listed(ranked or ['even luck'], 'and')}{level}."
    if not parts:
        return f"{name} {'won' if won else 'lost'} on even luck{level}."
    helped = [words for words in ranked if (parts[words] > 0) == won]
    hindered = [words for words in ranked if words not in helped]
    through = f" through {listed(helped, 'and')}" if helped else ""
    despite = f", despite {listed(hindered, 'and')}" if hindered else ""
    return f"{name} {'won' if won else 'lost'}{through}{despite}{level}."
