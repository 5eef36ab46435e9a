"""Parse a value that is not plain text: a list, nested data, or what a spreadsheet has changed.

A table's cell may hold JSON, so records and tables share their reading of nested values.
"""

import ast
import json
import re
import warnings
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from decks.deck import BadCard, quote
from decks.questions.choices import is_lettered, split_off_choices
from decks.spreadsheet.headers import Role, find_label, find_roles, split_heading

FAILED_FORMULA = "a cell holds a formula's error"
RETYPE = "format the cell as text and type it again"

_ERROR = re.compile(r"#(?:NAME\?|N/A|REF!|VALUE!|DIV/0!|NUM!|NULL!|ERROR!|#{3,})")
_GUARDED = re.compile(r'="([^"]*)"')
_MONTH = (
    r"(?i:jan|feb|m[aä]r|mrz|apr|ma[yi]|ju[nl]|aug|sept?|o[ck]t|nov|de[cz]"
    r"|janv|févr|mars|avr|juin|juil|août|déc|ene|abr|ago|dic)\.?"
)
_SHORT_DATE = re.compile(rf"\d\d?(?:-|\. ?){_MONTH}|{_MONTH}-\d\d?")
_LONG_DATE = re.compile(
    rf"\d\d?([-/.])(?:\d\d?|{_MONTH})\1(?:\d\d)?\d\d|\d{{4}}-\d\d-\d\d[ 0:]*"
    rf"|\d\d? {_MONTH}|{_MONTH} \d\d?|\d\d?月\d\d?日"
)
_DAY_NUMBER = re.compile(r"4[3-9]\d{3}")
"""What is left of a recent date, once its cell is formatted as text or a number."""
_ASKS_FOR_A_SCORELINE = re.compile(r"(?i)\b(?:scoreline|(?:the|final) score)\b")
_ASKS_FOR_A_DATE = re.compile(
    r"(?i)^when\b(?!.*\bthe score)|\b(?:date|birthday|(?:what|which) (?:day|month))\b"
)
_ASKS_FOR_A_SCORE = re.compile(
    r"(?i)\b(?:score|scoreline|result|odds|fraction|ratio|formation|margin|aggregate)\b|^how did\b"
)
_ROUNDED = re.compile(r"\d[.,]\d+E\+\d\d")
_SIGNS = (r"\|", "\n", ";", r", (?![JS]r\b)", " / ", r",(?! |\d{3}\b)")
_MAX_NESTED_CELL_LENGTH = 10_000
_YES = re.compile(r"(?i)true|t|yes|y|1|100|x|[*✓✔✅]\ufe0f?|correct|right|wahr|ja|oui|vrai")
_NO = re.compile(r"(?i)false|f|no|n|0|-|[✗❌]|incorrect|wrong|falsch|nein|non|faux")
_FLAG_WORDS = frozenset(("correct", "right", "fraction", "valid", "true", "score", "weight"))
_TEXT_KEYS = ("text", "content", "title", "name", "body", "html", "en", "label", "value")
_NAME_KEYS = ("id", "key", "letter", "label", "value")


class Record(NamedTuple):
    """An object of JSON, a mapping of YAML or an element of XML. A key may be repeated."""

    line: int
    keys: tuple[str, ...]
    values: tuple["Value", ...]
    key_lines: Sequence[int] = ()
    """The line of each key, where the parser tells it."""

    def get(self, key: str) -> "Value":
        return self.values[self.keys.index(key)] if key in self.keys else None


Value: TypeAlias = str | list["Value"] | Record | None
"""A number or a boolean is kept as text."""


class Choices(NamedTuple):
    texts: list[str]
    right: tuple[int, ...] = ()
    """The positions of those that are flagged as right."""
    names: Sequence[str] = ()
    """What a key may call each, such as `a` or an id."""


def is_error(cell: str) -> bool:
    """Whether the cell is a formula's error. Excel saves `#NAME?` in place of `-3 under`."""
    return bool(_ERROR.fullmatch(cell))


