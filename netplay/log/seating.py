"""The entries that change who holds a seat: a carry-on, a return, and leaving for good."""

from collections.abc import Iterable

from attrs import evolve

from engine import Event, Holder
from engine.dealing import DealtGame
from engine.tuples import replaced
from netplay.errors import BadEntry
from netplay.keys import Digest, is_signed
from netplay.log.entries import CarryOn, Leaving, Return
from netplay.log.position import CameBack, CarriedOn, Gone, Left, Out, Playing, Position

Change = tuple[Position, tuple[Event, ...]]


def carry_on(position: Position, entry: CarryOn, entry_hash: Digest) -> Change:
    """Give the absent peers' seats to stand-ins. A pending roll passes to the next witness."""
    if entry.round <= position.round:
        raise BadEntry("a carry-on's round must be above the one before")
    peers = tuple(Out(entry_hash) if n in entry.away else p for n, p in enumerate(position.peers))
    seats = _seats_of(position, entry.away)
    holder = stand_in(position)
    position, events = _reseat(evolve(position, peers=peers, round=entry.round), seats, holder)
    return position, (CarriedOn(seats, holder), *events) if seats else events


def come_back(position: Position, request: Return) -> Change:
    peer = position.peers[request.peer] if request.peer in range(len(position.peers)) else None
    if not isinstance(peer, Out):
        raise BadEntry("only a peer that the table carried on without can come back")
    statement = Return.statement(peer.carry_on, request.basis, request.commit)
    if not is_signed(position.header.peers[request.peer].key, statement, request.proof):
        raise BadEntry("that peer did not ask to come back")
    peers = replaced(position.peers, request.peer, Playing(request.commit, request.basis))
    seats = _seats_of(position, [request.peer])
    position, events = _reseat(evolve(position, peers=peers), seats, Holder.PERSON)
    return position, (CameBack(seats), *events)


def leave(position: Position, request: Leaving) -> Change:
    """Give the seat to a stand-in, or concede if it is the last person's on one of two sides."""
    seat, header = request.seat, position.header
    if not may_leave(position, seat):
        raise BadEntry("that seat cannot be left")
    peer = header.seats[seat].peer or 0
    if not is_signed(header.peers[peer].key, Leaving.statement(seat), request.proof):
        raise BadEntry("that player did not ask to leave")
    if concedes(position, seat):
        state, events = position.game.concede(position.state, seat)
        return evolve(position, state=state, actor=None), (Left(seat, None), *events)
    position = evolve(position, left=(*position.left, seat))
    if not _seats_of(position, [peer]):
        position = evolve(position, peers=replaced(position.peers, peer, Gone()))
    holder = stand_in(position)
    position, events = _reseat(position, [seat], holder)
    return position, (Left(seat, holder), *events)


def may_leave(position: Position, seat: int) -> bool:
    """Say whether the seat can be left: not if the match would go on with no person in it."""
    if position.finished or seat not in _seats_of(position, range(len(position.peers))):
        return False
    others = (holder for n, holder in enumerate(position.holders) if n != seat)
    return Holder.PERSON in others or concedes(position, seat)


def concedes(position: Position, seat: int) -> bool:
    sides = position.game.sides(position.state)
    people = set(_seats_of(position, range(len(position.peers))))
    return len(sides) == 2 and any(people.intersection(side) == {seat} for side in sides)


def stand_in(position: Position) -> Holder:
    options = position.game.settle(position.header.options)
    return Holder.BOT if position.game.allows_bots(options) else Holder.NOBODY


def _seats_of(position: Position, peers: Iterable[int]) -> tuple[int, ...]:
    seats = (seat for peer in peers for seat in position.header.seats_of(peer))
    return tuple(sorted(seat for seat in seats if seat not in position.left))


def _reseat(position: Position, seats: Iterable[int], holder: Holder) -> Change:
    game, state, holders = position.game, position.state, position.holders
    events: tuple[Event, ...] = ()
    for seat in seats:
        if holders[seat] is not holder and game.actor(state) is not None:
            state, more = game.reseat(state, seat, holder)
            holders, events = replaced(holders, seat, holder), events + more
    commands = position.commands
    if position.header.decks and isinstance(game, DealtGame):
        state, more = game.set_dealt(state, position.dealt())
        # It may have withdrawn a question, and a key pressed for that must not answer the next.
        commands, events = commands + bool(more), events + more
    actor = game.actor(state)
    return evolve(position, state=state, actor=actor, holders=holders, commands=commands), events
