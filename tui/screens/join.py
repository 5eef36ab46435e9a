"""The screen for joining or watching a table: by address and code, or from a list."""

import asyncio
import re
from collections.abc import Sequence
from contextlib import suppress

from attrs import evolve
from textual import events, work
from textual.app import ComposeResult
from textual.containers import Container, HorizontalGroup, VerticalGroup
from textual.widgets import Input, Static

import netplay
from engine import BadSetup
from engine.text import plain
from netplay import OPEN_CODE, Browser, Party, Person, Table, TableError, Trouble
from netplay.limits import MAX_NAME_LENGTH
from tui.launch import planning
from tui.launch.listings import PartyBrowser, can_only_watch
from tui.launch.requests import Enter, Join
from tui.presentation.waiting import tell_progress
from tui.screens import path_input
from tui.screens.base import BaseApp, Page, sentence
from tui.storage.paths import CannotStore
from tui.watching.bulletin import read_bulletin
from tui.watching.guide import Guide, Listed, make_spectator_guide
from tui.widgets.dialogs import Confirm
from tui.widgets.form import Form, Row, TextField
from tui.widgets.live_board import Preview
from tui.widgets.table_list import TableList

_HELP = {
    "address": "The opener's screen shows it. You can also paste their whole line here.",
    "code": "Capitals and look-alikes do not matter. An open table needs none.",
    "name": "What the others will see.",
}
_FIELD_AT_FAULT = {Trouble.CODE: "#code", Trouble.ADDRESS: "#address", Trouble.NOBODY: "#address"}
_INVITATION = re.compile(r"\b(?:join|watch)\s+(\S+)(?:\s+--code[ =](\S+))?")


class TablePicker(Page[Table | TableError]):
    """Closes with the table that was joined, or with the error if a command-line request fails."""

    def make_guide(self) -> Guide:
        """Make the list of the other tables, for somebody who has come to watch one."""
        raise NotImplementedError


