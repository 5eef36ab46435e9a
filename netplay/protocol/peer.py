"""What comes in on the links: held to the limits, read, and handed to the part that it is for."""

from collections.abc import Sequence

from engine import IllegalCommand, Level
from netplay.addresses import dialable
from netplay.errors import BadEntry, TableError, Trouble, Unreadable
from netplay.keys import Key
from netplay.limits import KIB, MAX_ADDRESSES, MAX_MESSAGE_BYTES, MAX_SPECTATORS
from netplay.log.position import Moment
from netplay.log.recording import Recording
from netplay.model.listing import Listing
from netplay.model.plan import Person, Plan
from netplay.model.view import Appended, Lobby, View
from netplay.protocol.chat import Talk
from netplay.protocol.core import messages
from netplay.protocol.core.context import PeerContext
from netplay.protocol.core.effects import Effect, LinkId, Proof, ResumeState, Rewrite
from netplay.protocol.core.links import Link, Links
from netplay.protocol.core.messages import (
    PROTOCOL,
    Entries,
    Have,
    Hello,
    Look,
    Message,
    Pull,
    Refusal,
    Say,
    Signed,
    Sit,
    Status,
    Stranger,
    Tables,
)
from netplay.protocol.core.timing import BEAT_MS, MAX_STEP_MS, TICK_MS
from netplay.protocol.lobby.joiner import Joiner
from netplay.protocol.lobby.opener import Opener, name_at, tidy_name
from netplay.protocol.match.match import Match

BYTES_FOR_A_TOKEN = KIB
"""A caller with no seat has nothing long to say, so its messages are charged by their size."""
NO_SEAT = -1
SPARE_LINKS = 3
"""To one key, beside its newest: both ends may dial, and a dead link lingers."""


