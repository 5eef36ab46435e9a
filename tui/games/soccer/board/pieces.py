"""What lies on the grass: the offside line, chips, a path, the pawns, the ball and the pointer."""

from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from typing import TypeAlias

from textual.geometry import Offset

from engine.soccer.pitch import COLUMNS, HOME, OFF, Side, Square
from engine.soccer.team import DEFENDERS, Pawn
from tui.games.soccer.board import kit
from tui.games.soccer.board.grass import Grass
from tui.games.soccer.board.motion import Pose
from tui.widgets.seats import colour

Chip: TypeAlias = tuple[str, str]
"""A symbol, and its style."""

_WHITE = "bold #ffffff/ansi_bright_white"
LEGAL = f"{_WHITE} on #2160d8/ansi_blue"
FORBIDDEN: Chip = "×", f"{_WHITE} on #8f2626/ansi_red"
OFFSIDE: Chip = "!", "bold #000000/ansi_black on #ff9040/ansi_bright_red"
BALL: Chip = "●", f"{_WHITE} on #000000/ansi_black"
POINTER = "bold #ff70e8/ansi_bright_magenta on #000000/ansi_black reverse"
IN_HAND = _WHITE
PATH, TRAIL = _WHITE, "#8fbf9e/ansi_bright_black"
OFFSIDE_LINE = "#ff9040/ansi_bright_red"
_ROOMY = Offset(6, 4)
"""From this step on, a pawn is drawn large."""


class Pieces:
    def __init__(self, grass: Grass, picking: Side | None, *, colourless: bool) -> None:
        """`picking` is the side that needs to see its pawns' keys, if one does."""
        self._picking = picking
        self._grass, self._grid, self._colourless = grass, grass.grid, colourless
        step = grass.grid.step
        self._large = step.x >= _ROOMY.x and step.y >= _ROOMY.y
        self._spilling: set[tuple[Square, Side]] = set()

    def offside_line(self, attack: Side, last_row: int) -> None:
        top = self._grid.corner(last_row + (attack == HOME), 0)
        for y in range(1, COLUMNS * self._grid.step.y):
            self._grass.write(top + Offset(0, y), "┊", OFFSIDE_LINE)

    def path(self, squares: Sequence[Square], style: str) -> None:
        for start, end in pairwise(map(self._grid.centre, squares)):
            way = end - start
            line = "─" if not way.y else "│" if not way.x else "╲" if way.x * way.y > 0 else "╱"
            length = abs(way.y or way.x)
            for n in range(1, length):
                at = start + Offset(round(way.x * n / length), way.y * n // length)
                self._grass.write(at, line, style)
        for square in squares:
            self._grass.write(self._grid.centre(square), "•", style)

    def chips(self, chips: Mapping[Square, Chip]) -> None:
        for square, (symbol, style) in chips.items():
            self._write(square, -1, f" {symbol} ", style)

    def pawns(self, pose: Pose, chips: Mapping[Square, Chip], booked: Collection[Pawn]) -> None:
        """A pawn has room for one thing at its feet: the ball, or else a chip, or its arrow."""
        standing: dict[Square, dict[Side, Pawn]] = {}
        for pawn, square in pose.pawns.items():
            standing.setdefault(square, {})[pawn.side] = pawn
        standing.pop(OFF, None)
        chip = chips.get(pose.ball)
        at_feet = {**chips, pose.ball: (BALL[0], chip[1]) if chip else BALL}
        if pose.ball not in standing:
            self._write(pose.ball, -1, "(●)", chip[1] if chip else f"{BALL[1]} reverse")
        for square, here in standing.items():
            for pawn in here.values():
                style = kit.strip(pawn.side, colourless=self._colourless)
                style += " underline" * (pawn in booked)
                self._pawn(square, pawn, style, at_feet.get(square), alone=len(here) == 1)

    def brackets(self, square: Square, pair: str, style: str) -> None:
        """Call it after `pawns`, so that it leaves room for two on one square."""
        for side, way in enumerate((-1, 1)):
            reach = 3 if self._large or (square, side) in self._spilling else 2
            self._write(square, way * reach, pair[side], style)

    def _pawn(
        self, square: Square, pawn: Pawn, style: str, chip: Chip | None, *, alone: bool
    ) -> None:
        """Two on one square stand on either side of its centre."""
        text, home = kit.marking(pawn), pawn.side == HOME
        if self._large:
            self._body(square, pawn.side, alone=alone)
        if alone:
            self._write(square, -1 if home else 0, text.rjust(2) if home else text.ljust(2), style)
            self._write(square, 1 if home else -1, *(chip or (kit.ARROWS[pawn.side], style)))
        else:
            if pawn.number in DEFENDERS and not self._large:
                text = text[-1] if pawn.side == self._picking else text[0]
            self._write(square, -len(text) if home else 1, text, style)
            self._write(square, 0, *(chip or ("╳", _WHITE)))
            if len(text) > 1:
                self._spilling.add((square, pawn.side))

    def _body(self, square: Square, side: Side, *, alone: bool) -> None:
        style, centre = kit.strip(side, colourless=self._colourless), self._grid.centre(square)
        left, width = (-2, 5) if alone else (-2 if side == HOME else 1, 2)
        self._write(square, left, " " * width, style)
        ink = f"dim {colour(side)}" if style.startswith("dim") else colour(side)
        for cap, y in ("▄", -1), ("▀", 1):
            self._grass.write(centre + Offset(left, y), cap * width, ink)

    def _write(self, square: Square, x: int, text: str, style: str) -> None:
        self._grass.write(self._grid.centre(square) + Offset(x, 0), text, style)
