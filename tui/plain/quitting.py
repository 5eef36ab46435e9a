"""Plain mode's work, until it is told to stop: by a signal, or by losing the terminal."""

import asyncio
from collections.abc import Coroutine
from typing import Any

from tui.system.signals import Deadline, on_signals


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
