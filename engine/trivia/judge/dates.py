"""Dates, so that `July 4, 1976`, `the fourth of July 1976` and `4/7/76` agree."""

import re
from fractions import Fraction
from itertools import product

from attrs import frozen

from engine.trivia.judge.numerals import terms
from engine.trivia.judge.question import Question
from engine.trivia.judge.spelling import words

_NAMES = "january february march april may june july august september october november december"
_MONTHS = {
    spelling: number
    for number, name in enumerate(_NAMES.split(), 1)
    for spelling in (name, name[:3], name[:4])
}
_FILLER = re.compile("on|in|the|of|(mon|tues|wednes|thurs|fri|satur|sun)day")
_IN_FIGURES = re.compile(r"\d{1,4}([-/. ]+\d{1,4}){1,2}")
_ORDERS = {1: ("m",), 2: ("dm", "md", "my", "ym"), 3: ("dmy", "mdy", "ymd")}


@frozen
class _Date:
    """A month, with whichever of its day and year were given."""

    day: int | None
    month: int
    year: int | None


def same_date(typed: str, answer: str, question: Question) -> bool:
    """Tell whether both are the same date. A year that the question gives may be left out."""
    said, wanted = _readings(typed), _readings(answer)
    if _IN_FIGURES.fullmatch(answer):
        if not question.says("date|day|when|born|birthday"):
            return False  # A score, a record or a formation.
        if len(wanted) > 1 and len(said) > 1:  # 3/4/2001 is not 4/3/2001.
            return _figures(typed) == _figures(answer)
    if any(date.year and words(typed) == (str(date.year),) for date in wanted):
        return question.says("(what|which) year") and not question.says("month|day|date")
    return any(_agree(*pair, question) for pair in product(said, wanted))


def _agree(said: _Date, wanted: _Date, question: Question) -> bool:
    if (said.day, said.month) != (wanted.day, wanted.month):
        return False
    if said.year is None:
        return wanted.year is None or str(wanted.year) in question.words
    return wanted.year is None or said.year in (wanted.year, wanted.year % 100)


def _readings(text: str) -> set[_Date]:
    """Read text as a date in each order that fits it: figures alone may fit two."""
    if _IN_FIGURES.fullmatch(text.strip()):
        return _in_each_order(_figures(text), None)
    said = [word for word in words(re.sub("[-/.,]", " ", text)) if not _FILLER.fullmatch(word)]
    months = [word for word in said if word in _MONTHS]
    if len(months) != 1:
        return set()
    at = said.index(months[0])
    dates: set[_Date] = set()
    for spoken in (False, True):
        before, after = _numbers(said[:at], spoken), _numbers(said[at + 1 :], spoken)
        if before is not None and after is not None:
            dates |= _in_each_order([*before, _MONTHS[months[0]], *after], len(before))
    return dates


def _figures(text: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d+", text)]


def _numbers(said: list[str], spoken: bool) -> list[int] | None:
    found = terms(said, spoken=spoken)
    numbers = [int(term) for term in found if isinstance(term, Fraction)]
    return numbers if len(numbers) == len(found) else None


def _in_each_order(numbers: list[int], month_at: int | None) -> set[_Date]:
    dates = set()
    for order in _ORDERS.get(len(numbers), ()):
        parts = dict(zip(order, numbers, strict=True))
        date = _Date(parts.get("d"), parts["m"], parts.get("y"))
        # A year of two figures can only be told from a day when it comes last of three.
        year_fits = parts.get("y", 1000) >= 1000 or order in ("dmy", "mdy")
        fits = year_fits and 1 <= date.month <= 12 and 1 <= parts.get("d", 1) <= 31
        if fits and month_at in (None, order.index("m")):
            dates.add(date)
    return dates
