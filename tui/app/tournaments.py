"""Follow a party's tournament from any screen: its news, its calls, and its rulings."""

from collections.abc import Awaitable, Callable

from engine import Refused
from netplay import NetplayError, Table, TableError
from tui.launch.requests import Request, RunTournament
from tui.screens.base import BaseApp, sentence
from tui.screens.home import HomeScreen
from tui.screens.tournament.player import PlayerScreen
from tui.storage.paths import CannotStore
from tui.tournament.news import tell_call, tell_outcome, tell_phase, tell_wait
from tui.tournament.overview import Overview, Phase, Status
from tui.watching.desk import Desk
from tui.widgets.dialogs import Confirm, Tell
from tui.widgets.form import Row
from tui.widgets.list_dialogs import Pick

NEWS_S = 12.0
CALL_S = 30.0
GO_TO_CALL = "Press Ctrl-O to go over to it. This match is saved."


class Follower:
    """Announces a tournament's news, and leaves a match that it has called off."""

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
            self._app.clear_notifications()
            self._app.push_screen(PlayerScreen(self.desk))

    def make_call_request(self) -> Request | None:
        """Make the request for the player's table, if they are called and are not there yet."""
        fixture, table = self.desk.find_own_fixture(), self._table
        is_called = fixture is not None and fixture.status is Status.CALLED
        is_there = table is not None and self.desk.seats_player(table)
        return self.desk.make_seat_request() if is_called and not is_there else None

    def note_table(self, table: Table | None) -> None:
        """Note each table that a request reaches, and None at its end."""
        self._table = table
        if table:
            self._returns = self.is_showing or self.desk.seats_player(table)
            self._leave_if_called_off(table)

    def come_back(self) -> None:
        """Show the tournament again, if the table that has just been left was reached from it."""
        if self._returns and isinstance(self._app.screen, HomeScreen):
            self.show()
        self._returns = False

    def _follow(self, before: Overview | None) -> None:
        after = self.desk.overview
        if self._table and not self._table.view.spectator:
            self._leave_if_called_off(self._table)
        if before and after and before.id == after.id:
            self._tell_walkovers(before, after)
        if after and not isinstance(self._app.screen, PlayerScreen):
            is_news = before is None or (before.id, before.phase) != (after.id, after.phase)
            if is_news and after.phase is not Phase.RUNNING:
                invitation = f"{after.title}: to sign up, press u on the home screen"
                text = invitation if after.phase is Phase.SIGN_UP else tell_phase(after)
                self._app.notify(sentence(text), timeout=NEWS_S, markup=False)

    def _tell_walkovers(self, before: Overview, after: Overview) -> None:
        """Say why a table that the player was called to has closed with no match."""
        called = {one.number for one in before.fixtures if one.status is Status.CALLED}
        row = self.desk.row
        for one in after.fixtures:
            unplayed = one.has_ended and not one.match
            if unplayed and one.number in called and row and row.number in one.entrants:
                self._app.clear_notifications()
                self._app.notify(sentence(tell_outcome(after, one)), timeout=NEWS_S, markup=False)

    def _leave_if_called_off(self, table: Table) -> None:
        if why := self.desk.explain_called_off(table):
            self._table = None
            self._app.run_worker(self._leave(table, why))

    async def _leave(self, table: Table, why: str) -> None:
        await self._go_instead(None)
        self.desk.forget_if_called_off(table)
        self.show()
        self._app.notify(f"That match is called off. {sentence(why)}", timeout=NEWS_S, markup=False)


class InstalledFollower(Follower):
    """An installed player's follower, which also polls the party and announces its calls."""

    def __init__(
        self, app: BaseApp, desk: Desk, go_instead: Callable[[Request | None], Awaitable[None]]
    ) -> None:
        super().__init__(app, desk, go_instead)
        self._called = ""
        self._question: Confirm | None = None
        self._signs_up = True

    async def run(self) -> None:
        """Follow the party until cancelled, or until it refuses the code."""
        try:
            await self.desk.guide.run()
        except TableError as error:
            await self._go_instead(None)
            self._app.push_screen(Tell("You cannot sign up", sentence(error)))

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
        if desk.overview and called and called.table != self._called and desk.make_seat_request():
            self._called = called.table
            call = tell_call(desk.overview, called, desk.person.player)
            self._app.run_worker(self._call(f"{call} {tell_wait(desk.overview.call_s)}"))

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
            self._app.notify(f"{text} {GO_TO_CALL}", timeout=CALL_S, markup=False)
        elif self._question is None:
            self._question = Confirm("Your table is ready", text, "Sit down", "Not now")
            sits: bool | None = await self._app.push_screen_wait(self._question)
            self._question = None
            if sits is None:  # It was closed with the screen beneath it, and not answered.
                self._called = ""
                self._follow(self.desk.overview)
            elif sits and (request := self.desk.make_seat_request()):
                await self._go_instead(request)


def open_local(app: BaseApp, game: str) -> None:
    """Set up a tournament on this machine, after offering to go on with an unfinished one."""
    from tui.screens.tournament.setup import LocalSetup
    from tui.tournament.local import find_unfinished

    try:
        file = find_unfinished()
    except CannotStore:
        app.push_screen(LocalSetup(game))
        return

    def go_on(chosen: str | None) -> None:
        if chosen == "resume":
            app.go(RunTournament(file))
        elif chosen:
            app.push_screen(LocalSetup(game))

    rows = [Row("resume", "Go on with it"), Row("new", "Set up a new one")]
    app.push_screen(Pick("There is an unfinished tournament", rows), go_on)
