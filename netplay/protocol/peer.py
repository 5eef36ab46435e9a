"""`Peer`: the state machine of one running Sideline at one table.

Set the time, give it an input, then `drain` its effects, and drain again within `wake_in_ms`. It
limits and parses each message, then hands it to its `phase`: an `Opener` or `Joiner`, later a
`Match`.
"""

from collections.abc import Sequence

from engine import IllegalCommand, Level
from netplay.addresses import keep_dialable
from netplay.errors import BadEntry, TableError, Trouble, Unreadable
from netplay.keys import Key
from netplay.limits import KIB, MAX_ADDRESSES, MAX_MESSAGE_BYTES, MAX_SPECTATORS
from netplay.log.position import Moment, Position
from netplay.log.recording import Recording
from netplay.model.listing import Listing, Score
from netplay.model.plan import Person, Plan
from netplay.model.view import Appended, Lobby, View
from netplay.protocol.chat import ChatRelay
from netplay.protocol.core import messages
from netplay.protocol.core.context import PeerContext
from netplay.protocol.core.effects import Effect, LinkId, Proof, ResumeState, Rewrite, SaveCards
from netplay.protocol.core.links import Link, Links
from netplay.protocol.core.timing import HEARTBEAT_MS, MAX_STEP_MS, TICK_MS
from netplay.protocol.gate import Gate
from netplay.protocol.lobby.joiner import Joiner
from netplay.protocol.lobby.opener import Opener, name_at, tidy_name
from netplay.protocol.match.match import Match

BYTES_PER_TOKEN = KIB
"""A sender with no seat needs no long messages, so its rate limit is charged by size too."""
NO_SEAT = -1
MAX_SPARE_LINKS = 3
"""Links kept to one key besides its newest: both ends may dial, and a dead link lingers."""


