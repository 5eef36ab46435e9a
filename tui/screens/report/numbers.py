"""The report's tables on a screen."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import clamp

from tui.presentation.presenter import Names
from tui.reports import luck
from tui.reports.report import Report
from tui.widgets.canvas import Canvas, wrap
from tui.widgets.canvas_widget import CanvasWidget
from tui.widgets.figures import set_figures


class Numbers(CanvasWidget, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,j", "look_on(1)", "Scroll", key_display="↑↓"),
        Binding("up,k", "look_on(-1)", show=False),
        Binding("pagedown,space", "look_on(10)", show=False),
        Binding("pageup", "look_on(-10)", show=False),
    ]

    def __init__(self, report: Report, names: Names) -> None:
        super().__init__()
        self._report, self._names, self._top = report, names, 0

    def action_look_on(self, rows: int) -> None:
        self._top += rows
        self.redraw()

    def on_mouse_scroll_down(self) -> None:
        self.action_look_on(2)

    def on_mouse_scroll_up(self) -> None:
        self.action_look_on(-2)

    def paint(self, canvas: Canvas) -> None:
        lines = self._lines(canvas.width - 2)
        self._top = clamp(self._top, 0, max(0, len(lines) - canvas.height))
        x = (canvas.width - 1 - max((line.cell_length for line in lines), default=0)) // 2
        for y, line in enumerate(lines[self._top : self._top + canvas.height]):
            canvas.write(x, y, line)
        canvas.right(0, "▲" * bool(self._top), "bold $accent")
        more = self._top + canvas.height < len(lines)
        canvas.right(canvas.height - 1, "▼" * more, "bold $accent")

    def _lines(self, width: int) -> list[Content]:
        report = self._report
        note = wrap(Content.styled(luck.NOTE, "$text-muted"), width) if report.luck else []
        tables = set_figures([*report.figures, *report.luck], self._names, width)
        return [*tables, Content(), *note] if note else tables
