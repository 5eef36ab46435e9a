"""A live list of tables to join or watch. While there are none, a line says why."""

from collections.abc import Collection, Sequence

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.content import Content
from textual.message import Message
from textual.widgets import Static

from netplay import Listing
from tui.launch.listings import (
    drop_finished,
    format_clock,
    format_players,
    format_title,
    format_watchers,
    has_room,
)
from tui.widgets.canvas import fit
from tui.widgets.form import Form, Row

_GAP = "  "
_USUAL_WIDTH = 74
_LEAST_WIDTHS = 16, 24, 21, 11
"""How far the title, the players, the clock and the spectators may be cut."""


class TableList(VerticalGroup):
    DEFAULT_CSS = "TableList > Static { color: $text-muted; padding: 0 1; }"

    class Picked(Message):
        def __init__(self, listing: Listing) -> None:
            super().__init__()
            self.listing = listing

    class Changed(Message):
        """The table that is `pointed` at may be another, or have a newer listing."""

    def __init__(self, heading: str, *, watch: bool) -> None:
        super().__init__(classes="panel")
        self.border_title = heading
        self.listings: dict[str, Listing] = {}
        self._watch = watch
        self._unlocked: set[str] = set()
        self._form, self._empty = Form("tables"), Static()

    @property
    def pointed(self) -> Listing | None:
        return self.listings.get(self._form.row.key) if self._form.row else None

    def compose(self) -> ComposeResult:
        yield self._form
        yield self._empty

    def show(
        self, listings: Sequence[Listing], why_none: str, code_known: Collection[Listing] = ()
    ) -> None:
        """Update the list. Rows and the cursor stay put, so that Enter picks what was seen."""
        listings = drop_finished(listings)
        free_first = sorted(listings, key=lambda listing: not (self._watch or has_room(listing)))
        now = {listing.id: listing for listing in free_first}
        self.listings = {key: now[key] for key in self.listings if key in now} | now
        self._unlocked = {one.id for one in listings if one.open or one in code_known}
        if self._form.has_focus and not listings:
            self.screen.focus_next()
        self._form.display, self._empty.display = bool(listings), not listings
        self._empty.update(Content(why_none))
        self._fill()
        self.post_message(self.Changed())

    def enter(self) -> None:
        """Put the cursor on the list, if there is one."""
        if self.listings:
            self._form.focus()

    def on_resize(self) -> None:
        self._fill()

    def on_form_pointed(self) -> None:
        self.post_message(self.Changed())

    def on_form_chosen(self, event: Form.Chosen) -> None:
        event.stop()
        if listing := self.listings.get(event.row.key):
            self.post_message(self.Picked(listing))

    def _fill(self) -> None:
        form, pointed, tables = self._form, self._form.row, self.listings.values()
        lines = _set_columns(
            [*map(self._list_cells, tables)], (self.size.width or _USUAL_WIDTH) - 3
        )
        rows = zip(tables, lines, strict=True)
        form.fill([Row(table.id, line, help=self._explain(table)) for table, line in rows])
        if pointed and pointed.key in self.listings:
            form.highlighted = [*self.listings].index(pointed.key)

    def _list_cells(self, table: Listing) -> list[str]:
        clock = format_clock(table) + ("" if table.id in self._unlocked else ", by code")
        return [format_title(table), format_players(table), clock, format_watchers(table)]

    def _explain(self, table: Listing) -> str:
        if table.id not in self._unlocked:
            return "This table needs its code."
        seat = has_room(table) and not self._watch
        does = "takes a seat" if seat else "watches" if self._watch else "offers to watch"
        return f"{'This match is under way. ' if table.started else ''}Enter {does}."


def _set_columns(rows: Sequence[Sequence[str]], width: int) -> list[str]:
    """Line up the cells. Where room is short, cut the column that is furthest over its least."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    room = width - len(_GAP) * (len(widths) - 1)
    while rows and sum(widths) > max(room, 0):
        over = [have - least for have, least in zip(widths, _LEAST_WIDTHS, strict=True)]
        widths[over.index(max(over))] -= 1
    return [
        _GAP.join(
            fit(cell, cells).truncate(cells, pad=True).plain if cells > 0 else ""
            for cell, cells in zip(row, widths, strict=True)
        )
        for row in rows
    ]
