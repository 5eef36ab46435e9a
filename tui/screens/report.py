"""The match report's screen: the chart, the highlights and the numbers."""

from collections.abc import Sequence
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.color import Color
from textual.containers import Horizontal
from textual.content import Content
from textual.geometry import clamp
from textual.widgets import Static

from netplay import Recording
from tui.presentation.commentary import add_full_stop
from tui.reports import luck
from tui.reports.chart import Chart
from tui.reports.clips import Highlight
from tui.reports.report import Report, make_report
from tui.screens.base import OpenReplay, Page
from tui.widgets.canvas import MUTED, Canvas, Text, wrap
from tui.widgets.canvas_widget import CanvasWidget
from tui.widgets.column_list import Column, ColumnList
from tui.widgets.figures import set_figures
from tui.widgets.marks import sign
from tui.widgets.panel import make_panel
from tui.widgets.seats import colour, embolden_names, fit_name, pawn, symbol

SIDE_BY_SIDE_WIDTH = 136


class ChartView(CanvasWidget):
    """The chart and its legend, with a cursor at the time of the selected highlight."""

    def __init__(self, chart: Chart) -> None:
        super().__init__()
        self._chart = chart
        self._time: int | None = None

    def point_at(self, time: int) -> None:
        self._time = time
        self.redraw()

    def paint(self, canvas: Canvas) -> None:
        chart, legend = self._chart, self._format_legend(canvas.width)
        symbols = [symbol(side) for side in range(len(chart.sides))]
        rows = chart.draw(canvas.width, canvas.height - len(legend), symbols)
        cursor = None if self._time is None else chart.column(self._time, canvas.width)
        for y, line in enumerate(legend):
            canvas.centre(y, line)
        for y, row in enumerate(rows, canvas.height - len(rows)):
            for x, (character, side) in enumerate(row):
                if character != " ":
                    canvas.write(
                        x, y, character, MUTED if side is None else self._pick_colour(side)
                    )
                elif x == cursor and y < canvas.height - 2:
                    canvas.write(x, y, "┊", MUTED)

    def _pick_colour(self, side: int) -> str:
        """Return a side's colour, darkened for a light theme, since seat colours are bright."""
        bright = Color.parse(colour(side))
        return (bright if self.app.current_theme.dark else bright.darken(0.35)).hex

    def _format_legend(self, width: int) -> list[Content]:
        lines, ends = [Content()], self._chart.points[-1].levels
        for side, (name, level) in enumerate(zip(self._chart.sides, ends, strict=True)):
            key = Content.assemble(
                pawn(side), " ", fit_name(name, width - 12), ": ", (f"{level}  ", "bold")
            )
            if lines[-1].cell_length + key.cell_length > width:
                lines.append(Content())
            lines[-1] += key
        return lines


