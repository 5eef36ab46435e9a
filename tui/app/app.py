"""The Textual app. It holds the settings, and sends each request on its way through the screens.

Whoever opens a table closes it: `tui.app.flow` does, not the screens. `MatchScreen` only
dismisses itself, with None or with the table of a rematch.
"""

import asyncio
import traceback
from contextlib import suppress
from typing import TYPE_CHECKING, Any, ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.worker import Worker, WorkerError

from tui.screens.base import BaseApp, OpenReplay, OpenReport
from tui.terminal import run
from tui.terminal.palette import Nearest256
from tui.terminal.screen_diff import ScreenDiff
from tui.widgets.too_small import SizeGuard

if TYPE_CHECKING:
    from collections.abc import Callable
    from pathlib import Path

    from netplay import Table, TableError
    from tui.launch.requests import Join, Request
    from tui.screens.base import Page
    from tui.server.messages import ServerState

_MOUNT_WAIT_S = 5.0


class SidelineApp(BaseApp, inherit_bindings=False):
    """With an `request`, the app ends when that does. Without, it opens on the home screen.

    A guest at a `party` is on somebody else's machine: see `screens.typed` and `party.guest_app`.
    """

    TITLE = "Sideline"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    CLOSE_TIMEOUT = 1.0
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "quit", show=False, priority=True),
        Binding("ctrl+l", "repaint", show=False, priority=True),
    ]

    def __init__(
        self, request: "Request | None" = None, *, party: "ServerState | None" = None
    ) -> None:
        super().__init__(
            request, party, driver_class=run.driver_class(), ansi_color=run.no_colour() or None
        )
        self.failure: str | None = None
        """Why the `request` failed."""
        self.logs: list[Path] = []
        """Those of the matches that this run has been at."""
        self.when_ending: Callable[[], object] = lambda: None
        self.mirror = ScreenDiff()
        self._visit: Worker[None] | None = None
        self._size_guard = SizeGuard(self)
        if self.console.color_system == "256" and not self.no_color:
            self._filters.append(Nearest256())

    def get_default_screen(self) -> Screen[Any]:
        if self.request:
            return super().get_default_screen()
        from tui.screens.home import HomeScreen

        return HomeScreen()

    def on_mount(self) -> None:
        self.screen_change_signal.subscribe(self, lambda _: self._size_guard.check())
        if self.request:
            self.go(self.request)

    def go(self, request: "Request") -> None:
        """Run a request over the current screen, unless one is running."""
        from tui.app.flow import RequestFlow

        if self._visit is None or self._visit.is_finished:
            self._visit = self.run_worker(RequestFlow(self, request).run(), name="visit")

    def join_screen(self, request: "Join") -> "Page[Table | TableError]":
        from tui.screens.join import JoinScreen

        return JoinScreen(request)

    def sit_at(self, table: "Table | None") -> None:
        """Told of each table that a visit comes to, and of None when the visit is over."""

    def open_menu_item(self, item: str, game: str) -> None:
        from tui.app import routes

        routes.open_menu_item(self, item, game)

    def on_open_replay(self, message: OpenReplay) -> None:
        from tui.app import routes

        routes.open_replay(self, message.recording, message.at)

    def on_open_report(self, message: OpenReport) -> None:
        from tui.app import routes

        routes.open_report(self, message.recording)

    @property
    def exit_code(self) -> int:
        return 1 if self.failure else self.return_code or 0

    def last_words(self) -> list[str]:
        """How to resume the match that was last left unfinished."""
        if not self.logs or self.guest:
            return []
        from tui.app.flow import how_to_resume

        return how_to_resume(self.logs)

    def exit(self, result: None = None, return_code: int = 0, message: Any = None) -> None:
        self.when_ending()
        super().exit(result, return_code, message)

    def action_repaint(self) -> None:
        """For when another program has written over the screen."""
        self.mirror.forget()
        self.screen.refresh()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Resize):
            self.mirror.resize(*event.size)
            self._size_guard.check(event.size)
        if isinstance(event, events.Key | events.Paste):
            await self._screen_is_ready()
        if not self._size_guard.blocks(event):
            await super().on_event(event)

    def _fatal_error(self) -> None:
        """Textual's traceback shows every local variable, keys among them, and gets passed on."""
        self._exit_renderables.append(Text("".join(traceback.format_exception(self._exception))))
        self._close_messages_no_wait()

    async def _screen_is_ready(self) -> None:
        """What is typed ahead waits for the screen that the key before it opened."""
        await asyncio.sleep(0)  # For a request that has just been started to push its screens.
        with suppress(TimeoutError):
            async with asyncio.timeout(_MOUNT_WAIT_S):
                while self.screen_stack and not self.screen.is_mounted:
                    await self.screen._mounted_event.wait()

    async def on_unmount(self) -> None:
        """However the app ends, its table is closed first."""
        if self._visit:
            with suppress(WorkerError):
                await self._visit.wait()


def run_screens(request: "Request | None") -> int:
    """Show the screens until the player quits, and give the exit code."""
    return run.run(SidelineApp(request))
