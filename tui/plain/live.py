"""A live table in plain mode, from coming to it until its match ends or we stop."""

import asyncio
from contextlib import suppress

import netplay
from netplay import Notice, Table, TableError, Trouble
from tui.launch import planning
from tui.launch.requests import Resume, TableFlags
from tui.plain import log_text
from tui.plain.connect import Live, at_table
from tui.plain.input import LineInput
from tui.plain.narrator import Narrator
from tui.plain.output import Output
from tui.plain.prompter import Finished, Prompter
from tui.storage.paths import data_folder
from tui.system.command_line import command_line
from tui.system.signals import Quitting

_AGREEING_S = 10.0
"""Ample for a peer to find that the others are away, and to sign a carry-on."""


def run_plain(request: Live, *, tethered: bool = False) -> None:
    """A `tethered` peer stays exactly as long as its input does. Raises `TableError`."""
    # pyzmq cannot use Windows's default event loop.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(_run(request, tethered))


async def _run(request: Live, tethered: bool) -> None:
    await _Visit(request, tethered).run()


class _Visit:
    def __init__(self, request: Live, tethered: bool) -> None:
        self._request, self._tethered = request, tethered
        self._quitting = Quitting()
        self._out = Output(when_lost=self._quitting.ask)
        self._keyboard = LineInput(when_ended=self._input_ended)

    async def run(self) -> None:
        await self._quitting.unless_asked(self._visit())
        self._out.raise_if_unwritten()

    def _input_ended(self) -> None:
        if self._tethered or self._keyboard.is_terminal:
            self._quitting.ask()

    async def _visit(self) -> None:
        async with at_table(self._request, self._keyboard, self._out) as table:
            try:
                await self._stay(table)
            except TableError as error:
                raise _with_way_back(error, table) from None
            finally:
                self._sum_up(table)
                planning.remember_cards(table.recording)
            await _see_out(table, for_ever=self._tethered)

    async def _stay(self, table: Table) -> None:
        narrator, stirred = Narrator(table, self._out), self._keyboard.stirred

        def hear(notice: Notice) -> None:
            narrator.hear(notice)
            stirred.set()

        narrator.begin(resumed=isinstance(self._request, Resume))
        if self._keyboard.is_terminal:
            self._out.tell("Type help to see what else you can type.")
        unsubscribe = table.subscribe(hear)
        try:
            with suppress(Finished):
                await self._attend(table)
        finally:
            unsubscribe()

    async def _attend(self, table: Table) -> None:
        stirred, autoplay = self._keyboard.stirred, self._request.flags.autoplay is not None
        prompter = Prompter(table, self._keyboard, self._out, autoplay=autoplay)
        reaching = asyncio.create_task(self._reach(table))
        reaching.add_done_callback(lambda _: stirred.set())
        try:
            while not (table.recording and table.recording.finished):
                if failure := table.failure or (reaching.result() if reaching.done() else None):
                    raise failure
                stirred.clear()
                await prompter.attend()
                await stirred.wait()
        finally:
            reaching.cancel()

    async def _reach(self, table: Table) -> TableError | None:
        """Why a resumed peer should give up, if it should. Meanwhile its player can type."""
        try:
            if isinstance(self._request, Resume):
                await table.reach(_patience(self._request.flags))
        except TableError as error:
            return error
        return None

    def _sum_up(self, table: Table) -> None:
        recording, log = table.recording, table.log_path
        if not (recording and log):
            return
        self._out.announce("log", log)
        if recording.finished:
            log_text.tell_report(self._out, recording)
        elif _can_resume(table):
            self._out.tell("The match is saved.")
            self._out.announce("resume", command_line("resume", log))


async def _see_out(table: Table, *, for_ever: bool) -> None:
    """After the last entry, stay until the others have it. Nothing can undo the result now."""
    if table.recording and table.recording.finished:
        with suppress(TableError):
            await (table.until(lambda: False) if for_ever else table.linger())


def _patience(flags: TableFlags) -> float:
    if flags.carry_on_after is None:
        return flags.wait
    return max(flags.wait, flags.carry_on_after + _AGREEING_S)


def _can_resume(table: Table) -> bool:
    log = table.log_path and table.log_path.resolve()
    return any(match.log == log for match in netplay.unfinished(data_folder()))


def _with_way_back(error: TableError, table: Table) -> TableError:
    if error.trouble is not Trouble.STORAGE or not _can_resume(table):
        return error
    return TableError(error.trouble, f"{error}; then run: {command_line('resume', table.log_path)}")
