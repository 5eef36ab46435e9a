"""A question whose choices stand in a row, with the right ones marked."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias, TypeVar

from attrs import frozen

from decks.deck import BadCard, Skipped, quoted
from decks.text.lines import folded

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
    """Opens the reason for skipping it, if its line alone would not find it."""


@frozen
class Remark:
    """A warning about the whole file."""

    text: str


Found: TypeAlias = tuple[int, Draft] | Skipped | Remark
"""What a reader yields: a draft with its line, or the reason why a line gave none."""


def drafted(items: Iterable[tuple[int, T]], draft: Callable[[T], Draft]) -> Iterator[Found]:
    """Each numbered item as a draft, or as skipped if drafting it raises `BadCard`."""
    for line, item in items:
        try:
            yield line, draft(item)
        except BadCard as fault:
            yield Skipped(line, str(fault))


def chosen(question: str, choices: Sequence[str], right: Sequence[int]) -> Draft:
    """The first right choice is the answer, and any other is accepted when typed."""
    for choice in choices:
        if _BY_LETTER.fullmatch(choice) and not all(map(_BY_LETTER.fullmatch, choices)):
            raise BadCard(f"{quoted(choice)} names other choices, but a match shuffles them")
    answer, *accept = (choices[place] for place in right)
    wrong = [choice for place, choice in enumerate(choices) if place not in right]
    return Draft(question, answer, wrong, accept)


def places_of(answer: str, choices: Sequence[str]) -> tuple[int, ...]:
    """Where the answer stands among the choices: as typed, or else in another case or spacing."""
    if answer in choices:
        return (choices.index(answer),)
    wanted = folded(answer)
    places = tuple([n for n, choice in enumerate(choices) if folded(choice) == wanted])
    return places if len(places) == 1 else ()
