"""A line chart of each side's score over time, drawn in box-drawing characters."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import TypeAlias

from attrs import frozen

Cell: TypeAlias = tuple[str, int | None]
"""A character, and the side whose line it is part of, or None for the axes and blanks."""
AXIS_WIDTH = 4
TICK_EVERY = 14
_LEFT, _RIGHT, _UP, _DOWN = 1, 2, 4, 8
_JOINTS = " ╴╶─╵╯╰┴╷╮╭┬│┤├┼"
"""Box-drawing characters, indexed by the sum of the directions that they join."""


@frozen
class Point:
    """Each side's level at one `time`, which the axis labels `when`."""

    time: int
    when: str
    levels: tuple[int, ...]


@frozen
class Chart:
    """The chart's data. `points` are in order of time, and the first is the start of the match."""

    title: str
    sides: tuple[str, ...]
    points: tuple[Point, ...]

    def draw(self, width: int, height: int, symbols: Sequence[str]) -> list[list[Cell]]:
        """Return rows of cells. Each line carries its side's symbol, so it needs no colour."""
        plot = _Plot(self, max(2, width - AXIS_WIDTH), max(2, height - 2))
        for side in reversed(range(len(self.sides))):
            plot.trace(side)
        for side, symbol in enumerate(symbols):
            plot.label(side, symbol)
        return plot.add_axes()

    def column(self, time: int, width: int) -> int:
        """Return the first column that shows what had happened by this time."""
        last = max(2, width - AXIS_WIDTH) - 1
        return AXIS_WIDTH + -(-time * last // max(1, self.points[-1].time))


class _Plot:
    def __init__(self, chart: Chart, width: int, height: int) -> None:
        times = [point.time for point in chart.points]
        found = (bisect_right(times, times[-1] * x // (width - 1)) - 1 for x in range(1, width))
        self._columns = [chart.points[0], *(chart.points[n] for n in found)]
        self._sides = len(chart.sides)
        self._top = max(1, *(level for point in chart.points for level in point.levels))
        # Whole rows to a level, where that wastes little, keep the steps even.
        even = (height - 1) // self._top * self._top + 1
        self._height = even if 4 * even >= 3 * height else height
        self._rows: list[list[Cell]] = [[(" ", None)] * width for _ in range(self._height)]

    def trace(self, side: int) -> None:
        rows = [self._row(point.levels[side]) for point in self._columns]
        for x, (before, now) in enumerate(pairwise([rows[0], *rows])):
            for y in range(min(before, now), max(before, now) + 1):
                across = _LEFT * (y == before) | _RIGHT * (y == now)
                upright = _UP * (y > min(before, now)) | _DOWN * (y < max(before, now))
                self._put(x, y, across | upright, side)

    def label(self, side: int, symbol: str) -> None:
        """Put a side's symbol along its line and at the end, or next to a tied side's there."""
        last, every = len(self._columns) - 1, max(12, 3 * self._sides)
        end = self._row(self._columns[last].levels[side])
        ties = sum(self._row(level) == end for level in self._columns[last].levels[:side])
        self._rows[end][max(0, last - ties)] = symbol, side
        for x in range(2 + side * every // self._sides, last - self._sides - 1, every):
            row = self._rows[self._row(self._columns[x].levels[side])]
            if row[x][0] == "─":
                row[x] = symbol, side

    def add_axes(self) -> list[list[Cell]]:
        labels = {self._row(level): level for level in self._choose_labels()}
        edges = [f"{labels[y]:>3}┤" if y in labels else "   │" for y in range(self._height)]
        rows = [_to_cells(edge) + row for edge, row in zip(edges, self._rows, strict=True)]
        return [*rows, *map(_to_cells, self._draw_time_axis())]

    def _choose_labels(self) -> Sequence[int]:
        gaps = (1, 2, 5, 10, 20, 50, 100, self._top)
        roomy = self._top < self._height
        return range(0, self._top + 1, next(g for g in gaps if roomy or self._fits(g)))

    def _fits(self, gap: int) -> bool:
        return 2 * self._top <= gap * (self._height - 1) or gap == self._top

    def _draw_time_axis(self) -> tuple[str, str]:
        width = len(self._columns)
        line, labels, shown = ["─"] * width, "", {self._columns[0].when}
        ticks = max(1, width // TICK_EVERY)
        for x in (tick * (width - 1) // ticks for tick in range(1, ticks + 1)):
            if (when := self._columns[x].when) not in shown:
                shown.add(when)
                line[x] = "┬"
                labels = labels.ljust(min(x - len(when) // 2, width - len(when))) + when
        return "   └" + "".join(line), " " * AXIS_WIDTH + labels

    def _row(self, level: int) -> int:
        return self._height - 1 - round(level * (self._height - 1) / self._top)

    def _put(self, x: int, y: int, arms: int, side: int) -> None:
        """Draw one cell, joining any line there. Lines that overlap alternate their colours."""
        there, other = self._rows[y][x]
        ours = other is None or _JOINTS[arms] != "─" or (there == "─" and x % (other + 1) == side)
        self._rows[y][x] = _JOINTS[arms | _JOINTS.index(there)], side if ours else other


def _to_cells(text: str) -> list[Cell]:
    return [(character, None) for character in text]
