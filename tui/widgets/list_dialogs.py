"""Dialogs that offer a list."""

from collections.abc import Sequence
from typing import ClassVar

from attrs import evolve
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.widgets import Static

from tui.widgets.dialogs import Dialog
from tui.widgets.form import Form, Row


class Pick(Dialog[str | None]):
    """Choose one row. The result is its key, or None for Escape."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "answer(None)")]

    def __init__(self, question: str, rows: Sequence[Row], start: str = "") -> None:
        super().__init__(question, "", {"enter": "Choose", "escape": "Cancel"})
        self._rows = rows
        self._start = start or rows[0].key

    def body(self) -> ComposeResult:
        yield Form("choices", label_width=24)

    def on_mount(self) -> None:
        self.query_one(Form).fill(self._rows)
        self.query_one(Form).point_at(self._start)

    def on_form_chosen(self, event: Form.Chosen) -> None:
        self.action_answer(event.row.key)


class _Boxes(Form):
    """The rows of a `Tick`. Enter posts a message, so that it cannot overtake a Space."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "done")]

    class Done(Message):
        pass

    def action_select(self) -> None:
        if self.row:
            self.post_message(self.Chosen(self.row))

    def action_done(self) -> None:
        self.post_message(self.Done())


class Tick(Dialog[tuple[str, ...] | None]):
    """Tick some rows. The result is their keys, or None for Escape.

    Where `counts` needs one and none is ticked, Enter takes the row under the cursor.
    """

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "answer(None)")]

    def __init__(self, question: str, detail: str, rows: Sequence[Row], counts: range) -> None:
        super().__init__(question, detail, {"space": "Tick", "enter": "Done", "escape": "Cancel"})
        self._rows = rows
        self._counts = counts
        self._ticked: set[str] = set()

    def body(self) -> ComposeResult:
        yield _Boxes("choices", label_width=32)
        yield Static(id="limit")

    def on_mount(self) -> None:
        self._fill()

    def _fill(self) -> None:
        marks = {row.key: "x" if row.key in self._ticked else " " for row in self._rows}
        rows = [evolve(row, label=f"[{marks[row.key]}] {row.label}") for row in self._rows]
        self.query_one(Form).fill(rows)

    def on_form_chosen(self, event: Form.Chosen) -> None:
        ticked = self._ticked ^ {event.row.key}
        too_many = len(ticked) > self._counts[-1]
        limit = f"! At most {self._counts[-1]}: untick another first." if too_many else ""
        self.query_one("#limit", Static).update(Content(limit))
        if not too_many:
            self._ticked = ticked
            self._fill()

    @on(_Boxes.Done)
    def action_done(self) -> None:
        ticked = tuple(row.key for row in self._rows if row.key in self._ticked)
        pointed = self.query_one(Form).row
        self.action_answer(ticked if len(ticked) in self._counts or not pointed else (pointed.key,))
