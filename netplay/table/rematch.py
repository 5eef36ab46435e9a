"""A rematch is a new table, under the same code, with a seat kept for each of the old players."""

from collections.abc import Callable

from attrs import evolve

from engine import IllegalCommand
from netplay.addresses import dialable
from netplay.errors import TableError, Trouble
from netplay.model.plan import Free, Person, Plan
from netplay.model.view import Stage
from netplay.protocol.match.match import Match
from netplay.table import connect
from netplay.table.runner import Runner
from netplay.table.table import Table

RIVALS_S = 0.3
"""For others who asked at the same moment to be heard. The first in header order then opens."""
OPENING_S = 5.0


async def rematch(old: Runner, deal: Callable[[Plan], Plan]) -> Table:
    match = old.peer.match
    if not match.line.position.finished:
        raise IllegalCommand("the match is not over yet")
    manner = evolve(old.manner, log=None, listen=old.bound[0] if old.bound else None)
    if old.door is None:
        table = await connect.play(deal(_plan(match)), manner)
    elif addresses := await _announced(old, match):
        people = old.peer.me.memory.people
        if people:
            table = await connect.join(addresses, old.door.code, people, manner)
        else:
            table = await connect.watch(addresses, old.door.code, old.peer.name, manner)
    elif match.line.mine is None:
        raise TableError(Trouble.CLOSED, "the table has closed")
    else:
        table = await connect.host(deal(_plan(match)), manner, old.door.code)
        old.do(lambda: setattr(match.heartbeat, "rematch_at", table.addresses))
    _hand_over(old, table)
    return table


async def _announced(old: Runner, match: Match) -> tuple[str, ...]:
    """Where the rematch is; nothing if it falls to this peer to open it."""

    def where() -> tuple[str, ...]:
        offers = (dialable(status.rematch_at) for _, status in sorted(match.presence.heard.items()))
        return next(filter(None, offers), ())

    mine = match.line.mine
    if mine is None:
        await old.until(where, None)
        return where()
    if any(status.wants_rematch for status in match.presence.heard.values()):
        # Whoever asked first may be opening it already, and must not give way to us.
        await old.until(where, OPENING_S)
    old.do(lambda: setattr(match.heartbeat, "wants_rematch", True))
    await old.until(where, RIVALS_S)
    if any(status.wants_rematch and peer < mine for peer, status in match.presence.heard.items()):
        await old.until(where, OPENING_S)
    return where()


def _plan(match: Match) -> Plan:
    header, left = match.line.header, match.line.position.left
    seats = []
    for number, seat in enumerate(header.seats):
        person = Person(seat.name, seat.player or "")
        elsewhere = Free() if number in left else Free(kept_for=person)
        seats.append(seat.bot or (person if seat.peer == match.line.mine else elsewhere))
    met = frozenset(header.met)
    return Plan(header.game, tuple(seats), header.options, header.cards, met, start_when_full=True)


def _hand_over(old: Runner, table: Table) -> None:
    """The old table stays up while the new one fills, to tell the others where that is."""

    def close_when_done(_: object = None) -> None:
        if table.view.stage in (Stage.MATCH, Stage.CLOSED):
            unsubscribe()
            old.close()

    unsubscribe = table.subscribe(close_when_done)
    close_when_done()
