"""The shell round the protocol machine: it tells the time, and carries out the effects."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from random import SystemRandom
from typing import TYPE_CHECKING

from attrs import evolve

from netplay.addresses import join_address
from netplay.discovery.mdns import Announcer
from netplay.errors import TableError, Trouble
from netplay.log.position import Moment
from netplay.model.listing import Listing
from netplay.model.plan import Manner
from netplay.model.view import Changed, Failed, Notice, Rewound, Stage, View
from netplay.net import interfaces
from netplay.net.interfaces import Endpoint
from netplay.protocol.core import effects
from netplay.protocol.core.context import PeerContext
from netplay.protocol.core.effects import Effect, LinkId
from netplay.protocol.peer import Peer
from netplay.release import RELEASE
from netplay.storage.store import Store
from netplay.table.bots import Bots

if TYPE_CHECKING:
    from netplay.net.transport import Transport

NEW_ADDRESSES_S = 3.0
"""How often a peer that listens everywhere looks whether the machine's addresses have changed."""


class Runner:
    def __init__(self, store: Store, manner: Manner) -> None:
        after = manner.carry_on_after
        me = PeerContext(
            store.identity,
            RELEASE,
            SystemRandom(),
            lambda: f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}",
            carry_on_after_ms=None if after is None else int(after * 1000),
            comes_back=manner.come_back,
        )
        self.peer, self.store, self.manner = Peer(me), store, manner
        self.door: Endpoint | None = None
        self.bound: tuple[str, int] | None = None
        self.failure: TableError | None = None
        self.closed = False
        self.listeners = Listeners()
        self.announcer = Announcer(lambda problem: self.do(lambda: me.warn(problem)))
        self._transport: Transport | None = None
        self._bots = Bots(manner, self._play_for_bot, me.warn)
        self._view: View | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._addresses_at = 0.0
        self._stored = 0
        self._side_file = ""

    async def open_door(self, door: Endpoint) -> None:
        from netplay.net.transport import Transport

        host = await door.host()
        self.door, self._transport = door, Transport(door.code, self._on_message, self._on_refused)
        if door.listens:
            self.bound = host, self._transport.listen(host, door.ports)
            self.peer.me.addresses = interfaces.reachable(*self.bound)

    def view(self) -> View:
        self._set_time()
        view = self.peer.view()
        if self.closed:
            return evolve(view, stage=Stage.CLOSED, to_act=None, ticking=False)
        return evolve(view, to_act=None) if self.manner.autoplay else view

    def listing(self) -> Listing | None:
        if self.door is None or self.closed:
            return None
        return self.peer.listing(is_open=self.door.is_open)

    def do(self, action: Callable[[], object]) -> None:
        """Give the machine an input, and see to all that follows from it."""
        if self.closed:
            return
        self._set_time()
        try:
            action()
        finally:
            self._carry_out(self.peer.drain())
            self._look_ahead()
            self._tell()

    async def until(self, condition: Callable[[], object], seconds: float | None) -> bool:
        await self.listeners.wait(lambda: self.closed or condition(), seconds)
        if self.failure:
            raise self.failure
        return bool(condition())

    @contextmanager
    def closing_on_error(self) -> Iterator[None]:
        try:
            yield
            if self.failure:
                raise self.failure
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        if not self.closed:
            self._carry_out(self.peer.goodbye())
            self._shut()
            self._tell()

    def _on_message(self, link: LinkId, data: bytes) -> None:
        self.do(lambda: self.peer.receive(link, data))

    def _on_refused(self, link: int) -> None:
        self.do(lambda: self.peer.refused_handshake(link))

    def _on_timer(self) -> None:
        self._timer = None
        if self.bound and time.monotonic() - self._addresses_at > NEW_ADDRESSES_S:
            self._addresses_at = time.monotonic()
            self.peer.me.addresses = interfaces.reachable(*self.bound)
        self.do(lambda: None)
        self._announce()

    def _announce(self) -> None:
        self.announcer.update(filter(None, [self.listing()]) if self.manner.announce else ())

    def _play_for_bot(self, command: str, moment: Moment) -> None:
        self.do(lambda: self.peer.match.play(command, moment.position.commands, by_bot=True))

    def _set_time(self) -> None:
        self.peer.set_time(time.monotonic_ns() // 1_000_000)

    def _carry_out(self, todo: list[Effect]) -> None:
        """Notices wait until the rest is done: nothing is shown before it is in the log."""
        recording = self.peer.recording
        try:
            for effect in todo:
                self._carry_out_one(effect)
        except TableError as error:
            resumable = "; nothing is lost, and the match can be resumed" if self._stored else ""
            if recording:
                del recording.moments[max(self._stored, 1) :]
            self.listeners.untold.clear()
            self._fail(TableError(Trouble.STORAGE, f"{error}{resumable}"))
            return
        self._stored = len(recording.moments) if recording else 0
        if failed := next((effect for effect in todo if isinstance(effect, Failed)), None):
            self._fail(failed.error)

    def _carry_out_one(self, effect: Effect) -> None:
        transport, store = self._transport, self.store
        match effect:
            case effects.Send() if transport:
                transport.send(effect.link, effect.data)
            case effects.Dial() if transport:
                transport.dial(effect.link, effect.address)
            case effects.HangUp() if transport:
                transport.hang_up(effect.link)
            case effects.Append():
                store.append(effect.line, sync=effect.sync)
            case effects.Rewrite():
                if effect.abandoned:
                    self._side_file = str(store.keep_abandoned(effect.abandoned))
                store.rewrite(effect.lines)
            case effects.Remember():
                code = self.door.code if self.door else None
                store.remember(
                    effect.memory, code, join_address(*self.bound) if self.bound else None
                )
            case effects.Forget():
                store.forget()
            case Rewound():
                self.listeners.untold.append(evolve(effect, kept_in=self._side_file))
            case effects.Send() | effects.Dial() | effects.HangUp() | Failed():
                pass
            case _:
                self.listeners.untold.append(effect)

    def _look_ahead(self) -> None:
        if self.closed:
            return
        recording, loop = self.peer.recording, asyncio.get_running_loop()
        level = self.peer.bot_to_act(self.manner.autoplay)
        self._bots.attend(recording.moments[-1] if recording else None, level)
        due = loop.time() + self.peer.wake_in_ms / 1000
        if self._timer is None or due < self._timer.when() - 0.002:
            if self._timer:
                self._timer.cancel()
            self._timer = loop.call_at(due, self._on_timer)

    def _tell(self) -> None:
        if self.listeners.any_subscribed and (view := self.view()) != self._view:
            self._view = view
            self.listeners.untold.append(Changed())
        self.listeners.tell()

    def _fail(self, error: TableError) -> None:
        if not self.closed:
            self.failure = error
            self.listeners.untold.append(Failed(error))
            self._shut()

    def _shut(self) -> None:
        if self.closed:
            return
        self.closed = True
        self._bots.attend(None, None)
        if self._timer:
            self._timer.cancel()
        if self._transport:
            self._transport.close()
        self.store.close()
        self._announce()


class Listeners:
    def __init__(self) -> None:
        self.untold: deque[Notice] = deque()
        self._callbacks: list[Callable[[Notice], object]] = []
        self._waits: list[asyncio.Event] = []
        self._telling = False

    @property
    def any_subscribed(self) -> bool:
        return bool(self._callbacks)

    def subscribe(self, callback: Callable[[Notice], object]) -> Callable[[], None]:
        self._callbacks.append(callback)
        return lambda: self._callbacks.remove(callback) if callback in self._callbacks else None

    async def wait(self, condition: Callable[[], object], seconds: float | None) -> None:
        """Until the condition holds at some telling, or the time is up."""
        stirred = asyncio.Event()
        self._waits.append(stirred)
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    while not condition():
                        await stirred.wait()
                        stirred.clear()
        finally:
            self._waits.remove(stirred)

    def tell(self) -> None:
        """A callback may act at once. What follows from that is told after what is waiting."""
        for stirred in self._waits:
            stirred.set()
        if self._telling:
            return
        self._telling = True
        try:
            while self.untold:
                notice = self.untold.popleft()
                for callback in [*self._callbacks]:
                    callback(notice)
        finally:
            self._telling = False
