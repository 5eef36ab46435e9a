"""A live list of tables to join or watch. While there are none, a line says why."""

from collections.abc import Collection, Sequence

from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.content import Content
from textual.message import Message
from textual.widgets import Static

from netplay import Listing
from tui.launch.listings import format_state, format_title, has_room
from tui.widgets.form import Form, Row


class TableList(VerticalGroup):
    DEFAULT_CSS = "TableList > Static { color: $text-muted; padding: 0 1; }"

    class Picked(Message):
        def __init__(self, listing: Listing) -> None:
            super().__init__()
            self.listing = listing

    def __init__(self, heading: str, *, watch: bool) -> None:
        super().__init__(classes="panel")
        self.border_title = heading
        self.listings: dict[str, Listing] = {}
        self._watch = watch
        self._form, self._empty = Form("tables", label_width=36), Static()

    def compose(self) -> ComposeResult:
        yield self._form
        yield self._empty

    def show(
        self, listings: Sequence[Listing], why_none: str, code_known: Collection[Listing] = ()
    ) -> None:
        """Update the list. Rows and the cursor stay put, so that Enter picks what was seen."""
        form, pointed = self._form, self._form.row
        free_first = sorted(listings, key=lambda listing: not (self._watch or has_room(listing)))
        now = {listing.id: listing for listing in free_first}
        self.listings = {key: now[key] for key in self.listings if key in now} | now
        if form.has_focus and not listings:
            self.screen.focus_next()
        form.display, self._empty.display = bool(listings), not listings
        self._empty.update(Content(why_none))
        form.fill([self._row(one, one.open or one in code_known) for one in self.listings.values()])
        if pointed and pointed.key in now:
            form.highlighted = [*self.listings].index(pointed.key)

    def enter(self) -> None:
        """Put the cursor on the list, if there is one."""
        if self.listings:
            self._form.focus()

    def on_form_chosen(self, event: Form.Chosen) -> None:
        event.stop()
        if listing := self.listings.get(event.row.key):
            self.post_message(self.Picked(listing))

    def _row(self, table: Listing, unlocked: bool) -> Row:
        seat = has_room(table) and not self._watch
        does = "takes a seat" if seat else "watches" if self._watch else "offers to watch"
        about = f"Enter {does}." if unlocked else "This table needs its code."
        value = format_state(table) + ("" if unlocked else ", by code")
        return Row(table.id, format_title(table), value, about)
