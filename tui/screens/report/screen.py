"""The report on a screen: the chart, the highlights and the numbers, which a small one turns to."""

from collections.abc import Sequence
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from netplay import Recording
from tui.presentation.commentary import add_full_stop
from tui.reports.highlights import Highlight
from tui.reports.report import make_report
from tui.screens.base import Page
from tui.screens.report.graph import Graph
from tui.screens.report.numbers import Numbers
from tui.widgets.canvas import MUTED, Text
from tui.widgets.column_list import Column, Ledger
from tui.widgets.marks import sign
from tui.widgets.seats import embolden_names

SIDE_BY_SIDE = 136


class ReportScreen(Page[int], inherit_bindings=False):
    """Opened `over_replay`, it closes with the entry to go to. Otherwise it opens the replay."""

    AUTO_FOCUS = "Ledger"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (SIDE_BY_SIDE, "-wide")]  # noqa: RUF012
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
        Binding("v", "replay", "Replay from the start"),
        Binding("tab,shift+tab,right,left,l,h", "turn_over(True)", "Numbers and luck"),
        Binding("tab,shift+tab,right,left,l,h", "turn_over(False)", "Chart and highlights"),
        Binding("escape,q,m", "back", "Back"),
    ]

    def __init__(self, recording: Recording, *, over_replay: bool = False) -> None:
        super().__init__()
        self.recording, self.report = recording, make_report(recording)
        self.heading, self._over_replay = self.report.title, over_replay
        when = max((len(highlight.when) for highlight in self.report.highlights), default=0)
        columns = Column("", when, right=True), Column("", 1), Column("", 20, share=1)
        self.highlights = Ledger(columns, self._cells)
        self.graph = Graph(self.report.chart)
        self.numbers = Numbers(self.report, recording.header.names)

    def body(self) -> ComposeResult:
        yield Static(self._outcome(), id="outcome")
        yield _panel("chart", self.report.chart.title, self.graph)
        with Horizontal(id="halves"):
            yield _panel("highlights", "Highlights", self.highlights)
            yield _panel("numbers", "Numbers and luck", self.numbers)

    def on_mount(self) -> None:
        self.show("#aside", self.report.date)
        self.caption("#highlights", self.report.trust)
        self.highlights.fill(self.report.highlights, "Nothing has stood out yet.")

    def on_ledger_pointed(self) -> None:
        if highlight := self.highlights.row:
            self.graph.point_at(highlight.time)

    def on_ledger_chosen(self) -> None:
        self.action_watch()

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        self.set_class(event.widget is self.numbers, "-at-numbers")
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        at_numbers = self.has_class("-at-numbers")
        if action == "watch":
            return not at_numbers and bool(self.report.highlights)
        return action != "turn_over" or parameters != (at_numbers,)

    def action_turn_over(self, to_numbers: bool) -> None:
        self.set_class(to_numbers, "-at-numbers")
        self.set_focus(self.numbers if to_numbers else self.highlights)

    def action_watch(self) -> None:
        if highlight := self.highlights.row:
            self.action_replay(highlight.n)

    def action_replay(self, at: int = 0) -> None:
        from tui.screens.replay import ReplayScreen

        if self._over_replay:
            self.finish(at)
        elif self.is_active:
            self.app.push_screen(ReplayScreen(self.recording, at, over_report=True))

    def _outcome(self) -> Content:
        report = self.report
        short = add_full_stop(report.stops_short) if report.stops_short else ""
        parts = (report.result, "bold $accent"), (short, "bold $warning")
        return Content("\n").join(Content.styled(text, style) for text, style in parts if text)

    def _cells(self, highlight: Highlight) -> Sequence[Text]:
        text = embolden_names(highlight.text, self.recording.header.names)
        return Content.styled(highlight.when, MUTED), sign(highlight.mark), text


def _panel(name: str, title: str, inside: Widget) -> Vertical:
    panel = Vertical(inside, id=name, classes="panel")
    panel.border_title = Content(title)
    return panel
