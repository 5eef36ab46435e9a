"""A party's tournament on its host's screen."""

from collections.abc import Awaitable, Callable
from typing import ClassVar

from textual import work
from textual.binding import Binding, BindingType

from engine import Level, Refused
from tui.screens.base import BaseApp
from tui.screens.setup.draft import LEVELS
from tui.screens.tournament.organiser import OrganiserPage
from tui.screens.tournament.setup import PartySetup
from tui.server.server import Server
from tui.server.tournaments import PartyOrganiser
from tui.tournament.news import tell_matches_played
from tui.tournament.overview import Fixture, Phase
from tui.widgets.form import Row
from tui.widgets.list_dialogs import Pick


async def show_tournament(
    app: BaseApp, server: Server, watch: Callable[[str], Awaitable[object]]
) -> None:
    """Show the party's tournament, after setting one up if need be. Await it in a worker.

    `watch` shows the table with an id that the host has picked, until they leave it.
    """
    wants_new = server.tournaments.organiser is None
    while True:
        if wants_new:
            made: bool | None = await app.push_screen_wait(PartySetup(server))
            if not made:
                return
        screen = HostTournamentScreen(server.tournaments.require())
        await app.push_screen_wait(screen)
        wants_new = screen.wants_new
        if screen.wants_table:
            await watch(screen.wants_table)
        elif not wants_new:
            return


class HostTournamentScreen(OrganiserPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s", "start", "Start"),
        Binding("b", "add_bot", "Add a bot"),
        Binding("n", "new", "New tournament"),
    ]

    def __init__(self, organiser: PartyOrganiser) -> None:
        super().__init__(organiser)
        self._party = organiser
        self.wants_new, self.wants_table = False, ""
        self._level = Level.NORMAL

    def advise(self) -> tuple[str, bool]:
        match self.overview.phase:
            case Phase.SIGN_UP:
                return "Players are signing up. Press s when all are in.", True
            case Phase.RUNNING:
                return f"It runs by itself: {tell_matches_played(self.overview)}.", False
            case Phase.OVER:
                return "It stays in the library.", False

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        overview = self.overview
        allowed = {
            "start": overview.phase is Phase.SIGN_UP,
            "add_bot": overview.takes_entrants,
            "new": overview.phase is Phase.OVER,
        }
        return allowed.get(action, super().check_action(action, parameters))

    def visit(self, fixture: Fixture) -> None:
        if fixture.number is None or not (table := self.overview.fixtures[fixture.number].table):
            raise Refused("there is nothing to watch there")
        self.wants_table = table
        self.finish()

    @work(exclusive=True)
    async def action_start(self) -> None:
        with self.complaining():
            await self._party.begin()

    @work(exclusive=True)
    async def action_add_bot(self) -> None:
        rows = [Row(level, f"{level.title()} bot") for level in LEVELS]
        if level := await self.app.push_screen_wait(Pick("Which bot?", rows, self._level)):
            self._level = Level(level)
            with self.complaining():
                self._party.enter(self._level)

    def action_new(self) -> None:
        self.wants_new = True
        self.finish()
