"""Numbers with their units, so that `12`, `12 yds` and `twelve yards` agree."""

import re
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import TypeAlias

from engine.trivia.judge.numerals import terms
from engine.trivia.judge.question import Question
from engine.trivia.judge.spelling import ARTICLES, words
from engine.trivia.judge.vocabulary import COUNTED, MEASURES

Amount: TypeAlias = tuple[Fraction, tuple[str, ...]]
"""A number, and the words of its unit."""

_UNITS = MEASURES | COUNTED
_CURRENCIES = {"$": "dollars", "£": "pounds", "€": "euros"}
_SCALES = {"k": "thousand", "m": "million", "bn": "billion"}
_MONEY = re.compile(r"([$£€]) ?([\d.,]+) ?(k|m|bn|thousand|million|billion)?\b( dollars?)?")
_REWRITES = (
    (r"^(about|around|approximately|approx|roughly|exactly|aged?|number|no|in|at|every)\b\.? ", ""),
    (r"\b(\d{3}0)['’]?s\b", r"\1 decade"),
    (r"(?<=\d) ?(\"|”|″|'')", " inches "),
    (r"(?<=\d)['’′]", " feet "),
    (r"°", " degrees "),
    (r"\bper cent\b", "percent"),
    (r"\bmiles (per|an) hour\b", "mph"),
    (r"\bkm/h\b|\bkilomet(re|er)s (per|an) hour\b", "kph"),
    (r"^(none|nil|nought)$", "0"),
    (r"^once$", "1 time"),
    (r"^twice$", "2 times"),
)
_FILLERS = {"old", "long", "high", "wide", "tall", "each", "total", *ARTICLES}
_HEDGES = {"or", "and", "to", "not", "more", "less", "fewer", "than", "under", "plus", "decade"}
_MAX_UNIT_WORDS = 3


def same_quantity(typed: str, answer: str, question: Question) -> bool:
    """Tell whether the numbers are the same, and each unit is the same or fairly left out."""
    # `6 chukkas` has a unit though the word is unknown, and `6 Nations` has none.
    has_unit = bool(re.fullmatch(r"[\d.,]+( [a-z]+)? [a-z]+s\.?", answer))
    return any(
        len(said) == len(wanted)
        and all(_agree(*pair, question, has_unit) for pair in zip(said, wanted, strict=True))
        for said, wanted in product(_readings(typed), _readings(answer))
    )


def is_quantity(text: str) -> bool:
    """Tell whether text is a number with a unit of measure."""
    return any(unit and unit[0] in MEASURES for each in _readings(text) for _, unit in each)


@lru_cache(maxsize=256)
def _readings(text: str) -> tuple[tuple[Amount, ...], ...]:
    """Read text that starts with a number as amounts: `60 feet 6 inches` is two."""
    text = _MONEY.sub(_money_in_words, text.casefold().strip())
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    readings = []
    for spoken in (False, True):
        amounts: list[Amount] = []
        for term in terms(words(text), spoken=spoken):
            if isinstance(term, Fraction):
                amounts.append((term, ()))
            elif term in _FILLERS:
                continue
            elif not amounts:
                break
            else:
                number, unit = amounts[-1]
                amounts[-1] = number, (*unit, _UNITS.get(term, term))
        if amounts:
            readings.append(tuple(amounts))
    return tuple(readings)


def _money_in_words(money: re.Match[str]) -> str:
    sign, number, scale, _ = money.groups("")
    return f"{number} {_SCALES.get(scale, scale)} {_CURRENCIES[sign]}"


def _agree(said: Amount, wanted: Amount, question: Question, has_unit: bool) -> bool:
    (number, unit), (right_number, right_unit) = said, wanted
    if number != right_number:
        return False
    if unit == right_unit:
        return True
    if not unit:
        return _is_unit(right_unit, question) or (has_unit and not _HEDGES & {*right_unit})
    if right_unit:  # `3 medals` for `3 gold medals`, if the question says gold.
        different = " ".join({*unit} ^ {*right_unit})
        nested = {*unit} < {*right_unit} or {*unit} > {*right_unit}
        return nested and question.gives_away(different)
    # The card has a bare number, so its unit is the one that the question names, if any.
    named = {_UNITS[word] for word in question.words if word in _UNITS and len(word) > 2}
    if unit[0] in MEASURES and unit[0] not in named:
        asked = rf"(how many|in|number of) ({'|'.join(w for w in _UNITS if len(w) > 2)})"
        return _is_unit(unit, question) and not question.says(asked)
    return _is_unit(unit, question)


def _is_unit(unit: tuple[str, ...], question: Question) -> bool:
    """Tell a unit from the rest of a name, as in `24 Hours of Le Mans` or `49ers`."""
    if len(unit) > _MAX_UNIT_WORDS or _HEDGES & {*unit}:
        return False
    if all(word in _UNITS or question.gives_away(word) for word in unit):
        return True
    return question.says("how (many|much|long|far|old|high|fast)") and unit[-1].endswith("s")
