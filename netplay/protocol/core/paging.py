"""Fetching something large over a link of any speed, one small page at a time.

A link delivers in order, so heartbeats wait behind whatever was sent before them. With only one
page on its way, and that sized to the link, they never wait long enough for it to look silent.
"""

import base64
import zlib

from attrs import define

from netplay.errors import Unreadable
from netplay.limits import MAX_ENTRY_BYTES, MAX_HEADER_BYTES, MAX_PAGE_BYTES, MIN_PAGE_BYTES
from netplay.protocol.core.timing import HEARTBEAT_MS, MAX_PULL_WAIT_MS

MAX_OPENING_BYTES = MAX_HEADER_BYTES + 1 + MAX_ENTRY_BYTES
"""The header and the `start` that signs for it, whether packed or not."""


@define
class Pacer:
    """Decides how large a page to ask one link for, and when to ask again."""

    page_bytes: int = 2 * MIN_PAGE_BYTES
    _wait_ms: int = HEARTBEAT_MS
    _first_asked_ms: int = 0
    _asked_ms: int | None = None

    def may_ask(self, now_ms: int) -> bool:
        """Say whether no request is on its way, or the last has been given up as lost."""
        return self._asked_ms is None or now_ms - self._asked_ms >= self._wait_ms

    def on_asked(self, now_ms: int) -> None:
        if self._asked_ms is None:
            self._first_asked_ms = now_ms
        else:
            self._wait_ms = min(2 * self._wait_ms, MAX_PULL_WAIT_MS)
        self._asked_ms = now_ms

    def on_answered(self, now_ms: int) -> None:
        """Double the page if the answer beat a heartbeat, and halve it if not."""
        if self._asked_ms is not None:
            took_ms, self._asked_ms = now_ms - self._first_asked_ms, None
            size = self.page_bytes * 2 if took_ms < HEARTBEAT_MS else self.page_bytes // 2
            self.page_bytes = limit_page(size)
            self._wait_ms = min(max(2 * took_ms, HEARTBEAT_MS), MAX_PULL_WAIT_MS)


def limit_page(size: int) -> int:
    return min(max(size, MIN_PAGE_BYTES), MAX_PAGE_BYTES)


def pack_opening(header: bytes, start: bytes) -> str:
    """Compress a log's first two lines into text that can be cut anywhere."""
    return base64.b64encode(zlib.compress(header + b"\n" + start)).decode()


def unpack_opening(packed: str) -> tuple[bytes, bytes]:
    """Return the header's line and the `start`'s. Raises `Unreadable`."""
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(base64.b64decode(packed, validate=True), MAX_OPENING_BYTES)
    except (ValueError, zlib.error):
        raise Unreadable("the header is not packed properly") from None
    if not inflater.eof:
        raise Unreadable("the header is cut off, or too large")
    header, _, start = data.rpartition(b"\n")
    return header, start
