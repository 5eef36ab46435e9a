"""Text as a terminal's cells. A wide character takes two, and the second holds the empty string."""

from collections.abc import Container, Iterator, Sequence
from functools import lru_cache

from rich.cells import cell_len, split_graphemes

SMALLEST_SIZE = 80, 23
"""The columns and rows that the screens need."""


def is_narrow(text: str) -> bool:
    """Whether each character takes just one cell, so that the text needs no splitting."""
    return text.isascii() or all(map(_takes_one_cell, set(text)))


def split_cells(text: str) -> Iterator[tuple[int, str]]:
    """Yield each cell as the index in the text where its character starts, and its content."""
    for start, end, width in split_graphemes(text)[0]:
        for cell in (text[start:end], "")[:width]:
            yield start, cell


def format_columns(rows: Sequence[Sequence[str]], right: Container[int] = ()) -> list[str]:
    """Line up rows of text in columns. Those whose index is in `right` are set to the right."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]

    def pad(n: int, text: str) -> str:
        room = " " * (widths[n] - cell_len(text))
        return room + text if n in right else text + room

    return ["  ".join(pad(n, text) for n, text in enumerate(row)).rstrip() for row in rows]


@lru_cache(4096)
def _takes_one_cell(character: str) -> bool:
    return cell_len(character) == 1
