"""The banner over the board that says who is missing, what was missed, or what has failed."""

from collections import deque
from collections.abc import Callable, Sequence
from enum import Enum, auto
from itertools import takewhile
from typing import Any

from attrs import frozen
from textual.content import Content
from textual.message import Message

from engine.text import listed
from netplay import CarriedOn, Moment, Notice, Recording, Rewound, Split, TableError, View
from netplay.frontend import AbsenceReason
from tui.presentation.commentary import (
    format_count,
    format_minutes,
    tell_absence,
    tell_event,
    tell_notice,
)
from tui.presentation.waiting import name_absent, tell_loading, tell_progress, tell_stand_in
from tui.screens.base import BaseApp, sentence
from tui.screens.match.dialogs import tell_how_to_resume
from tui.screens.path_input import may_type_paths
from tui.widgets.board import Board
from tui.widgets.canvas import HEAVY, MUTED, Canvas, Text, fit, wrap
from tui.widgets.canvas_widget import CanvasWidget
from tui.widgets.keys import Key, draw_keys

MAX_UNREAD = 8
MAX_MISSED = 6
MAX_ABSENCES = 5


class Choice(Enum):
    """What the banner's keys ask the screen to do."""

    CARRY_ON = auto()
    COME_BACK = auto()
    TRY_ADDRESS = auto()
    LEAVE = auto()


@frozen
class News:
    """The contents of the banner."""

    title: str
    lines: Sequence[Text]
    keys: Sequence[Key] = ()
    edge: str = "$warning"


class StatusBanner(CanvasWidget):
    """Shows the most important news of the table, or hides. It also words the top line's warnings.

    `get_addresses` gives this machine's addresses, at which missing players can find the table.
    """

    DEFAULT_CSS = "StatusBanner { layer: over; dock: bottom; display: none; background: $surface; }"
    app: BaseApp

    class Chosen(Message):
        def __init__(self, choice: Choice) -> None:
            super().__init__()
            self.choice = choice

    def __init__(
        self,
        recording: Recording,
        view: View,
        board: Board[Any],
        get_addresses: Callable[[], Sequence[str]],
    ) -> None:
        super().__init__()
        self.news: News | None = None
        self._view, self._board, self._get_addresses = view, board, get_addresses
        self._recording = recording
        self._failure: TableError | None = None
        self._behind = self._just_watching = False
        self._unread: deque[News] = deque(maxlen=MAX_UNREAD)

    def add_notice(self, notice: Notice) -> None:
        """Keep a split, or the loss of the player's own entries, on show until it is dismissed."""
        if isinstance(notice, Split) or (isinstance(notice, Rewound) and notice.own):
            title = "A split" if isinstance(notice, Split) else "Some of your moves were left out"
            seen = Key("escape", self._unread.popleft, "OK")
            self._unread.append(News(title, [tell_notice(notice) or ""], [seen]))

    def show(self, view: View, failure: TableError | None, *, behind: bool, width: int) -> None:
        """Follow the table. `behind` means that a spectator has rewound.

        `width` is the board's, since a hidden widget has no size of its own.
        """
        self._view, self._failure, self._behind = view, failure, behind
        self._just_watching &= view.out
        self.news = news = self._pick_news()
        self.display = news is not None
        if news:
            self.styles.height = len(_wrap_lines(news, width)) + 2 + 2 * bool(news.keys)
            self.redraw()

    def paint(self, canvas: Canvas) -> None:
        if news := self.news:
            inside = canvas.box(news.edge, HEAVY, Content.styled(news.title, f"bold {news.edge}"))
            for y, row in enumerate(_wrap_lines(news, canvas.width)):
                inside.write(1, y, row)
            draw_keys(inside, 1, inside.height - 1, news.keys)

    def keys(self) -> list[Key]:
        """Return the keys that deal with an absence. They work while the banner is hidden too."""
        view, keys = self._view, list[Key]()
        if self._recording.finished or self._failure or (view.out and view.returning):
            return []
        if view.out:
            return [self._make_key("g", Choice.COME_BACK, "Take your seat again")]
        if view.away and not (view.agreed or view.spectator):
            # The board may use `g` on its player's turn.
            keys.append(self._make_key("g ctrl+g", Choice.CARRY_ON, "Carry on"))
        if (_is_play_stopped(view) or not view.reached) and may_type_paths(self.app):
            keys.append(self._make_key("o", Choice.TRY_ADDRESS, "Other address"))
        return keys

    def headline(self) -> Content | None:
        """Name who is awaited, for the top line, while their absence stops play."""
        view = self._view
        if self._recording.finished or self._behind or self._failure or not _is_play_stopped(view):
            return None
        return Content.styled(f"Waiting for {name_absent(view)}", "bold $warning")

    def badges(self) -> list[Content]:
        """Return the warnings for the top line."""
        view, warn = self._view, "bold $warning"
        badges = [
            (view.progress is not None and tell_progress(view.progress), warn),
            (tell_loading(view), warn),
            (view.out and "You are out", warn),
            (self._tell_absent(), warn),
            (view.paused_by and f" Paused by {view.paused_by} ", f"{warn} reverse"),
        ]
        return [Content.styled(text, style) for text, style in badges if text]

    def _make_key(self, names: str, choice: Choice, label: str) -> Key:
        return Key(names, lambda: self.post_message(self.Chosen(choice)), label)

    def _pick_news(self) -> News | None:
        view = self._view
        if self._failure:
            return self._report_failure(self._failure)
        if self._unread:
            return self._unread[0]
        if self._recording.finished or self._behind:
            return None
        if view.out and not self._just_watching:
            return self._report_carried_on()
        if _is_play_stopped(view):
            addresses = self._get_addresses() if may_type_paths(self.app) else ()
            lines = _tell_waiting(view, self._recording, addresses)
            return News(f"Waiting for {name_absent(view)}", lines, self.keys())
        return None

    def _report_failure(self, failure: TableError) -> News:
        lines = [sentence(failure)]
        if not (self._view.spectator or self._recording.finished):
            lines.append(tell_how_to_resume(guest=self.app.guest))
        leave = self._make_key("escape", Choice.LEAVE, "Leave")
        return News("The table is closed", lines, [leave], "$error")

    def _report_carried_on(self) -> News:
        lines, returning = _tell_missed(self._board), self._view.returning
        if returning:
            lines.append("You have asked for your seat, and get it back with the next move.")
        watch = Key("escape", self._just_watch, "Hide this" if returning else "Just watch")
        return News("The table carried on without you", lines, [*self.keys(), watch])

    def _just_watch(self) -> None:
        self._just_watching = True

    def _tell_absent(self) -> str:
        """Say who is missing, unless the banner already does."""
        view = self._view
        in_banner = _is_play_stopped(view) and not self._behind
        if in_banner or not view.away or self._recording.finished:
            return ""
        if len(view.away) > 1:
            return f"{name_absent(view)} are away"
        return tell_absence(view.away[0]).removesuffix(".")


