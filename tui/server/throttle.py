"""Slowing down whoever guesses at the party code or at a return word.

- An address has one guess judged at a time, however many connections it opens.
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
EVERYONES_WAIT_S = 0.25
FORGIVEN_AFTER_S = 300.0


def _now() -> float:
    return asyncio.get_running_loop().time()


@define
class _Turns:
    lock: asyncio.Lock = field(factory=asyncio.Lock)
    free_at: float = 0.0
    wait_s: float = 0.0

    async def free(self) -> None:
        await asyncio.sleep(self.free_at - _now())

    def hold(self, seconds: float) -> None:
        self.wait_s, self.free_at = seconds, _now() + seconds


class LoginThrottle:
    def __init__(self) -> None:
        self._everyone = _Turns()
        self._addresses: dict[str, _Turns] = {}

    async def judge(self, address: str, check: Callable[[], T]) -> T:
        """What `check` gives, in its turn. Anything false is a wrong guess, and comes late."""
        self._forgive()
        own = self._addresses.setdefault(address, _Turns(free_at=_now()))
        async with own.lock:
            await own.free()
            async with self._everyone.lock:
                await self._everyone.free()
                if not (verdict := check()):
                    self._everyone.hold(EVERYONES_WAIT_S)
                    own.hold(min(2 * own.wait_s or FIRST_WAIT_S, MAX_WAIT_S))
            await own.free()
        return verdict

    def _forgive(self) -> None:
        long_ago = _now() - FORGIVEN_AFTER_S
        self._addresses = {
            address: turns
            for address, turns in self._addresses.items()
            if turns.free_at > long_ago or turns.lock.locked()
        }
