"""YAML: records in any shape, or Red's trivia lists, in which each question is a key.

It is read as the parser's events and never constructed. So `010`, `1:30` and `no` stay as typed,
a repeated key is seen, and an alias is never expanded before its size is known.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

import yaml

from decks.deck import BadCard, DeckError, Skipped
from decks.formats.records import read_records
from decks.hints import Hints
from decks.limits import check_bytes, check_rows
from decks.questions.drafts import Draft, Finding, draft_each
from decks.spreadsheet.cells import Record, Value

_SETTINGS = ("AUTHOR", "DESCRIPTION", "CONFIG", "$schema")
_ENTRY = re.compile(r"(?m)^(?=[^\s#:-])")
_CUT_SHORT = re.compile(
    r"""(?mix) ^([ ]*(?:-[ ]+)?(?:question|answer|q|a|text|prompt|note|explanation):[ ]+)
        ((?!["'\[{|>*]|&\w+[ ])(?=.*(?::[ ]|:$|[ ]\#\d)|[\#!@%`]\w|&\#?\w+;)\S.*)
    | ^([ ]*-[ ]+)((?!["'\[{|>&*])[^\n:]*(?<=[ ])\#\d.*)"""
)
"""A plain text in which YAML would take a colon for a key, or `#3` for a comment."""
_MAX_DEPTH = 20
_PITFALLS = {
    r"""^ *- ++(?:[^"'\n#][^\n#]* )?#\d""": "YAML takes '#' for a comment: put quotes round it",
    r"^ *- +![^!]": "YAML takes '!' for a tag: put quotes round it",
    r"^( *)- +[^\s|>].*\n\1 +- ": "its answers are not indented alike",
    r"""^ *- +(?:"[^"\n]*|'[^'\n]*)(?:\n[^\s]|\n?\Z)""": "its quoting is broken",
    r"""^[^"'\n\[]*+(?<=: )\[[^"'\n]*\d,000\b""": "YAML cuts a number at its comma: quote it",
}
"""What is good YAML, but not what its writer meant."""


def read(text: str, hints: Hints) -> Iterator[Finding]:
    check_rows(text.count("- question:"))
    if assigned := re.match(r"(\s*)(?:\w[\w ]*= *)?(?=\[)", text):  # `const quiz = [{…}];`
        text = assigned[1] + _expand_tabs(text[assigned.end() :]).rstrip().removesuffix(";")
    else:
        text = _CUT_SHORT.sub(_add_quotes, _expand_tabs(text))
    try:
        return read_records(list(_Parser().parse(text)), hints)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise DeckError(f"line {mark.line + 1 if mark else 1}: {_describe(error)}") from None


def _add_quotes(line: re.Match[str]) -> str:
    return (line[1] or line[3]) + json.dumps((line[2] or line[4]).strip(), ensure_ascii=False)


def _expand_tabs(text: str) -> str:
    return re.sub(r"(?m)^\t+", lambda tabs: "  " * len(tabs[0]), text)


def _describe(error: yaml.YAMLError) -> str:
    return f"this is not YAML: {getattr(error, 'problem', 'bad text')}"


def read_red(text: str, hints: Hints) -> Iterator[Finding]:
    """Read the file whole or, if that fails, entry by entry, so that a fault costs one card."""
    check_rows(text.count(":\n-"))
    text = _expand_tabs(text)
    if not _find_pitfall(text):
        with suppress(yaml.YAMLError):
            return iter(list(_read_entries(_Parser(), text, first_line=1)))
    return _read_each_entry(text)


def _read_each_entry(text: str) -> Iterator[Finding]:
    parser, line = _Parser(), 1
    for entry in _ENTRY.split(text):
        try:
            doubt = _find_pitfall(entry)
            yield from [Skipped(line, doubt)] if doubt else list(_read_entries(parser, entry, line))
        except yaml.YAMLError as error:
            yield Skipped(line, _describe(error))
        line += entry.count("\n")


def _find_pitfall(text: str) -> str | None:
    return next(
        (why for sign, why in _PITFALLS.items() if re.search(sign, text, re.MULTILINE)), None
    )


def _read_entries(parser: "_Parser", text: str, first_line: int) -> Iterator[Finding]:
    for document in parser.parse(text):
        if isinstance(document, Record):
            entries = zip(document.key_lines, document.keys, document.values, strict=True)
            placed = ((first_line + n - 1, (k, v)) for n, k, v in entries if not _is_setting(k, v))
            yield from draft_each(placed, _draft_entry)
        elif document:
            yield Skipped(first_line, "this is not a question with its answers")


def _is_setting(key: str, value: Value) -> bool:
    """Whether an entry is a setting. A key such as `Author` over a list is a question."""
    return key in _SETTINGS or (key.upper() in _SETTINGS and not isinstance(value, list))


def _draft_entry(entry: tuple[str, Value]) -> Draft:
    question, value = entry
    items = value if isinstance(value, list) else [value or ""]
    answers = [item for item in items if isinstance(item, str)]
    if len(answers) < len(items):
        raise BadCard("the answers must be a plain list: put quotes round any that has a colon")
    return Draft(question, "").with_answers(answers)


class _Parser:
    """Builds values from events, and remembers their anchors from one text to the next."""

    def __init__(self) -> None:
        self._anchors: dict[str | None, tuple[Value, int]] = {}  # Each with its size.
        self._size = self._aliased = 0

    def parse(self, text: str) -> Iterator[Value]:
        """Yield each document. Raises `yaml.YAMLError`, or `DeckError` past a limit."""
        events = iter(yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)))
        for event in events:
            if isinstance(event, yaml.NodeEvent):
                yield self._read_value(event, events, 0)

    def _read_value(self, event: yaml.Event, events: Iterator[yaml.Event], depth: int) -> Value:
        value: Value
        size = self._size
        if isinstance(event, yaml.ScalarEvent):
            value = event.value
            self._size += len(event.value) + 50  # An item costs memory too.
        elif isinstance(event, yaml.AliasEvent):
            value, size = self._anchors.get(event.anchor, (None, 0))
            self._size, self._aliased = self._size + size + 50, self._aliased + size + 50
            check_bytes(self._aliased, "the YAML aliases expand to")
            return value
        elif depth >= _MAX_DEPTH:
            raise DeckError("the YAML is nested too deeply to be a list of questions")
        elif isinstance(event, yaml.MappingStartEvent):
            value = self._read_mapping(event, events, depth + 1)
        else:
            value = self._read_list(events, depth + 1)
        if anchor := getattr(event, "anchor", None):
            self._anchors[anchor] = value, self._size - size
        return value

    def _read_mapping(self, start: yaml.Event, events: Iterator[yaml.Event], depth: int) -> Record:
        keys, values, lines = [], [], []
        while not isinstance(event := next(events), yaml.CollectionEndEvent):
            key = self._read_value(event, events, depth)
            keys.append(key if isinstance(key, str) else "")
            lines.append(_get_line(event))
            value = self._read_value(event := next(events), events, depth)
            is_null = value in ("~", "null") and not getattr(event, "style", None)
            values.append(None if is_null else value)
        check_rows(len(keys))
        return Record(_get_line(start), tuple(keys), tuple(values), lines)

    def _read_list(self, events: Iterator[yaml.Event], depth: int) -> list[Value]:
        items, end = list[Value](), -1
        while not isinstance(event := next(events), yaml.CollectionEndEvent):
            item = self._read_value(event, events, depth)
            if (
                isinstance(item, str)
                and item[:1] == "0"
                and _is_cut_number(items, item, event, end)
            ):
                item = f"{items.pop()},{item}"
            items.append(item)
            end = event.end_mark.column if event.end_mark else -1
        return items


def _is_cut_number(items: list[Value], item: str, event: yaml.Event, end: int) -> bool:
    """Whether an item is the end of a number such as `10,000`, which YAML cuts in `[…]`."""
    touches = bool(items and event.start_mark and event.start_mark.column == end + 1)
    return touches and bool(re.match(r"\d{3}\b", item)) and str(items[-1])[-1:].isdecimal()


def _get_line(event: yaml.Event) -> int:
    return event.start_mark.line + 1 if event.start_mark else 1
