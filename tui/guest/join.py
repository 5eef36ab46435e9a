"""A guest's screen for joining or watching: a list to pick from, and no address to type."""

from textual import work
from textual.app import ComposeResult
from textual.containers import Container
from textual.widgets import Static

from netplay import Listing, TableError
from tui.guest.party import PartyLink
from tui.launch import planning
from tui.launch.listings import format_title
from tui.launch.requests import Join
from tui.screens.join import TablePicker, join_or_watch
from tui.watching.guide import Guide
from tui.widgets.dialogs import Ask
from tui.widgets.live_board import Preview
from tui.widgets.table_list import TableList

_NONE_YET = "No table is open yet. They appear here as they open, or you can go back and host one."


class GuestJoinScreen(TablePicker):
    def __init__(self, request: Join, link: PartyLink) -> None:
        super().__init__()
        self.heading = "Watch a table" if request.watch else "Join a table"
        self._request, self._link = request, link
        self._joining = False

    def body(self) -> ComposeResult:
        with Container(id="picker"):
            yield TableList("Tables at this party", watch=self._request.watch)
            yield Preview()
            yield Static(id="help")

    def make_guide(self) -> Guide:
        return self._link.guide

    def on_table_list_changed(self) -> None:
        table = self.query_one(TableList).pointed
        listed = (one for one in self._link.guide.tables if table and one.id == table.id)
        self.query_one(Preview).show(next(listed, None))

    def on_mount(self) -> None:
        self.list_tables()
        for table in self._link.party.tables:
            if table.addresses == self._request.addresses:
                self.post_message(TableList.Picked(table))

    def list_tables(self) -> None:
        party, tables = self._link.party, self.query_one(TableList)
        tables.show([*party.tables, *party.nearby], _NONE_YET, code_known=party.tables)
        tables.enter()
        if not tables.listings:
            self.explain("")

    @work(group="join")
    async def on_table_list_picked(self, event: TableList.Picked) -> None:
        if self._joining:
            return
        self._joining = True
        try:
            await self._join(event.listing)
        except TableError as error:
            self.complain(error)
        finally:
            self._joining = False

    async def _join(self, table: Listing) -> None:
        request = self._link.make_join(self._request, table)
        if code := request.code or await self._ask_code(table):
            self.explain(f"Going to {format_title(table)}…")
            person = planning.person(self._link.party.name)
            self.finish(await join_or_watch(self.app, request, table.addresses, code, person))

    async def _ask_code(self, table: Listing) -> str | None:
        detail = "It is not one of the party's tables. Its opener's screen shows the code."
        return await self.app.push_screen_wait(
            Ask(f"What is the code of {format_title(table)}?", detail)
        )
