"""What every screen of a live tournament has: its picture, a line on what is next, and replays."""

from collections.abc import Iterator
from contextlib import contextmanager

from textual import work
from textual.app import ComposeResult
from textual.widgets import Static

from decks import DeckError
from engine import Refused
from netplay import NetplayError, Recording
from tui.screens.base import OpenReplay, Page
from tui.storage.paths import CannotStore
from tui.tournament.overview import Fixture, Overview
from tui.widgets.tournament.view import TournamentView


class TournamentPage(Page[None]):
    heading = "Tournament"
    AUTO_FOCUS = "TournamentView"

    @property
    def overview(self) -> Overview | None:
        raise NotImplementedError

    @property
    def pointed(self) -> Fixture | None:
        return self.query_one(TournamentView).pointed if self.overview else None

    def advise(self) -> tuple[str, bool]:
        """Say what to do next, and whether somebody is waiting for that."""
        raise NotImplementedError

    async def fetch_recording(self, fixture: Fixture) -> Recording:
        raise NotImplementedError

    def visit(self, fixture: Fixture) -> None:
        """Go to a match that is under way."""
        raise NotImplementedError

    def find_own_number(self) -> int | None:
        return None

    def body(self) -> ComposeResult:
        yield TournamentView()
        yield Static("There is no tournament yet. The party's host can open one.", id="nothing")
        yield Static(id="help")

    def on_mount(self) -> None:
        self.draw()

    def queue_draw(self, *_: object) -> None:
        self.call_later(self.draw)

    def draw(self) -> None:
        overview, view = self.overview, self.query_one(TournamentView)
        view.display, self.query_one("#nothing").display = bool(overview), not overview
        if overview:
            view.show(overview, you=self.find_own_number())
            self.show("#heading", overview.title)
            view.focus()
        advice, urgent = self.advise()
        self.explain(advice)
        self.query_one("#help").set_class(urgent, "-urgent")
        self.refresh_bindings()

    @contextmanager
    def complaining(self) -> Iterator[None]:
        """Show on the help line why the block failed, if it does."""
        try:
            yield
        except (Refused, NetplayError, DeckError, CannotStore) as error:
            self.query_one("#help").remove_class("-urgent")
            self.complain(error)

    @work(exclusive=True, group="open")
    async def on_tournament_view_chosen(self, event: TournamentView.Chosen) -> None:
        with self.complaining():
            if event.fixture.log:
                self.post_message(OpenReplay(await self.fetch_recording(event.fixture)))
            else:
                self.visit(event.fixture)
