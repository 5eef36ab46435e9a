"""Parse JSON into records that know their line, from one document or several."""

import json
import re
from collections.abc import Callable, Iterator
from typing import TypeAlias

from attrs import frozen

from decks.deck import BadCard, DeckError, Skipped
from decks.limits import check_cells, check_rows
from decks.text.lines import number_lines, take_opening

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
                found += [_to_text(key, v) for v in (value if isinstance(value, list) else [value])]
        return found


def is_json(text: str) -> bool:
    return bool(re.match(r'(?:(?:#|//).*\n\s*)*(?:\[\s*)*(?:\{\s*["}]|(?<=\[)\s*\])', text))


def read_records(text: str) -> Iterator[Record | Skipped]:
    """Yield the objects, out of any lists and `results` that wrap them. Raises `DeckError`."""
    check_rows(text.count('"question":'))
    check_cells(text.count("{") + text.count("["))
    try:
        return _unwrap(list(_parse_documents(text)), 1)
    except json.JSONDecodeError as error:
        if _WHOLE_LINE.search(take_opening(text)):
            return _parse_each_line(text)
        raise DeckError(f"line {error.lineno} is broken JSON: {_describe(error)}") from None
    except RecursionError:
        raise DeckError("the JSON is nested too deeply to be a list of questions") from None


def _parse_documents(text: str) -> Iterator[Json]:
    """Parse each document in turn, since a player may have pasted several into one file."""
    text = _COMMENTS.sub("", text)
    lines, position = _find_opening_lines(text), 0
    decoder = _make_decoder(lambda: next(lines))
    while start := _START.search(text, position):
        document, position = decoder.raw_decode(text, start.start())
        yield document


def _parse_each_line(text: str) -> Iterator[Record | Skipped]:
    """Parse JSON Lines, so that a fault costs only its own line."""
    number = 0
    decoder = _make_decoder(lambda: number)
    for number, line in number_lines(text):
        if line and not line.startswith(("#", "//")):
            try:
                yield from _unwrap(decoder.decode(line.removesuffix(",")), number)
            except json.JSONDecodeError as error:
                yield Skipped(number, f"this is broken JSON: {_describe(error)}")
            except RecursionError:
                yield Skipped(number, "this JSON is nested too deeply")


def _make_decoder(line: Callable[[], int]) -> json.JSONDecoder:
    def record(pairs: list[tuple[str, Json]]) -> Record:
        return Record(line(), [(key.strip().lower(), value) for key, value in pairs])

    return json.JSONDecoder(
        object_pairs_hook=record, parse_int=str, parse_float=str, parse_constant=str, strict=False
    )


def _find_opening_lines(text: str) -> Iterator[int]:
    """Yield each object's first line, in the order that objects close and so are decoded."""
    line, position, unclosed = 1, 0, []
    while brace := _BRACE.match(text, position):
        line += text.count("\n", position, brace.end())
        position = brace.end()
        if brace[1] == "{":
            unclosed.append(line)
        else:
            yield unclosed.pop()


def _unwrap(value: Json, line: int) -> Iterator[Record | Skipped]:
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


def _to_text(key: str, value: Json) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, str):
        raise BadCard(f"'{key}' must be text")
    return value


def _describe(error: json.JSONDecodeError) -> str:
    return f"{error.msg.lower().removesuffix(' at')} at column {error.colno}"
