"""Take a request through the screens: to a table, its lobby, its match and any rematches.

Each kind of request imports its own screens, so that it waits for no others to load.
"""

import asyncio
from collections.abc import Callable, Sequence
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
from tui.launch.requests import Demo, Host, Join, Play, Replay, Resume, RunTournament, Serve, Tv
from tui.presentation.waiting import tell_progress
from tui.screens.base import BaseApp, sentence
from tui.screens.busy import BusyScreen
from tui.storage.paths import CannotStore
from tui.system.priority import run_in_background
from tui.widgets.dialogs import Tell

if TYPE_CHECKING:
    from tui.screens.join import TablePicker
    from tui.watching.spectator import Spectator

_TEXTS: dict[type, tuple[str, str]] = {
    Play: ("Starting the match…", "The match cannot go on"),
    Host: ("Opening the table…", "The table is closed"),
    Join: ("", "The table is closed"),
    Resume: ("Returning to the match…", "The match cannot go on"),
    Demo: ("Starting the bots, each in a process of its own…", "The demo has stopped"),
    Replay: ("Checking the log…", "The log does not open"),
    Serve: ("Opening the party…", "The party cannot open"),
    RunTournament: ("Checking the logs…", "The tournament cannot go on"),
    Tv: ("Tuning in…", "The TV has stopped"),
}
"""For each kind of request: the text while it starts, and the title over its error."""


