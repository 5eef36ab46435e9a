"""`Match`: runs the protocol's parts in order during a match, and reports on them.

It reports to this peer's people as a `View`, and to other peers in heartbeats (`Status` and
`Have`).
"""

from collections.abc import Iterable
from itertools import islice
from typing import Any

from engine import Holder, IllegalCommand, Level
from engine.dealing import DealtGame
from netplay.errors import BadEntry
from netplay.keys import Key
from netplay.limits import MAX_NAMED_WATCHERS, MAX_SPECTATORS
from netplay.log import deals, seating
from netplay.log.recording import Recording
from netplay.model.listing import tidy_names
from netplay.model.view import Stage, View
from netplay.protocol.core.context import COUNTS_PER_RUN, PeerContext
from netplay.protocol.core.effects import DeleteTicket
from netplay.protocol.core.links import Link, Links
from netplay.protocol.core.messages import Have, Signed, Status
from netplay.protocol.core.timing import RESUME_HOLD_MS, SHOW_PROGRESS_MS
from netplay.protocol.match.branch import Branch
from netplay.protocol.match.carry_on_vote import CarryOnVote
from netplay.protocol.match.ending import Ending
from netplay.protocol.match.forks import CheatProofs
from netplay.protocol.match.presence import Absences, Presence
from netplay.protocol.match.receiver import EntryReceiver
from netplay.protocol.match.sender import EntrySender
from netplay.protocol.match.stopwatch import Stopwatch
from netplay.protocol.match.writer import EntryWriter

STAND_IN_LEVEL = Level.NORMAL


