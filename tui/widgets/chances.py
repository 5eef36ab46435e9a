"""The chances of winning, as a badge and as a chart, and the signs of a review's mistakes."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate

from textual.content import Content

from engine.analysis import Grade
from tui.presentation.commentary import format_percent
from tui.reviews import Mistake, Review
from tui.widgets.canvas import MUTED, Canvas
from tui.widgets.canvas_widget import CanvasWidget
from tui.widgets.colours import BLACK, Colour
from tui.widgets.seats import colour, pawn, pawn_style, symbol

SIGNS = {Grade.INACCURACY: "?!", Grade.MISTAKE: "?", Grade.BLUNDER: "??"}
MAX_SIDES_IN_BADGE = 3
_AXIS_WIDTH = 5
_TICK_EVERY = 16
_MIN_ROWS_FOR_MIDDLE = 8
"""With fewer, and none in the middle, a label of 50% would be too far off."""
_DRAW = "#585858/ansi_bright_black/blank"
_AMONG_16 = "cyan", "yellow", "magenta", "green", "red", "white", "blue", "bright_yellow"


def format_chances(chances: Sequence[float]) -> Content:
    """Write the likeliest sides' chances of winning, in the order of the sides."""
    likeliest = sorted(range(len(chances)), key=lambda side: -chances[side])[:MAX_SIDES_IN_BADGE]
    parts = (
        Content.assemble(pawn(side, wide=False), f" {format_percent(chances[side])}")
        for side in sorted(likeliest)
    )
    return Content.assemble(("to win ", MUTED), Content(" ").join(parts))


def format_sign(mistake: Mistake) -> Content:
    return Content.styled(SIGNS[mistake.grade], f"bold {pawn_style(mistake.seat)}")


class ChanceChart(CanvasWidget):
    """Each side's chance as a band, over a time axis on which the mistakes are marked.

    The turning points are numbered along the top. One row high, it is the axis alone.
    `tell_time` labels an entry.
    """

    def __init__(self, review: Review, tell_time: Callable[[int], str]) -> None:
        super().__init__()
        self._review, self._tell_time = review, tell_time
        self._cursor: int | None = None

    def point_at(self, entry: int) -> None:
        self._cursor = entry
        self.redraw()

    def paint(self, canvas: Canvas) -> None:
        left = _AXIS_WIDTH if canvas.height > 1 else 1
        plot = canvas.window(left, 0, canvas.width - left - 1, canvas.height)
        if plot.width < 2:
            return
        axis = max(0, canvas.height - 2)
        if canvas.height > 3:
            self._paint_bands(plot.window(0, 1, plot.width, axis - 1))
            middle = "50%" * (axis % 2 == 0 or axis > _MIN_ROWS_FOR_MIDDLE)
            for y, label in ((axis // 2, middle), (axis - 1, "0%"), (1, "100%")):
                canvas.write(0, y, label.rjust(_AXIS_WIDTH - 1), MUTED)
            for number, point in enumerate(self._review.turning_points, 1):
                plot.write(self._find_column(point.entry, plot.width), 0, str(number), "bold")
        self._paint_axis(plot, axis)

    def _find_column(self, entry: int, width: int) -> int:
        """Find the first column that shows this entry's outcome."""
        return -(-entry * (width - 1) // max(1, len(self._review.chances) - 1))

    def _find_entry(self, x: int, width: int) -> int:
        return x * (len(self._review.chances) - 1) // (width - 1)

    def _paint_bands(self, canvas: Canvas) -> None:
        """Stack the sides from the top down, with the chance of a draw after the first."""
        sides, pixels = len(self._review.sides), 2 * canvas.height
        bands: list[int | None] = [0, None, *range(1, sides)]
        columns = []
        for x in range(canvas.width):
            first, *others = self._review.chances[self._find_entry(x, canvas.width)]
            ends = [*accumulate([first, max(0.0, 1 - first - sum(others)), *others[:-1]])]
            columns.append([bands[bisect_right(ends, (y + 0.5) / pixels)] for y in range(pixels)])
        for y in range(canvas.height):
            canvas.put_pixels(
                0, y, [(_shade(one[2 * y]), _shade(one[2 * y + 1])) for one in columns]
            )
            if self._cursor is not None:
                canvas.overlay(self._find_column(self._cursor, canvas.width), y, "┊", BLACK)
        for side in range(sides):
            _label_band(canvas, columns, side)

    def _paint_axis(self, canvas: Canvas, y: int) -> None:
        width = canvas.width
        canvas.write(0, y, "─" * width, "$line")
        ticks, shown = max(1, width // _TICK_EVERY), {self._tell_time(0)}
        for x in (tick * (width - 1) // ticks for tick in range(1, ticks + 1)):
            if (
                canvas.height > 1
                and (when := self._tell_time(self._find_entry(x, width))) not in shown
            ):
                shown.add(when)
                canvas.write(x, y, "┬", "$line")
                canvas.write(min(x - len(when) // 2, width - len(when)), y + 1, when, MUTED)
        by_importance = sorted(
            self._review.mistakes, key=lambda m: (m.entry == self._cursor, m.loss)
        )
        for mistake in by_importance:
            sign, x = format_sign(mistake), self._find_column(mistake.entry, width)
            if mistake.entry == self._cursor:
                sign, x = Content.assemble(("►", "bold"), sign, ("◄", "bold")), x - 1
            canvas.write(max(0, min(x, width - sign.cell_length)), y, sign)


def _shade(side: int | None) -> Colour:
    """Colour a side's band. With no colour, every other band is left empty."""
    if side is None:
        return _DRAW
    return f"{colour(side)}/ansi_{_AMONG_16[side % len(_AMONG_16)]}{'/blank' * (side % 2)}"


def _label_band(canvas: Canvas, columns: Sequence[Sequence[int | None]], side: int) -> None:
    """Put a side's symbol in the middle of its band, at intervals, wherever it fills a cell."""
    for x in range(2, canvas.width, _TICK_EVERY):
        cells = zip(columns[x][::2], columns[x][1::2], strict=True)
        rows = [y for y, halves in enumerate(cells) if halves == (side, side)]
        if rows:
            canvas.overlay(x, rows[len(rows) // 2], symbol(side), BLACK)
