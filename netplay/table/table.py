"""`Table`: the interface through which a front end plays, watches and chats."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from engine import Level
from netplay.addresses import split_address
from netplay.errors import TableError
from netplay.log.recording import Recording
from netplay.model.admission import PartyAccess
from netplay.model.listing import Listing
from netplay.model.plan import Plan
from netplay.model.view import Chat, Notice, Stage, View, Warned
from netplay.net import interfaces
from netplay.storage.passes import find_passes
from netplay.table.asking import notify_party
from netplay.table.runner import Runner

QUIT_WAIT_S = 0.7
"""The longest that closing or leaving waits for other peers."""
END_WAIT_S = 5.0
MAX_END_WAITS = 120


class Table:
    """Made by `play`, `host`, `join`, `watch` or `resume`, and used on their event loop.

    An action that the rules forbid raises `engine.Refused`. One that has come too late, because
    the table has moved on or closed, does nothing.
    """

    def __init__(
        self,
        runner: Runner,
        rematch: Callable[[Runner, Callable[[Plan], Plan]], Awaitable["Table"]],
    ) -> None:
        self._runner, self._peer, self._rematch = runner, runner.peer, rematch

    @property
    def view(self) -> View:
        return self._runner.view()

    @property
    def recording(self) -> Recording | None:
        """The match so far, once it has started. It is one object, which grows."""
        return self._peer.recording

    @property
    def chat(self) -> Sequence[Chat]:
        """The latest messages that this peer may see."""
        return self._peer.chat.visible

    @property
    def warnings(self) -> Sequence[Warned]:
        """The warnings so far, with any that were given before the caller could subscribe."""
        return tuple(self._runner.warnings)

    @property
    def code(self) -> str | None:
        """The join code; None if the table is on no network."""
        return self._runner.endpoint.code if self._runner.endpoint else None

    @property
    def addresses(self) -> tuple[str, ...]:
        """Where others can reach this peer, the likeliest first."""
        return self._peer.ctx.addresses

    @property
    def listing(self) -> Listing | None:
        """The table as a list shows it, if this peer is the one that announces it."""
        return self._runner.listing()

    def make_listing(self) -> Listing | None:
        """Describe the table as a list shows it, with this peer's own addresses, if it has any."""
        return self._runner.make_listing()

    @property
    def party_id(self) -> str | None:
        """The id of the party through which the table was opened, if there was one."""
        admission = self._peer.ctx.saved.admission
        return admission.party if admission else None

    @property
    def spectator_name(self) -> str:
        return self._peer.ctx.name

    @property
    def holds_seat(self) -> bool:
        """Whether this peer's people have a seat in the unfinished match, at any peer."""
        return self.recording is not None and self._peer.ctx.holds_seat(self.recording)

    @property
    def connected(self) -> bool:
        """Whether any other peer has been heard in the last few seconds."""
        return bool(self._peer.links.verified)

    @property
    def log_path(self) -> Path | None:
        kept = self.recording and not self._runner.manner.background
        return self._runner.store.log_path if kept else None

    @property
    def closed(self) -> bool:
        return self._runner.closed

    @property
    def failure(self) -> TableError | None:
        """Why the table closed by itself, if it did."""
        return self._runner.failure

    def subscribe(self, listener: Callable[[Notice], object]) -> Callable[[], None]:
        """Call `listener` with every notice from now on. Returns what unsubscribes it."""
        return self._runner.listeners.subscribe(listener)

    async def until(self, condition: Callable[[], object], seconds: float | None = None) -> bool:
        """Wait for the condition, and say whether it came in time. Raises the table's `failure`."""
        return await self._runner.until(condition, seconds)

    async def reach(self, seconds: float) -> None:
        """Wait to be let in or, on resuming, to hear from another player. Raises `TableError`.

        It waits past `seconds` for as long as the match is loading.
        """
        await self.until(lambda: self.view.reached, seconds)
        await self.until(lambda: self.view.reached or not self._peer.loading)
        if not self.view.reached:
            raise self._peer.unreachable_error()

    def play(self, command: str, at: int | None = None) -> None:
        """Give a command for the seat in `view.to_act`.

        `at` is the `position.commands` that the player was looking at. With it, a key pressed for
        one prompt can never answer the next.
        """
        self._runner.play(command, at)

    def take_hint(self, at: int | None = None) -> None:
        """Log a hint for the seat in `view.to_act`, before showing one. `at` is as for `play`."""
        self._runner.do(lambda: self._peer.match.take_hint(at))

    def say(self, text: str) -> None:
        self._runner.do(lambda: self._peer.say(text))

    def set_background(self, background: bool) -> None:
        """Say whether this spectator only keeps up. If so, it is not counted or named."""
        self._runner.do(lambda: self._peer.set_background(background=background))

    def pause(self, paused: bool = True) -> None:
        """Stop or restart the clocks, and the bots with them, for the whole table."""
        self._runner.do(lambda: self._peer.match.pause(paused=paused))

    def carry_on(self) -> None:
        """Agree to go on without everyone in `view.away`."""
        self._runner.do(lambda: self._peer.match.carry_on())

    def come_back(self) -> None:
        """Ask for this peer's seats again, when `view.out`."""
        self._runner.do(lambda: self._peer.match.writer.request_return())

    async def leave(self, seat: int) -> None:
        """Give up a seat in `view.may_leave` for good, and wait briefly for the log to say so."""
        self._runner.do(lambda: self._peer.match.writer.request_leave(seat))
        await self.until(lambda: seat not in self.view.may_leave, QUIT_WAIT_S)

    async def try_address(self, address: str) -> None:
        """Look for the table's other peers there too."""
        resolved = await interfaces.resolve(address)
        self._runner.do(lambda: self._peer.try_address(resolved))

    async def notify_party(self, text: str) -> None:
        """Send a note to the party whose table this is, if it has given this peer a pass."""
        hosts = [split_address(address)[0] for address in self._peer.ctx.saved.typed]
        kept = (one for host in hosts for one in find_passes(self._runner.manner.home, host))
        if self.party_id is not None and (found := self._peer.gate.party_pass or next(kept, None)):
            await notify_party(found, hosts, text)

    def follow_party(self, party: PartyAccess) -> None:
        """Admit others as this party says. It is for the peer of one of the party's own guests."""
        self._runner.do(lambda: self._runner.follow_party(party))

    def set_options(self, options: Mapping[str, str]) -> None:
        """Change the game's options. Like the next six, it is for the opener, in the lobby."""
        self._runner.do(lambda: self._peer.opener.set_options(options))

    def set_hints(self, on: bool) -> None:
        self._runner.do(lambda: self._peer.opener.set_hints(on=on))

    def set_cards(self, cards: Sequence[Any], met: frozenset[int], deck: str) -> None:
        self._runner.do(lambda: self._peer.opener.set_cards(tuple(cards), met, deck))

    def add(self, bot: Level | None) -> None:
        """Seat a bot, in a free place if there is one. With None, add a free place."""
        self._runner.do(lambda: self._peer.opener.add(bot))

    def remove(self, place: int) -> None:
        """Send away a peer or a bot, which frees its place, or take away a free place."""
        self._runner.do(lambda: self._peer.opener.remove(place))

    def swap(self, place: int, other: int) -> None:
        self._runner.do(lambda: self._peer.opener.swap(place, other))

    def start(self) -> None:
        """Start the match, without the places that are still free."""
        self._runner.do(lambda: self._peer.opener.start())

    async def rematch(self, deal: Callable[[Plan], Plan] = lambda plan: plan) -> "Table":
        """Return a new table for this finished match's people. It takes over from this one.

        The first player to ask opens it, from this match's plan as `deal` changes it. The others
        join that, and a spectator waits for it. It starts by itself when all have come.
        """
        return await self._rematch(self._runner, deal)

    async def linger(self) -> None:
        """At the end of a match, wait up to 5 seconds for the others to have the last entry.

        It waits longer for a peer on a slow link that is still gaining on the log.
        """
        for _ in range(MAX_END_WAITS):
            before = self._list_laggards()
            safe = await self.until(lambda: self._peer.safe_to_close, END_WAIT_S)
            if safe or self._list_laggards() <= before:
                return

    def _list_laggards(self) -> set[object]:
        """List the neighbours that lack entries, each with how far it has got."""
        last = self.recording.entries if self.recording else 0
        behind = (link for link in self._peer.links.verified if link.have.n < last)
        return {(link.key, link.served, link.have.n) for link in behind}

    async def close(self) -> None:
        """Tell the others, and free the port. An unfinished match can be resumed."""
        try:
            if self.view.stage is Stage.MATCH:
                await self.until(lambda: self._peer.safe_to_close, QUIT_WAIT_S)
        except TableError:
            pass
        finally:
            self._runner.close()
        await self._runner.announcer.close()
