"""Getting a `Table`: play, host, join, watch, resume and rematch. All raise `TableError`."""

import os
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path

from attrs import evolve

from engine import IllegalCommand
from netplay.addresses import keep_dialable, split_address
from netplay.errors import BadLog, TableError, Trouble
from netplay.keys import Identity
from netplay.log.recording import Recording
from netplay.model.admission import Admission, Pass
from netplay.model.listing import Party
from netplay.model.plan import Free, Person, Plan
from netplay.model.view import Stage
from netplay.net import interfaces
from netplay.net.codes import new_code, read_code
from netplay.net.interfaces import Endpoint
from netplay.protocol.match.match import Match
from netplay.storage.cards import read_cards
from netplay.storage.files import read_log
from netplay.storage.passes import find_passes, keep_pass
from netplay.storage.store import (
    ENDED_FOLDER,
    SEATS_FOLDER,
    Store,
    Unfinished,
    list_endings,
    list_seats,
    list_ticket_problems,
    read_ticket,
    unfinished,
)
from netplay.table.asking import locate_directory
from netplay.table.manner import Manner
from netplay.table.runner import Runner
from netplay.table.table import Table

DEFAULT_WAIT_S = 10.0
PASS_WAIT_S = 3.0
"""The wait for a party that gave a pass, and may have ended long ago."""
REMATCH_RIVALS_S = 0.3
"""The wait to hear of others who asked at the same moment. The first in header order opens."""
REMATCH_OPENING_S = 5.0


async def play(plan: Plan, manner: Manner, code: str | None = None) -> Table:
    """Start a match with no other player's peer. Raises `engine.BadSetup` too.

    With a `code`, others can watch it. Without, it is on no network.
    """
    if code is None:
        runner = Runner(_fresh_store(manner), manner)
    else:
        runner = await _open_runner(manner, code, listens=True)
    with runner.close_on_error():
        runner.do(lambda: runner.peer.open(evolve(plan, start_when_full=False)))
        runner.do(lambda: runner.peer.opener.start())
    return Table(runner, _rematch)


async def host(plan: Plan, manner: Manner, code: str | None = None) -> Table:
    """Open a table, under a code made up for it if none is given. Raises `engine.BadSetup` too."""
    runner = await _open_runner(manner, new_code() if code is None else code, listens=True)
    with runner.close_on_error():
        runner.do(lambda: runner.peer.open(plan))
    return Table(runner, _rematch)


async def join(
    address: str | Sequence[str],
    code: str,
    people: Person | Sequence[Person],
    manner: Manner,
    wait: float = DEFAULT_WAIT_S,
) -> Table:
    """Take a seat. A table may be given several addresses, of which any one will do."""
    sitting = (people,) if isinstance(people, Person) else tuple(people)
    return await _enter(address, code, sitting, "", manner, wait)


async def watch(
    address: str | Sequence[str],
    code: str,
    name: str,
    manner: Manner,
    wait: float = DEFAULT_WAIT_S,
    on_progress: Callable[[int], object] | None = None,
) -> Table:
    """Watch, from any peer at the table, before or during its match.

    If the match's header is slow to load, `on_progress` is called with the percentage done.
    """
    return await _enter(address, code, (), name, manner, wait, on_progress)


async def resume(manner: Manner, log: Path | None = None, peers: Sequence[str] = ()) -> Table:
    """Return to the match in `log`, or the latest. It does not wait: see `Table.reach`.

    If `log` is finished, it is handed to the players who missed its end: see `View.handover`. If
    this data folder missed it, it is taken as the ending.
    """
    addresses = [await interfaces.resolve(peer) for peer in peers]
    match, ending = _find(manner.home, log)
    store = Store.reopen(manner.home, match.ticket)
    runner = Runner(store, manner)
    with runner.close_on_error():
        ticket = read_ticket(match.ticket)
        recording = _read_recording(match)
        store.continue_log(match.log, recording)
        was_over = recording is not None and recording.finished
        recording = store.take_ending(recording, ending) if ending else recording
        if ticket.code:
            others = tuple(chain.from_iterable(ticket.memory.addresses.values()))
            endpoint = Endpoint(ticket.code, manner.listen, before=ticket.listen, others=others)
            await runner.open_endpoint(endpoint)
        runner.peer.ctx.decks.restore(match.game, read_cards(match.ticket, match.game))
        runner.do(lambda: runner.peer.resume(ticket.memory, recording, addresses))
        if party := manner.party:  # The ticket's admission may be from before the code changed.
            runner.do(lambda: runner.follow_party(party))
        if was_over:
            # A crash at the end leaves a ticket that was not retired, and knows of nobody's ending.
            crashed = match.ticket.parent.name != ENDED_FOLDER
            runner.do(lambda: runner.peer.match.ending.hand_over(only_to_those_out=crashed))
        elif ending:
            runner.do(runner.peer.match.ending.note_copied)
    return Table(runner, _rematch)


