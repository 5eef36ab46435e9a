"""Runs a `Peer` on real time, sockets and files, and passes its notices to subscribers."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from math import inf
from random import SystemRandom
from typing import TYPE_CHECKING

from attrs import evolve

from netplay.addresses import join_address
from netplay.discovery.mdns import Announcer
from netplay.errors import TableError, Trouble
from netplay.log.position import Moment
from netplay.model.admission import PartyAccess
from netplay.model.listing import Listing
from netplay.model.view import Appended, Changed, Failed, Notice, Rewound, Stage, View, Warned
from netplay.net import interfaces
from netplay.net.codes import read_code
from netplay.net.interfaces import Endpoint
from netplay.protocol.core import effects
from netplay.protocol.core.context import PeerContext
from netplay.protocol.core.effects import Effect, LinkId
from netplay.protocol.peer import Peer
from netplay.release import RELEASE
from netplay.storage.store import Store, holds_seat
from netplay.table.bots import Bots
from netplay.table.manner import Manner

if TYPE_CHECKING:
    from netplay.net.transport import Transport

ADDRESS_CHECK_S = 3.0
"""How often a listening peer checks whether the machine's addresses have changed."""
PROBE_AGAIN_S = 1.0
RESULT_LISTED_S = 6.0
"""How long a finished match stays listed, so that whoever reads the list hears the result."""