class RequestFlow:
    """One run of a request.

    `set_table` is called with each table that it reaches, and with None at the end. The log of
    each match that it shows is appended to `logs`.
    """

    def __init__(
        self,
        app: BaseApp,
        request: Play | Host | Join | Resume | Demo | Replay | Serve | Tv | RunTournament,
        make_join_screen: Callable[[Join], "TablePicker"],
        set_table: Callable[[Table | None], None],
        logs: list[Path],
    ) -> None:
        self._app, self._request = app, request
        self._make_join_screen, self._set_table, self._logs = make_join_screen, set_table, logs
        self._exits = AsyncExitStack()
        self._tables: list[Table] = []
        """Those that have been shown, and may still be open."""
        self._reached_table = False
        self._spectator: Spectator | None = None
        self._wait_s = 0.0 if isinstance(request, Replay | Serve) else request.flags.wait

    async def run(self) -> None:
        """Run the request. Then go to the home screen if a table was reached, or else back.

        A request from the command line exits instead.
        """
        app, origin = self._app, self._app.screen
        doing, failed = _TEXTS[type(self._request)]
        self._busy = BusyScreen(doing, cancel=get_current_worker().cancel)
        app.push_screen(self._busy)
        try:
            async with self._exits:
                await self._dispatch()
        except (NetplayError, BadSetup, CannotStore) as error:
            if app.request:
                app.failure = plain(str(error))
            else:
                await app.push_screen_wait(Tell(failed, sentence(error)))
        finally:
            self._set_table(None)
            if app.request:
                app.exit()
            elif app.is_running:
                app.uncover(app.screen_stack[0] if self._reached_table else origin)

    async def _dispatch(self) -> None:
        request = self._request
        if isinstance(request, Replay):
            await self._replay(request)
            return
        if isinstance(request, Serve):
            await self._serve(request)
            return
        if isinstance(request, RunTournament):
            await self._run_tournament(request)
            return
        if isinstance(request, Tv):
            await self._show_tv(request)
            return
        table = await self._open(request)
        plan = request.plan if isinstance(request, Host) else None
        self._exits.push_async_callback(self._close_tables, self._tables)
        while table:
            self._reached_table = True
            table, plan = await self._show_table(table, plan), None

    async def _close_tables(self, tables: Sequence[Table]) -> None:
        """Close these tables, the latest first, and let go of their matches."""
        async with AsyncExitStack() as closing:
            for table in [*tables]:
                self._tables.remove(table)
                closing.callback(planning.remember_cards, table.recording)
                closing.push_async_callback(table.close)

    async def _open(self, request: Play | Host | Join | Resume | Demo) -> Table | None:
        manner = planning.manner(request.flags)
        match request:
            case Play(plan, code=code):
                final = await self._finish_plan(plan)
                return await netplay.play(final, manner, code) if final else None
            case Host(plan, code):
                return await netplay.host(plan, manner, code)
            case Resume(log, peers):
                return await netplay.resume(manner, log, peers)
            case Join():
                return await self._join(request)
            case Demo():
                from tui.launch.demo import open_demo

                return await self._exits.enter_async_context(open_demo(request))

    async def _finish_plan(self, plan: Plan) -> Plan | None:
        """Show the game's checklist for a plan from the command line, which has had none yet.

        Return None if the player backs out.
        """
        if not (self._app.request and plan.cards):
            return plan
        from tui.screens.setup.cards import ask_checklist

        dealt = planning.Dealt(plan.cards, plan.met)
        options = GAMES[plan.game].settle(plan.options)
        final = await ask_checklist(self._app, plan.game, options, dealt)
        return evolve(plan, cards=final.cards, met=final.met) if final else None

    async def _join(self, request: Join) -> Table | None:
        # `push_screen_wait` yields first, and an address typed ahead would lose its start.
        screen = self._make_join_screen(request)
        outcome = await asyncio.shield(self._app.push_screen(screen, wait_for_dismiss=True))
        if isinstance(outcome, TableError):
            raise outcome
        if outcome and outcome.view.spectator:
            from tui.watching.spectator import Spectator

            self._spectator = Spectator(screen.make_guide())
            await self._exits.enter_async_context(self._spectator.follow())
        return outcome

    async def _show_table(self, table: Table, plan: Plan | None) -> Table | None:
        """Show a table's lobby and match. Return the rematch's table, or a spectator's next."""
        # Not closed here: an old table tells latecomers where the rematch is, then closes itself.
        self._tables.append(table)
        await self._close_tables([one for one in self._tables[:-1] if one.closed])
        self._set_table(table)
        await self._wait_for_table(table)
        self._busy.stop_waiting()
        if not table.recording and table.view.lobby:
            from tui.screens.lobby import LobbyScreen

            await self._app.push_screen_wait(LobbyScreen(table, plan))
        rematch = await self._show_match(table) if table.recording else None
        if table.failure and rematch is None:
            raise table.failure
        return rematch

    async def _wait_for_table(self, table: Table) -> None:
        """Wait until there is a lobby or a match to show."""

        def show_progress(_: object = None) -> None:
            percent = table.view.progress
            catching_up = "Catching up with the table…"
            self._busy.wait_for(catching_up if percent is None else tell_progress(percent))

        show_progress()
        unsubscribe = table.subscribe(show_progress)
        try:
            if table.view.stage is Stage.CONNECTING and not table.recording:
                await table.reach(self._wait_s)
            await table.until(lambda: table.recording or table.view.stage is not Stage.CONNECTING)
        finally:
            unsubscribe()

    async def _show_match(self, table: Table) -> Table | None:
        from tui.screens.match import MatchScreen

        self._logs += filter(None, [table.log_path])
        if self._spectator is None:
            return await self._app.push_screen_wait(MatchScreen(table))
        from tui.screens.watch import WatchScreen

        self._spectator.arrive(table)
        return await WatchScreen(table, self._spectator).open(self._app)

    async def _show_tv(self, request: Tv) -> None:
        from tui.screens.tv.screen import TvScreen
        from tui.watching.station import Station

        station = Station(self._app.make_guide(request))
        self._busy.stop_waiting()
        await station.run_during(self._app.push_screen_wait(TvScreen(station)))

    async def _run_tournament(self, request: RunTournament) -> None:
        from tui.screens.tournament.local import LocalScreen
        from tui.tournament.local import LocalOrganiser

        organiser = await LocalOrganiser.load(request.file, request.flags)
        self._busy.stop_waiting()
        await self._app.push_screen_wait(LocalScreen(organiser))

    async def _serve(self, request: Serve) -> None:
        from tui.screens.host.screen import HostScreen
        from tui.server.serving import open_party

        async with open_party(request) as server:
            self._busy.stop_waiting()
            await self._app.push_screen_wait(HostScreen(server))

    async def _replay(self, request: Replay) -> None:
        from tui.screens.replay import ReplayScreen
        from tui.screens.report import ReportScreen

        recording = await run_in_background(netplay.read_log, request.log)
        self._busy.stop_waiting()
        if request.report:
            await self._app.push_screen_wait(ReportScreen(recording))
            return
        if request.review:
            from tui.screens.review import ReviewScreen

            await self._app.push_screen_wait(ReviewScreen(recording))
            return
        screen = ReplayScreen(recording, request.at, request.to)
        if request.highlights:
            screen.play_clips([clip.end for clip in screen.playback.list_highlights(request.at)])
        elif request.clip is not None:
            screen.play_clips([request.clip])
        await self._app.push_screen_wait(screen)
