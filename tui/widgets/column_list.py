"""Rows in columns, with a cursor. Only the rows in view are set, so their number costs nothing."""

from collections.abc import Callable, Sequence
from functools import partial
from operator import eq
from typing import ClassVar, Generic, TypeVar

from attrs import frozen
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import clamp
from textual.message import Message

from tui.widgets.canvas import MUTED, Canvas, Text, content, fit, wrap
from tui.widgets.canvas_widget import CanvasWidget

T = TypeVar("T")
GAP = 2
_FAR = 10**9


@frozen
class Column:
    """Room to spare goes to the columns that have a `share`, in proportion."""

    heading: str
    width: int
    share: int = 0
    right: bool = False


class Ledger(CanvasWidget, Generic[T], can_focus=True):
    DEFAULT_CSS = "Ledger { height: 1fr; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,j", "step(1)", show=False),
        Binding("up,k", "step(-1)", show=False),
        Binding("pagedown", "turn(1)", show=False),
        Binding("pageup", "turn(-1)", show=False),
        Binding("end", f"step({_FAR})", show=False),
        Binding("home", f"step(-{_FAR})", show=False),
    ]

    class Pointed(Message):
        pass

    class Chosen(Message):
        """The row under the cursor was clicked."""

    def __init__(self, columns: Sequence[Column], cells: Callable[[T], Sequence[Text]]) -> None:
        super().__init__()
        self._columns, self._cells = columns, cells
        self.rows: Sequence[T] = ()
        self._at = self._top = 0
        self._if_empty = ""

    @property
    def row(self) -> T | None:
        return self.rows[self._at] if self.rows else None

    def fill(self, rows: Sequence[T], if_empty: str, stay: Callable[[T, T], bool] = eq) -> None:
        """The cursor goes to the row for which `stay(old, new)` holds, if there is one."""
        old, self.rows, self._if_empty = self.row, rows, if_empty
        same = (n for n, row in enumerate(rows) if old is not None and stay(old, row))
        self._point(next(same, self._at))

    def action_step(self, rows: int) -> None:
        self._point(self._at + rows)

    def action_turn(self, pages: int) -> None:
        self.action_step(pages * (self.size.height - 2))

    def on_mouse_scroll_down(self) -> None:
        self.action_step(1)

    def on_mouse_scroll_up(self) -> None:
        self.action_step(-1)

    def on_focus(self, event: events.Focus) -> None:
        self.redraw()

    def on_blur(self, event: events.Blur) -> None:
        self.redraw()

    def paint(self, canvas: Canvas) -> None:
        widths = self._widths(canvas.width - 3)
        if any(headings := [column.heading for column in self._columns]):
            self._set(canvas.part(0, 0, canvas.width, 1, MUTED), headings, widths)
            canvas = canvas.part(0, 1, canvas.width, canvas.height - 1)
        room = canvas.height
        self._top = clamp(self._top, self._at - room + 1, self._at)
        self._top = clamp(self._top, 0, max(0, len(self.rows) - room))
        for y, n in enumerate(range(self._top, min(len(self.rows), self._top + room))):
            self._paint_row(canvas.part(0, y, canvas.width - 1, 1), n, widths)
        if len(self.rows) > room > 0:
            self._paint_thumb(canvas.part(canvas.width - 1, 0, 1, room))
        for y, line in enumerate(() if self.rows else wrap(self._if_empty, 60), room // 2):
            canvas.centre(y, line, MUTED)

    def _paint_row(self, canvas: Canvas, n: int, widths: Sequence[int]) -> None:
        cells = self._cells(self.rows[n])
        canvas.spot(0, 0, canvas.width, 1, partial(self._click, n))
        if n == self._at and self.has_focus:
            canvas = canvas.part(0, 0, canvas.width, 1, "bold $primary reverse")
            cells = [content(cell).plain for cell in cells]
        self._set(canvas, cells, widths)

    def _set(self, canvas: Canvas, cells: Sequence[Text], widths: Sequence[int]) -> None:
        x = 1
        for cell, column, width in zip(cells, self._columns, widths, strict=True):
            text = fit(cell, width)
            canvas.write(x + column.right * (width - text.cell_length), 0, text)
            x += width + GAP

    def _paint_thumb(self, canvas: Canvas) -> None:
        length = max(1, canvas.height**2 // len(self.rows))
        start = self._top * (canvas.height - length) // (len(self.rows) - canvas.height)
        for y in range(start, start + length):
            canvas.write(0, y, "▐", MUTED)

    def _widths(self, width: int) -> list[int]:
        spare = max(0, width + GAP - sum(column.width + GAP for column in self._columns))
        shares = sum(column.share for column in self._columns) or 1
        return [column.width + spare * column.share // shares for column in self._columns]

    def _click(self, n: int) -> None:
        if n == self._at:
            self.post_message(self.Chosen())
        self._point(n)

    def _point(self, n: int) -> None:
        self._at = clamp(n, 0, max(0, len(self.rows) - 1))
        self.redraw()
        self.post_message(self.Pointed())
