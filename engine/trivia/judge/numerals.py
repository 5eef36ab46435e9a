"""Numbers in a typed answer, so that `4 1/4`, `4.25` and `four and a quarter` are one number."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from typing import TypeAlias

Term: TypeAlias = str | Fraction
"""A word, or the value of a number."""

NUMERAL = (
    r"(?:(?<![\w)])-)?"  # A dash after a word or a digit joins; only a free one is a minus.
    r"(?:\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+[./,]\d+|\d+|(?<![\w.])\.\d+)"
)


def _counted(words: str, start: int, step: int = 1) -> dict[str, int]:
    return {word: start + step * place for place, word in enumerate(words.split())}


_CARDINALS = {
    **_counted("zero one two three four five six seven eight nine ten eleven twelve", 0),
    **_counted("thirteen fourteen fifteen sixteen seventeen eighteen nineteen", 13),
    **_counted("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10),
    "fourty": 40,
}
_ORDINALS = {
    **_counted("first second third fourth fifth sixth seventh eighth ninth tenth eleventh", 1),
    **_counted("twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth", 12),
    **_counted("nineteenth twentieth", 19),
    **_counted("thirtieth fortieth fiftieth sixtieth seventieth eightieth ninetieth", 30, 10),
}
_RUN_TOGETHER = {
    tens + units: [tens, units]
    for tens, units in product(_CARDINALS, repeat=2)
    if _CARDINALS[tens] >= 20 and 0 < _CARDINALS[units] < 10
}
_PARTS = {"half": 2, "quarter": 4} | {word: n for word, n in _ORDINALS.items() if n > 2}
_SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_ROMAN = {
    tens + units: 10 * ten + unit
    for ten, tens in enumerate(["", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx"])
    for unit, units in enumerate(["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"])
}


def terms(words: Sequence[str], *, spoken: bool) -> tuple[Term, ...]:
    """The words, with each number as its value.

    Some words read two ways. If `spoken`, `twenty ten` is a year and not a score, `one third` is
    a fraction, and the `second` of `thirty second clock` is a unit.
    """
    found: list[Term] = []
    rest = [part for word in words for part in _RUN_TOGETHER.get(word, [word])]
    while rest:
        number = _number(rest, spoken, first=not found)
        if number is None:
            found.append(rest.pop(0))
        elif found[-1:] in (["minus"], ["negative"]):
            found[-1] = -number
        elif found[-1:] == ["to"] and len(found) > 1 and isinstance(found[-2], Fraction):
            found[-1] = number
        else:
            found.append(number)
    return tuple(found)


def _number(rest: list[str], spoken: bool, first: bool) -> Fraction | None:
    """Take a number from the front of the words, if one stands there."""
    if rest[0] in _ROMAN and not (first and len(rest[0]) == 1):
        return Fraction(_ROMAN[rest.pop(0)])
    if spoken and (part := _fraction(rest)):
        return part
    value = _figures(rest)
    if value is None:
        value = _spelled(rest, spoken)
    return None if value is None else _scaled(value + _remainder(rest), rest, spoken)


def _figures(rest: list[str]) -> Fraction | None:
    if not re.fullmatch(NUMERAL, rest[0]) or rest[0] == "00":  # 0 and 00 are different shirts.
        return None
    figures = re.sub(r",(?=\d{3}(?!\d))", "", rest[0]).replace(",", ".")
    above, slash, below = figures.partition("/")
    if slash and not 0 < int(above) < int(below):  # 50/50 and 24/7 are pairs.
        rest[0] = below
        return Fraction(above)
    del rest[0]
    return Fraction(figures)


def _spelled(rest: list[str], spoken: bool) -> Fraction | None:
    if rest[0] in _SCALES:
        return Fraction(1)
    if rest[0] in _ORDINALS:
        return None if spoken and rest[0] == "second" else Fraction(_ORDINALS[rest.pop(0)])
    if rest[0] not in _CARDINALS:
        return None
    value = _below_hundred(rest, spoken)
    if spoken and 10 < value <= 20 and rest:
        if rest[0] == "oh" and _CARDINALS.get("".join(rest[1:2]), 10) < 10:
            del rest[0]
        elif _CARDINALS.get(rest[0], 0) < 10:
            return Fraction(value)
        value = value * 100 + _below_hundred(rest, spoken)
    return Fraction(value)


def _below_hundred(rest: list[str], spoken: bool) -> int:
    value = _CARDINALS[rest.pop(0)]
    units = _CARDINALS if spoken else _CARDINALS | _ORDINALS
    if value >= 20 and rest and 0 < units.get(rest[0], 0) < 10:
        value += units[rest.pop(0)]
    return value


def _scaled(value: Fraction, rest: list[str], spoken: bool) -> Fraction:
    """Carry on through `hundred and five` or `thousand two hundred`."""
    total = Fraction(0)
    while rest and rest[0] in _SCALES:
        scale = _SCALES[rest.pop(0)]
        value *= scale
        if scale > 100:
            total, value = total + value, Fraction(0)
        if len(rest) > 1 and rest[0] == "and" and rest[1] in _CARDINALS:
            del rest[0]
        if rest and rest[0] in _CARDINALS:
            value += _below_hundred(rest, spoken)
    return total + value


def _remainder(rest: list[str]) -> Fraction:
    """Take what follows a whole number: `1/4`, `and a half` or `point two five`."""
    if rest[:1] == ["point"] and len(rest) > 1 and _CARDINALS.get(rest[1], 10) < 10:
        del rest[0]
        digits = ""
        while rest and _CARDINALS.get(rest[0], 10) < 10:
            digits += str(_CARDINALS[rest.pop(0)])
        return Fraction(f"0.{digits}")
    joined = rest[:1] == ["and"]
    after = rest[joined:]
    if after and (joined or "/" in after[0]) and (part := _fraction(after)):
        rest[:] = after
        return part
    return Fraction(0)


def _fraction(rest: list[str]) -> Fraction | None:
    """Take a proper fraction: `3/4`, `three quarters`, `a third` or `half`."""
    if rest[0] in ("half", "quarter"):
        return Fraction(1, _PARTS[rest.pop(0)])
    if figures := re.fullmatch(r"(\d+)/(\d+)", rest[0]):
        length, above, below = 1, int(figures[1]), int(figures[2])
    else:
        above = 1 if rest[0] in ("a", "an") else _CARDINALS.get(rest[0], 0)
        length, below = 2, _PARTS.get("".join(rest[1:2]).removesuffix("s"), 0)
    if not 0 < above < below:
        return None
    del rest[:length]
    return Fraction(above, below)
