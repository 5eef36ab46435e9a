"""The `Row` of a table, and splitting delimited text into rows."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from types import MappingProxyType
from typing import NamedTuple, TypeVar

from decks.deck import BadCard
from decks.limits import check_cells, check_rows
from decks.questions.drafts import parse_round

T = TypeVar("T")
SAMPLE_ROWS = 500
"""Enough to judge a table by."""
DASHES = (" - ", " – ", " — ")
_MAX_LINES_PER_ROW = 30
"""This bounds the search for the end of a quote that was left open."""


class Row(NamedTuple):
    """A row that is not empty. A `fault` spoils all of it, and `doubts` only some cells."""

    line: int
    cells: list[str]
    fault: str = ""
    doubts: Mapping[int, str] = MappingProxyType({})
    source: str = ""
    """Its line as it was typed, if commas part its cells."""

    @property
    def asks(self) -> bool:
        return any(map(is_question, self.cells))

    @property
    def width(self) -> int:
        """The number of cells up to the last that holds something."""
        width = len(self.cells)
        while width and not self.cells[width - 1]:
            width -= 1
        return width

    @property
    def filled(self) -> int:
        """The number of cells that hold something."""
        return len(self.cells) - self.cells.count("")

    def find_round(self) -> str | None:
        """Return the round's name, if the row is only a heading such as `Round 2: Golf`."""
        if not 0 < self.filled <= 2 or self.fault:
            return None
        first, *name = filter(None, self.cells)
        if name:
            is_heading = re.fullmatch(r"(?i)round \w+:?", first) and len(name[0].split()) < 4
            return parse_round(f"{first}: {name[0]}") if is_heading else None
        title = first.removeprefix("#").lstrip("# ")
        return parse_round(title) or (title if first.startswith("## ") else None)

    def cell(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""

    def check(self) -> None:
        if self.fault:
            raise BadCard(self.fault)


def measure_share(items: Iterable[T], holds: Callable[[T], object]) -> float:
    results = [bool(holds(item)) for item in items]
    return sum(results) / max(len(results), 1)


def is_question(cell: str) -> bool:
    return cell.rstrip("\"”' ").endswith(("?", "？"))


def split_rows(text: str, separator: str) -> Iterator[Row]:
    """Split the text into rows. Broken quoting spoils only the line on which it starts."""
    lines = text.split("\n")
    check_rows(len(lines) - lines.count("") - _MAX_LINES_PER_ROW)
    check_cells(text.count(separator) // 2)  # Half may be punctuation.
    place = 0
    while place < len(lines):
        cells, length = _read_cells(lines, place, separator)
        if cells is None:
            yield Row(place + 1, [], "its quoting is broken")
        elif any(cells := [cell.strip() for cell in cells]):
            yield Row(place + 1, cells, source=lines[place] if separator == "," else "")
        place += length


def split_cells(text: str, separator: str) -> list[str]:
    """Split unquoted text. Any dash stands for another, since word processors lengthen some."""
    if separator in DASHES and separator not in text:
        separator = next((dash for dash in DASHES if dash in text), separator)
    return text.split(separator)


def _read_cells(lines: list[str], place: int, separator: str) -> tuple[list[str] | None, int]:
    """Return the cells of the row that starts on this line, and how many lines it takes."""
    line = lines[place]
    if '"' not in line or len(separator) > 1 or separator in '"\r\n':
        return split_cells(line, separator), 1
    ahead = lines[place : place + _MAX_LINES_PER_ROW]
    padding = rf'(?<=") ++(?={re.escape(separator)}|$)'
    row = _parse_quoted(ahead, separator) or _parse_quoted(
        (re.sub(padding, "", x) for x in ahead), separator
    )
    if row and (row[1] == 1 or not _swallows_a_row(row[0], separator)):
        return row
    cells = line.split(separator)
    return cells if separator not in ",;" and all(map(_quotes_are_words, cells)) else None, 1


def _parse_quoted(lines: Iterable[str], separator: str) -> tuple[list[str], int] | None:
    ended = (f"{line}\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=separator != " ", strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        return None


def _swallows_a_row(cells: list[str], separator: str) -> bool:
    """Whether a quote was left open until a later row's inch mark happened to close it."""
    sign = re.escape(separator)
    as_separator = re.compile(rf"\?{sign}|{sign}(?! |\n|\d{{3}}\b|$)")
    return any(as_separator.search(cell.partition("\n")[2]) for cell in cells)


def _quotes_are_words(cell: str) -> bool:
    """Whether a cell's quotes are part of its text: tab-separated files often have no quoting."""
    return not cell.startswith('"') or cell.count('"') % 2 == 0
