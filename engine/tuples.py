"""Helpers that return a changed copy of a tuple, for frozen states."""

from typing import TypeVar

T = TypeVar("T")


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def permuted(items: tuple[T, ...], outcome: int) -> tuple[T, ...]:
    """The order that one of chance's n! outcomes stands for. Outcome 0 changes nothing."""
    left, order = list(items), []
    while left:
        outcome, index = divmod(outcome, len(left))
        order.append(left.pop(index))
    return tuple(order)
