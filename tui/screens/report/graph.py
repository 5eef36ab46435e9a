"""The chart on a screen, with a cursor at the highlight that is pointed at."""

from textual.color import Color
from textual.content import Content

from tui.reports.chart import Chart
from tui.widgets.canvas import MUTED, Canvas
from tui.widgets.canvas_widget import CanvasWidget
from tui.widgets.seats import colour, fit_name, pawn, symbol


class Graph(CanvasWidget):
    def __init__(self, chart: Chart) -> None:
        super().__init__()
        self._chart = chart
        self._time: int | None = None

    def point_at(self, time: int) -> None:
        self._time = time
        self.redraw()

    def paint(self, canvas: Canvas) -> None:
        chart, legend = self._chart, self._legend(canvas.width)
        symbols = [symbol(side) for side in range(len(chart.sides))]
        rows = chart.draw(canvas.width, canvas.height - len(legend), symbols)
        cursor = None if self._time is None else chart.column(self._time, canvas.width)
        for y, line in enumerate(legend):
            canvas.centre(y, line)
        for y, row in enumerate(rows, canvas.height - len(rows)):
            for x, (character, side) in enumerate(row):
                if character != " ":
                    canvas.write(x, y, character, MUTED if side is None else self._ink(side))
                elif x == cursor and y < canvas.height - 2:
                    canvas.write(x, y, "┊", MUTED)

    def _ink(self, side: int) -> str:
        """The seats' colours are bright, and are darkened for a light theme."""
        bright = Color.parse(colour(side))
        return (bright if self.app.current_theme.dark else bright.darken(0.35)).hex

    def _legend(self, width: int) -> list[Content]:
        lines, ends = [Content()], self._chart.points[-1].levels
        for side, (name, level) in enumerate(zip(self._chart.sides, ends, strict=True)):
            key = Content.assemble(
                pawn(side), " ", fit_name(name, 18), ": ", (f"{level}  ", "bold")
            )
            if lines[-1].cell_length + key.cell_length > width:
                lines.append(Content())
            lines[-1] += key
        return lines
