"""Follow a party's tournament from any screen: its news, its calls, and its rulings."""

import asyncio
from collections.abc import Awaitable, Callable

from engine import Refused
from netplay import NetplayError, Table
from tui.launch.requests import Request
from tui.library.seats import discard_seats
from tui.screens.base import BaseApp, sentence
from tui.screens.home import HomeScreen
from tui.screens.tournament.player import PlayerScreen
from tui.storage.paths import data_folder
from tui.tournament.news import list_news, tell_call
from tui.tournament.overview import Overview, Phase, Status
from tui.watching.desk import Desk
from tui.widgets.dialogs import Confirm, Tell

NEWS_S = 12.0


class Follower:
    def __init__(
        self, app: BaseApp, desk: Desk, go_instead: Callable[[Request | None], Awaitable[None]]
    ) -> None:
        """`go_instead` leaves whatever the player is doing, and runs any request."""
        self._app, self.desk, self._go_instead = app, desk, go_instead
        self._table: Table | None = None
        self._returns = False
        """Whether the tournament's screen comes back when the running request ends."""
        desk.listeners.append(self._follow)

    @property
    def is_showing(self) -> bool:
        return any(isinstance(screen, PlayerScreen) for screen in self._app.screen_stack)

    def show(self) -> None:
        if not self.is_showing:
            self._app.push_screen(PlayerScreen(self.desk))

    def note_table(self, table: Table | None) -> None:
        """Note each table that a request reaches, and None at its end."""
        if table:
            self._returns = self.is_showing
            self._leave_if_called_off(table)
        elif self._table and self._table.recording:
            self._returns |= self.desk.has_match(self._table.recording.id)
        self._table = table

    def come_back(self) -> None:
        """Show the tournament again, if the table that has just been left was reached from it."""
        if self._returns and isinstance(self._app.screen, HomeScreen):
            self.show()
        self._returns = False

    def _follow(self, before: Overview | None) -> None:
        after = self.desk.overview
        if self._table:
            self._leave_if_called_off(self._table)
        if after and after != before and not isinstance(self._app.screen, PlayerScreen):
            for word, text in list_news(before, after):
                if word == "tournament" and after.phase is not Phase.RUNNING:
                    where = " It is under Tournament, on the home screen."
                    self._app.notify(sentence(text) + where, timeout=NEWS_S, markup=False)

    def _leave_if_called_off(self, table: Table) -> None:
        recording = table.recording
        if recording and not recording.finished:
            if why := self.desk.explain_called_off(recording.id):
                self._table = None
                self._app.run_worker(self._leave(recording.id, why))

    async def _leave(self, match: str, why: str) -> None:
        await self._go_instead(None)
        discard_seats(data_folder(), match)
        self.show()
        self._app.push_screen(Tell("That match has been called off", sentence(why)))


class InstalledFollower(Follower):
    """It also asks the party for news, and puts its calls to the player, as a guest's app does."""

    def __init__(
        self, app: BaseApp, desk: Desk, go_instead: Callable[[Request | None], Awaitable[None]]
    ) -> None:
        super().__init__(app, desk, go_instead)
        self._called = ""
        self._question: Confirm | None = None
        self._answered = asyncio.Event()

    async def run(self, *, signs_up: bool) -> None:
        """Follow the party until cancelled. Raises `TableError` if it refuses the code."""
        self._signs_up = signs_up
        await self.desk.guide.run()

    def _follow(self, before: Overview | None) -> None:
        super()._follow(before)
        desk = self.desk
        if self._signs_up and desk.overview and desk.overview.phase is not Phase.OVER:
            self._signs_up = False
            self._app.run_worker(self._sign_up())
        fixture = desk.find_own_fixture()
        called = fixture if fixture and fixture.status is Status.CALLED else None
        if self._question and self._question.is_active and not called:
            self._question.dismiss(False)
        if desk.overview and called and called.table != self._called and desk.aim_at_seat():
            self._called = called.table
            self._app.run_worker(self._call(tell_call(desk.overview, called, desk.person.player)))

    async def _sign_up(self) -> None:
        try:
            await self.desk.sign_up(entering=True)
        except (Refused, NetplayError) as error:
            self._app.notify(sentence(error), severity="warning", timeout=NEWS_S, markup=False)

    async def _call(self, text: str) -> None:
        table = self._table
        if self._app.settings.bell:
            self._app.bell()
        if table and table.view.seats and table.recording and not table.recording.finished:
            self._app.notify(f"{text} {GO_TO_CALL}", timeout=NEWS_S, markup=False)
        elif self._question is None:
            self._question = Confirm("Your table is ready", text, "Sit down", "Not now")
            sits = await self._app.push_screen_wait(self._question)
            self._question = None
            if sits and (request := self.desk.aim_at_seat()):
                await self._go_instead(request)
