"""The review's first screen: the chart, what luck and decisions did, and the key moments."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import ClassVar, TypeAlias

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.geometry import Size, clamp
from textual.widgets import Static

from engine import Dealer
from netplay import Recording
from tui.presentation.commentary import add_full_stop, format_percent, tell_result
from tui.reports import Outline
from tui.reports.report import tell_early_end
from tui.reviews import (
    Mistake,
    Review,
    ReviewRefused,
    SeatReview,
    TurningPoint,
    format_amount,
    load_review,
)
from tui.screens.base import Page, sentence
from tui.screens.play_on import open_play_on, open_try_again
from tui.screens.progress import format_progress_bar, run_with_progress
from tui.screens.replay import ReplayScreen
from tui.screens.review.mistake import MistakeScreen
from tui.widgets.board import make_board
from tui.widgets.canvas import MUTED, Text, wrap
from tui.widgets.chances import SIGNS, ChanceChart, format_sign
from tui.widgets.column_list import Column, ColumnList
from tui.widgets.panel import make_panel
from tui.widgets.scene import Scene
from tui.widgets.seats import embolden_names, fit_name, pawn

KeyMoment: TypeAlias = Mistake | TurningPoint
MAX_BAR_CELLS = 12
PROGRESS_CELLS = 40
_LEGEND = "  ".join(f"{sign} {grade}" for grade, sign in SIGNS.items())
_BEFORE_UNIT = re.compile(r"(?<=\d) (?=points?\b|goals\b)")
_GLUE = "\ue000"
"""Stands for a space at which no line may break. Textual breaks even at a no-break space."""


class Summary(Static):
    """A seat's summing-up, wrapped so that no number is parted from its unit."""

    def __init__(self, text: Content) -> None:
        super().__init__()
        self._glued = Content(_BEFORE_UNIT.sub(_GLUE, text.plain), list(text.spans))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(wrap(self._glued, width))

    def render(self) -> Content:
        wrapped = Content("\n").join(wrap(self._glued, self.size.width))
        return Content(wrapped.plain.replace(_GLUE, " "), list(wrapped.spans))


