"""Being told to stop by a signal, and stopping within 2 seconds whatever is in the way."""

import asyncio
import os
import signal
import threading
import time
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

GRACE_S = 1.6
_TIDYING_S = 0.2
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
        """Safe to call from a signal handler, and more than once."""
        if self._started.acquire(blocking=False):
            self._timer.start()

    def cancel(self) -> None:
        self._timer.cancel()

    def _end_now(self) -> None:
        if self._tidy:
            threading.Thread(target=self._tidy, daemon=True).start()  # It too may be held up.
            time.sleep(_TIDYING_S)
        os._exit(self._exit_code())


@contextmanager
def on_signals(stop: Callable[[], object]) -> Iterator[None]:
    """Not by the event loop's own handlers, which never run while it is blocked.

    Once one has come the handlers stay, so that a second cannot cut the tidying short.
    """
    heard = False

    def hear(*_: object) -> None:
        nonlocal heard
        heard = True
        stop()

    numbers = [getattr(signal, name) for name in _SIGNALS if hasattr(signal, name)]
    before = {number: signal.signal(number, hear) for number in numbers if not _is_nohup(number)}
    try:
        yield
    finally:
        for number, handler in () if heard else before.items():
            signal.signal(number, handler)


def _is_nohup(number: signal.Signals) -> bool:
    return number.name == "SIGHUP" and signal.getsignal(number) is signal.SIG_IGN


class Quitting:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._asked = asyncio.Event()
        self._deadline = Deadline()

    def ask(self) -> None:
        """Safe to call from a signal handler, and more than once."""
        self._deadline.start()
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._asked.set)

    async def unless_asked(self, work: Coroutine[Any, Any, None]) -> None:
        """Do the work, or cancel it on being asked to quit and wait for it to tidy up."""
        working, waiting = asyncio.create_task(work), asyncio.create_task(self._asked.wait())
        with on_signals(self.ask):
            await asyncio.wait([working, waiting], return_when=asyncio.FIRST_COMPLETED)
            waiting.cancel()
            working.cancel()
            await asyncio.wait([working])
        if not working.cancelled():
            working.result()
