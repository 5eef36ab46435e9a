"""Fetching a started match's header, page by page, from the best peer that has it."""

from netplay.errors import Unreadable
from netplay.keys import Digest
from netplay.protocol.core.context import PeerContext
from netplay.protocol.core.links import Link, Links
from netplay.protocol.core.messages import HeaderPage, PullHeader
from netplay.protocol.core.paging import MAX_OPENING_BYTES, Pacer, unpack_opening
from netplay.protocol.core.timing import SILENT_MS, STALLED_MS


class HeaderDownload:
    """Fetches the header. Its pages outlast a link, so one that keeps dropping is enough."""

    def __init__(self, ctx: PeerContext, links: Links) -> None:
        self._ctx, self._links = ctx, links
        self._source: Link | None = None
        self._pacer = Pacer()
        self._stalled: set[Link] = set()
        self._spent: set[Link] = set()
        """The links that sent rubbish, or a whole header. If that is refused, another is asked."""
        self._packed, self._total = "", 0
        self._digest: Digest | None = None
        self._chosen_ms = 0
        self._moved_ms: int | None = None
        self.began_ms = 0

    @property
    def has_begun(self) -> bool:
        return self._moved_ms is not None

    @property
    def percent(self) -> int | None:
        """How much has come; None before the download begins, and while it is stalled."""
        if self._moved_ms is None or self._ctx.now_ms - self._moved_ms > STALLED_MS:
            return None
        return 100 * len(self._packed) // max(self._total, 1)

    def ask(self) -> None:
        """Ask for the next page, unless one is on its way."""
        now_ms = self._ctx.now_ms
        if self._source and now_ms - max(self._chosen_ms, self._moved_ms or 0) > SILENT_MS:
            self._stalled.add(self._source)
        source = max(self._list_sources(), key=self._rank, default=None)
        if source is not self._source:
            self._source, self._chosen_ms, self._pacer = source, now_ms, Pacer()
        if source and self._pacer.may_ask(now_ms):
            if self._moved_ms is None:
                self.began_ms = self._moved_ms = now_ms
            self._pacer.on_asked(now_ms)
            self._links.send([source], PullHeader(len(self._packed), self._pacer.page_bytes))

    def on_page(self, link: Link, page: HeaderPage) -> tuple[bytes, bytes] | None:
        """Take a page. After the last, return the header's line and the `start`'s, unchecked."""
        if link is not self._source or link in self._spent:
            return None
        if page.total > 2 * MAX_OPENING_BYTES or page.offset + len(page.text) > page.total:
            self._spent.add(link)
            raise Unreadable("the header is too large")
        if (page.digest, page.total) != (self._digest, self._total):
            # Another peer's zlib may pack the same header differently.
            self._packed, self._digest, self._total = "", page.digest, page.total
        if page.offset != len(self._packed) or not page.text:
            return None
        self._packed += page.text
        self._moved_ms = self._ctx.now_ms
        link.rate_limit.refund(1)
        if len(self._packed) < self._total:
            self._pacer.on_answered(self._ctx.now_ms)
            self.ask()
            return None
        packed, self._packed = self._packed, ""
        self._spent.add(link)
        return unpack_opening(packed)

    def _list_sources(self) -> list[Link]:
        """List the links that offer a header. While the opener is heard, no stranger's counts."""
        links = self._links.verified
        self._stalled.intersection_update(links)
        self._spent.intersection_update(links)
        if any(link.key == self._ctx.saved.table for link in self._links.live):
            links = [link for link in links if self._is_known(link)]
        return [link for link in links if link.have.n > 0 and link not in self._spent]

    def _rank(self, link: Link) -> tuple[bool, ...]:
        is_opener = link.key == self._ctx.saved.table
        return link not in self._stalled, self._is_known(link), link is self._source, is_opener

    def _is_known(self, link: Link) -> bool:
        return bool(link.address) or link.key in self._ctx.saved.addresses
