"""A workbook's cell as its spreadsheet shows it, which is the nearest thing to what was typed.

`50%` is stored as 0.5, `.400` as 0.4 and `3:59` as part of a day. The number format has the rest.
"""

import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from decks.deck import BadCard

# The formats that a workbook names only by number. 14 and 22 follow the reader's locale.
BUILT_IN_FORMATS = {
    1: "0",
    2: "0.00",
    3: "#,##0",
    4: "#,##0.00",
    9: "0%",
    10: "0.00%",
    12: "# ?/?",
    5: "$#,##0",
    6: "$#,##0",
    7: "$#,##0.00",
    8: "$#,##0.00",
    13: "# ??/??",
    14: "yyyy-mm-dd",
    15: "d-mmm-yy",
    16: "d-mmm",
    17: "mmm-yy",
    18: "h:mm AM/PM",
    19: "h:mm:ss AM/PM",
    20: "h:mm",
    21: "h:mm:ss",
    22: "yyyy-mm-dd h:mm",
    37: "#,##0",
    38: "#,##0",
    39: "#,##0.00",
    40: "#,##0.00",
    45: "mm:ss",
    46: "[h]:mm:ss",
    47: "mm:ss.0",
}
_PATTERN = re.compile(r"General|@|[#0?.][#0?,./ ]*(?:(?<=/)[1-9][0-9]*|(?<=[#0?]))", re.IGNORECASE)
_TOKEN = re.compile(
    rf'"[^"]*"|\\.|[_*].|\[[^\]]*\]|AM/PM|{_PATTERN.pattern}|y+|m+|d+|h+|s+|.',
    re.IGNORECASE,
)
_EPOCH = datetime(1899, 12, 30)
_RETYPE = "format the cell as text and type it again"


def displayed(value: object, code: str) -> str:
    """The value under this number format. Raises `BadCard` if what was typed is lost."""
    if isinstance(value, bool):
        return str(value).upper()
    sections = _sections(code)
    if isinstance(value, int | float):
        return _signed(value, sections)
    tokens = sections[0]
    if isinstance(value, time) and any(token[0] in "dDyY" for token in tokens):
        raise BadCard(f"a workbook cannot hold a date before 1900: {_RETYPE}")
    if isinstance(value, date | time | timedelta):
        return _moment(_as_datetime(value), tokens or _TOKEN.findall("yyyy-mm-dd"))
    return str(value).strip()


def _sections(code: str) -> list[list[str]]:
    """The tokens for a positive number, then any for a negative one and for zero."""
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _signed(value: float, sections: list[list[str]]) -> str:
    """A golfer's `+0;-0;"E"` shows +3, -3 and E. An accountant's brackets become a minus."""
    number = Decimal(f"{value:.15g}")
    if not number.is_finite():
        return f"{number:f}"
    if number == 0 and sections[2:] and (shown := _number(number, sections[2])).isalnum():
        return shown
    if number < 0 and sections[1:] and "-" in (shown := _number(-number, sections[1])):
        return shown
    return "-" * (number < 0) + _number(abs(number), sections[0])


def _number(size: Decimal, tokens: list[str]) -> str:
    patterns = [token for token in tokens if _PATTERN.fullmatch(token)]
    if len(patterns) > 1 or (size and not patterns) or not tokens:
        return f"{size:f}"
    size *= 100 if "%" in tokens else 1
    parts = (_digits(size, token) if token in patterns else _literal(token) for token in tokens)
    return "".join(parts).strip()


def _digits(size: Decimal, pattern: str) -> str:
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


def _literal(token: str) -> str:
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    return "" if token[0] in "[_*" else token.strip('"').removeprefix("\\")


def _as_datetime(value: date | time | timedelta) -> datetime:
    if isinstance(value, timedelta):
        if not timedelta(0) <= value < timedelta(days=100_000):
            raise BadCard(f"a cell holds a time that cannot be shown: {_RETYPE}")
        return _EPOCH + value
    if isinstance(value, time):
        return datetime.combine(_EPOCH, value)
    return value if isinstance(value, datetime) else datetime.combine(value, time())


def _moment(moment: datetime, tokens: list[str]) -> str:
    units = "".join(token.strip("[")[0].lower() for token in tokens if _is_unit(token))
    marked = iter(re.sub("(?<=h)m|m(?=s)", "n", units))  # Beside hours or seconds, m is minutes.
    fields = _fields(moment, twelve_hour="AM/PM" in map(str.upper, tokens))
    shown = "".join(
        _unit(moment, fields, next(marked), token) if _is_unit(token) else _other(moment, token)
        for token in tokens
    )
    if sorted(units) in (["d", "m"], ["m", "y"]) and not {"mmmm", "yyyy"} & {*tokens}:
        raise BadCard(f"the spreadsheet made the date {shown} of a score or fraction: {_RETYPE}")
    return shown


def _is_unit(token: str) -> bool:
    return bool(re.fullmatch(r"y+|m+|d+|h+|s+|\[(h+|m+|s+)\]", token, re.IGNORECASE))


def _fields(moment: datetime, twelve_hour: bool) -> dict[str, int]:
    hour = (moment.hour - 1) % 12 + 1 if twelve_hour else moment.hour
    return {"m": moment.month, "d": moment.day, "h": hour, "n": moment.minute, "s": moment.second}


def _unit(moment: datetime, fields: dict[str, int], unit: str, token: str) -> str:
    if token.startswith("["):
        return str((moment - _EPOCH) // timedelta(seconds={"h": 3600, "s": 1}.get(unit, 60)))
    if unit == "y":
        return str(moment.year)[-2 if len(token) < 3 else 0 :]
    if unit in "md" and len(token) > 2:
        return moment.strftime("%B" if unit == "m" else "%A")[: 3 if len(token) == 3 else None]
    return str(fields[unit]).zfill(len(token))


def _other(moment: datetime, token: str) -> str:
    if token.upper() == "AM/PM":
        return "AM" if moment.hour < 12 else "PM"
    if token.startswith(".0"):
        return f".{moment.microsecond:06}"[: len(token)]
    return _literal(token)
