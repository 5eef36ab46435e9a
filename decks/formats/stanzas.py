"""Sideline's own editable format, whatever the game.

- The first line is `sideline KIND deck VERSION`. Only blank lines and comments may come before.
- A line that starts with `#` is a comment. Anywhere else `#` is an ordinary character.
- Every other line is `key: value`, with no quoting. Keys ignore case.
- Blank lines part the stanzas.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from attrs import frozen

from decks.deck import BadCard, DeckError, quote
from decks.text.lines import number_lines
from engine.text import listed, plain

_FIRST_LINE = re.compile(r"sideline\s+(\w{1,20})\s+deck\b\s*(.*)", re.IGNORECASE)


class Field(NamedTuple):
    """One line, with its value made plain. A line with no colon has an empty key."""

    line: int
    key: str
    value: str


@frozen
class Stanza:
    """The lines between two blank ones."""

    fields: tuple[Field, ...]

    @property
    def line(self) -> int:
        return self.fields[0].line

    @property
    def keys(self) -> set[str]:
        return {field.key for field in self.fields}

    def check(self, known: Collection[str]) -> None:
        """Raise `BadCard` unless every line has one of these keys."""
        for line, key, value in self.fields:
            if not key:
                raise BadCard(f"line {line} is not 'key: value': {quote(value)}")
            if key not in known:
                raise BadCard(f"line {line} has the key {quote(key)}: use {listed([*known])}")

    def every(self, key: str) -> tuple[str, ...]:
        """Return the values of a key that may be repeated, without the empty ones."""
        return tuple(field.value for field in self.fields if field.key == key and field.value)

    def one(self, key: str, default: str | None = None) -> str:
        """Return a key's value. Raises `BadCard` if it is repeated, or missing with no default."""
        values = self.every(key)
        if len(values) > 1:
            raise BadCard(f"'{key}' is given {len(values)} times: is a blank line missing?")
        if values:
            return values[0]
        if default is None:
            raise BadCard(f"there is no '{key}:' line")
        return default


def find_kind(text: str) -> str | None:
    """Return the game that the first line names, or None if the text is not in this format."""
    heading = _match_first_line(number_lines(text))
    return heading[1].lower() if heading else None


def read_stanzas(text: str, kind: str, version: int) -> Iterator[Stanza]:
    """Parse a `kind` deck of this version or an older one. Raises `DeckError`."""
    lines = number_lines(text)
    heading = _match_first_line(lines)
    if not heading or heading[1].lower() != kind:
        raise DeckError(f"the first line must be 'sideline {kind} deck {version}'")
    check_version(heading[2], version)
    return split_stanzas(lines)


def split_stanzas(lines: Iterable[tuple[int, str]]) -> Iterator[Stanza]:
    """Group numbered lines into stanzas."""
    fields: list[Field] = []
    for number, line in lines:
        if not line and fields:
            yield Stanza(tuple(fields))
            fields = []
        elif line and not line.startswith("#"):
            fields.append(_parse_field(number, line))
    if fields:
        yield Stanza(tuple(fields))


def write_stanzas(kind: str, version: int, stanzas: Iterable[Iterable[tuple[str, str]]]) -> str:
    """Write a whole file from each stanza's keys and values. An empty value is left out."""
    blocks = ("".join(f"{key}: {value}\n" for key, value in pairs if value) for pairs in stanzas)
    return "\n".join([f"sideline {kind} deck {version}\n", *blocks])


def check_version(given: str, newest: int) -> None:
    """Raise `DeckError` unless this Sideline reads that version of a format."""
    if not re.fullmatch("[1-9][0-9]{0,8}", given):
        raise DeckError(f"the first line must give the format's version, such as {newest}")
    if int(given) > newest:
        raise DeckError(
            f"this deck is version {given}, from a newer Sideline, and this one reads up to "
            f"version {newest}: upgrade Sideline"
        )


def _match_first_line(lines: Iterator[tuple[int, str]]) -> re.Match[str] | None:
    first = next((line for _, line in lines if line and not line.startswith("#")), "")
    return _FIRST_LINE.fullmatch(first)


def _parse_field(number: int, line: str) -> Field:
    key, colon, value = line.partition(":")
    if not colon:
        return Field(number, "", plain(line))
    return Field(number, key.rstrip().lower(), plain(value))
