"""One request's way through the screens: to a table, its lobby, its match and any rematches."""

import asyncio
from collections.abc import Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from attrs import evolve
from textual.worker import get_current_worker

import netplay
from engine import GAMES, BadSetup
from engine.text import plain
from netplay import NetplayError, Plan, Stage, Table, TableError
from tui.launch import planning
from tui.launch.requests import Demo, Host, Join, Play, Replay, Request, Resume, Serve
from tui.screens.base import sentence
from tui.screens.busy import BusyScreen
from tui.storage.paths import CannotStore, data_folder
from tui.system.command_line import command_line
from tui.widgets.dialogs import Tell

if TYPE_CHECKING:
    from tui.app.app import SidelineApp

_WORDS: dict[type, tuple[str, str]] = {
    Play: ("Starting the match…", "The match cannot go on"),
    Host: ("Opening the table…", "The table is closed"),
    Join: ("", "The table is closed"),
    Resume: ("Returning to the match…", "The match cannot go on"),
    Demo: ("Starting the bots, each in a process of its own…", "The demo has stopped"),
    Replay: ("Checking the log…", "The log does not open"),
    Serve: ("Opening the party…", "The party cannot open"),
}
"""What is said while each request starts, and over the reason if it fails."""


class RequestFlow:
    def __init__(self, app: "SidelineApp", request: Request) -> None:
        self._app = app
        self._request = request
        self._exits = AsyncExitStack()
        self._sat = False
        self._wait_s = 0.0 if isinstance(request, Replay | Serve) else request.flags.wait

    async def run(self) -> None:
        """It ends at home after a table, and else where it began. The app's own ends the app."""
        app, origin = self._app, self._app.screen
        doing, failed = _WORDS[type(self._request)]
        self._busy = BusyScreen(doing, cancel=get_current_worker().cancel)
        app.push_screen(self._busy)
        try:
            async with self._exits:
                await self._attend()
        except (NetplayError, BadSetup, CannotStore) as error:
            if app.request:
                app.failure = plain(str(error))
            else:
                await app.push_screen_wait(Tell(failed, sentence(error)))
        finally:
            app.sit_at(None)
            if app.request:
                app.exit()
            elif app.is_running:
                app.uncover(app.screen_stack[0] if self._sat else origin)

    async def _attend(self) -> None:
        request = self._request
        if isinstance(request, Replay):
            await self._replay(request)
            return
        if isinstance(request, Serve):
            await self._serve(request)
            return
        table = await self._open(request)
        plan = request.plan if isinstance(request, Host) else None
        while table:
            self._sat = True
            table, plan = await self._sit(table, plan), None

    async def _open(self, request: Play | Host | Join | Resume | Demo) -> Table | None:
        manner = planning.manner(request.flags)
        match request:
            case Play(plan):
                final = await self._finalised(plan)
                return await netplay.play(final, manner) if final else None
            case Host(plan, code):
                return await netplay.host(plan, manner, code)
            case Resume(log, peers):
                return await netplay.resume(manner, log, peers)
            case Join():
                return await self._join(request)
            case Demo():
                from tui.launch.demo import open_demo

                return await self._exits.enter_async_context(open_demo(request))

    async def _finalised(self, plan: Plan) -> Plan | None:
        """A match from the command line has yet to take its game's last step. None backs out."""
        if not (self._app.request and plan.cards):
            return plan
        from tui.screens.setup.cards import last_step

        dealt = planning.Dealt(plan.cards, plan.met)
        final = await last_step(self._app, plan.game, GAMES[plan.game].settle(plan.options), dealt)
        return evolve(plan, cards=final.cards, met=final.met) if final else None

    async def _join(self, request: Join) -> Table | None:
        # `push_screen_wait` yields first, and an address typed ahead would lose its start.
        shown = self._app.push_screen(self._app.join_screen(request), wait_for_dismiss=True)
        outcome = await asyncio.shield(shown)
        if isinstance(outcome, TableError):
            raise outcome
        return outcome

    async def _sit(self, table: Table, plan: Plan | None) -> Table | None:
        """Stay until the player leaves, or until there is a rematch, whose table it gives."""
        # Not closed here: an old table tells latecomers where the rematch is, then closes itself.
        self._exits.callback(lambda: planning.remember_cards(table.recording))
        self._exits.push_async_callback(table.close)
        self._app.sit_at(table)
        await self._arrive(table)
        self._busy.stand_back()
        if not table.recording and table.view.lobby:
            from tui.screens.lobby.screen import LobbyScreen

            await self._app.push_screen_wait(LobbyScreen(table, plan))
        following = await self._play(table, table.log_path) if table.log_path else None
        if table.failure and following is None:
            raise table.failure
        return following

    async def _arrive(self, table: Table) -> None:
        """Wait until there is a lobby or a match to show."""
        self._busy.wait_for("Catching up with the table…")
        if table.view.stage is Stage.CONNECTING and not table.recording:
            await table.reach(self._wait_s)
        await table.until(lambda: table.recording or table.view.stage is not Stage.CONNECTING)

    async def _play(self, table: Table, log: Path) -> Table | None:
        from tui.screens.match import MatchScreen

        self._app.logs.append(log)
        return await self._app.push_screen_wait(MatchScreen(table))

    async def _serve(self, request: Serve) -> None:
        from tui.screens.party_host import HostScreen
        from tui.server.serving import open_party

        async with open_party(request) as server:
            self._busy.stand_back()
            await self._app.push_screen_wait(HostScreen(server))

    async def _replay(self, request: Replay) -> None:
        from tui.screens.replay import ReplayScreen
        from tui.screens.report.screen import ReportScreen

        recording = await asyncio.to_thread(netplay.read_log, request.log)
        self._busy.stand_back()
        if request.report:
            await self._app.push_screen_wait(ReportScreen(recording))
        else:
            await self._app.push_screen_wait(ReplayScreen(recording, at=request.at))


def how_to_resume(logs: Sequence[Path]) -> list[str]:
    """For the last of these logs in which the player still has a seat to return to."""
    resumable = {match.log for match in netplay.unfinished(data_folder())}
    for log in reversed(logs):
        if log.resolve() in resumable:
            return ["The match is saved. To go on with it:", f"  {command_line('resume', log)}"]
    return []
