"""The Textual app. It opens the screens that the player asks for, and runs each request.

Whoever opens a table closes it: `tui.app.flow` does, not the screens. `MatchScreen` only
dismisses itself, with None or with the table of a rematch.

`routes` and `flow` are imported when first used, so that the home screen paints before the engine
and netplay load.
"""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.worker import Worker, WorkerError

from tui.screens.base import BaseApp, OpenReplay, OpenReport, OpenReview, sentence
from tui.screens.home import HomeScreen
from tui.storage.paths import CannotStore
from tui.system.command_line import command_line
from tui.terminal.textual_internals import until_mounted
from tui.widgets.too_small import SizeGuard

if TYPE_CHECKING:
    from netplay import Table
    from tui.app.flow import RequestFlow
    from tui.app.tournaments import Follower
    from tui.launch.requests import Enter, Join, Request
    from tui.screens.join import TablePicker
    from tui.server.messages import ServerState

_MOUNT_WAIT_S = 5.0
WARNING_S = 15.0


class SidelineApp(BaseApp):
    """Sideline's screens. It runs `request` and exits, or with none opens on the home screen.

    With a `party`, the player is a guest on somebody else's machine: see `tui.guest.app` and
    `tui.screens.path_input`.
    """

    TITLE = "Sideline"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+o", "answer_call", show=False, priority=True)
    ]
    ALLOW_SELECT = False
    CLOSE_TIMEOUT = 1.0
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]  # noqa: RUF012

    def __init__(
        self,
        request: "Request | None" = None,
        *,
        party: "ServerState | None" = None,
        warnings: Sequence[str] = (),
    ) -> None:
        self._first = request
        if request:
            from tui.launch.requests import Enter

            request = None if isinstance(request, Enter) else request  # It leaves the menus open.
        super().__init__(request, party)
        self.next_request: Request | None = None
        """What the command line is to run in a new app, once this one has exited."""
        self.follower: Follower | None = None
        """It follows the tournament of the party that the player is at."""
        self.logs: list[Path] = []
        """The logs of the matches that this run has shown."""
        self.wants_plain = False
        """Whether the player left a terminal that is too small, to go on in plain mode."""
        self._earlier_logs = 0
        self._flow: Worker[None] | None = None
        self._size_guard = SizeGuard(self)
        self._warnings = warnings

    def get_default_screen(self) -> Screen[Any]:
        return super().get_default_screen() if self.request else HomeScreen()

    def on_mount(self) -> None:
        self.screen_change_signal.subscribe(self, lambda _: self._size_guard.check())
        for warning in self._warnings:
            self.notify(sentence(warning), severity="warning", timeout=WARNING_S, markup=False)
        if self._first:
            self.go(self._first)

    def go(self, request: "Request") -> None:
        from tui.app import lessons
        from tui.app.flow import RequestFlow
        from tui.launch.requests import Enter, Learn, Play

        if isinstance(request, Enter):
            self.run_worker(self._enter(request), group="tournament", exclusive=True)
            return
        if self._flow and not self._flow.is_finished:
            return
        if isinstance(request, Learn):
            lessons.open_lesson(self, request)
        elif isinstance(request, Play) and lessons.should_offer_lesson(self, request):
            lessons.offer_lesson(self, request)
        else:
            self._earlier_logs = len(self.logs)
            flow = RequestFlow(self, request, self.make_join_screen, self.set_table, self.logs)
            self._flow = self.run_worker(self._run_flow(flow), name="request")

    async def go_instead(self, request: "Request | None") -> None:
        """Leave whatever the player is doing, and run this request, if there is one."""
        if self._flow:
            self._flow.cancel()
            with suppress(WorkerError):
                await self._flow.wait()
        self.uncover(self.screen_stack[0])
        if request:
            self.go(request)

    def find_call(self) -> "Request | None":
        """Make the request for a table at which a seat is being kept for the player, if any."""
        return self.follower.make_call_request() if self.follower else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "answer_call" or self.find_call() is not None

    def action_answer_call(self) -> None:
        if request := self.find_call():
            self.clear_notifications()
            self.run_worker(self.go_instead(request))

    def is_tournament_match(self, match: str) -> bool:
        return bool(self.follower and self.follower.desk.has_match(match))

    async def _run_flow(self, flow: "RequestFlow") -> None:
        await flow.run()
        if self.follower and self.is_running:
            self.follower.come_back()

    async def _enter(self, request: "Enter") -> None:
        from tui.app.tournaments import InstalledFollower
        from tui.watching.desk import RemoteDesk

        if self.request:  # This app ends with its request, and has no home screen.
            self.next_request = request
            self.exit()
            return
        await self.go_instead(None)
        try:
            self.follower = follower = InstalledFollower(self, RemoteDesk(request), self.go_instead)
        except CannotStore as error:
            self.notify(sentence(error), severity="warning", timeout=WARNING_S, markup=False)
            return
        follower.show()
        await follower.run()
        self.follower = None

    def make_join_screen(self, request: "Join") -> "TablePicker":
        from tui.screens.join import JoinScreen

        return JoinScreen(request)

    def set_table(self, table: "Table | None") -> None:
        """Take note of each table that a request reaches, and of None when the request ends."""
        if self.follower:
            self.follower.note_table(table)

    def load_home_details(self) -> tuple[dict[str, str], str | None]:
        from tui.app import routes

        return routes.load_home_details()

    def open_menu_item(self, item: str, game: str) -> None:
        from tui.app import routes

        if item == "tournament" and self.follower:
            self.follower.show()
        else:
            routes.open_menu_item(self, item, game)

    def on_open_replay(self, message: OpenReplay) -> None:
        from tui.app import routes

        routes.open_replay(self, message.recording, message.at, message.clips)

    def on_open_report(self, message: OpenReport) -> None:
        from tui.app import routes

        routes.open_report(self, message.recording)

    def on_open_review(self, message: OpenReview) -> None:
        from tui.app import routes

        routes.open_review(self, message.recording)

    def exit_lines(self) -> list[str]:
        """Say how to resume the match that was last left unfinished."""
        if self.guest or self.wants_plain or not (log := _find_resumable(self.logs)):
            return []
        return ["The match is saved. To go on with it:", f"  {command_line('resume', log)}"]

    def find_interrupted_match(self) -> Path | None:
        """Return the log of the match that was on the screen as the app exited, if it resumes."""
        return _find_resumable(self.logs[self._earlier_logs :])

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Resize):
            self._size_guard.check(event.size)
        if isinstance(event, events.Key | events.Paste):
            await self._wait_for_screen()
        if self._size_guard.asks_for_plain(event):
            self.wants_plain = True
            if self._flow and self._flow.is_finished:
                self._earlier_logs = len(self.logs)
            self.exit()
        elif not self._size_guard.blocks(event):
            await super().on_event(event)

    async def _wait_for_screen(self) -> None:
        """Hold a key that was typed ahead until the screen that the last key opened is ready."""
        await asyncio.sleep(0)  # For a request that has just been started to push its screens.
        with suppress(TimeoutError):
            async with asyncio.timeout(_MOUNT_WAIT_S):
                while self.screen_stack and not self.screen.is_mounted:
                    await until_mounted(self.screen)

    async def on_unmount(self) -> None:
        """Wait for the running request to close its table, however the app is ending."""
        if self._flow:
            with suppress(WorkerError):
                await self._flow.wait()


def _find_resumable(logs: Sequence[Path]) -> Path | None:
    """Return the last of these matches in which the player still has a seat."""
    if not logs:
        return None
    from tui.storage.held_seats import can_resume

    return next(filter(can_resume, reversed(logs)), None)
