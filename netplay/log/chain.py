"""From one position to the next. Playing, watching, resuming and replaying all come through here.

An entry is checked in this order: its place in the chain, its signatures, its author's right to
write, its secret, the engine's verdict, and its dice. Only then does it count.
"""

from typing import Any

from attrs import evolve

from engine import Chance, Command, Event, Holder, Refused
from engine.text import plain
from engine.tuples import replaced
from netplay.errors import BadEntry
from netplay.keys import NO_BASIS, Identity, commitment_to, digest
from netplay.limits import MAX_ENTRIES
from netplay.log import deals, dice, seating
from netplay.log.entries import (
    BACK,
    DEAL,
    HINT,
    LEAVE,
    START,
    TIMEOUT,
    WITNESS,
    CarryOn,
    Deal,
    Leaving,
    Ordinary,
    Return,
    SignedEntry,
    attach_signatures,
    body_of,
)
from netplay.log.header import first_state, game_for, read_header
from netplay.log.position import Hinted, Moment, Playing, Position, Roll


def begin(line: bytes) -> Moment:
    """Read the header line and return the match's first moment. Raises `Unreadable`."""
    header = read_header(line)
    game, state = game_for(header.game, header.rules), first_state(header)
    peers = tuple(Playing(peer.commit, NO_BASIS) for peer in header.peers)
    holders = tuple(seat.holder for seat in header.setup.seats)
    position = Position(header, game, 0, digest(line), state, game.actor(state), peers, holders)
    return Moment(line, None, position)


def advance(position: Position, sealed: SignedEntry) -> Moment:
    """Check the entry and return the moment after it. Raises `BadEntry`."""
    entry = sealed.entry
    if entry.n != position.n + 1 or entry.prev != position.head:
        raise BadEntry("the entry does not follow the line before it: one of them was altered")
    signers = _signers(position, sealed)
    try:
        if position.finished or entry.n > MAX_ENTRIES:
            raise BadEntry("the match is over")
        if isinstance(entry, CarryOn):
            return _carry_on(position, entry, sealed)
        after, events, chance, unwitnessed = _play(position, entry)
        if chance != entry.chance:
            raise BadEntry("the dice are not those that the secrets give")
        return Moment(sealed.line, entry, evolve(after, head=sealed.hash), events, unwitnessed)
    except (BadEntry, Refused) as error:
        raise BadEntry(plain(str(error))[:200], signers) from None


def write(
    position: Position,
    identity: Identity,
    cmd: str,
    ms: int | None = None,
    *,
    back: Return | None = None,
    leave: Leaving | None = None,
    deal: Deal | None = None,
) -> Moment:
    """Make and sign this peer's next entry, under the same checks as other peers will apply."""
    by = position.header.peer_with(identity.key)
    if by is None or not isinstance(peer := position.peers[by], Playing):
        raise BadEntry("this peer is not in the match")
    entry = Ordinary(
        n=position.n + 1,
        cmd=cmd,
        by=by,
        ms=ms,
        back=back,
        leave=leave,
        deal=deal,
        prev=position.head,
        reveal=identity.secret(peer.basis),
        commit=identity.commitment(position.head),
    )
    after, events, chance, unwitnessed = _play(position, entry)
    entry = evolve(entry, chance=chance)
    body = body_of(entry)
    sealed = attach_signatures(entry, body, [identity.sign(body)])
    return Moment(sealed.line, entry, evolve(after, head=sealed.hash), events, unwitnessed)


def find_command(position: Position, entry: Ordinary) -> Command | None:
    """Return the game's command in the entry after `position`, unless it is one of the table's."""
    tables_own = entry.cmd in (START, WITNESS, DEAL, BACK, LEAVE, HINT, TIMEOUT)
    return None if tables_own else position.game.parse(entry.cmd)


def rewind_chance(position: Position, moment: Moment) -> tuple[Any, tuple[Event, ...]]:
    """Return the state and events of the moment after `position`, before its dice were rolled."""
    if not (isinstance(moment.entry, Ordinary) and moment.entry.chance):
        return moment.state, moment.events
    after, events = _command(position, moment.entry)
    return after.state, events


def _signers(position: Position, sealed: SignedEntry) -> tuple[int, ...]:
    entry, peers = sealed.entry, position.header.peers
    signers = position.signers(entry.away) if isinstance(entry, CarryOn) else (entry.by,)
    if not all(signer in range(len(peers)) for signer in signers):
        raise BadEntry("the entry's author has no seat")
    if not sealed.is_signed_by([peers[signer].key for signer in signers]):
        raise BadEntry("the signature does not match: the entry was altered or forged")
    return signers


