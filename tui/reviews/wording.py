"""A review's numbers in words, and the sentence that sums up a seat's match."""

from engine.analysis import Cause
from engine.evaluator import Unit
from engine.text import listed

_ON = {Cause.LUCK: "on luck", Cause.KNOWLEDGE: "on knowledge", Cause.DECISION: "on decisions"}


def format_amount(amount: float, unit: Unit, *, signed: bool = False) -> str:
    """Write a value with its unit: '12 points', '0.4 points' or '+0.35 goals'."""
    number = _format_number(amount, unit)
    noun = "goals" if unit is Unit.GOALS else "point" if number == "1" else "points"
    sign = "" if not (signed and float(number)) else "+" if amount > 0 else "-"
    return f"{sign}{number} {noun}"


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
    rivals_cost: float,
) -> str:
    """Say what decided a seat's match. `won` is None after a draw, or if it is not over.

    `cost` is the loss of the side's decisions, and `rivals_cost` the mean of the other sides'.
    """
    parts = [f"luck {_gave(luck)} {format_amount(luck, unit)}"]
    if knowledge is not None:
        parts.append(f"the answers {_gave(knowledge)} {_format_number(knowledge, unit)}")
    parts.append(f"decisions cost {_format_number(cost, unit)}")
    if won is None:
        return f"For {name}, {listed(parts, 'and')}."
    effects = {
        Cause.LUCK: luck,
        Cause.KNOWLEDGE: knowledge or 0,
        Cause.DECISION: rivals_cost - cost,
    }
    sign, result = (1, "won") if won else (-1, "lost")
    chief = max(effects, key=lambda cause: sign * effects[cause])
    if sign * effects[chief] <= 0:
        return f"{name} {result}, although {listed(parts, 'and')}."
    if chief is Cause.DECISION:
        parts[-1] += f", against a rival's {_format_number(rivals_cost, unit)}"
    return f"{name} {result} {_ON[chief]}: {listed(parts, 'and')}."


def _gave(amount: float) -> str:
    return "gave" if amount >= 0 else "took"