class Peer:
    def __init__(self, ctx: PeerContext) -> None:
        self.ctx = ctx
        self.links = Links(ctx)
        self.chat = ChatRelay(ctx, self.links, self.name_at, self._is_playing)
        self.gate = Gate(ctx, self.links, self._is_seated)
        self.phase: Opener | Joiner | Match = Joiner(ctx, self.links, ())
        self._clock_ms: int | None = None
        self._heartbeat_at_ms = self._maintain_at_ms = 0

    # The three ways to begin

    def open(self, plan: Plan) -> None:
        self.phase = Opener(self.ctx, self.links, plan)
        self.ctx.opener = self.phase.lobby.opener

    def join(self, addresses: Sequence[str], people: Sequence[Person], name: str = "") -> None:
        self.ctx.save(typed=tuple(addresses))
        self.ctx.name = tidy_name(name)
        self.phase = Joiner(self.ctx, self.links, people)

    def resume(
        self, saved: ResumeState, recording: Recording | None, typed: Sequence[str] = ()
    ) -> None:
        self.ctx.saved = saved
        addresses = tuple(dict.fromkeys((*typed, *saved.typed)))
        self.ctx.save(runs=saved.runs + 1, typed=addresses[:MAX_ADDRESSES])
        if recording:
            self._take_up_decks(recording.position)
            self.phase = Match(self.ctx, self.links, recording, resumed=True)
        else:
            self.phase = Joiner(self.ctx, self.links, saved.people)

    # Inputs from the runner

    def set_time(self, clock_ms: int) -> None:
        """Advance to a monotonic clock's reading, leaving out time spent suspended."""
        if self._clock_ms is not None:
            self.ctx.now_ms += min(clock_ms - self._clock_ms, MAX_STEP_MS)
        self._clock_ms = clock_ms

    def receive(self, link_id: LinkId, data: bytes) -> None:
        link = self.links.get(link_id)
        if link is None and isinstance(link_id, bytes):
            link = self.links.accept(link_id)
        if link is None:
            return
        if not link.rate_limit.allows(self.ctx.now_ms):
            who = self._describe(link)
            self._warn_about(link, f"{who} is flooding the table: the excess is dropped")
            return
        if not link.address and self._player(link) is None:
            link.rate_limit.charge(len(data) // BYTES_PER_TOKEN)
        try:
            if len(data) > MAX_MESSAGE_BYTES:
                raise Unreadable("it is too large")
            self._on_message(link, messages.read_message(data))
        except Unreadable as error:
            self._warn_about(link, f"refused a message from {self._describe(link)}: {error}")
        except BadEntry as error:
            names = [self.match.branch.header.name_of(peer) for peer in error.signers]
            who = f"signed by {' and '.join(names)}" if names else f"from {self._describe(link)}"
            self._warn_about(link, f"refused an entry {who}: {error}")

    def on_refused_handshake(self, address: str, *, wrong_code: bool) -> None:
        """Note that something listens where we dialled, but has another code or just hangs up."""
        if isinstance(self.phase, Joiner):
            self.phase.on_refused_handshake(address, wrong_code=wrong_code)

    def drain(self) -> list[Effect]:
        """Do all that is due, and hand over the effects."""
        ctx = self.ctx
        self.phase.step()
        if not isinstance(self.phase, Match) and self.phase.started:
            self._begin(self.phase.started)
        if ctx.now_ms >= self._maintain_at_ms:
            self._maintain_at_ms = ctx.now_ms + TICK_MS
            wanted = [] if isinstance(self.phase, Opener) else self.phase.addresses_to_dial()
            self.links.maintain(wanted)
        if ctx.now_ms >= self._heartbeat_at_ms:
            self._heartbeat_at_ms = ctx.now_ms + HEARTBEAT_MS
            self.phase.send_heartbeats()
            self.links.send(self.links.verified, self.have())
        return self.take_effects()

    def take_effects(self) -> list[Effect]:
        """Hand over the effects so far, without doing what is due."""
        effects, self.ctx.effects = self.ctx.effects, []
        return effects

    def goodbye(self) -> list[Effect]:
        """Tell the others that this peer is closing, and return the last effects."""
        self.phase.goodbye()
        return self.take_effects()

    @property
    def wake_in_ms(self) -> int:
        timers = self.phase.wake_at_ms() if isinstance(self.phase, Match) else []
        return max(1, min(self._maintain_at_ms, self._heartbeat_at_ms, *timers) - self.ctx.now_ms)

    # The player's inputs

    @property
    def opener(self) -> Opener:
        if not isinstance(self.phase, Opener):
            raise IllegalCommand("only the opener can do that, before the match starts")
        return self.phase

    @property
    def match(self) -> Match:
        if not isinstance(self.phase, Match):
            raise IllegalCommand("the match has not started")
        return self.phase

    def say(self, text: str) -> None:
        self.chat.say(self.ctx.name, text)

    def set_background(self, *, background: bool) -> None:
        self.ctx.background = background
        self.links.send(self.links.verified, self.have())

    def try_address(self, address: str) -> None:
        self.ctx.save(typed=keep_dialable([address, *self.ctx.saved.typed]))
        self._maintain_at_ms = 0

    # Queries

    @property
    def recording(self) -> Recording | None:
        return self.phase.branch.recording if isinstance(self.phase, Match) else None

    @property
    def safe_to_close(self) -> bool:
        return isinstance(self.phase, Match) and self.phase.safe_to_close

    @property
    def loading(self) -> bool:
        """Whether the header is coming in."""
        return isinstance(self.phase, Joiner) and self.phase.loading

    def view(self) -> View:
        return self.phase.view()

    def have(self) -> messages.Have:
        phase = self.phase
        if isinstance(phase, Match):
            return phase.have()
        return messages.Have(inside=self.admitted, background=self.ctx.background)

    @property
    def admitted(self) -> bool:
        return not isinstance(self.phase, Joiner) or self.phase.admitted

    def name_at(self, key: Key) -> str | None:
        phase = self.phase
        return phase.name_at(key) if isinstance(phase, Match) else name_at(phase.places, key)

    def bot_to_act(self, autoplay: Level | None) -> Level | None:
        return self.phase.bot_to_act(autoplay) if isinstance(self.phase, Match) else None

    @property
    def announces_table(self) -> bool:
        phase = self.phase
        return phase.announces_table if isinstance(phase, Match) else isinstance(phase, Opener)

    def make_listing(self, *, is_open: bool) -> Listing | None:
        """Describe the table for a list, once this peer knows of its lobby or match."""
        ctx, view, recording = self.ctx, self.view(), self.recording
        if recording:
            header = recording.header
            about, players = (header.game, header.name_of(0), 0, True), header.names
        elif lobby := view.lobby:
            about = lobby.game, lobby.opener, sum(place.free for place in lobby.places), False
            players = tuple(place.name for place in lobby.places if not place.free)
        else:
            return None
        watchers = view.lobby.watchers if view.lobby else view.watchers
        table = str(recording.header.peers[0].key if recording else ctx.saved.table)[:16]
        return Listing(
            table, *about, is_open, ctx.addresses, players, Score(), view.watching, watchers
        )

    def unreachable_error(self) -> TableError:
        if isinstance(self.phase, Joiner):
            return self.phase.unreachable_error()
        advice = (
            "one must resume too, by the log's name if they have finished without you;"
            " if their addresses have changed, give one with --peer"
        )
        return TableError(Trouble.NOBODY, f"none of the other players answers: {advice}")

    def _begin(self, moments: list[Moment]) -> None:
        """Start the match: save the ticket, then the log, and only then tell other peers."""
        ctx, before, header = self.ctx, self.phase, moments[0].position.header
        mine = header.peer_with(ctx.key)
        ctx.save(table=header.peers[0].key)
        if isinstance(before, Opener):
            known = {p.key: p.addresses for p in before.places if p.key and p.key != ctx.key}
            ctx.save(addresses=known)
        if mine is not None:
            seats = [header.seats[seat] for seat in header.seats_of(mine)]
            people = tuple(Person(seat.name, seat.player or "") for seat in seats)
            ctx.save(game=header.game, names=header.names, people=people)
            self._take_up_decks(moments[0].position)
            if ctx.decks.copies:
                ctx.emit(SaveCards(ctx.decks.copies))
        ctx.emit(Rewrite(tuple(moment.line for moment in moments)))
        ctx.emit(Appended(moments[1]))
        self.phase = match = Match(ctx, self.links, Recording(moments), resumed=ctx.saved.runs > 0)
        match.refetching = ctx.saved.runs > 0
        self._heartbeat_at_ms = self._maintain_at_ms = 0
        for link in self.links.verified:
            match.on_have(link)
        match.step()

    def _is_seated(self, key: Key) -> bool:
        return key == self.ctx.saved.table or self.name_at(key) is not None

    def _take_up_decks(self, position: Position) -> None:
        """Hold the decks that this peer deals. Any that it did not keep may be among its shared."""
        decks, header = self.ctx.decks, position.header
        if decks.lacks(header):
            decks.match(header.game, header.decks, header.peers[0].key)
        if decks.lacks(header) and not position.finished:
            self.ctx.warn("this match's kept cards are lost or damaged, so you cannot deal them")

    def _is_playing(self) -> bool:
        branch = self.phase.branch if isinstance(self.phase, Match) else None
        if branch is None or branch.position.finished:
            return False
        return branch.mine is not None or self.ctx.holds_seat(branch.recording)

    # Dispatching messages

    def _on_message(self, link: Link, message: messages.Message | messages.ForeignHello) -> None:
        phase = self.phase
        if link.key:
            link.heard_ms = self.ctx.now_ms
        match message, phase:
            case messages.ForeignHello(), _:
                self._on_foreign_hello(link, message)
            case messages.Hello(), _:
                if self.links.on_hello(link, message):
                    self._on_link_verified(link)
                elif isinstance(phase, Joiner):
                    phase.on_other_hello(link, message)
            case messages.Tables(), Joiner() if link.address:
                phase.on_tables(link.address, message)
            case messages.Tables(), _:
                pass  # A party has the address now that a peer of ours once had.
            case _ if link.key is None:
                self.links.send_hello(link)
            case messages.Welcome(), _:
                self.gate.on_welcome(link, message)
            case messages.Have(), _:
                self._on_have(link, message)
            case messages.Signed(), _:
                if not isinstance(phase, Match) or phase.presence.is_new(message):
                    self._on_signed(link, message)
            case messages.HeaderPage(), Joiner():
                phase.on_header_page(link, message)
            case messages.PullHeader(), Match():
                phase.sender.on_pull_header(link, message)
            case messages.Entries(), Match():
                phase.receiver.on_entries(link, message)
            case messages.Pull(), Match():
                phase.sender.on_pull(link, message)
            case Proof(), Match():
                phase.cheats.on_proof(message)
            case _:
                pass  # It belongs to a stage that this peer has yet to reach, or has left.

    def _on_signed(self, link: Link, signed: messages.Signed) -> None:
        phase = self.phase
        match messages.read_payload(signed), phase:
            case messages.Status() as status, Match():
                phase.on_status(link, signed, status)
            case messages.Say() as say, _ if self.admitted:
                self.chat.on_say(link, signed, say)
            case messages.Sit() as sit, Opener():
                phase.on_sit(link, signed.key, sit)
            case messages.Look() as look, Opener() if signed.key == link.key:
                link.name = tidy_name(look.name)
            case Lobby() as lobby, Joiner():
                phase.on_lobby(link, signed, lobby)
            case messages.Refusal() as refusal, Joiner():
                phase.on_refusal(link, signed.key, refusal)
            case _:
                pass

    def _on_have(self, link: Link, have: messages.Have) -> None:
        phase = self.phase
        if have.inside and not link.have.inside:
            self.chat.send_backlog(link)
        if link.have.n < 0 <= have.n and isinstance(phase, Match) and self._player(link) is None:
            # Without the header, a spectator had to drop its first statuses, with their addresses.
            phase.on_link_verified(link)
        first, link.have = link.have.n < 0, have
        if first and isinstance(phase, Match):
            phase.ending.on_first_have(link)
        if not isinstance(phase, Opener):
            phase.on_have(link)

    def _on_foreign_hello(self, link: Link, hello: messages.ForeignHello) -> None:
        if link.address and isinstance(self.phase, Joiner):
            self.phase.on_foreign_hello(hello)
            return
        if not link.address:
            self.links.send_hello(link)
        theirs = f"Sideline {hello.release} (protocol {hello.protocol})"
        ours = f"{self.ctx.release} (protocol {messages.PROTOCOL})"
        self._warn_about(link, f"{theirs} cannot play with this {ours}")

    def _on_link_verified(self, link: Link) -> None:
        spectators = [o for o in self.links.verified if o.key and self.name_at(o.key) is None]
        # A joiner does not yet know who is seated, so it takes whoever it dialled.
        barred = not (self.gate.admits(link) or (link.address and not self.admitted))
        if link.key and (barred or (link in spectators and len(spectators) > MAX_SPECTATORS)):
            trouble = Trouble.CODE if barred else Trouble.FULL
            self.links.send([link], self.ctx.sign(messages.Refusal(link.key, trouble)))
            self.links.drop(link)
            return
        same = [o for o in self.links.verified if o.key == link.key and o is not link]
        for old in same[:-MAX_SPARE_LINKS]:
            self.links.drop(old)
        self.gate.welcome([link])
        self.phase.on_link_verified(link)
        self.links.send([link], self.have())

    def _player(self, link: Link) -> int | None:
        """Return the number of the playing peer at the other end, once there is a header."""
        phase = self.phase
        return phase.branch.peers.get(link.key) if link.key and isinstance(phase, Match) else None

    def _warn_about(self, link: Link, text: str) -> None:
        player = self._player(link)
        self.ctx.warn_about(text, NO_SEAT if player is None else player)

    def _describe(self, link: Link) -> str:
        return (self.name_at(link.key) or "a spectator") if link.key else "an unknown peer"
