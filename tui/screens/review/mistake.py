"""The screen of a review's mistakes: what was played beside what was better, and why."""

from asyncio import sleep
from collections.abc import Callable
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from netplay import Recording
from tui.reviews import Mistake, Review, format_amount, play_with_middling_luck
from tui.screens.base import Page
from tui.screens.play_on import open_play_on, open_try_again
from tui.widgets.board import Board, make_board
from tui.widgets.chances import ChanceChart, format_sign
from tui.widgets.scene import Scene

BEFORE_S = 0.8
"""How long both boards show the position, before each shows its command."""
_NOTE = " The boards show middling luck.", "$text-muted"
_VIEWS = "", "-played", "-better"


class MistakeScreen(Page[Mistake], inherit_bindings=False):
    """Steps through a review's mistakes, and closes with the one that was last on show."""

    AUTO_FOCUS = ""
    SCOPED_CSS = False
    DEFAULT_CSS = """
    MistakeScreen {
        #page { padding: 0; }
        #boards { height: 1fr; }
        &.-tall #boards { height: 16vw; max-height: 66%; }
        #boards > Vertical { width: 1fr; }
        .caption { height: 1; padding: 0 1; background: $surface; text-overflow: ellipsis; }
        &.-wide #played { margin-right: 2; }
        &.-played #better, &.-better #played { display: none; }
        #reason { height: 5; padding: 0 1; }
        &.-tall #reason { padding: 1 1 0 1; }
        ChanceChart { height: 1; }
        &.-tall ChanceChart { height: 1fr; }
        &.-played #boards, &.-better #boards { height: 1fr; max-height: 100%; }
        &.-played ChanceChart, &.-better ChanceChart { height: 1; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,l,down,j", "step(1)", "Mistake", key_display="←→"),
        Binding("left,h,up,k", "step(-1)", show=False),
        Binding("space,r", "again", "Again"),
        Binding("tab", "enlarge", "Enlarge", priority=True),
        Binding("t", "try_again", "Try again"),
        Binding("p", "play_on", "Play on"),
        Binding("escape,q", "back", "Back"),
    ]

    def __init__(
        self,
        recording: Recording,
        review: Review,
        mistake: Mistake,
        tell_time: Callable[[int], str],
    ) -> None:
        super().__init__()
        self._recording, self._review, self._tell_time = recording, review, tell_time
        self.mistake, self._view = mistake, 0
        before = Scene[object](recording, recording.moments[mistake.entry - 1])
        self.played, self.better = make_board(before), make_board(before)
        self._timeline = ChanceChart(review, tell_time)

    def body(self) -> ComposeResult:
        with Horizontal(id="boards"):
            yield Vertical(Static(classes="caption"), self.played, id="played")
            yield Vertical(Static(classes="caption"), self.better, id="better")
        yield Static(id="reason")
        yield self._timeline

    def on_mount(self) -> None:
        self._show_mistake()

    def action_step(self, direction: int) -> None:
        mistakes = self._review.mistakes
        self.mistake = mistakes[(mistakes.index(self.mistake) + direction) % len(mistakes)]
        self._show_mistake()

    def action_again(self) -> None:
        self._play_both()

    def action_enlarge(self) -> None:
        """Go round from both boards to the played one alone, and to the better one alone."""
        self._view = (self._view + 1) % len(_VIEWS)
        for view in filter(None, _VIEWS):
            self.set_class(view == _VIEWS[self._view], view)
        self._play_both()

    def action_try_again(self) -> None:
        open_try_again(self.app, self._recording, self.mistake)

    def action_play_on(self) -> None:
        open_play_on(self.app, self._recording, self.mistake.entry - 1)

    def action_back(self) -> None:
        self.finish(self.mistake)

    def _show_mistake(self) -> None:
        mistake, review = self.mistake, self._review
        name, cost = (
            self._recording.header.names[mistake.seat],
            format_amount(mistake.loss, review.unit),
        )
        when = self._tell_time(mistake.entry - 1)
        self.show("#heading", f"{when}: {name}'s {mistake.grade} cost {cost}")
        self.show("#aside", f"{review.mistakes.index(mistake) + 1} of {len(review.mistakes)}")
        played = format_sign(mistake), (" Played: ", "bold $warning"), mistake.played_words
        self.show("#played .caption", Content.assemble(*played))
        better = ("✓ Better: ", "bold $success"), mistake.best_words
        self.show("#better .caption", Content.assemble(*better))
        advice = f"Rather than {mistake.played_words}, {mistake.best_words}. "
        self.show("#reason", Content.assemble((advice, "bold"), mistake.reason, _NOTE))
        self._timeline.point_at(mistake.entry)
        self._play_both()

    @work(exclusive=True)
    async def _play_both(self) -> None:
        """Show each command with middling luck, so that the dice flatter neither."""
        moments, animate = (
            self._recording.moments[: self.mistake.entry],
            self.app.settings.animation,
        )
        boards: dict[Board[object], str] = {
            self.played: self.mistake.played,
            self.better: self.mistake.best,
        }
        for board in boards:
            board.show(Scene(self._recording, moments[-1]))
        await sleep(BEFORE_S * animate)
        for board, command in boards.items():
            step = play_with_middling_luck(moments, command)
            board.show(Scene(Recording([*moments, step]), step), animate=animate)