def _wrap_lines(news: News, width: int) -> list[Content]:
    return [row for line in news.lines for row in wrap(line, width - 4)]


def _is_play_stopped(view: View) -> bool:
    """Return whether an absence stops play. A slow player is no reason to hide the board."""
    lost = any(absence.why is not AbsenceReason.IDLE for absence in view.away)
    return view.to_act is None and (lost or (bool(view.away) and view.agreed))


def _tell_waiting(view: View, recording: Recording, addresses: Sequence[str]) -> list[Text]:
    lines: list[Text] = [
        Content.assemble(
            (tell_absence(one), "bold"), (f"  {format_minutes(one.for_ms // 1000)}", MUTED)
        )
        for one in view.away[:MAX_ABSENCES]
    ]
    if any(one.why not in (AbsenceReason.SPLIT, AbsenceReason.CHEATED) for one in view.away):
        lines.append("Play goes on by itself when they are back.")
    if addresses and not (view.reached or view.spectator):
        lines.append("If they finished without you, they can resume to hand you the ending.")
    if not view.spectator:
        lines.append(_tell_consent(view, recording))
    if addresses:
        lines.append(Content.assemble(("This machine is at ", MUTED), listed([*addresses[:2]])))
    return lines


def _tell_missed(board: Board[Any]) -> list[Text]:
    """Summarise the moves since the table carried on without the people at this screen."""
    scene = board.scene

    def drops_us(moment: Moment) -> bool:
        lost = (event.seats for event in moment.events if isinstance(event, CarriedOn))
        return any(set(seats) & set(scene.seats) for seats in lost)

    since = [*takewhile(lambda moment: not drops_us(moment), scene.past())]
    events = [(e, moment) for moment in reversed(since[: 4 * MAX_MISSED]) for e in moment.events]
    told = [line for e, moment in events for line in board.in_brief(e, tell_event(e, moment))]
    moves = (
        scene.position.commands
        - next(filter(drops_us, scene.past()), scene.moment).position.commands
    )
    summary = (
        f"Since then, {format_count(moves, 'move')}, ending with:"
        if told
        else "Nothing has happened since."
    )
    return [summary, *(fit(line, 70).stylize(MUTED).pad_left(2) for line in told[-MAX_MISSED:])]


def _tell_consent(view: View, recording: Recording) -> str:
    if view.agreeing and not view.agreed:
        return f"{listed([*view.agreeing], 'and')} would carry on without them, if you agree."
    if not view.agreed:
        return f"Or carry on. {tell_stand_in(view, recording.position)} until they return."
    others = listed([*view.undecided], "and")
    waiting = f" Yet to agree: {others}." if others else ""
    return f"You have agreed to carry on without them.{waiting}"
