"""One row of a terminal."""

from collections.abc import Sequence
from typing import NamedTuple

from tui.terminal.screen_diff.pens import PLAIN, CellStyle

UNKNOWN = "\0"


class Row(NamedTuple):
    """A wide character takes two cells, of which the second holds the empty string."""

    characters: list[str]
    pens: list[CellStyle]

    @classmethod
    def unknown(cls, width: int) -> "Row":
        return cls([UNKNOWN] * width, [PLAIN] * width)

    def copy(self) -> "Row":
        return Row(self.characters.copy(), self.pens.copy())

    def put(self, x: int, cells: Sequence[str], pen: CellStyle) -> None:
        """What passes the edge is left out. Terminals differ on what half a character becomes."""
        characters, room = self.characters, len(self.characters) - x
        if len(cells) > room:
            cells = cells[: room - (not cells[room])] if room > 0 else ()
        if not cells:
            return
        end = x + len(cells)
        if not characters[x]:
            characters[x - 1] = UNKNOWN
        if end < len(characters) and not characters[end]:
            characters[end] = UNKNOWN
        characters[x:end], self.pens[x:end] = cells, [pen] * len(cells)
