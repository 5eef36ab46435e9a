"""A question whose choices stand in a row, with the right ones marked."""

import re
from collections.abc import Sequence

from decks.deck import BadCard, quoted
from decks.questions.validation import Draft, folded

_BY_LETTER = re.compile(
    r"(?i:(both|answers|options) [a-f] (and|&) [a-f]\b.{0,15})"
    r"|((?i:either|neither|only) )?[A-D](, [A-D])*,? (and|&|or|nor) [B-E]( only)?\.?"
)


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
