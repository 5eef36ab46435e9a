"""Reading the frames that Textual writes.

Textual writes a changed line from its widget's left edge, states every style in full, and often
repaints a screen that has not changed. Whatever is not plainly a frame goes out as it came.
"""

import re

from tui.system.cells import is_narrow, split_cells
from tui.terminal.screen_diff.pens import read_pen
from tui.terminal.screen_diff.rows import Row
from tui.terminal.screen_diff.strokes import strokes, written

_MOVE = re.compile(r"\x1b\[(\d+);(\d+)H")
_STYLED = re.compile(r"(?:\x1b\[([\d;]*)m)?([^\x1b]*)")
_NOT_OF_A_FRAME = re.compile(r"\x1b(?!\[[\d;]*m|\[\d+;\d+H)|\n(?!\x1b\[\d+;\d+H)|[\0-\t\v-\x1a]")
_NEW_SCREEN = "\x1b[?1049h"


class ScreenDiff:
    def __init__(self) -> None:
        self._width = 0
        self._rows: list[Row] = []
        self._cursor = ""

    def resize(self, width: int, height: int) -> None:
        """A terminal may crop or reflow what it showed, so nothing is known of it now."""
        self._width, self._rows = width, [Row.unknown(width) for _ in range(height)]
        self._cursor = ""

    def forget(self) -> None:
        self.resize(self._width, len(self._rows))

    def shorten(self, output: str) -> str:
        """What to write instead of this, for the terminal to look the same."""
        draws = _MOVE.match(output)
        if draws and self._rows and not _NOT_OF_A_FRAME.search(output):
            return self._shorten_frame(output)
        if draws or _NEW_SCREEN in output:
            self.forget()
        return output

    def _shorten_frame(self, frame: str) -> str:
        """A frame ends by placing the cursor, which shows an input method where to open."""
        _, *parts = _MOVE.split(frame.replace("\n", ""))
        before: dict[int, Row] = {}
        for line, column, run in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
            if run and (y := int(line) - 1) < len(self._rows):
                if y not in before:
                    before[y] = self._rows[y].copy()
                _draw(self._rows[y], int(column) - 1, run)
        changed = [(y, old, self._rows[y]) for y, old in before.items() if old != self._rows[y]]
        writing = written(stroke for row in changed for stroke in strokes(*row))
        cursor, self._cursor = self._cursor, f"\x1b[{parts[-3]};{parts[-2]}H"
        return writing + self._cursor if writing or cursor != self._cursor else ""


def _draw(row: Row, x: int, run: str) -> None:
    for parameters, text in _STYLED.findall(run):
        if text:
            cells = text if is_narrow(text) else [cell for _, cell in split_cells(text)]
            row.put(x, cells, read_pen(parameters))
            x += len(cells)