class JoinScreen(TablePicker):
    AUTO_FOCUS = "Input"

    def __init__(self, request: Join) -> None:
        super().__init__()
        self.heading = "Watch a table" if request.watch else "Join a table"
        self._request = request
        self._addresses = request.addresses
        self._party_code: str | None = None
        """The party's code, while the list shows a party's tables and not the LAN's."""
        self._party_addresses: tuple[str, ...] = ()
        self._joined: tuple[str, str, str] = "", "", ""
        """The address, the code and the name that were last tried."""
        self._failure: TableError | None = None
        self._tables_changed = asyncio.Event()
        self._joining = False
        self._as_requested = bool(request.addresses)
        """Whether the request's own address is being tried, so that a failure ends the request."""

    def body(self) -> ComposeResult:
        name = self._request.flags.name or planning.default_name()
        fields = {
            "Address": path_input.make_address_field(self.app, "".join(self._addresses[:1])),
            "Code": TextField(self._request.code, placeholder="8 letters and digits", id="code"),
            "Your name": TextField(name, max_length=MAX_NAME_LENGTH, id="name"),
        }
        with Container(id="picker"):
            yield TableList("Tables on this network", watch=self._request.watch)
            with Container(id="lower"):
                with VerticalGroup(id="fields", classes="panel") as panel:
                    panel.border_title = "The table"
                    for label, field in fields.items():
                        if field is not None:
                            yield HorizontalGroup(Static(label, classes="label"), field)
                    yield Form("go")
                yield Preview()
            yield Static(id="help")

    def on_mount(self) -> None:
        about = (
            "You see all that happens." if self._request.watch else "The opener starts the match."
        )
        self.query_one("#go", Form).fill([Row("go", f"► {self.heading}", help=about)])
        self.query_one(TableList).display = not self._as_requested
        if self._as_requested:
            self.query_one("#code").focus()
            self._try_joining()
        else:
            self._browse(Browser(self._tables_changed.set), "Looking for tables…")

    def make_guide(self) -> Guide:
        address, code, name = self._joined
        flags = evolve(self._request.flags, name=name)
        if self._party_code:
            address, code = self._party_addresses[0], self._party_code
        return make_spectator_guide(address, code, flags, is_party=bool(self._party_code))

    def on_table_list_changed(self) -> None:
        """While the cursor is on the list, cover the fields with its table."""
        tables, preview = self.query_one(TableList), self.query_one(Preview)
        table = tables.pointed if tables.has_focus_within else None
        preview.display = table is not None
        self.set_class(preview.display, "-previewing")
        code = OPEN_CODE if table and table.open else self._party_code
        preview.show(Listed(table, code, self._request.flags) if table else None)

    @work(exclusive=True, group="browse")
    async def _browse(self, browser: Browser | PartyBrowser, waiting: str) -> None:
        tables = self.query_one(TableList)
        async with browser:
            while True:
                self._tables_changed.clear()
                first = not tables.listings
                why_none = sentence(browser.problem) if browser.problem else waiting
                tables.show(browser.tables, why_none, browser.tables if self._party_code else ())
                if first and self._party_code:
                    tables.enter()
                await self._tables_changed.wait()

    def _list_party(self, party: Party) -> None:
        code = self._party_code = self._get_text("code") or OPEN_CODE
        self._party_addresses = self._get_addresses()
        self._as_requested, manner = False, planning.manner(self._request.flags)
        tables = self.query_one(TableList)
        tables.display, tables.border_title, tables.listings = True, "Tables at this party", {}
        self.explain("That address is a party's. Pick one of its tables.")
        browser = PartyBrowser(party, self._get_addresses(), code, manner, self._tables_changed.set)
        self._browse(browser, "No table is open yet. They appear here as they open.")
        go, about = self.query_one("#go", Form), "You are called to each match, wherever you are."
        go.fill([go.rows[0], Row("enter", "► Sign up for its tournament", help=about)])
        if (cup := read_bulletin(party.bulletin).tournament) and cup.takes_entrants:
            question = Confirm(f"Sign up for the {cup.title.lower()}?", about, "Sign up", "Not now")
            self.app.push_screen(question, lambda yes: self._enter() if yes else None)

    def _enter(self) -> None:
        flags = evolve(self._request.flags, name=self._joined[2], log=None)
        self.app.go(Enter(self._party_addresses[0], self._party_code, flags))

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        self.on_table_list_changed()
        busy = self._joining or self._failure
        if event.widget.id in _HELP and event.widget is self.focused and not busy:
            self.explain(_HELP[event.widget.id])

    def on_form_chosen(self, event: Form.Chosen) -> None:
        if event.row.key == "enter":
            self._enter()
        else:
            self._try_joining()

    def on_table_list_picked(self, event: TableList.Picked) -> None:
        self._addresses, self._failure = event.listing.addresses, None
        self._set_text("address", self._addresses[0])
        self._set_text("code", "" if event.listing.open else self._party_code or "")
        if event.listing.open or self._party_code:
            self._try_joining()
        else:
            self.query_one("#code").focus()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if invitation := _INVITATION.search(self._get_text("address")):
            self._set_text("address", invitation[1].strip("'\""))
            self._set_text("code", invitation[2] or self._get_text("code"))
        in_address = event.input.id == "address" and event.input is self.focused
        if not self._get_text("address") and self.query_one(TableList).listings:
            self.query_one(TableList).enter()
        elif in_address and not self._get_text("code"):
            self.focus_next()
        else:
            self._try_joining()

    def _get_text(self, field: str) -> str:
        return "".join(plain(one.value) for one in self.query(f"#{field}").results(Input))

    def _set_text(self, field: str, text: str) -> None:
        for one in self.query(f"#{field}").results(Input):
            one.value = text

    @work(group="join")
    async def _try_joining(self) -> None:
        if self._joining:
            return
        self._joining, self._failure = True, None
        try:
            self.finish(await self._join())
        except Party as party:
            self._list_party(party)
        except TableError as error:
            self._fail(error)
        except BadSetup as error:
            self.complain(error)
        finally:
            self._joining = False

    def _get_addresses(self) -> tuple[str, ...]:
        """Return the address in the field, with the table's others if it came from the list."""
        address = self._get_text("address")
        return self._addresses if address in self._addresses else (address,)

    async def _join(self) -> Table:
        if not any(addresses := self._get_addresses()):
            raise TableError(Trouble.ADDRESS, "give the address that the opener's screen shows")
        name, code = (
            planning.check_name(self._get_text("name")),
            self._get_text("code") or OPEN_CODE,
        )
        self._save_name(name)
        self._joined = addresses[0], code, name
        person = planning.person(name)
        self.explain(f"Looking for the table at {addresses[0]}…")
        return await join_or_watch(self.app, self._request, addresses, code, person)

    def _save_name(self, name: str) -> None:
        if name not in (planning.default_name(), self._request.flags.name):
            with suppress(CannotStore):  # Joining says so, since it needs the folder too.
                self.app.settings = planning.rename(name)

    def _fail(self, error: TableError) -> None:
        self._failure, as_requested, self._as_requested = error, self._as_requested, False
        if error.trouble is Trouble.CODE and not self._get_text("code"):
            self.complain("this table needs its code, which the opener's screen shows")
        elif as_requested:
            self.finish(error)
        else:
            self.complain(error)
        if error.trouble in _FIELD_AT_FAULT:
            self.query(_FIELD_AT_FAULT[error.trouble]).focus()

    def action_back(self) -> None:
        if self._joining and not self._as_requested:
            self.workers.cancel_group(self, "join")
            self.explain("Stopped looking.")
        else:
            self.finish(self._failure if self.app.request else None)


async def join_or_watch(
    app: BaseApp, request: Join, addresses: Sequence[str], code: str, person: Person
) -> Table:
    """Join or watch a table, as requested. If no seat is free, offer to watch.

    Raises `TableError`. Await it in a worker.
    """
    manner, wait = planning.manner(request.flags), request.flags.wait
    if not request.watch:
        try:
            return await netplay.join(addresses, code, person, manner, wait)
        except TableError as error:
            if not await _offer_to_watch(app, error):
                raise
    page = app.screen

    def show_progress(percent: int) -> None:
        if isinstance(page, Page) and page.query("#help"):  # It may be closing.
            page.explain(tell_progress(percent))

    return await netplay.watch(addresses, code, person.name, manner, wait, show_progress)


async def _offer_to_watch(app: BaseApp, error: TableError) -> bool:
    if not can_only_watch(error):
        return False
    question = Confirm("Watch instead?", sentence(error), "Watch", "Not now")
    return await app.push_screen_wait(question)
