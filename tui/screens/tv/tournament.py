"""The party's tournament on the TV: who has signed up, the bracket or table, and the champion."""

from time import monotonic

from textual.app import ComposeResult
from textual.content import Content

from tui.screens.tv.view import View
from tui.tournament.overview import Phase
from tui.watching.station import Station
from tui.widgets.tournament.view import TournamentView

PAGE_S = 9.0


class BracketView(View):
    def __init__(self, station: Station) -> None:
        super().__init__(station)
        self._drawing = TournamentView()
        self._drawing.can_focus = False

    def compose(self) -> ComposeResult:
        yield self._drawing

    def on_mount(self) -> None:
        self.redraw()

    def headline(self) -> Content | None:
        if (overview := self.bulletin.tournament) is None:
            return None
        how = ": to sign up, press u on the home screen" * (overview.phase is Phase.SIGN_UP)
        return Content.assemble((overview.title, "bold"), (how, "$accent"))

    def redraw(self) -> None:
        super().redraw()
        if overview := self.bulletin.tournament:
            self._drawing.show(overview)
            self._drawing.show_page(int((monotonic() - self.station.schedule.since) / PAGE_S))
