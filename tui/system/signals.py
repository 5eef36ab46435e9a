"""Quit on a signal or a lost terminal, within 2 seconds whatever is in the way."""

import asyncio
import os
import signal
import threading
import time
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

RESTORE_TERMINAL = (
    b"\x1b[?1000l\x1b[?1003l\x1b[?1015l\x1b[?1006l\x1b[?1016l"  # The mouse.
    b"\x1b[?1004l\x1b[?2004l\x1b[?2048l\x1b[<u"  # Reports of focus, pastes, size and keys.
    b"\x1b[?7h\x1b[?1049l\x1b[?25h"  # Wrapping, the shell's screen and the cursor.
)
"""The bytes that give a terminal back when the app has had no chance to."""
GRACE_S = 1.6
_CLEANUP_S = 0.2
_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")


class Deadline:
    """Ends the process if quitting is held up, as by a name look-up, a full pipe or a stalled link.

    Nothing is lost by that: every entry is on the disk before it is shown or sent.
    """

    def __init__(
        self, exit_code: Callable[[], int] = lambda: 0, tidy: Callable[[], object] | None = None
    ) -> None:
        self._exit_code, self._tidy = exit_code, tidy
        self._timer = threading.Timer(GRACE_S, self._end_now)
        self._timer.daemon = True
        self._started = threading.Lock()

    def start(self) -> None:
        """Start the countdown. It is safe to call from a signal handler, and more than once."""
        if self._started.acquire(blocking=False):
            self._timer.start()

    def cancel(self) -> None:
        self._timer.cancel()

    def _end_now(self) -> None:
        if self._tidy:
            threading.Thread(target=self._tidy, daemon=True).start()  # It too may be held up.
            time.sleep(_CLEANUP_S)
        os._exit(self._exit_code())


@contextmanager
def on_signals(stop: Callable[[], object]) -> Iterator[None]:
    """Call `stop` on a signal to quit. asyncio's handlers would not run while its loop is blocked.

    After a signal the handlers remain, so that a second cannot cut the cleanup short.
    """
    signalled = False

    def handle(*_: object) -> None:
        nonlocal signalled
        signalled = True
        stop()

    numbers = [getattr(signal, name) for name in _SIGNALS if hasattr(signal, name)]
    before = {number: signal.signal(number, handle) for number in numbers if not _is_nohup(number)}
    try:
        yield
    finally:
        for number, handler in () if signalled else before.items():
            signal.signal(number, handler)


def _is_nohup(number: signal.Signals) -> bool:
    return number.name == "SIGHUP" and signal.getsignal(number) is signal.SIG_IGN


class QuitRequest:
    """Stops plain mode's work on a signal, or when `ask` is called."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._asked = asyncio.Event()
        self._deadline = Deadline()

    def ask(self) -> None:
        """Ask to quit. It is safe to call from a signal handler, and more than once."""
        self._deadline.start()
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._asked.set)

    async def run_until_asked(self, work: Coroutine[Any, Any, None]) -> None:
        """Do the work, or cancel it on being asked to quit and wait for it to tidy up."""
        working, waiting = asyncio.create_task(work), asyncio.create_task(self._asked.wait())
        with on_signals(self.ask):
            await asyncio.wait([working, waiting], return_when=asyncio.FIRST_COMPLETED)
            waiting.cancel()
            working.cancel()
            await asyncio.wait([working])
        if not working.cancelled():
            working.result()
