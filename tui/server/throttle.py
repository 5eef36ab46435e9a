"""The rate limit on guesses at the party code or at a return word.

- An address has one guess checked at a time, however many connections it opens.
- Each wrong one doubles its wait, which hanging up does not escape and a right one does not reset.
- All addresses together get a few wrong guesses a second, in the order in which they came.
"""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from attrs import define, field

T = TypeVar("T")
FIRST_WAIT_S = 0.5
MAX_WAIT_S = 15.0
SHARED_WAIT_S = 0.25
FORGET_AFTER_S = 300.0


def _now() -> float:
    return asyncio.get_running_loop().time()


@define
class _Delay:
    lock: asyncio.Lock = field(factory=asyncio.Lock)
    free_at: float = 0.0
    wait_s: float = 0.0

    async def wait(self) -> None:
        await asyncio.sleep(self.free_at - _now())

    def hold(self, seconds: float) -> None:
        self.wait_s, self.free_at = seconds, _now() + seconds


class LoginThrottle:
    def __init__(self) -> None:
        self._everyone = _Delay()
        self._addresses: dict[str, _Delay] = {}

    async def check(self, address: str, guess: Callable[[], T]) -> T:
        """Call `guess` in its turn, and return its result. A false one is wrong, and is delayed."""
        self._forget_old()
        own = self._addresses.setdefault(address, _Delay(free_at=_now()))
        async with own.lock:
            await own.wait()
            async with self._everyone.lock:
                await self._everyone.wait()
                if not (verdict := guess()):
                    self._everyone.hold(SHARED_WAIT_S)
                    own.hold(min(2 * own.wait_s or FIRST_WAIT_S, MAX_WAIT_S))
            await own.wait()
        return verdict

    def _forget_old(self) -> None:
        long_ago = _now() - FORGET_AFTER_S
        self._addresses = {
            address: delay
            for address, delay in self._addresses.items()
            if delay.free_at > long_ago or delay.lock.locked()
        }