def _carry_on(position: Position, entry: CarryOn, sealed: SignedEntry) -> Moment:
    if position.n == 0:
        raise BadEntry("a match begins with the opener's start")
    if entry.away != tuple(peer for peer in position.present if peer in entry.away):
        raise BadEntry("a carry-on names peers that are in the match, in order")
    after, events = seating.carry_on(position, entry, sealed.hash)
    roll = after.roll if isinstance(after.actor, Chance) else None
    return Moment(sealed.line, entry, evolve(after, n=entry.n, head=sealed.hash, roll=roll), events)


def _play(
    position: Position, entry: Ordinary
) -> tuple[Position, tuple[Event, ...], tuple[int, ...], bool]:
    """Apply an entry. Return the position (old head), events, outcomes and `unwitnessed`."""
    author = position.peers[entry.by]
    if entry.by != position.writer or not isinstance(author, Playing):
        raise BadEntry("it was not that peer's turn")
    if commitment_to(entry.reveal) != author.commit:
        raise BadEntry("the secret is not the one that its author committed to")
    peers = replaced(position.peers, entry.by, Playing(entry.commit, entry.prev))
    after, events = _command(evolve(position, n=entry.n, peers=peers, roll=None), entry)
    if not isinstance(after.actor, Chance):
        return after, events, (), False
    header, roll = position.header, position.roll
    if header.seeded:
        source, unwitnessed = header.seed, False
    elif roll:
        source, unwitnessed = f"{header.seed} {roll.secret} {entry.reveal}", roll.caller == entry.by
    elif after.present == (entry.by,):
        source, unwitnessed = f"{header.seed} {entry.reveal}", True
    else:
        return evolve(after, roll=Roll(entry.by, entry.reveal)), events, (), False
    after, rolled, chance = _roll(after, source)
    return after, events + rolled, chance, unwitnessed


def _command(position: Position, entry: Ordinary) -> seating.Change:
    game, cmd = position.game, entry.cmd
    owed = START if entry.n == 1 else WITNESS if isinstance(position.actor, Chance) else None
    if (entry.back is not None, entry.leave is not None) != (cmd == BACK, cmd == LEAVE):
        raise BadEntry("only back and leave carry a request, and they must")
    if (entry.deal is not None) != (cmd == DEAL):
        raise BadEntry("only a deal carries a card, and it must")
    if entry.ms is not None and cmd in (START, DEAL, WITNESS, TIMEOUT, BACK, LEAVE):
        raise BadEntry("only a seat's command takes time")
    if owed:
        if cmd != owed:
            raise BadEntry(f"this entry had to be {owed!r}")
        return position, ()
    if entry.deal is not None:
        return deals.apply(position, entry, entry.deal)
    if entry.back:
        return seating.come_back(position, entry.back)
    if entry.leave:
        return seating.leave(position, entry.leave)
    if cmd == HINT:
        return _take_hint(position, entry)
    if cmd == TIMEOUT:
        state, events = game.time_out(position.state)
    else:
        command = game.parse(cmd)
        _check_wording(position, entry, str(command))
        state, events = game.apply(position.state, command, entry.ms)
    commands = position.commands + 1
    return evolve(position, state=state, actor=game.actor(state), commands=commands), events


def _take_hint(position: Position, entry: Ordinary) -> seating.Change:
    """Note a hint. It is no command, so the decision and its clock run on."""
    header, seat = position.header, position.actor
    if not (header.logs_hints and header.hints):
        raise BadEntry("this table has no hints")
    if not (isinstance(seat, int) and position.holders[seat] is Holder.PERSON):
        raise BadEntry("only a person who must decide can take a hint")
    if entry.ms is not None or not position.owes_hint_entry:
        raise BadEntry("a decision has one hint, which takes no time")
    return evolve(position, hinted_at=position.commands), (Hinted(seat),)


def _check_wording(position: Position, entry: Ordinary, text: str) -> None:
    if text != entry.cmd:
        raise BadEntry("the command is not spelled as the log spells it")
    if entry.ms is not None:
        clock = position.game.clock(position.state)
        if not clock or entry.ms < 0 or (clock.limit_ms is not None and entry.ms > clock.limit_ms):
            raise BadEntry("the time taken does not fit the clock")


def _roll(position: Position, source: str) -> tuple[Position, tuple[Event, ...], tuple[int, ...]]:
    """Resolve chance until a seat must act again, drawing every outcome from `source`."""
    game, state, actor = position.game, position.state, position.actor
    events: tuple[Event, ...] = ()
    chance: list[int] = []
    while isinstance(actor, Chance):
        chance.append(dice.outcome(source, position.outcomes + len(chance), actor.outcomes))
        state, more = game.resolve(state, chance[-1])
        events, actor = events + more, game.actor(state)
    outcomes = position.outcomes + len(chance)
    return evolve(position, state=state, actor=actor, outcomes=outcomes), events, tuple(chance)