class Runner:
    def __init__(self, store: Store, manner: Manner) -> None:
        after = manner.carry_on_after
        homes = manner.home, *manner.other_homes
        ctx = PeerContext(
            store.identity,
            RELEASE,
            SystemRandom(),
            lambda: f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}",
            holds_seat=lambda recording: any(holds_seat(home, recording) for home in homes),
            background=manner.background,
            carry_on_after_ms=None if after is None else int(after * 1000),
            comes_back=manner.come_back,
            shared_decks=manner.decks,
        )
        self.peer, self.store, self.manner = Peer(ctx), store, manner
        self.endpoint: Endpoint | None = None
        self.bound: tuple[str, int] | None = None
        self.failure: TableError | None = None
        self.closed = False
        self.listeners = Listeners()
        self.warnings: list[Warned] = []
        """Every warning so far. `PeerContext` limits their number."""
        self.announcer = Announcer(lambda problem: self.do(lambda: ctx.warn(problem)))
        self._transport: Transport | None = None
        self._bots = Bots(manner, self._play_for_bot, ctx.warn)
        self._view: View | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._probes: dict[str, asyncio.Task[None]] = {}
        self._addresses_at = 0.0
        self._under_way_at = -inf
        self._stored = 0
        self._side_file = ""

    async def open_endpoint(self, endpoint: Endpoint) -> None:
        from netplay.net.transport import Transport

        host = await endpoint.host()
        self._transport = Transport(endpoint.code, self._on_message, self._on_refused)
        self.endpoint = endpoint
        self.peer.ctx.save(admission=self.manner.admission)
        if self.manner.party:
            self.follow_party(self.manner.party)
        if endpoint.listens:
            self.bound = host, self._transport.listen(host, endpoint.ports)
            self.peer.ctx.addresses = interfaces.reachable(*self.bound)

    def follow_party(self, party: PartyAccess) -> None:
        if self.endpoint:
            self.manner = evolve(self.manner, party=party)
            admission = party.make_admission(read_code(self.endpoint.code))
            self.peer.gate.follow_party(admission, party.party_pass)

    def view(self) -> View:
        self._set_time()
        view = self.peer.view()
        if self.closed:
            return evolve(view, stage=Stage.CLOSED, to_act=None, ticking=False)
        return evolve(view, to_act=None) if self.manner.autoplay else view

    def listing(self) -> Listing | None:
        """Describe the table, if this peer is the one that announces it and can be reached."""
        recording = self.peer.recording
        if recording and recording.finished:
            just_ended = time.monotonic() - self._under_way_at < RESULT_LISTED_S
            if not (just_ended and self.manner.score):
                return None
        announces = self.peer.ctx.addresses and self.peer.announces_table
        return self.make_listing() if announces else None

    def make_listing(self) -> Listing | None:
        if self.endpoint is None or self.closed:
            return None
        listing = self.peer.make_listing(is_open=self.endpoint.is_open)
        if listing and self.manner.score and (recording := self.peer.recording):
            return evolve(listing, score=self.manner.score(recording).sanitize())
        return listing

    def do(self, action: Callable[[], object]) -> None:
        """Give the peer an input, apply its effects, set the next timer and notify subscribers."""
        if self.closed:
            return
        self._set_time()
        try:
            action()
        finally:
            if not self.closed:
                self._apply(self.peer.drain())
            self._schedule()
            self._notify()

    def play(self, command: str, at: int | None, *, by_bot: bool = False) -> None:
        """Give a command. Its entry is stored and sent before any other work that is due."""

        def write() -> None:
            self.peer.match.play(command, at, by_bot=by_bot)
            self._apply(self.peer.take_effects())

        self.do(write)

    async def until(self, condition: Callable[[], object], seconds: float | None) -> bool:
        await self.listeners.wait(lambda: self.closed or condition(), seconds)
        if self.failure:
            raise self.failure
        return bool(condition())

    @contextmanager
    def close_on_error(self) -> Iterator[None]:
        try:
            yield
            if self.failure:
                raise self.failure
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        if not self.closed:
            self._apply(self.peer.goodbye())
            self._release()
            self._notify()

    def _on_message(self, link: LinkId, data: bytes) -> None:
        self.do(lambda: self.peer.receive(link, data))

    def _on_refused(self, address: str) -> None:
        """Find out why a connection was closed, while this peer has yet to find its table."""
        probe = self._probes.get(address)
        if self._transport and not self.peer.admitted and (probe is None or probe.done()):
            self._probes[address] = asyncio.create_task(self._probe(self._transport, address))

    async def _probe(self, transport: "Transport", address: str) -> None:
        wrong_code = await transport.has_other_code(address)
        self.do(lambda: self.peer.on_refused_handshake(address, wrong_code=wrong_code))
        await asyncio.sleep(PROBE_AGAIN_S)

    def _on_timer(self) -> None:
        self._timer = None
        if self.bound and time.monotonic() - self._addresses_at > ADDRESS_CHECK_S:
            self._addresses_at = time.monotonic()
            self.peer.ctx.addresses = interfaces.reachable(*self.bound)
        self.do(lambda: None)
        self._announce()

    def _announce(self) -> None:
        self.announcer.update(filter(None, [self.listing()]) if self.manner.announce else ())

    def _play_for_bot(self, command: str, moment: Moment) -> None:
        self.play(command, moment.position.commands, by_bot=True)

    def _set_time(self) -> None:
        self.peer.set_time(time.monotonic_ns() // 1_000_000)

    def _apply(self, todo: list[Effect]) -> None:
        """Apply effects in order. Notices are queued, so nothing is shown before it is logged."""
        recording = self.peer.recording
        try:
            for effect in todo:
                self._apply_one(effect)
        except TableError as error:
            resumable = "; nothing is lost, and the match can be resumed" if self._stored else ""
            if recording:
                del recording.moments[max(self._stored, 1) :]
            self.listeners.pending.clear()
            self._fail(TableError(Trouble.STORAGE, f"{error}{resumable}"))
            return
        self._stored = len(recording.moments) if recording else 0
        if failed := next((effect for effect in todo if isinstance(effect, Failed)), None):
            self._fail(failed.error)

    def _apply_one(self, effect: Effect) -> None:
        transport, store = self._transport, self.store
        match effect:
            case effects.Send() if transport:
                transport.send(effect.link, effect.data)
            case effects.Dial() if transport:
                transport.dial(effect.link, effect.address)
            case effects.HangUp() if transport:
                transport.hang_up(effect.link)
            case effects.Append() | effects.Rewrite() | effects.KeepOtherEnding() if (
                self.manner.background
            ):
                pass
            case effects.Append():
                store.append(effect.line, sync=effect.sync)
            case effects.Rewrite():
                if effect.abandoned:
                    self._side_file = str(store.keep_abandoned(effect.abandoned))
                if recording := self.peer.recording:
                    store.name_log_for(recording.header)
                store.rewrite(effect.lines)
            case effects.KeepOtherEnding():
                store.keep_other_ending(effect.head, effect.lines)
            case effects.SaveTicket() | effects.RetireTicket():
                code = self.endpoint.code if self.endpoint else None
                listen = join_address(*self.bound) if self.bound else None
                retires = isinstance(effect, effects.RetireTicket)
                (store.retire_ticket if retires else store.save_ticket)(effect.memory, code, listen)
            case effects.SaveCards():
                store.save_cards(effect.decks)
            case effects.DeleteTicket():
                store.delete_ticket()
            case Rewound():
                self.listeners.pending.append(evolve(effect, kept_in=self._side_file))
            case Warned():
                self.warnings.append(effect)
                self.listeners.pending.append(effect)
            case effects.Send() | effects.Dial() | effects.HangUp() | Failed():
                pass
            case _:
                self.listeners.pending.append(effect)

    def _schedule(self) -> None:
        if self.closed:
            return
        recording, loop = self.peer.recording, asyncio.get_running_loop()
        if recording and not recording.finished:
            self._under_way_at = time.monotonic()
        level = self.peer.bot_to_act(self.manner.autoplay)
        self._bots.think_about(recording.moments[-1] if recording else None, level)
        due = loop.time() + self.peer.wake_in_ms / 1000
        if self._timer is None or due < self._timer.when() - 0.002:
            if self._timer:
                self._timer.cancel()
            self._timer = loop.call_at(due, self._on_timer)

    def _notify(self) -> None:
        """Deliver the notices. A new entry counts as a change, so no view is built to compare."""
        listeners = self.listeners
        if any(isinstance(notice, Appended) for notice in listeners.pending):
            self._view = None
            listeners.pending.append(Changed())
        elif listeners.any_subscribed and (view := self.view()) != self._view:
            self._view = view
            listeners.pending.append(Changed())
        listeners.notify()

    def _fail(self, error: TableError) -> None:
        if not self.closed:
            self.failure = error
            self.listeners.pending.append(Failed(error))
            self._release()

    def _release(self) -> None:
        if self.closed:
            return
        self.closed = True
        self._bots.think_about(None, None)
        if self._timer:
            self._timer.cancel()
        for probe in self._probes.values():
            probe.cancel()
        if self._transport:
            self._transport.close(flush=not self.manner.background)
        self.store.close()
        self._announce()


class Listeners:
    def __init__(self) -> None:
        self.pending: deque[Notice] = deque()
        self._callbacks: list[Callable[[Notice], object]] = []
        self._waits: list[asyncio.Event] = []
        self._notifying = False

    @property
    def any_subscribed(self) -> bool:
        return bool(self._callbacks)

    def subscribe(self, callback: Callable[[Notice], object]) -> Callable[[], None]:
        self._callbacks.append(callback)
        return lambda: self._callbacks.remove(callback) if callback in self._callbacks else None

    async def wait(self, condition: Callable[[], object], seconds: float | None) -> None:
        """Wait until the condition holds, checking it at each `notify`, or the time is up."""
        woken = asyncio.Event()
        self._waits.append(woken)
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    while not condition():
                        await woken.wait()
                        woken.clear()
        finally:
            self._waits.remove(woken)

    def notify(self) -> None:
        """Deliver the pending notices in order. Any that a callback causes join the queue."""
        for woken in self._waits:
            woken.set()
        if self._notifying:
            return
        self._notifying = True
        try:
            while self.pending:
                notice = self.pending.popleft()
                for callback in [*self._callbacks]:
                    callback(notice)
        finally:
            self._notifying = False