class Peer:
    def __init__(self, me: PeerContext) -> None:
        self.me = me
        self.links = Links(me)
        self.chat = Talk(me, self.links, self.name_at, self._is_playing)
        self.stage: Opener | Joiner | Match = Joiner(me, self.links, ())
        self.name = "Player"
        self._clock_ms: int | None = None
        self._beat_ms = self._tend_ms = 0

    # The three ways to begin

    def open(self, plan: Plan) -> None:
        self.stage = Opener(self.me, self.links, plan)

    def knock(self, addresses: Sequence[str], people: Sequence[Person], name: str = "") -> None:
        self.me.remember(typed=tuple(addresses))
        self.name = tidy_name(name)
        self.stage = Joiner(self.me, self.links, people, self.name)

    def resume(
        self, memory: ResumeState, recording: Recording | None, typed: Sequence[str] = ()
    ) -> None:
        self.me.memory = memory
        self.me.remember(runs=memory.runs + 1, typed=(*typed, *memory.typed)[:MAX_ADDRESSES])
        if recording:
            self.stage = Match(self.me, self.links, recording, resumed=True)
        else:
            self.stage = Joiner(self.me, self.links, memory.people)

    # The world's inputs

    def set_time(self, clock_ms: int) -> None:
        """From any monotonic clock. Time that the machine spent suspended is left out."""
        if self._clock_ms is not None:
            self.me.now_ms += min(clock_ms - self._clock_ms, MAX_STEP_MS)
        self._clock_ms = clock_ms

    def receive(self, link_id: LinkId, data: bytes) -> None:
        link = self.links.get(link_id)
        if link is None and isinstance(link_id, bytes):
            link = self.links.accept(link_id)
        if link is None:
            return
        if not link.budget.allows(self.me.now_ms):
            self._complain(
                link, f"{self._describe(link)} is flooding the table: the excess is dropped"
            )
            return
        if not link.address and self._player(link) is None:
            link.budget.charge(len(data) // BYTES_FOR_A_TOKEN)
        try:
            if len(data) > MAX_MESSAGE_BYTES and not (link.address and self.recording is None):
                raise Unreadable("it is too large")
            self._on_message(link, messages.read_message(data))
        except Unreadable as error:
            self._complain(link, f"refused a message from {self._describe(link)}: {error}")
        except BadEntry as error:
            names = [self.match.line.header.name_of(peer) for peer in error.signers]
            who = f"signed by {' and '.join(names)}" if names else f"from {self._describe(link)}"
            self._complain(link, f"refused an entry {who}: {error}")

    def refused_handshake(self, link_id: int) -> None:
        """Something listens where we dialled, but not with this code's keys."""
        link = self.links.get(link_id)
        if link and link.address and isinstance(self.stage, Joiner):
            self.stage.on_refused_handshake(link.address)

    def drain(self) -> list[Effect]:
        """Do all that is due, and hand over the effects."""
        me = self.me
        self.stage.step()
        if not isinstance(self.stage, Match) and self.stage.started:
            self._begin(self.stage.started)
        if me.now_ms >= self._tend_ms:
            self._tend_ms = me.now_ms + TICK_MS
            self.links.tend([] if isinstance(self.stage, Opener) else self.stage.wanted())
        if me.now_ms >= self._beat_ms:
            self._beat_ms = me.now_ms + BEAT_MS
            self.stage.beat()
            self.links.send(self.links.settled, self.have())
        effects, me.effects = me.effects, []
        return effects

    def goodbye(self) -> list[Effect]:
        """The last effects."""
        self.stage.goodbye()
        effects, self.me.effects = self.me.effects, []
        return effects

    @property
    def wake_in_ms(self) -> int:
        timers = self.stage.wake_at_ms() if isinstance(self.stage, Match) else []
        return max(1, min(self._tend_ms, self._beat_ms, *timers) - self.me.now_ms)

    # The player's inputs

    @property
    def hosting(self) -> Opener:
        if not isinstance(self.stage, Opener):
            raise IllegalCommand("only the opener can do that, before the match starts")
        return self.stage

    @property
    def match(self) -> Match:
        if not isinstance(self.stage, Match):
            raise IllegalCommand("the match has not started")
        return self.stage

    def say(self, text: str) -> None:
        self.chat.say(self.name, text)

    def try_address(self, address: str) -> None:
        self.me.remember(typed=dialable([address, *self.me.memory.typed]))
        self._tend_ms = 0

    # How things stand

    @property
    def recording(self) -> Recording | None:
        return self.stage.line.recording if isinstance(self.stage, Match) else None

    @property
    def settled(self) -> bool:
        return isinstance(self.stage, Match) and self.stage.settled

    def view(self) -> View:
        return self.stage.view()

    def have(self) -> Have:
        stage = self.stage
        return stage.have() if isinstance(stage, Match) else Have(inside=self.inside)

    @property
    def inside(self) -> bool:
        return not isinstance(self.stage, Joiner) or self.stage.inside

    def name_at(self, key: Key) -> str | None:
        stage = self.stage
        return stage.name_at(key) if isinstance(stage, Match) else name_at(stage.places, key)

    def bot_to_act(self, autoplay: Level | None) -> Level | None:
        return self.stage.bot_to_act(autoplay) if isinstance(self.stage, Match) else None

    def listing(self, *, is_open: bool) -> Listing | None:
        """The table for a list, if this peer speaks for it and can be reached."""
        me, stage = self.me, self.stage
        if isinstance(stage, Opener):
            lobby = stage.lobby
            about = lobby.game, lobby.opener, sum(place.free for place in lobby.places), False
        elif isinstance(stage, Match) and stage.speaks_for_the_table:
            about = stage.line.header.game, stage.line.header.name_of(0), 0, True
        else:
            return None
        table = str(me.memory.table)[:16]
        return Listing(table, *about, is_open, me.addresses) if me.addresses else None

    def unreached(self) -> TableError:
        if isinstance(self.stage, Joiner):
            return self.stage.unreached()
        advice = "they must resume too; if their addresses have changed, give one with --peer"
        return TableError(Trouble.NOBODY, f"none of the other players answers: {advice}")

    def _begin(self, moments: list[Moment]) -> None:
        """The ticket comes before the log, and both before anybody hears of the match."""
        me, before, header = self.me, self.stage, moments[0].position.header
        mine = header.peer_with(me.key)
        me.remember(table=header.peers[0].key)
        if isinstance(before, Opener):
            known = {p.key: p.addresses for p in before.places if p.key and p.key != me.key}
            me.remember(addresses=known)
        if mine is not None:
            seats = [header.seats[seat] for seat in header.seats_of(mine)]
            people = tuple(Person(seat.name, seat.player or "") for seat in seats)
            me.remember(game=header.game, names=header.names, people=people)
        me.emit(Rewrite(tuple(moment.line for moment in moments)))
        me.emit(Appended(moments[1]))
        self.stage = match = Match(me, self.links, Recording(moments), resumed=me.memory.runs > 0)
        match.refetching = me.memory.runs > 0
        self._beat_ms = self._tend_ms = 0
        for link in self.links.settled:
            match.on_have(link)
        match.step()

    def _is_playing(self) -> bool:
        line = self.stage.line if isinstance(self.stage, Match) else None
        return line is not None and line.mine is not None and not line.position.finished

    # Dispatching messages

    def _on_message(self, link: Link, message: Message | Stranger) -> None:
        stage = self.stage
        if link.key:
            link.heard_ms = self.me.now_ms
        match message, stage:
            case Stranger(), _:
                self._on_stranger(link, message)
            case Hello(), _:
                if self.links.on_hello(link, message):
                    self._welcome(link)
            case Tables(), Joiner() if link.address:
                stage.on_tables(link.address, message.tables)
            case Tables(), _:
                pass  # A party has the address now that a peer of ours once had.
            case _ if link.key is None:
                self.links.greet(link)
            case Have(), _:
                self._on_have(link, message)
            case Signed(), _:
                if not isinstance(stage, Match) or stage.presence.is_news(message):
                    self._on_signed(link, message)
            case Entries(), Joiner():
                stage.on_entries(link, message)
            case Entries(), Match():
                if not (message.answer and message.lines and message.lines[0][:5] != '{"n":'):
                    stage.fetching.on_entries(link, message)
            case Pull(), Match():
                stage.feeding.on_pull(link, message)
            case Proof(), Match():
                stage.cheats.on_proof(message)
            case _:
                pass  # It belongs to a stage that this peer has yet to reach, or has left.

    def _on_signed(self, link: Link, signed: Signed) -> None:
        stage = self.stage
        match messages.read_payload(signed), stage:
            case Status() as status, Match():
                stage.on_status(link, signed, status)
            case Say() as say, _ if self.inside:
                self.chat.on_say(link, signed, say)
            case Sit() as sit, Opener():
                stage.on_sit(link, signed.key, sit)
            case Look() as look, Opener() if signed.key == link.key:
                link.name = tidy_name(look.name)
            case Lobby() as lobby, Joiner():
                stage.on_lobby(link, signed, lobby)
            case Refusal() as refusal, Joiner():
                stage.on_refusal(link, signed.key, refusal)
            case _:
                pass

    def _on_have(self, link: Link, have: Have) -> None:
        stage = self.stage
        if have.inside and not link.have.inside:
            self.chat.send_backlog(link)
        if link.have.n < 0 <= have.n and isinstance(stage, Match) and self._player(link) is None:
            # Without the header, a spectator had to drop its first welcome, addresses and all.
            stage.welcome(link)
        link.have = have
        if not isinstance(stage, Opener):
            stage.on_have(link)

    def _on_stranger(self, link: Link, stranger: Stranger) -> None:
        if link.address and isinstance(self.stage, Joiner):
            self.stage.on_stranger(stranger)
            return
        if not link.address:
            self.links.greet(link)
        theirs = f"Sideline {stranger.release} (protocol {stranger.protocol})"
        self._complain(
            link, f"{theirs} cannot play with this {self.me.release} (protocol {PROTOCOL})"
        )

    def _welcome(self, link: Link) -> None:
        spectators = [o for o in self.links.settled if o.key and self.name_at(o.key) is None]
        if link.key and link in spectators and len(spectators) > MAX_SPECTATORS:
            self.links.send([link], self.me.sign(Refusal(link.key, Trouble.FULL)))
            self.links.drop(link)
            return
        same = [o for o in self.links.settled if o.key == link.key and o is not link]
        for old in same[:-SPARE_LINKS]:
            self.links.drop(old)
        self.stage.welcome(link)
        self.links.send([link], self.have())

    def _player(self, link: Link) -> int | None:
        """The number of the playing peer at the other end, once there is a header."""
        stage = self.stage
        return stage.line.peers.get(link.key) if link.key and isinstance(stage, Match) else None

    def _complain(self, link: Link, text: str) -> None:
        player = self._player(link)
        self.me.complain(text, NO_SEAT if player is None else player)

    def _describe(self, link: Link) -> str:
        return (self.name_at(link.key) or "a spectator") if link.key else "an unknown peer"
