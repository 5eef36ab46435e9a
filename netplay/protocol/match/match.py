"""A peer during a match: the parts of the protocol, and the order in which they act."""

from collections.abc import Iterable

from engine import Holder, IllegalCommand, Level
from netplay.keys import Key
from netplay.limits import MAX_SPECTATORS
from netplay.log import seating
from netplay.log.recording import Recording
from netplay.model.view import Stage, View
from netplay.protocol.core.context import COUNTS_IN_A_RUN, PeerContext
from netplay.protocol.core.effects import Forget
from netplay.protocol.core.links import Link, Links
from netplay.protocol.core.messages import Have, Signed, Status
from netplay.protocol.core.timing import RESUME_HOLD_MS
from netplay.protocol.match.branch import Line
from netplay.protocol.match.carry_on_vote import CarryingOn
from netplay.protocol.match.forks import Cheats
from netplay.protocol.match.presence import Absences, Presence
from netplay.protocol.match.receiver import Fetching
from netplay.protocol.match.sender import Feeding
from netplay.protocol.match.stopwatch import Stopwatch
from netplay.protocol.match.writer import Writing

STAND_IN_LEVEL = Level.NORMAL


class Match:
    def __init__(
        self, me: PeerContext, links: Links, recording: Recording, *, resumed: bool
    ) -> None:
        self._me, self._links = me, links
        self.line = line = Line(me, recording)
        self.presence = Presence(me, links, line)
        self.cheats = Cheats(me, links, line)
        self.stopwatch = Stopwatch(me, line)
        self.fetching = Fetching(me, links, line, self.cheats)
        self.feeding = Feeding(me, links, line, self._lacks)
        self.absences = Absences(me, line, self.presence, self.cheats, self.stopwatch)
        self.carrying_on = CarryingOn(me, line, self.presence, self.absences, self.cheats)
        self.writing = Writing(me, line, self.presence, self.cheats, self.stopwatch)
        self.wants_rematch = False
        self.rematch_at: tuple[str, ...] = ()
        self._announced: Status | None = None
        self._end_announced = False
        self._seeking = resumed and line.position.present != (line.mine,)
        self._hold_until_ms = me.now_ms + RESUME_HOLD_MS if self._seeking else 0
        self.refetching = False
        """Whether this peer lost its log, and so may have written entries that it still lacks."""

    # What comes in

    def on_have(self, link: Link) -> None:
        self.fetching.on_have(link)
        if link.key in self.line.peers and self.line.holds(link.have.n, link.have.head):
            self._hold_until_ms, self.refetching = 0, False

    def on_status(self, link: Link, signed: Signed, status: Status) -> None:
        peer = self.line.peers.get(signed.key, -1)
        last = self.presence.words.get(peer)
        if self.presence.on_status(link, signed, status):
            runs = last.signed.counter // COUNTS_IN_A_RUN if last else 0
            restarted = signed.counter // COUNTS_IN_A_RUN > runs
            self.stopwatch.on_status(peer, status, restarted=restarted)
            if status.goodbye and link.key == signed.key:
                self._links.drop(link)

    def welcome(self, link: Link) -> None:
        self.cheats.show([link])
        self.presence.welcome(link)
        if self.line.mine is not None:
            self._send_status([link], self._status())

    # What the people here do

    def play(self, text: str, at: int | None, *, by_bot: bool = False) -> None:
        if at not in (None, self.line.position.commands) or (by_bot and self._seat is None):
            return
        if not by_bot and self.to_act is None:
            raise IllegalCommand(self._why_not_now())
        self.stopwatch.update()
        self.writing.command(text, timed=not by_bot)

    def pause(self, *, paused: bool) -> None:
        self.stopwatch.set_paused(self._player(), paused=paused)

    def carry_on(self) -> None:
        self._player()
        if not self.absences.why:
            raise IllegalCommand("nobody is away")
        self.carrying_on.agree()

    # What follows from it

    def step(self) -> None:
        self.stopwatch.update()
        head = None
        while head != self.line.position.head:
            head = self.line.position.head
            if not (self._may_write and self.writing.duty()):
                self.absences.update(self.fetching.apart, self.carrying_on.holding_up)
                self.carrying_on.step()
                self.stopwatch.update()
        if self._me.comes_back and not self.fetching.catching_up:
            self.writing.ask_back()
        self.stopwatch.running = not (self._held or self.paused or self.absences.anybody_lost)
        self.feeding.step()
        self._announce_changes()

    def beat(self) -> None:
        self.fetching.prune()
        if self.cheats.stop_the_table:
            self.cheats.show(self._links.settled)
        if self.line.mine is None:
            self.presence.keep_one_source()
        self._announce()

    def goodbye(self) -> None:
        line = self.line
        self.feeding.flush()
        self._announce(goodbye=True)
        leaving = {*line.position.left, *(request.seat for request in self.writing.leave)}
        seats = () if line.mine is None else line.header.seats_of(line.mine)
        if line.position.finished or (seats and leaving.issuperset(seats)):
            self._me.emit(Forget())

    def wanted(self) -> list[str]:
        return self.presence.wanted()

    def wake_at_ms(self) -> list[int]:
        left_ms = self.writing.time_left_ms if self._may_write and self.stopwatch.running else None
        timeout_ms = None if left_ms is None else self._me.now_ms + left_ms
        return [at for at in (timeout_ms, self.feeding.spectators_due_ms) if at is not None]

    # How things stand

    @property
    def paused(self) -> bool:
        return self.stopwatch.pause.paused

    @property
    def reached(self) -> bool:
        return not self._seeking or bool(self.presence.words) or self.line.position.finished

    @property
    def to_act(self) -> int | None:
        seat = self._seat
        return None if seat is None or self.line.position.holders[seat] is Holder.BOT else seat

    def bot_to_act(self, autoplay: Level | None) -> Level | None:
        """The level of the bot that this peer must run now, if any."""
        seat = self._seat
        if seat is None or self.paused:
            return None
        own_level = self.line.header.seats[seat].bot
        return autoplay if seat == self.to_act else own_level or STAND_IN_LEVEL

    @property
    def settled(self) -> bool:
        """Whether nobody would be stranded if this peer went: without the header, or the end."""
        line, position, words = self.line, self.line.position, self.presence.words
        links = [link for link in self._links.lively if link.key in line.peers or not link.address]
        if not position.finished:
            return all(link.have.n > 0 for link in links)
        others = (p for p in position.present if p != line.mine and not self.presence.has_left(p))
        players = line.mine is None or all(p in words and words[p].status.finished for p in others)
        return players and all(link.have.n >= position.n for link in links if not link.address)

    @property
    def speaks_for_the_table(self) -> bool:
        """It falls to the first peer in the match that is there to put the table on lists."""
        there = (peer for peer in self.line.position.present if peer not in self.absences.why)
        return not self.line.position.finished and next(there, -1) == self.line.mine

    def name_at(self, key: Key) -> str | None:
        peer = self.line.peers.get(key)
        return None if peer is None else self.line.header.name_of(peer)

    def view(self) -> View:
        line, header, heard = self.line, self.line.header, self.presence.heard
        mine, finished = line.mine, line.position.finished
        away, may_leave = self.absences.why, self.writing.may_leave
        rematch = [peer for peer, status in sorted(heard.items()) if status.wants_rematch]
        rematch += [mine] if self.wants_rematch and mine is not None else []
        agreeing = [peer for peer in sorted(heard) if away.keys() <= set(heard[peer].consent)]
        watching = sum(max(status.watching, 0) for status in heard.values())
        return View(
            stage=Stage.MATCH,
            opener=mine == 0,
            spectator=mine is None,
            seats=() if mine is None else header.seats_of(mine),
            to_act=self.to_act,
            waited_ms=self.stopwatch.so_far_ms,
            ticking=self.stopwatch.running and not finished,
            paused_by=header.name_of(self.stopwatch.pause.by) if self.paused else None,
            away=tuple(map(self.absences.of, away)),
            agreed=bool(away) and away.keys() <= set(self.carrying_on.consent),
            agreeing=tuple(header.name_of(peer) for peer in agreeing if away),
            undecided=tuple(map(header.name_of, self.carrying_on.undecided)),
            out=self.writing.out is not None and not finished,
            returning=self.writing.back is not None,
            may_leave=may_leave,
            concedes=tuple(seat for seat in may_leave if seating.concedes(line.position, seat)),
            reached=self.reached,
            catching_up=self.fetching.catching_up,
            watching=max(watching, 1) if mine is None else watching + self.watching,
            rematch=tuple(map(header.name_of, rematch)),
        )

    @property
    def _seat(self) -> int | None:
        """The acting seat, if this peer may write its command now."""
        actor = self.line.position.actor
        return actor if isinstance(actor, int) and self._may_write else None

    @property
    def _held(self) -> bool:
        alone = self.refetching and self.line.position.present == (self.line.mine,)
        lacking = self.refetching and (self.fetching.catching_up or not alone)
        return lacking or self._me.now_ms < self._hold_until_ms or self.carrying_on.bound

    @property
    def _may_write(self) -> bool:
        mine = self.line.mine
        turn = mine is not None and self.line.position.writer == mine
        return turn and not self._held and not self.cheats.stop_the_table

    def _player(self) -> int:
        mine = self.line.mine
        if mine is None or mine not in self.cheats.base.present:
            raise IllegalCommand("only a player in the match can do that")
        return mine

    def _why_not_now(self) -> str:
        if self.line.mine is None:
            return "a spectator can only watch"
        if self.line.position.finished:
            return "the match is over"
        waiting = self._held or self.cheats.stop_the_table
        return "the table is waiting: try again shortly" if waiting else "it is not your turn"

    def _lacks(self, link: Link, n: int, author: int | None) -> bool:
        relayed = author is None or self.presence.needs_us(link, author)
        return relayed and self.fetching.shared_with(link) < n

    # Heartbeats

    @property
    def watching(self) -> int:
        """The spectators attached here, and those attached to them."""
        links = (link for link in self._links.lively if link.key not in self.line.peers)
        behind = {link.key: link.have.watching for link in links if not link.address}
        return sum(1 + min(max(0, more), MAX_SPECTATORS) for more in behind.values())

    def have(self) -> Have:
        position = self.line.position
        return Have(position.n, position.head, self.line.fingerprint, watching=self.watching)

    def _announce_changes(self) -> None:
        """News does not wait for the next beat."""
        if self.line.mine is not None and self._status() != self._announced:
            self._announce()
        if self.line.position.finished and not self._end_announced:
            self._end_announced = True
            self._links.send(self._links.settled, self.have())

    def _announce(self, *, goodbye: bool = False) -> None:
        if self.line.mine is not None:
            self._announced = self._status(goodbye=goodbye)
            self._send_status(self._links.settled, self._announced)

    def _send_status(self, links: Iterable[Link], status: Status) -> None:
        if links:
            self._links.send(links, self._me.sign(status))

    def _status(self, *, goodbye: bool = False) -> Status:
        position = self.line.position
        return Status(
            n=position.n,
            head=position.head,
            waited_ms=self.stopwatch.waited_ms,
            finished=position.finished,
            addresses=self._me.addresses,
            hears=tuple(sorted(self.presence.linked)),
            consent=self.carrying_on.consent,
            vote=self.carrying_on.vote,
            back=self.writing.back,
            leave=self.writing.leave,
            pause=self.stopwatch.pause,
            apart=self.fetching.apart,
            watching=self.watching,
            wants_rematch=self.wants_rematch,
            rematch_at=self.rematch_at,
            goodbye=goodbye,
        )
