"""JSON objects with their lines, from one document or several."""

import json
import re
from collections.abc import Callable, Iterator
from typing import TypeAlias

from attrs import frozen

from decks.deck import BadCard, DeckError, Skipped
from decks.limits import check_cells, check_rows
from decks.text.lines import numbered, opening

Json: TypeAlias = "str | bool | list[Json] | Record | None"
"""A number is kept as the text that was typed."""

_BRACE = re.compile(r'(?:[^"{}]++|"(?:[^"\\]++|\\.)*+")*+([{}])', re.DOTALL)
_COMMENTS = re.compile(r"(?m)^(?:#|//).*")
_START = re.compile(r"[^\s,]")
_WHOLE_LINE = re.compile(r"(?m)^\{.*\}[ \t]*$")


@frozen
class Record:
    """An object. Its keys are in lower case, and a repeated key's values are all kept."""

    line: int
    pairs: list[tuple[str, Json]]

    @property
    def keys(self) -> list[str]:
        return [key for key, _ in self.pairs]

    def text(self, key: str) -> str:
        texts = self.texts(key)
        if len(texts) > 1:
            raise BadCard(f"'{key}' must have one value, not {len(texts)}")
        return "".join(texts)

    def texts(self, key: str) -> list[str]:
        found = []
        for name, value in self.pairs:
            if name == key and value is not None:
                found += [_text(key, v) for v in (value if isinstance(value, list) else [value])]
        return found


def is_json(text: str) -> bool:
    return bool(re.match(r'(?:(?:#|//).*\n\s*)*(?:\[\s*)*(?:\{\s*["}]|(?<=\[)\s*\])', text))


def records(text: str) -> Iterator[Record | Skipped]:
    """The objects, out of any lists and `results` that wrap them. Raises `DeckError`."""
    check_rows(text.count('"question":'))
    check_cells(text.count("{") + text.count("["))
    try:
        return _unwrapped(list(_documents(text)), 1)
    except json.JSONDecodeError as error:
        if _WHOLE_LINE.search(opening(text)):
            return _each_line(text)
        raise DeckError(f"line {error.lineno} is broken JSON: {_problem(error)}") from None
    except RecursionError:
        raise DeckError("the JSON is nested too deeply to be a list of questions") from None


def _documents(text: str) -> Iterator[Json]:
    """Each document in turn, since a player may have pasted several replies into one file."""
    text = _COMMENTS.sub("", text)
    lines, position = _opening_lines(text), 0
    decoder = _decoder(lambda: next(lines))
    while start := _START.search(text, position):
        document, position = decoder.raw_decode(text, start.start())
        yield document


def _each_line(text: str) -> Iterator[Record | Skipped]:
    """Where each line is a document, a fault costs one."""
    number = 0
    decoder = _decoder(lambda: number)
    for number, line in numbered(text):
        if line and not line.startswith(("#", "//")):
            try:
                yield from _unwrapped(decoder.decode(line.removesuffix(",")), number)
            except json.JSONDecodeError as error:
                yield Skipped(number, f"this is broken JSON: {_problem(error)}")
            except RecursionError:
                yield Skipped(number, "this JSON is nested too deeply")


def _decoder(line: Callable[[], int]) -> json.JSONDecoder:
    def record(pairs: list[tuple[str, Json]]) -> Record:
        return Record(line(), [(key.strip().lower(), value) for key, value in pairs])

    return json.JSONDecoder(
        object_pairs_hook=record, parse_int=str, parse_float=str, parse_constant=str, strict=False
    )


def _opening_lines(text: str) -> Iterator[int]:
    """The line on which each object opens, in the order that they close and so are decoded."""
    line, position, unclosed = 1, 0, []
    while brace := _BRACE.match(text, position):
        line += text.count("\n", position, brace.end())
        position = brace.end()
        if brace[1] == "{":
            unclosed.append(line)
        else:
            yield unclosed.pop()


def _unwrapped(value: Json, line: int) -> Iterator[Record | Skipped]:
    waiting = [value]
    while waiting:
        value = waiting.pop()
        if isinstance(value, list):
            waiting += reversed(value)
        elif not isinstance(value, Record):
            yield Skipped(line, "this is not a JSON object")
        elif wrapped := [inner for key, inner in value.pairs if key in ("results", "questions")]:
            waiting += reversed(wrapped)
        else:
            line = value.line
            yield value


def _text(key: str, value: Json) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, str):
        raise BadCard(f"'{key}' must be text")
    return value


def _problem(error: json.JSONDecodeError) -> str:
    return f"{error.msg.lower().removesuffix(' at')} at column {error.colno}"
