"""The five ways to come to a table. Each raises `TableError` with what to do about it."""

import secrets
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from attrs import evolve

from netplay.errors import BadLog, TableError, Trouble
from netplay.keys import Identity
from netplay.log.recording import Recording
from netplay.model.plan import Person, Plan
from netplay.net import interfaces
from netplay.net.codes import new_code, read_code
from netplay.net.endpoint import Endpoint
from netplay.storage.files import read_log
from netplay.storage.store import Store
from netplay.storage.tickets import Unfinished, list_seats, read_ticket, unfinished
from netplay.table.manner import Manner
from netplay.table.runner import Runner
from netplay.table.table import Table

DEFAULT_WAIT_S = 10.0


async def play(plan: Plan, manner: Manner) -> Table:
    """Start a match on this machine alone. Raises `engine.BadSetup` too."""
    runner = Runner(_fresh_store(manner), manner)
    with runner.closing_on_error():
        runner.do(lambda: runner.peer.open(evolve(plan, start_when_full=False)))
        runner.do(lambda: runner.peer.hosting.start())
    return Table(runner)


async def host(plan: Plan, manner: Manner, code: str | None = None) -> Table:
    """Open a table, under a code made up for it if none is given. Raises `engine.BadSetup` too."""
    runner = await _networked(manner, new_code() if code is None else code, listens=True)
    with runner.closing_on_error():
        runner.do(lambda: runner.peer.open(plan))
    return Table(runner)


async def join(
    address: str | Sequence[str],
    code: str,
    people: Person | Sequence[Person],
    manner: Manner,
    wait: float = DEFAULT_WAIT_S,
) -> Table:
    """Take a seat. A table may be given several addresses, of which any one will do."""
    sitting = (people,) if isinstance(people, Person) else tuple(people)
    return await _knock(address, code, sitting, "", manner, wait)


async def watch(
    address: str | Sequence[str], code: str, name: str, manner: Manner, wait: float = DEFAULT_WAIT_S
) -> Table:
    """Watch, from any peer at the table, before or during its match."""
    return await _knock(address, code, (), name, manner, wait)


async def resume(manner: Manner, log: Path | None = None, peers: Sequence[str] = ()) -> Table:
    """Return to the match in `log`, or the latest. It does not wait: see `Table.reach`."""
    addresses = [await interfaces.resolve(peer) for peer in peers]
    match = _find(manner.home, log)
    store = Store.reopen(manner.home, match.ticket)
    runner = Runner(store, manner)
    with runner.closing_on_error():
        ticket = read_ticket(match.ticket)
        recording = _recording(match)
        store.continue_log(match.log, recording)
        if ticket.code:
            others = tuple(chain.from_iterable(ticket.memory.addresses.values()))
            door = Endpoint(ticket.code, manner.listen, before=ticket.listen, others=others)
            await runner.open_door(door)
        runner.do(lambda: runner.peer.resume(ticket.memory, recording, addresses))
    return Table(runner)


async def _knock(
    address: str | Sequence[str],
    code: str,
    people: tuple[Person, ...],
    name: str,
    manner: Manner,
    wait: float,
) -> Table:
    typed = [address] if isinstance(address, str) else address
    addresses = [await interfaces.resolve(one) for one in typed]
    runner = await _networked(manner, code, listens=bool(people or manner.listen))
    table = Table(runner)
    with runner.closing_on_error():
        runner.do(lambda: runner.peer.knock(addresses, people, name))
        await table.reach(wait)
    return table


async def _networked(manner: Manner, code: str, *, listens: bool) -> Runner:
    read_code(code)
    runner = Runner(_fresh_store(manner), manner)
    with runner.closing_on_error():
        await runner.open_door(Endpoint(code, manner.listen, listens=listens))
    return runner


def _fresh_store(manner: Manner) -> Store:
    return Store.create(manner.home, Identity(secrets.token_bytes(32)), manner.log)


def _find(home: Path, log: Path | None) -> Unfinished:
    matches = unfinished(home) if log is None else list_seats(home)
    if log is not None:
        matches = [match for match in matches if match.log == log.resolve()] or _moved(matches, log)
    if not matches:
        raise TableError(Trouble.RESUME, "there is no unfinished match to resume")
    return next((match for match in matches if not match.in_use), matches[0])


def _moved(matches: list[Unfinished], log: Path) -> list[Unfinished]:
    """The seats in a log that is no longer where its ticket says."""
    recording = _read(log)
    keys = {Store.ticket_name(peer.key) for peer in recording.header.peers}
    ours = [match for match in matches if match.ticket.name in keys]
    if not ours:
        why = "it is over" if recording.finished else "this data folder has no seat in it"
        raise TableError(Trouble.RESUME, f"{log} cannot be resumed: {why}; it can be replayed")
    return [evolve(m, log=log.resolve()) for m in ours if not m.log.exists()] or ours


def _recording(match: Unfinished) -> Recording | None:
    """None if the peer stopped before it had the header: the other peers can give it that."""
    if match.networked and not match.has_log:
        return None
    return _read(match.log)


def _read(log: Path) -> Recording:
    try:
        recording = read_log(log)
        if recording.damage:
            raise recording.damage
    except BadLog as error:
        raise TableError(Trouble.RESUME, f"cannot resume {log}: {error}") from None
    return recording
