"""A list of items in columns: Textual's `DataTable`, with columns that share the width."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from operator import eq
from typing import ClassVar, Generic, TypeVar

from attrs import frozen
from rich.console import Console, ConsoleOptions
from rich.measure import Measurement
from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.coordinate import Coordinate
from textual.strip import Strip
from textual.widgets import DataTable

from tui.widgets.canvas import MUTED, Text, fit

T = TypeVar("T")
ROWS_AHEAD = 150
"""So many rows are made beyond those that have been reached. Making them all is slow."""


@frozen
class Column:
    """A column at least `width` wide. Spare width is divided in proportion to `share`."""

    heading: str
    width: int
    share: int = 0
    right: bool = False


@frozen
class _Cell:
    """A cell that is formatted only when it is in view, so that a long list fills quickly."""

    row: Callable[[], Sequence[Text]]
    index: int
    right: bool

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        return Measurement(0, 0)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Content]:
        text = fit(self.row()[self.index], options.max_width)
        yield text.pad_left(self.right * (options.max_width - text.cell_length))


class ColumnList(DataTable[_Cell], Generic[T], inherit_bindings=False):
    """One row for each item, with the text that `cells` gives for it, never read as markup.

    Enter and the sideways keys are left to the screen. A click on the cursor's row selects it.
    """

    DEFAULT_CSS = """
    ColumnList {
        height: 1fr;
        overflow-x: hidden;
        scrollbar-gutter: stable;
        scrollbar-size-vertical: 1;
        background: transparent;
        &:focus { background-tint: transparent; }
        & > .datatable--header, &:focus > .datatable--header, &:ansi > .datatable--header {
            color: $text-muted;
            background: transparent;
            background-tint: transparent;
            text-style: none;
        }
        & > .datatable--hover, & > .datatable--header-hover { background: transparent; }
        &:focus > .datatable--cursor {
            color: $primary;
            background: transparent;
            text-style: bold reverse;
        }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,j", "cursor_down", show=False),
        Binding("up,k", "cursor_up", show=False),
        Binding("pagedown", "page_down", show=False),
        Binding("pageup", "page_up", show=False),
        Binding("end", "scroll_bottom", show=False),
        Binding("home", "scroll_top", show=False),
    ]

    def __init__(self, columns: Sequence[Column], cells: Callable[[T], Sequence[Text]]) -> None:
        has_headings = any(column.heading for column in columns)
        super().__init__(show_header=has_headings, show_cursor=False, cursor_type="row")
        self._specs, self._cells = columns, cells
        self.items: Sequence[T] = ()
        self._if_empty = ""

    @property
    def current(self) -> T | None:
        """The item under the cursor."""
        return self.items[self.cursor_row] if self.items else None

    def fill(self, items: Sequence[T], if_empty: str, same: Callable[[T, T], bool] = eq) -> None:
        """Show these items. The cursor follows its item, which `same(old, new)` recognises."""
        if (items, if_empty) != (self.items, self._if_empty):
            old, count = self.current, len(self.items)
            self.items, self._if_empty = items, if_empty
            found = (n for n, item in enumerate(items) if old is not None and same(old, item))
            cursor_row = next(found, self.cursor_row)
            if items and len(items) == count:
                self.reformat()
                self.move_cursor(row=cursor_row, scroll=False)
            else:
                self._rebuild(cursor_row)

    def reformat(self) -> None:
        """Ask `cells` again. Cells look their items up, so updating any one redraws them all."""
        if self.row_count:
            self.update_cell_at(Coordinate(0, 0), self.get_cell_at(Coordinate(0, 0)))

    def move_cursor(
        self,
        *,
        row: int | None = None,
        column: int | None = None,
        animate: bool = False,
        scroll: bool = True,
    ) -> None:
        self._add_rows(row or 0)
        super().move_cursor(row=row, column=column, animate=animate, scroll=scroll)

    def action_scroll_bottom(self) -> None:
        self.move_cursor(row=len(self.items) - 1)

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._add_rows(round(new_value) + self.size.height)

    def render_line(self, y: int) -> Strip:
        if self.items or y != (self.size.height + self.show_header) // 2:
            return super().render_line(y)
        message = Content.styled(self._if_empty.center(self.size.width), MUTED)
        return Strip(message.render_segments(self.visual_style))

    def on_resize(self) -> None:
        if self._fit_widths() != [column.width for column in self.ordered_columns]:
            self._rebuild(self.cursor_row)

    def on_focus(self) -> None:
        self.show_cursor = True

    def on_blur(self) -> None:
        self.show_cursor = False

    def on_click(self, event: events.Click) -> None:
        # Textual selects a row only if the click is also in the same column as the last one.
        if event.style.meta.get("row") == self.cursor_row:
            event.prevent_default()
            self.action_select_cursor()

    def _rebuild(self, cursor_row: int) -> None:
        top = self.scroll_y
        self.clear(columns=True)
        for column, width in zip(self._specs, self._fit_widths(), strict=True):
            self.add_column(column.heading.rjust(width * column.right), width=width)
        self._add_rows(max(cursor_row, round(top)))
        self.scroll_to(y=top, animate=False, immediate=True)
        self.move_cursor(row=cursor_row)

    def _add_rows(self, reached: int) -> None:
        if not self.columns or self.row_count > reached + ROWS_AHEAD // 2:
            return
        for index in range(self.row_count, min(len(self.items), reached + ROWS_AHEAD)):
            row = partial(self._format_row, index)
            self.add_row(*(_Cell(row, n, column.right) for n, column in enumerate(self._specs)))

    def _format_row(self, index: int) -> Sequence[Text]:
        return self._cells(self.items[index])

    def _fit_widths(self) -> list[int]:
        needed = sum(column.width + 2 * self.cell_padding for column in self._specs)
        spare = max(0, self.scrollable_content_region.width - needed)
        shares = sum(column.share for column in self._specs) or 1
        return [column.width + spare * column.share // shares for column in self._specs]
