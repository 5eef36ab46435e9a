"""A limit on a rate."""

from attrs import define, field


@define
class Budget:
    """A token bucket, which starts full."""

    per_second: int
    burst: int
    _spent: float = field(default=0, init=False)
    _at_ms: int = field(default=0, init=False)

    def allows(self, now_ms: int) -> bool:
        """Spend one token, if there is one."""
        self.refund((now_ms - self._at_ms) * self.per_second / 1000)
        self._at_ms = now_ms
        if self._spent + 1 > self.burst:
            return False
        self._spent += 1
        return True

    def charge(self, tokens: float) -> None:
        self._spent += tokens

    def refund(self, tokens: float) -> None:
        self._spent = max(0, self._spent - tokens)
