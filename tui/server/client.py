"""What the server needs of whoever looks at a guest's process: an SSH session, or the host."""

from collections.abc import Callable
from typing import Protocol


class Client(Protocol):
    fingerprint: str | None
    address: str
    terminal_type: str
    size: tuple[int, int]
    plain: bool
    """Whether it is to have plain mode, and no screens."""
    edits_lines: bool
    """Whether it echoes what is typed, and sends whole lines."""
    on_keys: Callable[[bytes], object]
    on_resize: Callable[[], object]

    def show(self, output: bytes) -> None: ...

    def start_keepalives(self) -> None: ...

    async def wait_closed(self) -> None: ...

    def disconnect(self, message: str, status: int = 1) -> None: ...
