"""Putting a question to a party's directory. Only the front ends know what the text means."""

import asyncio
from collections.abc import Container
from contextlib import suppress
from pathlib import Path

from netplay.addresses import join_address, keep_dialable, split_address
from netplay.errors import TableError, Trouble, Unreadable
from netplay.model.admission import Pass
from netplay.net import interfaces
from netplay.protocol.core import messages
from netplay.storage.passes import find_passes

ANSWER_WAIT_S = 4.0


async def ask_party(address: str, code: str, question: str, home: Path) -> str:
    """Ask by the code or else by a pass in `home`, and return the answer. Raises `TableError`."""
    address = await interfaces.resolve(address)
    host, port = split_address(address)
    ways = [(address, code)] + [
        (locate_directory(party_pass, host), party_pass.code)
        for party_pass in find_passes(home, host)
        if port in party_pass.ports
    ]
    for way in ways:
        with suppress(TimeoutError):
            return await _ask(*way, question)
    raise TableError(Trouble.NOBODY, "the party does not answer")


async def notify_party(party_pass: Pass, hosts: Container[str], text: str) -> None:
    """Send a note by the pass, if possible to one of these hosts. It is lost if nobody answers."""
    addresses = sorted(
        keep_dialable(party_pass.addresses), key=lambda a: split_address(a)[0] not in hosts
    )
    with suppress(TimeoutError, TableError):
        for address in addresses[:1]:
            await _ask(address, party_pass.code, text)


def locate_directory(party_pass: Pass, host: str) -> str:
    """Return the address of the directory that the pass opens, at this host of the party's."""
    return join_address(host, split_address(party_pass.addresses[0])[1] or 0)


async def _ask(address: str, code: str, question: str) -> str:
    from netplay.net.transport import Transport

    answer: asyncio.Future[str] = asyncio.get_running_loop().create_future()

    def on_message(_: object, data: bytes) -> None:
        with suppress(Unreadable):
            message = messages.read_message(data)
            if isinstance(message, messages.Note) and not answer.done():
                answer.set_result(message.text)

    transport = Transport(code, on_message, lambda _: None)
    try:
        transport.dial(0, address)
        transport.send(0, messages.write(messages.Note(question)))
        async with asyncio.timeout(ANSWER_WAIT_S):
            return await answer
    finally:
        transport.close(flush=False)