async def _enter(
    address: str | Sequence[str],
    code: str,
    people: tuple[Person, ...],
    name: str,
    manner: Manner,
    wait: float,
    on_progress: Callable[[int], object] | None = None,
) -> Table:
    """Enter by the code or, if that is refused at a party that gave us a pass, by the pass."""
    typed = [address] if isinstance(address, str) else address
    addresses = [await interfaces.resolve(one) for one in typed]
    try:
        return await _enter_by_code(addresses, code, people, name, manner, wait, on_progress)
    except TableError as error:
        found = await _use_pass(addresses[0], manner) if error.trouble is Trouble.CODE else None
        if found is None:
            raise
    code, admission = found
    manner = evolve(manner, admission=admission)
    return await _enter_by_code(addresses, code, people, name, manner, wait, on_progress)


async def _use_pass(address: str, manner: Manner) -> tuple[str, Admission] | None:
    """Ask that machine's parties what opens the table. Raises `Party` at a party's address."""
    host, port = split_address(address)
    for party_pass in find_passes(manner.home, host):
        party = await _ask_directory(host, party_pass, manner)
        if party is None:
            continue
        if port in party_pass.ports:
            raise party
        for table in party.tables:
            if address in table.addresses and (code := party.codes.get(table.id)):
                return code, Admission("", party_pass.derive_secret(read_code(code)))
    return None


async def _ask_directory(host: str, party_pass: Pass, manner: Manner) -> Party | None:
    address = locate_directory(party_pass, host)
    asking = Manner(home=manner.home)
    with suppress(TableError):
        try:
            table = await _enter_by_code([address], party_pass.code, (), "", asking, PASS_WAIT_S)
        except Party as party:
            return party
        await table.close()
    return None


async def _enter_by_code(
    addresses: Sequence[str],
    code: str,
    people: tuple[Person, ...],
    name: str,
    manner: Manner,
    wait: float,
    on_progress: Callable[[int], object] | None = None,
) -> Table:
    runner = await _open_runner(manner, code, listens=bool(people or manner.listen))
    table = Table(runner, _rematch)

    def report_progress(_: object) -> None:
        if on_progress and not runner.closed and (percent := table.view.progress) is not None:
            on_progress(percent)

    unsubscribe = table.subscribe(report_progress)
    with runner.close_on_error():
        runner.do(lambda: runner.peer.join(addresses, people, name))
        try:
            await table.reach(wait)
        except Party as party:
            if party.party_pass:
                keep_pass(manner.home, party.party_pass)
            raise
    if runner.peer.gate.party_pass and not manner.party:
        keep_pass(manner.home, runner.peer.gate.party_pass)
    unsubscribe()
    return table


async def _open_runner(manner: Manner, code: str, *, listens: bool) -> Runner:
    read_code(code)
    runner = Runner(_fresh_store(manner), manner)
    with runner.close_on_error():
        await runner.open_endpoint(Endpoint(code, manner.listen, listens=listens))
    return runner


def _fresh_store(manner: Manner) -> Store:
    return Store.create(manner.home, Identity(secrets.token_bytes(32)), manner.log)


def _find(home: Path, log: Path | None) -> tuple[Unfinished, Recording | None]:
    """Find the seat to resume, and the match's ending if `log` is a finished copy of its own."""
    ending = None
    if log is None:
        matches = unfinished(home)
    else:
        tickets = [*list_seats(home), *list_endings(home)]
        if not (matches := [match for match in tickets if match.log == log.resolve()]):
            recording = _read(log)
            matches = _find_moved(home, tickets, log, recording)
            ending = recording if recording.finished else None
    if not matches:
        problems = list_ticket_problems(home) or ["there is no unfinished match to resume"]
        raise TableError(Trouble.RESUME, ". Also, ".join(problems))
    return next((match for match in matches if not match.in_use), matches[0]), ending


def _find_moved(
    home: Path, matches: list[Unfinished], log: Path, recording: Recording
) -> list[Unfinished]:
    """Find our seats in a copy of a log, or in one that is no longer where its ticket says."""
    keys = {Store.ticket_name(peer.key) for peer in recording.header.peers}
    ours = [match for match in matches if match.ticket.name in keys]
    if not ours:
        for name in keys:
            if os.path.lexists(ticket := home / SEATS_FOLDER / name):
                read_ticket(ticket)  # It raises what is wrong with it.
        why = "this data folder has no seat in it; it can be replayed"
        if recording.finished:
            why = "it is over; a player who missed its end can resume a copy of this file"
        raise TableError(Trouble.RESUME, f"{log} cannot be resumed: {why}")
    return [evolve(m, log=log.resolve()) for m in ours if not m.log.exists()] or ours