def remove_guard(cell: str) -> str:
    """Unwrap `="7-3"`, with which a file keeps a spreadsheet from making a date of `7-3`."""
    guarded = _GUARDED.fullmatch(cell)
    return guarded[1] if guarded else cell


def check_not_converted(cell: str, question: str) -> None:
    """Raise `BadCard` if a spreadsheet has made a date of a score, or rounded a long number."""
    if _ROUNDED.fullmatch(cell):
        raise BadCard(f"a spreadsheet has rounded a number to {cell}: {RETYPE}")
    is_date = (
        _SHORT_DATE.fullmatch(cell)
        or (_LONG_DATE.fullmatch(cell) and _ASKS_FOR_A_SCORE.search(question))
        or (_DAY_NUMBER.fullmatch(cell) and _ASKS_FOR_A_SCORELINE.search(question))
    )
    if is_date and not _ASKS_FOR_A_DATE.search(question):
        raise BadCard(f"a spreadsheet made the date {cell} of a score or fraction: {RETYPE}")


def parse_flag(cell: str) -> bool | None:
    """Read `TRUE`, `x`, `0` or an empty cell as yes or no. Anything else gives None."""
    if not cell or _NO.fullmatch(cell):
        return False
    return True if _YES.fullmatch(cell) else None


def split_list(cell: str, *, is_plural: bool) -> Choices:
    """Split a cell into items. Punctuation parts it only if its heading promises several."""
    if nested := parse_nested(cell):
        return read_choices(nested)
    before, labelled = split_off_choices(cell)
    if labelled and not before:
        return Choices(labelled)
    if is_plural and cell[:1] + cell[-1:] == "[]":
        cell = cell[1:-1]
    for sign in _SIGNS if is_plural else _SIGNS[:1]:
        if len(parts := re.split(sign, cell)) > 1:
            return Choices([item.strip() for item in parts])
    return Choices([cell])


def parse_nested(cell: str) -> Value:
    """Parse a cell that holds a list or an object, as JSON or Python writes it."""
    if not cell.startswith(("[", "{")) or len(cell) > _MAX_NESTED_CELL_LENGTH:
        return None
    for parse in (_parse_json, _parse_python):
        try:
            return parse(cell) or [""]
        except (MemoryError, RecursionError, SyntaxError, TypeError, ValueError):
            continue
    return None


def _parse_json(cell: str) -> Value:
    return _to_value(json.loads(cell, parse_float=str))


def _parse_python(cell: str) -> Value:
    """Parse a Python literal as it was typed: `{30, 10}` keeps its order, and `.400` its digits."""
    lines = cell.encode().splitlines()  # A node's columns count bytes.

    def read(node: ast.expr) -> Value:
        if isinstance(node, ast.List | ast.Tuple | ast.Set):
            return list(map(read, node.elts))
        if isinstance(node, ast.Dict):
            keys = tuple(str(ast.literal_eval(key or "")) for key in node.keys)  # `**x` has none.
            return Record(0, keys, tuple(map(read, node.values)))
        if isinstance(data := ast.literal_eval(node), float):
            return lines[node.lineno - 1][node.col_offset : node.end_col_offset].decode()
        return _to_value(data)

    with warnings.catch_warnings(action="ignore"):  # Python warns of the escape in 'AC\DC'.
        return read(ast.parse(cell, mode="eval").body)


def _to_value(data: object) -> Value:
    if isinstance(data, dict):
        return Record(0, tuple(map(str, data)), tuple(map(_to_value, data.values())))
    if isinstance(data, list):
        return list(map(_to_value, data))
    if isinstance(data, bool):
        return str(data).lower()
    return None if data is None else str(data)


def has_text(record: Record) -> bool:
    """Whether a record is one text with facts about it, and not several under their own names."""
    parts = _find_parts(record.keys)
    is_listed = len(record.keys) > 1 and (
        len({*record.keys}) == 1 or all(map(find_label, record.keys))
    )
    return parts.text is not None and not is_listed


