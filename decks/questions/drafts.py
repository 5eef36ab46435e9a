"""What a reader of questions yields: a `Draft` of a card, a `Skipped` line or a `Remark`."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias, TypeVar

from attrs import frozen

from decks.deck import BadCard, Skipped, quote
from decks.text.lines import fold

T = TypeVar("T")
_BY_LETTER = re.compile(
    r"(?i:(both|answers|options) [a-f] (and|&) [a-f]\b.{0,15})"
    r"|((?i:either|neither|only) )?[A-D](, [A-D])*,? (and|&|or|nor) [B-E]( only)?\.?"
)


class Draft(NamedTuple):
    """A question as a reader found it, not yet cleaned or checked."""

    question: str
    answer: str
    wrong: Sequence[str] = ()
    accept: Sequence[str] = ()
    category: str = ""
    level: str = ""
    note: str = ""
    where: str = ""
    """Where it stands, such as its sheet, if its line alone would not find it."""


@frozen
class Remark:
    """A warning about the whole file."""

    text: str


Finding: TypeAlias = tuple[int, Draft] | Skipped | Remark
"""What a reader yields: a draft with its line, or the reason why a line gave none."""


def draft_each(items: Iterable[tuple[int, T]], draft: Callable[[T], Draft]) -> Iterator[Finding]:
    """Draft each numbered item. One whose drafting raises `BadCard` is yielded as skipped."""
    for line, item in items:
        try:
            yield line, draft(item)
        except BadCard as fault:
            yield Skipped(line, str(fault))


def draft_from_choices(question: str, choices: Sequence[str], right: Sequence[int]) -> Draft:
    """Draft a multiple-choice question, given the positions of its right choices.

    The first right choice is the answer, and any other is accepted when typed.
    """
    for choice in choices:
        if _BY_LETTER.fullmatch(choice) and not all(map(_BY_LETTER.fullmatch, choices)):
            raise BadCard(f"{quote(choice)} names other choices, but a match shuffles them")
    answer, *accept = (choices[place] for place in right)
    wrong = [choice for place, choice in enumerate(choices) if place not in right]
    return Draft(question, answer, wrong, accept)


def find_places(answer: str, choices: Sequence[str]) -> tuple[int, ...]:
    """Find the answer among the choices: exactly, or else ignoring case and spacing."""
    if answer in choices:
        return (choices.index(answer),)
    wanted = fold(answer)
    places = tuple([n for n, choice in enumerate(choices) if fold(choice) == wanted])
    return places if len(places) == 1 else ()