def _read_recording(match: Unfinished) -> Recording | None:
    """Read the log. Return None if the peer never got the header: the others can send it."""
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


async def _rematch(old: Runner, deal: Callable[[Plan], Plan]) -> Table:
    """Open or join a new table under the same code, with a seat kept for each old player."""
    match = old.peer.match
    if not match.branch.position.finished:
        raise IllegalCommand("the match is not over yet")
    manner = evolve(old.manner, log=None, listen=old.bound[0] if old.bound else None)
    manner = evolve(manner, admission=old.peer.ctx.saved.admission)
    if old.endpoint is None:
        table = await play(deal(_plan(old, match)), manner)
    elif addresses := await _find_rematch(old, match):
        people = old.peer.ctx.saved.people
        if people:
            table = await join(addresses, old.endpoint.code, people, manner)
        else:
            table = await watch(addresses, old.endpoint.code, old.peer.ctx.name, manner)
    elif match.branch.mine is None:
        raise TableError(Trouble.CLOSED, "the table has closed")
    else:
        table = await host(deal(_plan(old, match)), manner, old.endpoint.code)
        old.do(lambda: setattr(match, "rematch_at", table.addresses))
    _close_once_started(old, table)
    return table


async def _find_rematch(old: Runner, match: Match) -> tuple[str, ...]:
    """Wait for the rematch's addresses. Return none if this peer must open it."""

    def where() -> tuple[str, ...]:
        # A spectator heeds a goodbye too: a rematch against bots closes this table at once.
        latest = match.presence.statuses.items()
        gone = {p: one.status for p, one in latest if one.status.goodbye and mine is None}
        heard = match.presence.heard | gone
        offers = (keep_dialable(status.rematch_at) for _, status in sorted(heard.items()))
        return next(filter(None, offers), ())

    mine = match.branch.mine
    if mine is None:
        await old.until(where, None)
        return where()
    decks = match.branch.header.decks
    dealers = decks[0].dealers if decks else range(len(match.branch.header.peers))
    if mine not in dealers:
        # Only a dealer has the cards. Once none is left here, anybody may open it, with the spare.
        old.do(lambda: setattr(match, "wants_rematch", True))
        await old.until(lambda: where() or match.presence.heard.keys().isdisjoint(dealers), None)
        dealers = range(mine)

    def rivals() -> list[int]:
        heard = match.presence.heard.items()
        return [peer for peer, status in heard if status.wants_rematch and peer in dealers]

    if rivals():
        # Whoever asked first may be opening it already, and must not give way to us.
        await old.until(where, REMATCH_OPENING_S)
    old.do(lambda: setattr(match, "wants_rematch", True))
    await old.until(where, REMATCH_RIVALS_S)
    if any(peer < mine for peer in rivals()):
        await old.until(where, REMATCH_OPENING_S)
    return where()


def _plan(old: Runner, match: Match) -> Plan:
    """Plan the same match again. On the spare deck, it waits for its opener to start it."""
    header, left = match.branch.header, match.branch.position.left
    seats = []
    for number, seat in enumerate(header.seats):
        person = Person(seat.name, seat.player or "")
        elsewhere = Free() if number in left else Free(kept_for=person)
        seats.append(seat.bot or (person if seat.peer == match.branch.mine else elsewhere))
    met = frozenset(header.met)
    plan = Plan(
        header.game,
        tuple(seats),
        header.options,
        header.cards,
        met,
        start_when_full=True,
        hints=header.allows_hints,
    )
    for number, record in enumerate(header.decks):
        if deck := old.peer.ctx.decks.get(record):
            met = frozenset(deck.order[card] for card in record.met_numbers)
            cards, name = deck.copy.cards, deck.copy.name
            return evolve(plan, cards=cards, met=met, deck=name, start_when_full=number == 0)
    if header.decks:
        raise TableError(Trouble.CLOSED, "nobody here has the cards: open a new table instead")
    return plan


def _close_once_started(old: Runner, table: Table) -> None:
    """Close the old table once the new one starts. Until then it tells others the address."""

    def close_when_done(_: object = None) -> None:
        if table.view.stage in (Stage.MATCH, Stage.CLOSED):
            unsubscribe()
            old.close()

    unsubscribe = table.subscribe(close_when_done)
    close_when_done()
