"""Format a workbook's cell as its spreadsheet shows it, which is nearest to what was typed.

`50%` is stored as 0.5, `.400` as 0.4 and `3:59` as part of a day. The number format has the rest.
"""

import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from decks.deck import BadCard
from decks.spreadsheet.cells import RETYPE

# Built-in formats that a spreadsheet shows otherwise than openpyxl spells them. The first two
# follow the computer's locale.
_RESPELLED = {"mm-dd-yy": "yyyy-mm-dd", "m/d/yy h:mm": "yyyy-mm-dd h:mm", "mmss.0": "mm:ss.0"}
_PATTERN = re.compile(r"General|@|[#0?.][#0?,./ ]*(?:(?<=/)[1-9][0-9]*|(?<=[#0?]))", re.IGNORECASE)
_TOKEN = re.compile(
    rf'"[^"]*"|\\.|[_*].|\[[^\]]*\]|AM/PM|{_PATTERN.pattern}|y+|m+|d+|h+|s+|.',
    re.IGNORECASE,
)
_EPOCH = datetime(1899, 12, 30)


def format_cell(value: object, code: str) -> str:
    """Format the value by this number format. Raises `BadCard` if what was typed is lost."""
    if isinstance(value, bool):
        return str(value).upper()
    sections = _split_sections(_RESPELLED.get(code, code[:200]))
    if isinstance(value, int | float):
        return _format_signed(value, sections)
    tokens = sections[0]
    is_early = isinstance(value, time) or (isinstance(value, date) and value.year < 1900)
    if is_early and any(token[0] in "dDyY" for token in tokens):
        raise BadCard(f"a workbook cannot hold a date before 1900: {RETYPE}")
    if isinstance(value, date | time | timedelta):
        return _format_datetime(
            _to_datetime(value),
            tokens if any(map(_is_unit, tokens)) else _TOKEN.findall("yyyy-mm-dd"),
        )
    return str(value).strip()


def _split_sections(code: str) -> list[list[str]]:
    """Split a format into tokens: for a positive number, then any for a negative one and zero."""
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _format_signed(value: float, sections: list[list[str]]) -> str:
    """Format a number by its sign's section.

    A golfer's `+0;-0;"E"` shows +3, -3 and E. An accountant's brackets become a minus.
    """
    number = Decimal(f"{value:.15g}")
    if not number.is_finite():
        return f"{number:f}"
    if number == 0 and sections[2:] and (shown := _format_number(number, sections[2])).isalnum():
        return shown
    if number < 0 and sections[1:] and "-" in (shown := _format_number(-number, sections[1])):
        return shown
    return "-" * (number < 0) + _format_number(abs(number), sections[0])


def _format_number(size: Decimal, tokens: list[str]) -> str:
    patterns = [token for token in tokens if _PATTERN.fullmatch(token)]
    if len(patterns) > 1 or (size and not patterns) or not tokens:
        return f"{size:f}"
    size *= 100 if "%" in tokens else 1
    parts = (
        _format_digits(size, token) if token in patterns else _format_literal(token)
        for token in tokens
    )
    return "".join(parts).strip()


def _format_digits(size: Decimal, pattern: str) -> str:
    if pattern.lower() in ("general", "@"):
        return f"{size:f}"
    if "/" in pattern:
        whole, part = divmod(Fraction(size).limit_denominator(999), 1)
        return " ".join(str(term) for term in (whole, part) if term) or "0"
    before, _, after = pattern.partition(".")
    rounded = size.quantize(Decimal(10) ** -len(after[:30]), ROUND_HALF_UP, Context(400))
    units, _, decimals = format(rounded, ",f" if "," in before else "f").partition(".")
    decimals = decimals.rstrip("0").ljust(after.count("0"), "0")
    units = units.lstrip("0").zfill(before.count("0"))
    return f"{units}.{decimals}" if decimals else units or "0"


def _format_literal(token: str) -> str:
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    return "" if token[0] in "[_*" else token.strip('"').removeprefix("\\")


def _to_datetime(value: date | time | timedelta) -> datetime:
    if isinstance(value, timedelta):
        if not timedelta(0) <= value < timedelta(days=100_000):
            raise BadCard(f"a cell holds a time that cannot be shown: {RETYPE}")
        return _EPOCH + value
    if isinstance(value, time):
        return datetime.combine(_EPOCH, value)
    return value if isinstance(value, datetime) else datetime.combine(value, time())


def _format_datetime(moment: datetime, tokens: list[str]) -> str:
    units = "".join(token.strip("[")[0].lower() for token in tokens if _is_unit(token))
    marked = iter(re.sub("(?<=h)m|m(?=s)", "n", units))  # Beside hours or seconds, m is minutes.
    fields = _split_datetime(moment, twelve_hour="AM/PM" in map(str.upper, tokens))
    shown = "".join(
        _format_unit(moment, fields, next(marked), token)
        if _is_unit(token)
        else _format_other(moment, token)
        for token in tokens
    )
    if sorted(units) in (["d", "m"], ["m", "y"]) and not {"mmmm", "yyyy"} & {*tokens}:
        raise BadCard(f"the spreadsheet made the date {shown} of a score or fraction: {RETYPE}")
    return shown


def _is_unit(token: str) -> bool:
    return bool(re.fullmatch(r"y+|m+|d+|h+|s+|\[(h+|m+|s+)\]", token, re.IGNORECASE))


def _split_datetime(moment: datetime, twelve_hour: bool) -> dict[str, int]:
    hour = (moment.hour - 1) % 12 + 1 if twelve_hour else moment.hour
    return {"m": moment.month, "d": moment.day, "h": hour, "n": moment.minute, "s": moment.second}


def _format_unit(moment: datetime, fields: dict[str, int], unit: str, token: str) -> str:
    if token.startswith("["):
        return str((moment - _EPOCH) // timedelta(seconds={"h": 3600, "s": 1}.get(unit, 60)))
    if unit == "y":
        return str(moment.year)[-2 if len(token) < 3 else 0 :]
    if unit in "md" and len(token) > 2:
        return moment.strftime("%B" if unit == "m" else "%A")[: 3 if len(token) == 3 else None]
    return str(fields[unit]).zfill(len(token))


def _format_other(moment: datetime, token: str) -> str:
    if token.upper() == "AM/PM":
        return "AM" if moment.hour < 12 else "PM"
    if token.startswith(".0"):
        return f".{moment.microsecond:06}"[: len(token)]
    return _format_literal(token)
