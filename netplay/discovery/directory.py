"""A party's directory: it answers whoever knows the party code with the list of its tables."""

import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Self

from netplay.errors import Unreadable
from netplay.limits import MAX_MESSAGES_PER_SECOND
from netplay.model.admission import Pass
from netplay.model.listing import MAX_LISTED, Listing
from netplay.net import interfaces
from netplay.net.interfaces import Endpoint
from netplay.protocol.core import messages
from netplay.protocol.core.effects import LinkId
from netplay.protocol.core.links import TokenBucket


class Directory:
    def __init__(self, code: str, tables: Callable[[], Sequence[Listing]]) -> None:
        from netplay.net.transport import Transport

        self._tables = tables
        self._rate_limit = TokenBucket(MAX_MESSAGES_PER_SECOND, MAX_MESSAGES_PER_SECOND)
        self._transport = Transport(code, self._answer, lambda _: None)
        self.addresses: tuple[str, ...] = ()
        self.party_pass: Pass | None = None
        """Given to all who ask."""
        self.codes: Callable[[], Mapping[str, str]] = dict
        """Gives each table's join code by its id, for those who enter by the pass."""
        self.bulletin: Callable[[], str] = str
        """Gives what else the party tells its screens."""
        self.answer_note: Callable[[str], str] = lambda _: ""

    @classmethod
    async def open(
        cls,
        listen: str | None,
        code: str,
        tables: Callable[[], Sequence[Listing]],
        before: str | None = None,
    ) -> Self:
        """Start listening. With no port in `listen`, take that of `before` or one of `PORTS`."""
        endpoint = Endpoint(code, listen, before=before)
        host = await endpoint.host()
        directory = cls(code, tables)
        try:
            port = directory._transport.listen(host, endpoint.ports)
        except BaseException:
            directory.close()
            raise
        directory.addresses = interfaces.reachable(host, port)
        return directory

    def close(self) -> None:
        self._transport.close()

    def _answer(self, link: LinkId, data: bytes) -> None:
        if self._rate_limit.allows(time.monotonic_ns() // 1_000_000):
            self._transport.send(link, messages.write(self._make_answer(data)))

    def _make_answer(self, data: bytes) -> messages.Note | messages.Tables:
        with suppress(Unreadable):
            if isinstance(message := messages.read_message(data), messages.Note):
                return messages.Note(self.answer_note(message.text))
        tables = tuple(self._tables()[:MAX_LISTED])
        return messages.Tables(tables, self.party_pass, self.codes(), self.bulletin())
