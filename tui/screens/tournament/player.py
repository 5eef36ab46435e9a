"""A party's tournament as a guest or an installed player sees it."""

from typing import ClassVar

from textual import work
from textual.binding import Binding, BindingType

from engine import Refused
from netplay import Recording
from tui.screens.base import sentence
from tui.screens.tournament.base import TournamentPage
from tui.tournament.news import tell_call
from tui.tournament.overview import Fixture, Overview, Phase, Status
from tui.watching.desk import Desk
from tui.widgets.dialogs import Confirm


class PlayerScreen(TournamentPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s", "enter", "Sign up"),
        Binding("p", "sit", "Play your match"),
        Binding("x", "withdraw", "Withdraw"),
    ]

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk

    @property
    def overview(self) -> Overview | None:
        return self._desk.overview

    def on_mount(self) -> None:
        self._desk.listeners.append(self.queue_draw)

    def on_unmount(self) -> None:
        self._desk.listeners.remove(self.queue_draw)

    def find_own_number(self) -> int | None:
        return row.number if (row := self._desk.row) else None

    def advise(self) -> tuple[str, bool]:
        desk, overview = self._desk, self.overview
        if problem := desk.guide.problem:
            return f"{sentence(problem)} Still trying…", True
        if overview is None or overview.phase is Phase.OVER:
            return "", False
        if fixture := desk.find_own_fixture():
            if fixture.status is Status.PLAYING:
                return "Your match is under way. Press p to go back to it.", True
            return f"{tell_call(overview, fixture, desk.person.player)} Press p.", True
        if desk.row and desk.row.standing.out:
            return "You are out. Enter watches a match, or replays one.", False
        if desk.is_entered:
            return "You are in, and will be called wherever you are. Feel free to watch.", False
        if desk.row:
            return "You count as gone home. Press s to come back.", True
        if overview.takes_entrants:
            return "Press s to sign up.", True
        return "It is too late to join. Enter watches a match, or replays one.", False

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        desk, overview = self._desk, self.overview
        is_on = bool(overview and overview.phase is not Phase.OVER)
        is_on &= not (desk.row and desk.row.standing.out)
        match action:
            case "enter":
                return desk.can_enter
            case "sit":
                return desk.find_own_fixture() is not None
            case _:
                return action != "withdraw" or (is_on and desk.is_entered)

    async def fetch_recording(self, fixture: Fixture) -> Recording:
        return await self._desk.fetch_recording(fixture)

    def visit(self, fixture: Fixture) -> None:
        own = self._desk.find_own_fixture()
        if own and own.number == fixture.number:
            self.action_sit()
        elif request := self._desk.make_join_request(fixture, watch=True):
            self.app.go(request)
        else:
            raise Refused("there is nothing to watch there")

    def action_sit(self) -> None:
        if request := self._desk.make_seat_request():
            self.app.go(request)
        else:
            self.complain("your table is not open yet: try again in a moment")

    @work(exclusive=True)
    async def action_enter(self) -> None:
        with self.complaining():
            await self._desk.sign_up(entering=True)

    @work(exclusive=True)
    async def action_withdraw(self) -> None:
        detail = "You forfeit each match that you are due in, until you sign up again."
        has_begun = self.overview and self.overview.phase is Phase.RUNNING
        question = Confirm("Withdraw from the tournament?", detail, "Withdraw", "Stay")
        if not has_begun or await self.app.push_screen_wait(question):
            with self.complaining():
                await self._desk.sign_up(entering=False)