class NumbersView(CanvasWidget, can_focus=True):
    """The game's figures and the luck tables, which scroll."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,j", "scroll_rows(1)", "Scroll", key_display="↑↓"),
        Binding("up,k", "scroll_rows(-1)", show=False),
        Binding("pagedown,space", "scroll_rows(10)", show=False),
        Binding("pageup", "scroll_rows(-10)", show=False),
    ]

    def __init__(self, report: Report) -> None:
        super().__init__()
        self._report, self._top = report, 0

    def action_scroll_rows(self, rows: int) -> None:
        self._top += rows
        self.redraw()

    def on_mouse_scroll_down(self) -> None:
        self.action_scroll_rows(2)

    def on_mouse_scroll_up(self) -> None:
        self.action_scroll_rows(-2)

    def paint(self, canvas: Canvas) -> None:
        lines = self._format_lines(canvas.width - 2)
        self._top = clamp(self._top, 0, max(0, len(lines) - canvas.height))
        x = (canvas.width - 1 - max((line.cell_length for line in lines), default=0)) // 2
        for y, line in enumerate(lines[self._top : self._top + canvas.height]):
            canvas.write(x, y, line)
        canvas.right(0, "▲" * bool(self._top), "bold $accent")
        more = self._top + canvas.height < len(lines)
        canvas.right(canvas.height - 1, "▼" * more, "bold $accent")

    def _format_lines(self, width: int) -> list[Content]:
        report = self._report
        note = wrap(Content.styled(luck.NOTE, "$text-muted"), width) if report.luck else []
        tables = set_figures([*report.figures, *report.luck], report.names, width)
        return [*tables, Content(), *note] if note else tables


class ReportScreen(Page[None], inherit_bindings=False):
    """A match's report. A narrow terminal shows the numbers in a pane of their own."""

    AUTO_FOCUS = "ColumnList"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (SIDE_BY_SIDE_WIDTH, "-wide")]  # noqa: RUF012
    SCOPED_CSS = False
    DEFAULT_CSS = """
    ReportScreen {
        #outcome { height: auto; max-height: 3; max-width: 190; padding: 0 1; text-align: center; }
        #chart { height: 3fr; max-height: 20; max-width: 190; }
        #halves { height: 2fr; max-width: 190; }
        #highlights, #numbers { width: 1fr; }
        &.-tall #outcome { margin-top: 1; }
        &.-tall #halves { height: 5fr; }
        &.-wide #numbers { width: 76; }
        &.-narrow #numbers { display: none; }
        &.-narrow.-at-numbers #chart, &.-narrow.-at-numbers #highlights { display: none; }
        &.-narrow.-at-numbers #numbers { display: block; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "watch", "Watch this", key_display="enter"),
        Binding("H", "watch_all", "Watch all"),
        Binding("v", "replay", "Replay"),
        Binding("tab,shift+tab,right,left,l,h", "switch_pane(True)", "Numbers and luck"),
        Binding("tab,shift+tab,right,left,l,h", "switch_pane(False)", "Chart and highlights"),
        Binding("escape,q,m", "back", "Back"),
    ]

    def __init__(self, recording: Recording) -> None:
        super().__init__()
        self.recording, self.report = recording, make_report(recording)
        self.heading = self.report.title
        when = max((len(highlight.when) for highlight in self.report.highlights), default=0)
        columns = Column("", when, right=True), Column("", 1), Column("", 20, share=1)
        self.highlights = ColumnList(columns, self._format_highlight)
        self.chart = ChartView(self.report.chart)
        self.numbers = NumbersView(self.report)

    def body(self) -> ComposeResult:
        yield Static(self._format_outcome(), id="outcome")
        yield make_panel("chart", self.report.chart.title, self.chart)
        with Horizontal(id="halves"):
            yield make_panel("highlights", "Highlights", self.highlights)
            yield make_panel("numbers", "Numbers and luck", self.numbers)

    def on_mount(self) -> None:
        self.show("#aside", self.report.date)
        self.caption("#highlights", self.report.trust)
        self.highlights.fill(self.report.highlights, "Nothing has stood out yet.")

    def on_data_table_row_highlighted(self) -> None:
        if highlight := self.highlights.current:
            self.chart.point_at(highlight.time)

    def on_data_table_row_selected(self) -> None:
        self.action_watch()

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        self.set_class(event.widget is self.numbers, "-at-numbers")
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        at_numbers = self.has_class("-at-numbers")
        if action == "watch_all":
            return any(clip.is_play for clip in self.report.clips)
        if action == "watch":
            return not at_numbers and bool(self.report.highlights)
        return action != "switch_pane" or parameters != (at_numbers,)

    def action_switch_pane(self, to_numbers: bool) -> None:
        self.set_class(to_numbers, "-at-numbers")
        self.set_focus(self.numbers if to_numbers else self.highlights)

    def action_watch(self) -> None:
        if self.highlights.current:
            clip = self.report.clips[self.highlights.cursor_row]
            self.post_message(OpenReplay(self.recording, clips=(clip.end,)))

    def action_watch_all(self) -> None:
        ends = tuple(clip.end for clip in self.report.clips if clip.is_play)
        self.post_message(OpenReplay(self.recording, clips=ends))

    def action_replay(self) -> None:
        self.post_message(OpenReplay(self.recording))

    def _format_outcome(self) -> Content:
        report = self.report
        short = add_full_stop(report.early_end) if report.early_end else ""
        parts = (report.result, "bold $accent"), (short, "bold $warning")
        return Content("\n").join(Content.styled(text, style) for text, style in parts if text)

    def _format_highlight(self, highlight: Highlight) -> Sequence[Text]:
        text = embolden_names(highlight.text, self.recording.header.names)
        return Content.styled(highlight.when, MUTED), sign(highlight.mark), text