def read_text(value: Value, name: str) -> str:
    """Return a value's text, which may be nested, as in `{"text": "Who?"}`. Raises `BadCard`."""
    if isinstance(value, str):
        return value
    if isinstance(value, Record):
        if (place := _find_parts(value.keys).text) is None:
            raise BadCard(f"{quote(name)} must be text: put quotes round any that has a colon")
        return read_text(value.values[place], name)
    if value and len(value) > 1:
        raise BadCard(f"{quote(name)} must have one value, not {len(value)}")
    return read_text(value[0], name) if value else ""


def read_choices(value: Value) -> Choices:
    """Read a list of texts or of flagged objects, or choices by letter. Raises `BadCard`."""
    if isinstance(value, Record):
        return _read_named_choices(value)
    items = value if isinstance(value, list) else [value]
    if not all(isinstance(item, str) for item in items):
        items = list(map(_name_flag, items))
    texts = [item if isinstance(item, str) else read_text(item, "choice") for item in items]
    right, names = [], []
    for place, item in enumerate(items):
        if isinstance(item, Record):
            _, flag, name = _find_parts(item.keys)
            right += [place] if flag is not None and parse_flag(str(item.values[flag])) else []
            names += [] if name is None else [str(item.values[name])]
    if len(names) < len(items):
        return Choices(texts, tuple(right))
    if is_lettered([text.lower() or "-" for text in texts]) and max(map(len, names), default=0) > 1:
        texts, names = names, texts  # As in `{"label": "A", "value": "Ott"}`.
    return Choices(texts, tuple(right), names)


def _name_flag(item: Value) -> Value:
    """Make a usual flagged object of `["Els", true]` or `{"Els": true}`."""
    is_own_key = isinstance(item, Record) and len(item.keys) == 1 and not has_text(item)
    pair = [*item.keys, *item.values] if isinstance(item, Record) and is_own_key else item
    if isinstance(pair, list) and len(pair) == 2 and pair[1] in ("true", "false", "1", "0"):
        return Record(0, ("text", "correct"), tuple(pair))
    return item


def _read_named_choices(record: Record) -> Choices:
    """Read `{"a": "Ott", "b": "Els"}`, `{"Ott": false, "Els": true}` or XML's repeated element."""
    keys, values = record.keys, record.values
    if {*keys} == {"text", "label"} and all(isinstance(value, list) for value in values):
        return Choices(
            read_choices(record.get("text")).texts, (), read_choices(record.get("label")).texts
        )
    if len(set(keys)) == 1:
        return read_choices(list(values))
    labels = [find_label(key) for key in keys]
    if sum(map(bool, labels)) < len(labels) and all(v in ("true", "false") for v in values):
        return Choices(list(keys), tuple(n for n, value in enumerate(values) if value == "true"))
    order = sorted(range(len(keys)), key=labels.__getitem__ if all(labels) else None)
    texts, right, _ = read_choices([values[place] for place in order])
    return Choices(texts, right, [keys[place] for place in order])


class _Parts(NamedTuple):
    """Which of a nested object's keys hold its text, its flag of being right, and its name."""

    text: int | None
    flag: int | None
    name: int | None


@lru_cache(maxsize=256)
def _find_parts(keys: tuple[str, ...]) -> _Parts:
    words = [split_heading(key) for key in keys]
    flags = (n for n, name in enumerate(words) if _FLAG_WORDS & {*name} or name == ["is", "answer"])
    flag = next(flags, None)
    by_word = [n for key in _TEXT_KEYS for n, name in enumerate(words) if name[-1:] == [key]]
    roles = (Role.QUESTION, Role.ANSWER, Role.CHOICE)
    by_role = [n for n, key in enumerate(keys) if find_roles([key])[0] in roles and key != "key"]
    plain = [n for n in by_word if words[n][-1] in ("text", "content")]
    text = next((n for n in [*plain, *by_role, *by_word] if n != flag), None)
    names = (n for key in _NAME_KEYS for n, name in enumerate(words) if name[-1:] == [key])
    return _Parts(text, flag, next((n for n in names if n != text), None))
