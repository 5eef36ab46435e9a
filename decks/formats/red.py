"""Red's trivia YAML: each question is a key, over a list of the answers to accept.

It is read as the parser's events and never constructed. So `010`, `1:30` and `no` stay as typed,
a repeated key is seen, and an alias is never expanded before its size is known.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import TypeAlias

import yaml

from decks.deck import BadCard, DeckError, Skipped
from decks.hints import Hints
from decks.limits import check_bytes, check_rows
from decks.questions.drafts import Draft, Finding, draft_each

Value: TypeAlias = "str | list[Value] | None"
"""A mapping is None: no question needs one."""

_SETTINGS = ("AUTHOR", "DESCRIPTION", "CONFIG", "$schema")
_ENTRY = re.compile(r"(?m)^(?=[^\s#:-])")
_PICTURE = re.compile(r"https?://\S{1,500}\.(?:png|jpe?g|gif|webp)\b", re.IGNORECASE)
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
    """Read the file whole or, if that fails, entry by entry, so that a fault costs one card."""
    check_rows(text.count(":\n-"))
    text = re.sub(r"(?m)^\t+", lambda tabs: "  " * len(tabs[0]), text)
    if not _find_pitfall(text):
        with suppress(yaml.YAMLError):
            return iter(list(_Parser().read(text, first_line=1)))
    return _read_each_entry(text)


def _read_each_entry(text: str) -> Iterator[Finding]:
    parser, line = _Parser(), 1
    for entry in _ENTRY.split(text):
        try:
            doubt = _find_pitfall(entry)
            yield from [Skipped(line, doubt)] if doubt else list(parser.read(entry, line))
        except yaml.YAMLError as error:
            yield Skipped(line, f"this is not YAML: {getattr(error, 'problem', 'bad text')}")
        line += entry.count("\n")


def _find_pitfall(text: str) -> str | None:
    return next(
        (why for sign, why in _PITFALLS.items() if re.search(sign, text, re.MULTILINE)), None
    )


class _Parser:
    def __init__(self) -> None:
        self._anchors: dict[str | None, Value] = {}
        self._aliased = 0

    def read(self, text: str, first_line: int) -> Iterator[Finding]:
        """Draft the entries of some YAML. Raises `yaml.YAMLError`."""
        events = iter(yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)))
        for event in events:
            if isinstance(event, yaml.MappingStartEvent):
                yield from draft_each(self._read_entries(events, first_line), _draft)
            elif isinstance(event, yaml.NodeEvent) and self._read_value(event, events):
                yield Skipped(
                    first_line + _get_line(event), "this is not a question with its answers"
                )

    def _read_entries(
        self, events: Iterator[yaml.Event], first_line: int
    ) -> Iterator[tuple[int, tuple[Value, Value]]]:
        for count, event in enumerate(_take_children(events), 1):
            check_rows(count)
            key, value = self._read_value(event, events), self._read_value(next(events), events)
            if not _is_setting(key, value):
                yield first_line + _get_line(event), (key, value)

    def _read_value(self, event: yaml.Event, events: Iterator[yaml.Event], depth: int = 0) -> Value:
        value: Value
        if isinstance(event, yaml.AliasEvent):
            return self._resolve_alias(event.anchor, depth)
        if isinstance(event, yaml.ScalarEvent):
            value = event.value
        elif depth < _MAX_DEPTH:
            items = [self._read_value(inner, events, depth + 1) for inner in _take_children(events)]
            value = items if isinstance(event, yaml.SequenceStartEvent) else None
        else:
            raise DeckError("the YAML is nested too deeply to be a list of questions")
        self._anchors[getattr(event, "anchor", None)] = value
        return value

    def _resolve_alias(self, anchor: str | None, depth: int) -> Value:
        value = self._anchors.get(anchor)
        if depth and not isinstance(value, str):
            raise DeckError("YAML aliases inside lists can expand without bound: write them out")
        items = value if isinstance(value, list) else [value]
        self._aliased += sum(len(item or "") + 50 for item in items)  # An item costs memory too.
        check_bytes(self._aliased, "the YAML aliases expand to")
        return value


def _is_setting(key: Value, value: Value) -> bool:
    """Whether an entry is a setting. A key such as `Author` over a list is a question."""
    return key in _SETTINGS or (str(key).upper() in _SETTINGS and not isinstance(value, list))


def _take_children(events: Iterator[yaml.Event]) -> Iterator[yaml.Event]:
    """Yield the events up to the end of the collection that has just begun."""
    while not isinstance(event := next(events), yaml.CollectionEndEvent):
        yield event


def _get_line(event: yaml.Event) -> int:
    return event.start_mark.line if event.start_mark else 0


def _draft(entry: tuple[Value, Value]) -> Draft:
    question, value = entry
    items = value if isinstance(value, list) else [] if value in ("~", "null") else [value]
    answers = [item for item in items if isinstance(item, str)]
    if not isinstance(question, str) or len(answers) < len(items):
        raise BadCard("the answers must be a plain list: put quotes round any that has a colon")
    if _PICTURE.search(question):
        raise BadCard("it needs a picture, which a card cannot show")
    answer, *accept = [answer for answer in answers if answer.strip()] or [""]
    return Draft(question, answer, accept=accept)
