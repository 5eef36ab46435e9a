"""One of the library's tournaments: its bracket or table, its replays, and its results as CSV."""

from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tui.launch.requests import Replay
from tui.screens.base import BaseApp, Page, sentence
from tui.screens.path_input import ask_path
from tui.storage.paths import CannotStore
from tui.tournament.overview import Overview
from tui.tournament.spreadsheet import encode_csv, save_csv
from tui.tournament.stored import StoredTournament, list_cells
from tui.widgets.dialogs import Tell
from tui.widgets.tournament.view import TournamentView


class StoredTournamentScreen(Page[None]):
    AUTO_FOCUS = "TournamentView"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("x", "save", "Save as CSV")]

    def __init__(self, stored: StoredTournament, overview: Overview) -> None:
        super().__init__()
        self._stored, self._overview = stored, overview
        self.heading = overview.title
        self.view = TournamentView(live=False)

    def body(self) -> ComposeResult:
        yield self.view

    def on_mount(self) -> None:
        self.show("#aside", list_cells(self._stored)[0])
        self.view.show(self._overview)

    def on_tournament_view_chosen(self, event: TournamentView.Chosen) -> None:
        self.app.go(Replay(self._stored.find_log(event.fixture.log)))

    @work(exclusive=True)
    async def action_save(self) -> None:
        await export_results(self.app, self._overview)


async def export_results(app: BaseApp, overview: Overview) -> None:
    """Save the results as CSV, or give a guest the line that fetches them. Await it in a worker."""
    from tui.screens.export import FetchDialog

    detail = "A row for each entrant, with their matches. A file that exists is never overwritten."
    try:
        if app.guest:
            app.push_screen(FetchDialog(*app.offer_download(encode_csv(overview), "results.csv")))
        elif path := await ask_path(app, "Save the results where?", detail, f"{overview.id}.csv"):
            save_csv(overview, path)
            app.push_screen(Tell("The results are saved", f"They are in {path}"))
    except CannotStore as error:
        app.push_screen(Tell("The results were not saved", sentence(error)))