class AmountBar(Static):
    """One amount, as a bar to the left or right of a line. The bar gives way to the words."""

    def __init__(self, label: str, share: float, amount: str) -> None:
        """`share` is from -1 to 1. Bars line up if their `amount`s are padded to one length."""
        super().__init__(classes="bar")
        self._label, self._share, self._amount = f"  {label:<10}", share, f" {amount}"

    def render(self) -> Content:
        room = self.size.width - len(self._label) - len(self._amount) - 1
        cells = clamp(room // 2, 0, MAX_BAR_CELLS)
        bar = "▄" * round(cells * abs(self._share))
        return Content.assemble(
            (self._label, MUTED),
            ((bar if self._share < 0 else "").rjust(cells), "$error"),
            ("│", "$line"),
            ((bar if self._share > 0 else "").ljust(cells), "$success"),
            self._amount,
        )


class ReviewScreen(Page[None], inherit_bindings=False):
    """A match's review, made in a thread unless it is cached. The replay can open meanwhile."""

    heading = "Review"
    SCOPED_CSS = False
    DEFAULT_CSS = """
    ReviewScreen {
        #status { height: 1fr; padding: 0 2; content-align: center middle; text-align: center; }
        #chart { height: 1fr; min-height: 9; }
        #halves { height: 2fr; }
        #words { width: 1fr; }
        #players { height: auto; max-height: 65%; }
        #players:focus-within { max-height: 100%; }
        #players VerticalScroll { height: auto; max-height: 100%; scrollbar-size-vertical: 1; }
        #players Static { padding: 0 1; }
        .bar { height: 1; }
        &.-short .bar { display: none; }
        #moments { height: 1fr; }
        #preview { width: 1fr; display: none; }
        &.-wide.-tall #preview { display: block; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "open", "Show", key_display="enter"),
        Binding("t", "try_again", "Try again"),
        Binding("p", "play_on", "Play on"),
        Binding("v", "replay", "Replay"),
        Binding("tab,shift+tab", "app.focus_next", "Players"),
        Binding("escape,q,e", "back", "Back"),
    ]

    def __init__(self, recording: Recording) -> None:
        super().__init__()
        self.recording, self.review = recording, Review()
        self._outline = Outline(recording)
        self._board = make_board(Scene(recording, recording.moments[-1]))
        when = len(self._tell_time(recording.entries)) + 1
        columns = Column("", when, right=True), Column("", 2), Column("", 20, share=1)
        self.moments: ColumnList[KeyMoment] = ColumnList(columns, self._format_moment)

    def body(self) -> ComposeResult:
        yield Static(id="status")

    def on_mount(self) -> None:
        end = tell_early_end(self.recording)
        self.show(
            "#heading", f"Review: {add_full_stop(end) if end else tell_result(self.recording)}"
        )
        self._show_progress(0)
        self._load()

    def on_data_table_row_highlighted(self) -> None:
        if moment := self.moments.current:
            self.query_one(ChanceChart).point_at(moment.entry)
            n = self._find_shown_entry(moment)
            self._board.show(Scene(self.recording, self.recording.moments[n]))
        self.refresh_bindings()

    def on_data_table_row_selected(self) -> None:
        self.action_open()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "try_again":
            return isinstance(self.moments.current, Mistake)
        return action not in ("open", "play_on") or self.moments.current is not None

    def action_open(self) -> None:
        if isinstance(moment := self.moments.current, Mistake):
            screen = MistakeScreen(self.recording, self.review, moment, self._tell_time)
            self.app.push_screen(screen, self._point_at)
        elif moment:
            self.action_replay(self._find_shown_entry(moment))

    def action_try_again(self) -> None:
        if isinstance(mistake := self.moments.current, Mistake):
            open_try_again(self.app, self.recording, mistake)

    def action_play_on(self) -> None:
        if moment := self.moments.current:
            open_play_on(self.app, self.recording, self._skip_dealer(moment.entry - 1, -1))

    def action_replay(self, at: int = 0) -> None:
        self.app.push_screen(ReplayScreen(self.recording, at))

    def _find_shown_entry(self, moment: KeyMoment) -> int:
        """Find where a key moment is seen: before a mistake, or once a turning point is out."""
        if isinstance(moment, Mistake):
            return moment.entry - 1
        return self._skip_dealer(moment.entry, 1)

    def _skip_dealer(self, n: int, direction: int) -> int:
        """Go from entry n past any moments at which a hidden card, or its answer, is owed."""
        moments = self.recording.moments
        while isinstance(moments[n].position.actor, Dealer) and 0 <= n + direction < len(moments):
            n += direction
        return n

    @work(thread=True)
    def _load(self) -> None:
        run_with_progress(self.app, self, self._fetch, self._show_progress, self._show_review)

    def _fetch(self, progress: Callable[[float], None]) -> Review:
        try:
            return load_review(self.recording, progress)
        except ReviewRefused as refusal:
            return Review(no_odds=sentence(refusal))

    def _show_progress(self, percent: int) -> None:
        text = f"Weighing every roll and decision… {percent}%\n\n"
        self.show("#status", Content.assemble(text, format_progress_bar(percent, PROGRESS_CELLS)))

    async def _show_review(self, review: Review) -> None:
        self.review = review
        if review.no_odds:
            self.show("#status", review.no_odds)
            return
        self.query_one("#status").display = False
        chart = make_panel("chart", self._format_title(), ChanceChart(review, self._tell_time))
        players = VerticalScroll(*self._list_players())
        words = Vertical(
            make_panel("players", "Luck and decisions", players),
            make_panel("moments", "Key moments", self.moments),
            id="words",
        )
        preview = make_panel("preview", "The position", self._board)
        await self.query_one("#page").mount(chart, Horizontal(words, preview, id="halves"))
        self.caption("#chart", "the numbers are turning points")
        self.caption("#moments", _LEGEND)
        moments: list[KeyMoment] = [*review.mistakes, *review.turning_points]
        self.moments.fill(sorted(moments, key=lambda one: one.entry), "Nothing stood out.")
        self.moments.focus()
        self._point_at(max(review.mistakes, key=lambda mistake: mistake.loss, default=None))
        # The list has no height yet, and so cannot scroll to its cursor.
        self.moments.call_after_refresh(self._scroll_to_cursor)

    def _scroll_to_cursor(self) -> None:
        self.moments.scroll_to(y=self.moments.cursor_row - 1, animate=False, immediate=True)

    def _point_at(self, mistake: Mistake | None) -> None:
        if mistake:
            self.moments.move_cursor(row=self.moments.items.index(mistake))

    def _tell_time(self, entry: int) -> str:
        return self._outline.time_at(entry)[1]

    def _format_title(self) -> Content:
        sides, chances = self.review.sides, self.review.chances
        longest = max(4, (self.size.width - 40) // len(sides) - 4)
        names = [
            Content.assemble("  ", pawn(side, wide=False), " ", fit_name(name, longest))
            for side, name in enumerate(sides)
        ]
        draws = any(sum(one) < 0.95 for one in chances)
        return Content.assemble("Chance of winning", *names, "  grey: a draw" * draws)

    def _list_players(self) -> Iterator[Static]:
        seats, names = self.review.seats, self.recording.header.names
        amounts = [amount for seat in seats for _, amount in _list_amounts(seat)]
        most = max(map(abs, amounts)) or 1
        written = {one: format_amount(one, self.review.unit, signed=True) for one in amounts}
        longest = max(map(len, written.values()))
        for seat in seats:
            yield Summary(
                Content.assemble(pawn(seat.side), " ", embolden_names(seat.summary, names))
            )
            for label, amount in _list_amounts(seat):
                yield AmountBar(label, amount / most, written[amount].ljust(longest))

    def _format_moment(self, moment: KeyMoment) -> Sequence[Text]:
        review, names = self.review, self.recording.header.names
        when = Content.styled(self._tell_time(moment.entry - 1), MUTED)
        if isinstance(moment, Mistake):
            cost = format_amount(-moment.loss, review.unit, signed=True)
            text = f"{names[moment.seat]}, {cost}: {moment.played_words}"
            return when, format_sign(moment), embolden_names(text, names)
        rise = f"{format_percent(moment.before).rstrip('%')}→{format_percent(moment.after)}"
        told = Content.assemble(
            pawn(moment.side, wide=False), f" {rise} ", embolden_names(moment.text, names)
        )
        number = Content.styled(str(review.turning_points.index(moment) + 1), "bold")
        return when, number, told


def _list_amounts(seat: SeatReview) -> list[tuple[str, float]]:
    knowledge = [] if seat.knowledge is None else [("answers", seat.knowledge)]
    return [("luck", seat.luck), *knowledge, ("decisions", -seat.cost)]
