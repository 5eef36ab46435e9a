"""Telling the people at a table what has happened: by callback, or by ending a wait."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from netplay.model.view import Notice


class Listeners:
    def __init__(self) -> None:
        self.untold: deque[Notice] = deque()
        self._callbacks: list[Callable[[Notice], object]] = []
        self._waits: list[asyncio.Event] = []
        self._telling = False

    @property
    def any_subscribed(self) -> bool:
        return bool(self._callbacks)

    def subscribe(self, callback: Callable[[Notice], object]) -> Callable[[], None]:
        self._callbacks.append(callback)
        return lambda: self._callbacks.remove(callback) if callback in self._callbacks else None

    async def wait(self, condition: Callable[[], object], seconds: float | None) -> None:
        """Until the condition holds at some telling, or the time is up."""
        stirred = asyncio.Event()
        self._waits.append(stirred)
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    while not condition():
                        await stirred.wait()
                        stirred.clear()
        finally:
            self._waits.remove(stirred)

    def tell(self) -> None:
        """A callback may act at once. What follows from that is told after what is waiting."""
        for stirred in self._waits:
            stirred.set()
        if self._telling:
            return
        self._telling = True
        try:
            while self.untold:
                notice = self.untold.popleft()
                for callback in [*self._callbacks]:
                    callback(notice)
        finally:
            self._telling = False