class Match:
    def __init__(
        self, ctx: PeerContext, links: Links, recording: Recording, *, resumed: bool
    ) -> None:
        self._ctx, self._links = ctx, links
        self.branch = branch = Branch(ctx, recording)
        self.presence = Presence(ctx, links, branch)
        self.cheats = CheatProofs(ctx, links, branch)
        self.stopwatch = Stopwatch(ctx, branch)
        self.receiver = EntryReceiver(ctx, links, branch, self.cheats)
        self.sender = EntrySender(ctx, links, branch, self._lacks)
        self.absences = Absences(ctx, branch, self.presence, self.cheats, self.stopwatch)
        self.carry_on_vote = CarryOnVote(ctx, branch, self.presence, self.absences, self.cheats)
        self.writer = EntryWriter(ctx, branch, self.presence, self.cheats, self.stopwatch)
        self.ending = Ending(ctx, branch, self.presence, self.receiver)
        self.wants_rematch = False
        self.rematch_at: tuple[str, ...] = ()
        self._announced: Status | None = None
        self._end_announced = False
        self._must_reconnect = resumed and branch.position.present != (branch.mine,)
        self._hold_until_ms = ctx.now_ms + RESUME_HOLD_MS if self._must_reconnect else 0
        self.refetching = False
        """Whether this peer lost its log, and so may have written entries that it still lacks."""

    # Messages from other peers

    def on_have(self, link: Link) -> None:
        self.receiver.on_have(link)
        if link.key in self.branch.peers and self.branch.holds(link.have.n, link.have.head):
            self._hold_until_ms, self.refetching = 0, False

    def on_status(self, link: Link, signed: Signed, status: Status) -> None:
        peer = self.branch.peers.get(signed.key, -1)
        last = self.presence.statuses.get(peer)
        if self.presence.on_status(link, signed, status):
            runs = last.signed.counter // COUNTS_PER_RUN if last else 0
            restarted = signed.counter // COUNTS_PER_RUN > runs
            self.stopwatch.on_status(peer, status, restarted=restarted)
            if status.goodbye and link.key == signed.key:
                self._links.drop(link)

    def on_link_verified(self, link: Link) -> None:
        self.cheats.send_to([link])
        self.presence.on_link_verified(link)
        if self.branch.mine is not None:
            self._send_status([link], self._status())

    # The player's inputs

    def play(self, text: str, at: int | None, *, by_bot: bool = False) -> None:
        if at not in (None, self.branch.position.commands) or (by_bot and self._seat is None):
            return
        if not by_bot and self.to_act is None:
            raise IllegalCommand(self._why_not_now())
        self.stopwatch.update()
        self.writer.command(text, timed=not by_bot)
        if self.branch.position.writer != self.branch.mine:
            self.sender.step()

    def take_hint(self, at: int | None) -> None:
        if at in (None, self.branch.position.commands):
            if self.to_act is None:
                raise IllegalCommand(self._why_not_now())
            self.writer.hint()

    def pause(self, *, paused: bool) -> None:
        self.stopwatch.set_paused(self._player(), paused=paused)

    def carry_on(self) -> None:
        self._player()
        if not self.absences.why:
            raise IllegalCommand("nobody is away")
        self.carry_on_vote.agree()

    # Work that is due

    def step(self) -> None:
        self.stopwatch.update()
        head = None
        while head != self.branch.position.head:
            head = self.branch.position.head
            if not (self._may_write and self.writer.write_due_entry()):
                self.absences.update(self.receiver.apart, self.carry_on_vote.holding_up)
                self.carry_on_vote.step()
                self.stopwatch.update()
        if self._ctx.comes_back and not self.receiver.catching_up:
            self.writer.request_return()
        loading = self.absences.loading or self.receiver.percent_loaded() is not None
        waiting = self._held or self.absences.anybody_lost or loading
        self.stopwatch.running = not (waiting or self.paused)
        self.sender.step()
        self._announce_changes()

    def send_heartbeats(self) -> None:
        self.receiver.prune()
        if self.cheats.block_play:
            self.cheats.send_to(self._links.verified)
        if self.branch.mine is None:
            self.presence.keep_one_source()
        self._announce()

    def goodbye(self) -> None:
        branch = self.branch
        self.sender.flush()
        self._announce(goodbye=True)
        leaving = {*branch.position.left, *(request.seat for request in self.writer.leave)}
        seats = () if branch.mine is None else branch.header.seats_of(branch.mine)
        if branch.position.finished:
            self.ending.goodbye()
        elif seats and leaving.issuperset(seats):
            self._ctx.emit(DeleteTicket())

    def addresses_to_dial(self) -> list[str]:
        return self.presence.addresses_to_dial()

    def wake_at_ms(self) -> list[int]:
        left_ms = self.writer.time_left_ms if self._may_write and self.stopwatch.running else None
        timeout_ms = None if left_ms is None else self._ctx.now_ms + left_ms
        return [at for at in (timeout_ms, self.sender.spectators_due_ms) if at is not None]

    # Queries

    @property
    def paused(self) -> bool:
        return self.stopwatch.pause.paused

    @property
    def reached(self) -> bool:
        heard_any = bool(self.presence.statuses)
        return not self._must_reconnect or heard_any or self.branch.position.finished

    @property
    def to_act(self) -> int | None:
        seat = self._seat
        return None if seat is None or self.branch.position.holders[seat] is Holder.BOT else seat

    def bot_to_act(self, autoplay: Level | None) -> Level | None:
        """Return the level of the bot that this peer must run now, if any."""
        seat = self._seat
        if seat is None or self.paused:
            return None
        own_level = self.branch.header.seats[seat].bot
        return autoplay if seat == self.to_act else own_level or STAND_IN_LEVEL

    @property
    def safe_to_close(self) -> bool:
        """Whether every peer that relies on us has the header or, at the end, the last entry."""
        branch, position, statuses = self.branch, self.branch.position, self.presence.statuses
        links = [link for link in self._links.live if link.key in branch.peers or not link.address]
        if not position.finished:
            return all(link.have.n > 0 for link in links)
        others = (p for p in position.present if p != branch.mine and not self.presence.has_left(p))
        finished = (p in statuses and statuses[p].status.finished for p in others)
        players = branch.mine is None or self.ending.came_late or all(finished)
        return players and all(link.have.n >= position.n for link in links if not link.address)

    @property
    def announces_table(self) -> bool:
        """Whether this peer lists the table, as the first one in the match that is not away."""
        there = (peer for peer in self.branch.position.present if peer not in self.absences.why)
        return next(there, -1) == self.branch.mine

    def name_at(self, key: Key) -> str | None:
        peer = self.branch.peers.get(key)
        return None if peer is None else self.branch.header.name_of(peer)

    def view(self) -> View:
        branch, header, heard = self.branch, self.branch.header, self.presence.heard
        mine, finished = branch.mine, branch.position.finished
        away, may_leave = self.absences.why, self.writer.may_leave
        rematch = [peer for peer, status in sorted(heard.items()) if status.wants_rematch]
        rematch += [mine] if self.wants_rematch and mine is not None else []
        agreeing = [peer for peer in sorted(heard) if away.keys() <= set(heard[peer].consent)]
        watching = sum(max(status.watching, 0) for status in heard.values())
        watchers = [*self._watchers, *(name for s in heard.values() for name in s.watchers)]
        counts_itself = mine is None and not self._ctx.background
        now, without = branch.position.dealt(), branch.position.dealt(away)
        return View(
            stage=Stage.MATCH,
            opener=mine == 0,
            spectator=mine is None,
            seats=() if mine is None else header.seats_of(mine),
            to_act=self.to_act,
            private_state=self._private_state,
            waited_ms=self.stopwatch.so_far_ms,
            ticking=self.stopwatch.running and not finished,
            paused_by=header.name_of(self.stopwatch.pause.by) if self.paused else None,
            away=tuple(map(self.absences.of, away)),
            loses_deck=any(now) and not without[now.index(True)],
            has_spare=any(without),
            agreed=bool(away) and away.keys() <= set(self.carry_on_vote.consent),
            agreeing=tuple(header.name_of(peer) for peer in agreeing if away),
            undecided=tuple(map(header.name_of, self.carry_on_vote.undecided)),
            out=self.writer.out is not None and not finished,
            returning=self.writer.back is not None,
            may_leave=may_leave,
            concedes=tuple(seat for seat in may_leave if seating.concedes(branch.position, seat)),
            reached=self.reached,
            catching_up=self.receiver.catching_up,
            progress=self.receiver.percent_loaded(after_ms=SHOW_PROGRESS_MS),
            loading=self.absences.loading,
            watching=max(watching, int(counts_itself))
            if mine is None
            else watching + self.watching,
            watchers=tuple(sorted(tidy_names(watchers[:MAX_NAMED_WATCHERS]))),
            rematch=tuple(map(header.name_of, rematch)),
            handover=self.ending.view(),
        )

    @property
    def _seat(self) -> int | None:
        """The acting seat, if this peer may write its command now."""
        actor = self.branch.position.actor
        return actor if isinstance(actor, int) and self._may_write else None

    @property
    def _private_state(self) -> Any:
        """The state with the part of the card that is sealed for the person who must act here."""
        position, seat = self.branch.position, self.to_act
        if seat is None or not isinstance(position.game, DealtGame):
            return None
        try:
            part = deals.read_sealed(position, seat, self._ctx.identity)
        except BadEntry as error:
            self._ctx.warn(f"the dealer's entry is at fault: {error}")
            return None
        return None if part is None else position.game.peek(position.state, part)

    @property
    def _held(self) -> bool:
        alone = self.refetching and self.branch.position.present == (self.branch.mine,)
        lacking = self.refetching and (self.receiver.catching_up or not alone)
        return lacking or self._ctx.now_ms < self._hold_until_ms or self.carry_on_vote.bound

    @property
    def _may_write(self) -> bool:
        mine = self.branch.mine
        turn = mine is not None and self.branch.position.writer == mine
        return turn and not self._held and not self.cheats.block_play

    def _player(self) -> int:
        mine = self.branch.mine
        if mine is None or mine not in self.cheats.base.present:
            raise IllegalCommand("only a player in the match can do that")
        return mine

    def _why_not_now(self) -> str:
        if self.branch.mine is None:
            return "a spectator can only watch"
        if self.branch.position.finished:
            return "the match is over"
        waiting = self._held or self.cheats.block_play
        return "the table is waiting: try again shortly" if waiting else "it is not your turn"

    def _lacks(self, link: Link, n: int, author: int | None) -> bool:
        relayed = author is None or self.presence.needs_relay(link, author)
        return relayed and self.receiver.shared_with(link) < n

    # Heartbeats

    @property
    def watching(self) -> int:
        """The spectators attached here, and those attached to them."""
        haves = self._list_spectators()
        behind = sum(min(max(0, have.watching), MAX_SPECTATORS) for have in haves)
        return behind + sum(not have.background for have in haves)

    @property
    def _watchers(self) -> tuple[str, ...]:
        names = (have.name for have in self._list_spectators() if not have.background)
        return tidy_names(islice(names, MAX_NAMED_WATCHERS))

    def _list_spectators(self) -> list[Have]:
        """List the latest heartbeat of each spectator attached here."""
        links = (link for link in self._links.live if link.key not in self.branch.peers)
        haves = {link.key: link.have for link in links if not link.address}
        return [have for have in haves.values() if have.inside]

    def have(self) -> Have:
        position = self.branch.position
        return Have(
            position.n,
            position.head,
            self.branch.fingerprint(position.n),
            watching=self.watching,
            finished=position.finished,
            name=self._ctx.name if self.branch.mine is None else "",
            background=self._ctx.background,
        )

    def _announce_changes(self) -> None:
        """Send a changed status, or the end of the match, ahead of the next heartbeat."""
        if self.branch.mine is not None and self._status() != self._announced:
            self._announce()
        if self.branch.position.finished and not self._end_announced:
            self._end_announced = True
            self._links.send(self._links.verified, self.have())

    def _announce(self, *, goodbye: bool = False) -> None:
        if self.branch.mine is not None:
            self._announced = self._status(goodbye=goodbye)
            self._send_status(self._links.verified, self._announced)

    def _send_status(self, links: Iterable[Link], status: Status) -> None:
        if links:
            self._links.send(links, self._ctx.sign(status))

    def _status(self, *, goodbye: bool = False) -> Status:
        position = self.branch.position
        return Status(
            n=position.n,
            head=position.head,
            waited_ms=self.stopwatch.waited_ms,
            loading=self.receiver.percent_loaded(),
            finished=position.finished,
            addresses=self._ctx.addresses,
            hears=tuple(sorted(self.presence.linked)),
            consent=self.carry_on_vote.consent,
            vote=self.carry_on_vote.vote,
            back=self.writer.back,
            leave=self.writer.leave,
            pause=self.stopwatch.pause,
            apart=self.receiver.apart,
            watching=self.watching,
            watchers=self._watchers,
            wants_rematch=self.wants_rematch,
            rematch_at=self.rematch_at,
            goodbye=goodbye,
        )
