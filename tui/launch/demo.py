"""The demo: real peers, each a bot in a process of its own on loopback, and a spectator here.

Each is an ordinary `sideline host` or `join`, but tethered: it quits when its standard input
closes. The system closes that however this process ends, so none is ever left behind.
"""

import asyncio
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from subprocess import PIPE, STDOUT, Popen, TimeoutExpired

import netplay
from engine import GAMES, BadSetup
from netplay import Table, TableError, Trouble
from tui.launch import planning
from tui.launch.requests import Demo
from tui.presentation.registry import presenter

NAMES = ("Ace", "Blitz", "Comet", "Dash", "Echo", "Flint", "Gale", "Hawk")
START_WAIT_S = 60.0
QUIT_WAIT_S = 1.2
BOT_ID = "SIDELINE_DEMO_BOT"
"""The environment variable that names a bot. On Windows, the pid is only a launcher's."""
_OWN_GROUP = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
"""Keeps the console's Ctrl-C from a bot on Windows, as `process_group` does elsewhere."""
_SIDELINE = (sys.executable, "-P", "-m", "tui")
"""With -P, a folder called `engine` in the working directory is not taken for ours."""


@asynccontextmanager
async def open_demo(demo: Demo) -> AsyncIterator[Table]:
    """Start the bots, and yield the spectator's table. Raises `BadSetup` and `TableError`.

    The spectator joins before the last player, so it sees the start at any pace.
    """
    options = _settle_options(demo)
    seats = planning.usual_seats(demo.game, options)
    async with AsyncExitStack() as stack:
        bots = _Bots(demo.flags.pace)
        stack.push_async_callback(bots.stop)
        host = bots.start(*_host_arguments(demo, options, seats))
        address, code = await host.read_value("listening"), await host.read_value("code")
        # A joiner waits until it reads the code from its input, which keeps that out of `ps` too.
        joiners = [bots.start("join", address) for _ in range(seats - 1)]
        name, manner = planning.default_name(), planning.manner(demo.flags)
        table = await netplay.watch(address, code, name, manner, START_WAIT_S)
        stack.push_async_callback(table.close)
        for joiner in joiners:
            joiner.write_line(code)
            await joiner.read_value("seated")
        if not await table.until(lambda: table.recording, START_WAIT_S):
            raise _start_error("the match did not start")
        yield table


def scratch_prefix(bot_id: str) -> str:
    """Name a bot's data folder. The bot removes it, or the demo does if it had to kill the bot."""
    return f"sideline-demo-{bot_id}-"


class _Bot:
    """One peer's process. A thread reads it: the event loop that pyzmq needs on Windows cannot."""

    def __init__(self, arguments: Sequence[str]) -> None:
        self._id = secrets.token_hex(8)
        self._process = Popen(
            [*_SIDELINE, *arguments, "--plain", "--tethered"],
            stdin=PIPE,
            stdout=PIPE,
            stderr=STDOUT,
            env=os.environ | {"SIDELINE_DISCOVERY": "off", BOT_ID: self._id},
            process_group=None if _OWN_GROUP else 0,
            creationflags=_OWN_GROUP,
        )
        self._loop = asyncio.get_running_loop()
        self._lines: asyncio.Queue[str | None] = asyncio.Queue()
        self._last = "a bot stopped"
        threading.Thread(target=self._read, daemon=True).start()

    def write_line(self, line: str) -> None:
        assert self._process.stdin
        with suppress(OSError):  # It has stopped, and `read_value` will say why.
            os.write(self._process.stdin.fileno(), f"{line}\n".encode())

    async def read_value(self, prefix: str) -> str:
        """Wait for the next `prefix: value` line, and return the value."""
        with suppress(TimeoutError):
            async with asyncio.timeout(START_WAIT_S):
                while (line := await self._lines.get()) is not None:
                    if line.startswith(f"{prefix}: "):
                        return line.removeprefix(f"{prefix}: ")
        raise _start_error(self._last)

    def stop(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()
        try:
            self._process.wait(QUIT_WAIT_S)
        except TimeoutExpired:
            self._process.kill()
            self._process.wait()
        for left in Path(tempfile.gettempdir()).glob(f"{scratch_prefix(self._id)}*"):
            shutil.rmtree(left, ignore_errors=True)

    def _read(self) -> None:
        """Read all the output, or the bot would stall on a full pipe."""
        assert self._process.stdout
        with self._process.stdout as output, suppress(RuntimeError):  # The loop has closed.
            for data in output:
                self._last = line = data.decode(errors="replace").strip()
                if line.startswith(("listening: ", "code: ", "seated: ")):
                    self._loop.call_soon_threadsafe(self._lines.put_nowait, line)
            self._loop.call_soon_threadsafe(self._lines.put_nowait, None)


class _Bots:
    def __init__(self, pace: float | None) -> None:
        self._flags = ["--autoplay=normal", "--listen=127.0.0.1:0"]
        self._flags += [] if pace is None else [f"--pace={pace}"]
        self._running: list[_Bot] = []

    def start(self, *command: str) -> _Bot:
        try:
            bot = _Bot([*command, *self._flags, f"--name={NAMES[len(self._running)]}"])
        except OSError as error:
            raise _start_error(str(error)) from None
        self._running.append(bot)
        return bot

    async def stop(self) -> None:
        await asyncio.gather(*(asyncio.to_thread(bot.stop) for bot in self._running))


def _settle_options(demo: Demo) -> dict[str, str]:
    game = GAMES[demo.game]
    options = game.settle({**presenter(demo.game).quick_options, **dict(demo.options)})
    if not game.allows_bots(options):
        raise BadSetup(f"bots cannot play {demo.game} with these options, so it has no demo")
    return options


def _host_arguments(demo: Demo, options: dict[str, str], seats: int) -> list[str]:
    seed = [] if demo.seed is None else [f"--seed={demo.seed}"]
    settings = [f"--set={key}={value}" for key, value in options.items()]
    return ["host", demo.game, f"--seats={seats}", *seed, *settings]


def _start_error(why: str) -> TableError:
    return TableError(Trouble.CLOSED, f"the demo could not start: {why.removeprefix('sideline: ')}")
