"""A copy of what the terminal shows, so that it is sent only the cells that change.

Textual writes a changed line from its widget's left edge, states every style in full, and often
repaints a screen that has not changed. `ScreenDiff` draws each frame on its own rows, finds the
spans of cells that differ, and encodes those in few bytes. Whatever is not plainly a frame goes
out as it came.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import compress, count, repeat
from operator import is_not, ne, or_
from typing import NamedTuple

from tui.system.cells import is_narrow, split_cells

_PARAMETER = re.compile(r"[34]8;5;\d+|[34]8;2;\d+;\d+;\d+|\d+")
_FOREGROUND = re.compile(r"38;.*|[39]\d")
_BACKGROUND = re.compile(r"48;.*|(4|10)\d")
_BOLD, _DIM, _ITALIC, _NEITHER_BOLD_NOR_DIM = "1", "2", "3", "22"
_ONLY_ON_LETTERS = {_BOLD, _DIM, _ITALIC}


class CellStyle(NamedTuple):
    """A cell's colours and effects, as parameters of the terminal's SGR sequence."""

    background: str = "49"
    foreground: str = "39"
    effects: tuple[str, ...] = ()


PLAIN = CellStyle()


@lru_cache(1024)
def _parse_style(parameters: str) -> CellStyle:
    """Parse an SGR sequence. Textual states each style in full, having reset the one before."""
    style = PLAIN
    for parameter in _PARAMETER.findall(parameters):
        if _FOREGROUND.fullmatch(parameter):
            style = style._replace(foreground=parameter)
        elif _BACKGROUND.fullmatch(parameter):
            style = style._replace(background=parameter)
        elif parameter != "0":
            style = style._replace(effects=(*style.effects, parameter))
    return style


@lru_cache(1024)
def _reduce_for_space(style: CellStyle) -> CellStyle:
    """Drop the parts of a style that cannot be seen on a space."""
    return (
        CellStyle(background=style.background)
        if _ONLY_ON_LETTERS.issuperset(style.effects)
        else style
    )


@lru_cache(1024)
def _encode_change(old: CellStyle, new: CellStyle) -> str:
    """Return the shortest sequence that takes a terminal from one style to the other."""
    if old == new:
        return ""
    parameters = []
    if new == PLAIN or not set(old.effects) - {_BOLD} <= set(new.effects):
        parameters, old = ["0"], PLAIN
    elif _BOLD in old.effects and _BOLD not in new.effects:
        parameters, old = [_NEITHER_BOLD_NOR_DIM], old._replace(effects=())
    parameters += [effect for effect in new.effects if effect not in old.effects]
    parameters += [new.foreground] * (new.foreground != old.foreground)
    parameters += [new.background] * (new.background != old.background)
    return f"\x1b[{';'.join(parameters)}m"


UNKNOWN = "\0"


class Row(NamedTuple):
    """One row of a terminal. A wide character takes two cells, and the second is empty."""

    characters: list[str]
    styles: list[CellStyle]

    @classmethod
    def unknown(cls, width: int) -> "Row":
        return cls([UNKNOWN] * width, [PLAIN] * width)

    def copy(self) -> "Row":
        return Row(self.characters.copy(), self.styles.copy())

    def put(self, x: int, cells: list[str], styles: list[CellStyle]) -> None:
        """Write cells from column `x`, leaving out those that pass the edge.

        A wide character that is half overwritten becomes unknown, since terminals differ on it.
        """
        characters, room = self.characters, len(self.characters) - x
        if len(cells) > room:
            cells = cells[: room - (not cells[room])] if room > 0 else []
        if not cells:
            return
        end = x + len(cells)
        if not characters[x]:
            characters[x - 1] = UNKNOWN
        if end < len(characters) and not characters[end]:
            characters[end] = UNKNOWN
        characters[x:end], self.styles[x:end] = cells, styles[: len(cells)]


_MOVE = re.compile(r"\x1b\[(\d+);(\d+)H")
_STYLED = re.compile(r"(?:\x1b\[([\d;]*)m)?([^\x1b]*)")
_FRAME = re.compile(r"(?:\n?\x1b\[\d+;\d+H[^\0-\x1b]*+(?:\x1b\[[\d;]*+m[^\0-\x1b]*+)*+)++")
_RESET = "\x1b[0m"
_NEW_SCREEN = "\x1b[?1049h"


class ScreenDiff:
    """The rows that a terminal shows. All output to it must pass through `shorten`."""

    def __init__(self) -> None:
        self._width = 0
        self._rows: list[Row] = []
        self._unsent: dict[int, Row] = {}
        """What the terminal still shows, for each row that has been drawn on since."""
        self._cursor = self._sent_cursor = ""

    def resize(self, width: int, height: int) -> None:
        """Take a new size and forget every cell, since a terminal may crop or reflow them."""
        self._width, self._rows = width, [Row.unknown(width) for _ in range(height)]
        self._unsent, self._cursor, self._sent_cursor = {}, "", ""

    def forget(self) -> None:
        self.resize(self._width, len(self._rows))

    def shorten(self, output: str, *, hold: bool = False) -> str:
        """Return what to write instead of `output` for the terminal to look the same.

        With `hold`, a frame gives nothing now, and is merged into what `catch_up` gives.
        """
        draws = _MOVE.match(output)
        if draws and self._rows and _FRAME.fullmatch(output):
            self._draw_frame(output)
            return "" if hold else self.catch_up()
        if draws or _NEW_SCREEN in output:
            output = self.catch_up() + output
            self.forget()
        return output

    def catch_up(self) -> str:
        """Return what brings the terminal up to the latest frame."""
        unsent, self._unsent = self._unsent.items(), {}
        changed = [(y, old, self._rows[y]) for y, old in unsent if old != self._rows[y]]
        writing = _encode_spans(span for row in changed for span in _find_spans(*row))
        moved, self._sent_cursor = self._cursor != self._sent_cursor, self._cursor
        return writing + self._cursor if writing or moved else ""

    def _draw_frame(self, frame: str) -> None:
        """Draw on the rows, and keep the last move of the cursor: an input method opens there."""
        _, *parts = _MOVE.split(frame.replace("\n", ""))
        for line, column, run in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
            if run and (y := int(line) - 1) < len(self._rows):
                if y not in self._unsent:
                    self._unsent[y] = self._rows[y].copy()
                _draw(self._rows[y], int(column) - 1, run)
        self._cursor = f"\x1b[{parts[-3]};{parts[-2]}H"


def _draw(row: Row, x: int, run: str) -> None:
    cells: list[str] = []
    styles: list[CellStyle] = []
    for more_cells, more_styles in map(_parse_piece, run.split(_RESET)):
        cells += more_cells
        styles += more_styles
    row.put(x, cells, styles)


@lru_cache(2048)
def _parse_piece(piece: str) -> tuple[tuple[str, ...], tuple[CellStyle, ...]]:
    """List the cells between two resets, and their styles. A picture repeats the same few."""
    cells: list[str] = []
    styles: list[CellStyle] = []
    for parameters, text in _STYLED.findall(piece):
        cells += text if is_narrow(text) else [cell for _, cell in split_cells(text)]
        styles += [_parse_style(parameters)] * (len(cells) - len(styles))
    return tuple(cells), tuple(styles)


_MAX_GAP = 3
"""Up to this many unchanged cells are cheaper to write again than to jump over."""
_ONE_BYTE = frozenset(map(chr, range(0x20, 0x7F)))


class Span(NamedTuple):
    """Neighbouring cells that can be written in one style."""

    style: CellStyle
    y: int
    x: int
    cells: list[str]


def _find_spans(y: int, old: Row, new: Row) -> list[Span]:
    found: list[Span] = []
    cells: list[str] = []
    (characters, styles), style, end = new, PLAIN, None
    for x in _find_changes(old, new):
        character, wanted = characters[x], styles[x]
        suits = wanted is style or _look_alike(character, wanted, style)
        if suits and end == x:
            cells.append(character)
        elif suits and end is not None and x - end <= _MAX_GAP and _can_write(style, new, end, x):
            cells += characters[end : x + 1]
        else:
            found.append(Span(style := _choose_style(new, x), y, x, cells := [character]))
        end = x + 1 if len(character) == 1 else None
    return found


def _encode_spans(spans: Iterable[Span]) -> str:
    """Encode spans style by style, since a colour takes more bytes than a move. End in `PLAIN`."""
    parts, held, row, column = [], PLAIN, None, 0
    for style, y, x, cells in sorted(spans):
        if y != row or x < column:
            parts.append(f"\x1b[{y + 1};{x + 1}H")
        elif x > column:
            parts.append(f"\x1b[{x - column}C")
        parts += _encode_change(held, style), "".join(cells)
        # Terminals differ on the width of emoji, so the place is stated again after one.
        held, row, column = style, y if is_narrow(cells[-1]) else None, x + len(cells)
    return "".join(parts) + _encode_change(held, PLAIN)


def _find_changes(old: Row, new: Row) -> list[int]:
    (was, had), (characters, styles) = old, new
    return [
        x
        for x in compress(count(), map(or_, map(ne, was, characters), map(is_not, had, styles)))
        if (character := characters[x]) not in ("", UNKNOWN)
        and (was[x] != character or not _look_alike(character, had[x], styles[x]))
    ]


def _choose_style(row: Row, x: int) -> CellStyle:
    """Choose a span's style. Leading spaces take the next letter's, if they look the same in it."""
    style, characters = row.styles[x], row.characters
    while characters[x] == " " and x + 1 < len(characters):
        x += 1
        if row.styles[x] is not style and not _look_alike(" ", row.styles[x], style):
            return style
    return row.styles[x]


def _can_write(style: CellStyle, row: Row, start: int, end: int) -> bool:
    """Say whether these unchanged cells can be written again in this style, at a byte each."""
    cells, styles = row.characters[start:end], row.styles[start:end]
    return _ONE_BYTE.issuperset(cells) and all(map(_look_alike, cells, styles, repeat(style)))


def _look_alike(character: str, one: CellStyle, other: CellStyle) -> bool:
    return one == other or (character == " " and _reduce_for_space(one) == _reduce_for_space(other))
