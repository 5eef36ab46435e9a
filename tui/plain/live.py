"""Play or watch a live table in plain mode, until its match ends or the user quits."""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from functools import partial

from engine import Refused
from engine.text import listed
from netplay import Appended, Notice, Table, TableError, Trouble
from tui.launch import planning
from tui.launch.guessing import make_guesser
from tui.launch.requests import Resume, TableFlags
from tui.plain import log_text
from tui.plain.connect import Live, open_table
from tui.plain.console import Console, run_in_console
from tui.plain.narrator import Narrator
from tui.plain.next_table import TableSwitcher
from tui.plain.prompter import Finished, Prompter
from tui.reports.guesses import Guesser
from tui.storage.held_seats import can_resume
from tui.storage.paths import is_guest
from tui.system.command_line import command_line
from tui.watching.guide import Guide

_CARRY_ON_MARGIN_S = 10.0
"""Ample for a peer to find that the others are away, and to sign a carry-on."""


def run_plain(request: Live, *, tethered: bool = False) -> None:
    """Run the request. A `tethered` peer runs until its input ends. Raises `TableError`."""
    run_in_console(
        lambda console: LiveTable(request, console, tethered=tethered).run(), tethered=tethered
    )


async def wait_until_done(task: asyncio.Task[None]) -> None:
    """Wait for a task that somebody else may cancel. If the caller is cancelled, so is the task."""
    try:
        await asyncio.wait([task])
    finally:
        task.cancel()
        await asyncio.wait([task])


class LiveTable:
    def __init__(
        self,
        request: Live,
        console: Console,
        *,
        tethered: bool = False,
        on_table: Callable[[Table], object] = lambda _: None,
        guide: Guide | None = None,
    ) -> None:
        """`guide` lists the tables that a spectator can go on to, if the caller knows them."""
        self._request, self._tethered, self._on_table = request, tethered, on_table
        self._input, self._out = console.input, console.out
        self._scorebook = console.scorebook
        self._guide = guide
        self._invited = False
        self._switcher: TableSwitcher | None = None
        self._next_table: Table | None = None
        self._has_moved = False

    async def run(self) -> None:
        """Stay at the request's table, and then at each that a spectator goes on to."""
        opening = open_table(self._request, self._input, self._out)
        async with opening as (first, guide), AsyncExitStack() as exits:
            self._switcher = TableSwitcher(self._guide or guide, exits) if guide else None
            self._next_table = first
            while table := self._next_table:
                self._next_table = None
                self._on_table(table)
                await self.play_at(table)

    async def play_at(self, table: Table) -> None:
        """Stay at a table that has been opened for the request, and that the caller closes."""
        try:
            await self._narrate_and_play(table)
        except TableError as error:
            raise _add_resume_hint(error, table) from None
        finally:
            self._print_summary(table)
            planning.remember_cards(table.recording)
        await _linger(table, for_ever=self._tethered)

    async def _narrate_and_play(self, table: Table) -> None:
        narrator, wake_up = Narrator(table, self._out), self._input.wake_up
        guesser = make_guesser(table, self._scorebook)

        def on_notice(notice: Notice) -> None:
            narrator.on_notice(notice)
            self._follow_guesses(guesser, notice)
            wake_up.set()

        narrator.begin(resumed=self._has_moved or isinstance(self._request, Resume))
        if self._input.is_terminal:
            self._out.tell("Type help to see what else you can type.")
        unsubscribe = table.subscribe(on_notice)
        try:
            with suppress(Finished):
                await self._prompt_until_finished(table, guesser)
                await self._hand_over(table)
        finally:
            unsubscribe()

    def _follow_guesses(self, guesser: Guesser, notice: Notice) -> None:
        """Give the verdict on a guess. At a terminal, also say once how to make one."""
        if not isinstance(notice, Appended):
            return
        for verdict in guesser.take_verdicts(notice.moment.n):
            self._out.tell(self._scorebook.tell(verdict))
        if self._input.is_terminal and not self._invited and (asked := guesser.find_open()):
            self._invited, what = True, "a letter" if asked.question.letters else "your answer"
            self._out.tell(f"To play along, type guess and {what}. Nobody else sees it.")

    async def _prompt_until_finished(self, table: Table, guesser: Guesser) -> None:
        wake_up, autoplay = self._input.wake_up, self._request.flags.autoplay is not None
        go_to_next = partial(self._go_to_next, table)
        prompter = Prompter(table, self._input, self._out, guesser, go_to_next, autoplay=autoplay)
        reaching = asyncio.create_task(self._reach(table))
        reaching.add_done_callback(lambda _: wake_up.set())
        try:
            while not (table.recording and table.recording.finished):
                if failure := table.failure or (reaching.result() if reaching.done() else None):
                    raise failure
                wake_up.clear()
                await prompter.process_input()
                await wake_up.wait()
        finally:
            reaching.cancel()

    async def _go_to_next(self, table: Table) -> None:
        if self._switcher is None:
            raise Refused("there is no other table to go to")
        self._next_table, self._has_moved = await self._switcher.reach_next(table), True

    async def _hand_over(self, table: Table) -> None:
        """Wait for those who missed the end: for `--wait`, or at a terminal until it quits."""
        seconds = None if self._input.is_terminal else self._request.flags.wait
        if table.view.handover.waiting_for:
            await table.until(lambda: not table.view.handover.waiting_for, seconds)
        handover = table.view.handover
        if handover.waiting_for and not (handover.handed_to or handover.apart):
            who = listed([*handover.waiting_for], "and")
            advice = "run this again while they resume, or give them the log to resume"
            raise TableError(Trouble.NOBODY, f"it is over, and {who} did not come for it: {advice}")

    async def _reach(self, table: Table) -> TableError | None:
        """Reconnect a resumed peer while its player can type. Return the error if that fails."""
        try:
            if isinstance(self._request, Resume):
                await table.reach(_reach_timeout_s(self._request.flags))
        except TableError as error:
            return error
        return None

    def _print_summary(self, table: Table) -> None:
        recording, log = table.recording, table.log_path
        if recording is None:
            return
        if log is None or is_guest():  # A guest has no command line, and the paths are the host's.
            if recording.finished:
                log_text.tell_report(self._out, recording)
            elif log and can_resume(log):
                self._out.tell("The match is saved. Type resume to go on with it.")
            return
        self._out.announce("log", log)
        if recording.finished:
            if missed := listed([*table.view.handover.missed], "and"):
                command = command_line("resume", log)
                self._out.tell(f"{missed} missed the end. To hand it over, run: {command}")
            log_text.tell_report(self._out, recording)
        elif can_resume(log):
            self._out.tell("The match is saved.")
            self._out.announce("resume", command_line("resume", log))


async def _linger(table: Table, *, for_ever: bool) -> None:
    """Wait until the other peers have the last entry. An error cannot undo the result now."""
    if table.recording and table.recording.finished:
        with suppress(TableError):
            await (table.until(lambda: False) if for_ever else table.linger())


def _reach_timeout_s(flags: TableFlags) -> float:
    if flags.carry_on_after is None:
        return flags.wait
    return max(flags.wait, flags.carry_on_after + _CARRY_ON_MARGIN_S)


def _add_resume_hint(error: TableError, table: Table) -> TableError:
    log = table.log_path
    if error.trouble is not Trouble.STORAGE or is_guest() or not (log and can_resume(log)):
        return error
    return TableError(error.trouble, f"{error}; then run: {command_line('resume', log)}")
