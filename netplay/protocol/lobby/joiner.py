"""The joiner's side of a lobby: asking to sit or watch, until the match's header arrives."""

from collections.abc import Sequence

from attrs import evolve

from engine import BadSetup
from engine.text import is_plain, plain
from netplay.addresses import join_address, keep_dialable, split_address
from netplay.errors import BadEntry, TableError, TooNew, Trouble, Unreadable
from netplay.keys import NO_BASIS, Key
from netplay.limits import MAX_NAME_LENGTH, MAX_SEATS
from netplay.log import chain
from netplay.log.entries import read_entry
from netplay.log.header import check_decks, game_for
from netplay.log.position import Moment
from netplay.model.listing import MAX_LISTED, Listing, Party
from netplay.model.plan import Person
from netplay.model.view import Absence, AbsenceReason, Failed, Lobby, Place, Stage, View
from netplay.protocol.core import messages
from netplay.protocol.core.context import PeerContext
from netplay.protocol.core.effects import DeleteTicket
from netplay.protocol.core.links import Link, Links
from netplay.protocol.core.timing import (
    HEARTBEAT_MS,
    LIVE_LINK_MS,
    LOBBY_LOST_MS,
    REOPENED_MS,
    SHOW_PROGRESS_MS,
    SILENT_MS,
)
from netplay.protocol.lobby.download import HeaderDownload

_REFUSALS = {
    Trouble.CODE: "the party's code has changed: join at the party's address, with the new one",
    Trouble.FULL: "that table is full",
    Trouble.STARTED: "that table's match has already started",
    Trouble.REMOVED: "the opener removed you from the table",
    Trouble.CLOSED: "the opener closed the table",
}


class Joiner:
    """The phase of a peer that did not open the lobby. With no `people`, it is a spectator."""

    def __init__(self, ctx: PeerContext, links: Links, people: Sequence[Person]) -> None:
        self._ctx, self._links, self._people = ctx, links, tuple(people)
        self._commit = ctx.identity.commitment(NO_BASIS)
        self._lobby: Lobby | None = None
        self._signed: messages.Signed | None = None
        self._heard_ms = -HEARTBEAT_MS
        self._download = HeaderDownload(ctx, links)
        self._refused: dict[str, bool] = {}
        """The addresses whose handshake failed, and whether a wrong code was why."""
        self.admitted = False
        """Whether it has been let into the lobby."""
        self.started: list[Moment] = []

    @property
    def places(self) -> Sequence[Place]:
        return self._lobby.places if self._lobby else ()

    def view(self) -> View:
        lobby, quiet_ms, percent = self._lobby, self._quiet_ms, self._download.percent
        progress = (
            percent if self._ctx.now_ms - self._download.began_ms >= SHOW_PROGRESS_MS else None
        )
        if lobby is None or not self.admitted:
            return View(stage=Stage.CONNECTING, spectator=not self._people, progress=progress)
        absence = Absence(lobby.opener, (), AbsenceReason.SILENT, quiet_ms - SILENT_MS)
        return View(
            stage=Stage.LOBBY,
            spectator=not self._people,
            lobby=lobby,
            seats=tuple(n for n, place in enumerate(lobby.places) if place.key == self._ctx.key),
            away=(absence,) if quiet_ms > SILENT_MS else (),
            reached=True,
            progress=progress,
            watching=lobby.watching,
        )

    @property
    def loading(self) -> bool:
        return self._download.percent is not None

    @property
    def _quiet_ms(self) -> int:
        """How long the table has been silent. A match that is loading sends no more lobbies."""
        return 0 if self.loading else self._ctx.now_ms - self._heard_ms

    def addresses_to_dial(self) -> list[str]:
        """List nothing while the opener is linked; else every peer that may have the header."""
        saved = self._ctx.saved
        if any(link.key == saved.table for link in self._links.live):
            return []
        return [*saved.typed, *(a for known in saved.addresses.values() for a in known)]

    def on_lobby(self, link: Link, signed: messages.Signed, lobby: Lobby) -> None:
        ctx = self._ctx
        if signed.key != (ctx.saved.table or signed.key):
            raise Unreadable("only the opener describes the lobby")
        if self._signed and signed.counter <= self._signed.counter:
            return None
        try:
            _check(lobby)
        except TooNew as error:
            return self._fail_on_version(link.release, str(error))
        news = self._signed is None or self._lobby is None or lobby.decks != self._lobby.decks
        if self._people:
            ctx.decks.match(lobby.game, lobby.decks, signed.key)
        self._lobby, self._signed, self._heard_ms = lobby, signed, ctx.now_ms
        known = {place.key: place.addresses for place in lobby.places if place.key}
        known[signed.key] = lobby.addresses
        known.pop(ctx.key, None)
        ctx.save(table=signed.key, addresses={k: keep_dialable(a) for k, a in known.items()})
        self.admitted |= not self._people or any(place.key == ctx.key for place in lobby.places)
        if self._people and self.admitted:
            ctx.save(names=tuple(place.name for place in lobby.places if not place.free))
        callers = (o for o in self._links.verified if not o.address and o is not link)
        self._links.send(callers, signed)
        if news:
            self._sit(self._people)
        return None

    def on_refusal(self, link: Link, key: Key, refusal: messages.Refusal) -> None:
        """Give up if the opener refused us or, until we ask for a seat, any peer we dialled."""
        entitled = key == self._ctx.saved.table or not self._ctx.saved.game
        if entitled and key == link.key and link.address and refusal.to == self._ctx.key:
            self._give_up(refusal.trouble, _REFUSALS.get(refusal.trouble, "the table refused"))

    def on_other_hello(self, link: Link, hello: messages.Hello) -> None:
        """Follow an opener who restarted: at their address, under their name, is a new table.

        The name matters at a party, where every table has one code and ports are used again.
        """
        ctx, lobby = self._ctx, self._lobby
        is_new = hello.key == hello.table != ctx.saved.table
        if not (lobby and link.address and is_new and hello.opener == lobby.opener):
            return
        started = any(other.have.n > 0 for other in self._links.live)
        if self._quiet_ms > REOPENED_MS and not started:
            ctx.save(table=hello.key, addresses={hello.key: (link.address,)})
            self._signed, self._heard_ms = None, ctx.now_ms
            self._download = HeaderDownload(ctx, self._links)
            for other in self._links.verified:
                self._links.drop(other)

    def on_have(self, link: Link) -> None:
        if link.have.n <= 0:
            return
        if self._people and link.address and not self._ctx.saved.game:
            # We never asked for a seat, so the header can have none for us.
            self._give_up(Trouble.STARTED, _REFUSALS[Trouble.STARTED])
        else:
            self._download.ask()

    def on_header_page(self, link: Link, page: messages.HeaderPage) -> None:
        """Accept the header, but only together with the opener's `start`, which signs for it."""
        if self.started or not (lines := self._download.on_page(link, page)):
            return None
        try:
            first = chain.begin(lines[0])
            start = chain.advance(first.position, read_entry(lines[1]))
        except TooNew as error:
            if self._lobby or not link.address:
                raise  # The header is unverified, so it must not make us give up.
            return self._fail_on_version(link.release, str(error))
        except BadEntry as error:
            raise Unreadable(str(error)) from None
        ctx, header = self._ctx, first.position.header
        if header.peers[0].key != (ctx.saved.table or header.peers[0].key):
            raise Unreadable("it is the header of another table")
        mine = header.peer_with(ctx.key)
        if mine is not None and not self._people:
            raise Unreadable("it gives a seat to a spectator")
        if self._people and (mine is None or header.peers[mine].commit != self._commit):
            return self._give_up(Trouble.STARTED, _REFUSALS[Trouble.STARTED])
        self.started = [first, start]
        return None

    def on_tables(self, address: str, answer: messages.Tables) -> None:
        """Fail with a party's tables, each listed first under the host that answered."""
        if self._ctx.saved.table is None:
            host, listed = split_address(address)[0], []
            for table in map(Listing.tidied, answer.tables[:MAX_LISTED]):
                ports = (split_address(other)[1] or 0 for other in table.addresses[:1])
                addresses = [*(join_address(host, port) for port in ports), *table.addresses]
                listed.append(evolve(table, addresses=keep_dialable(addresses)))
            self._ctx.emit(
                Failed(Party(tuple(listed), answer.party_pass, answer.codes, answer.bulletin))
            )

    def on_foreign_hello(self, hello: messages.ForeignHello) -> None:
        self._fail_on_version(
            hello.release, f"protocol {hello.protocol} against {messages.PROTOCOL}"
        )

    def on_refused_handshake(self, address: str, *, wrong_code: bool) -> None:
        """Give up if the code is wrong everywhere. One that just hangs up may yet let us in."""
        self._refused[address] = wrong_code
        if all(map(self._refused.get, self._ctx.saved.typed)) and not self._ctx.saved.table:
            self._ctx.emit(Failed(self.unreachable_error()))

    def unreachable_error(self) -> TableError:
        if self._download.has_begun:
            problem = "the match has stopped loading: check the network, and try again"
            return TableError(Trouble.NOBODY, problem)
        if address := max(self._refused, key=self._refused.__getitem__, default=None):
            if self._refused[address]:
                problem = f"the code does not open a table at {address}: check it with the opener"
                return TableError(Trouble.CODE, problem)
            advice = "it may be too busy, or not be Sideline; check the address, and try again"
            return TableError(Trouble.NOBODY, f"{address} answers and then hangs up: {advice}")
        where = " or ".join(self._ctx.saved.typed) or "the table's last address"
        advice = "check the address, that the table is open, and the firewall there"
        return TableError(Trouble.NOBODY, f"nobody answers at {where}: {advice}")

    def on_link_verified(self, link: Link) -> None:
        if self._signed and not link.address:
            self._links.send([link], self._signed)
        if link.key == self._ctx.saved.table:
            self._sit(self._people)

    def step(self) -> None:
        if self._lobby and self._quiet_ms > LOBBY_LOST_MS:
            problem = "the opener has stopped answering: ask them to host again"
            self._ctx.fail(Trouble.NOBODY, problem)

    def send_heartbeats(self) -> None:
        """Keep our places and, once the match has started, tell it that we are on our way."""
        ctx, percent = self._ctx, self._download.percent
        self._sit(self._people)
        if self._people and percent is not None:
            status = messages.Status(
                n=messages.NO_LOG, head=NO_BASIS, loading=percent, addresses=ctx.addresses
            )
            players = [link for link in self._links.verified if link.have.n > 0]
            self._links.send(players, ctx.sign(status))

    def goodbye(self) -> None:
        """Give up the seat, unless the match has started, or may have as the opener is silent."""
        heard = self._lobby and self._ctx.now_ms - self._heard_ms <= LIVE_LINK_MS
        if heard and not self.loading:
            self._sit(())
            self._ctx.emit(DeleteTicket())

    def _sit(self, people: tuple[Person, ...]) -> None:
        ctx = self._ctx
        opener = [link for link in self._links.verified if link.key == ctx.saved.table]
        opener = [link for link in opener if link.have.n <= 0]  # Else its match has started.
        if self._lobby and opener and not self._people:
            self._links.send(opener, ctx.sign(messages.Look(ctx.name)))
        elif self._lobby and opener:
            # The match may start on this very message, so the key must be on disk first.
            ctx.save(game=self._lobby.game, people=self._people)
            sit = messages.Sit(people, self._commit, ctx.addresses, deals=ctx.decks.roots)
            self._links.send(opener, ctx.sign(sit))

    def _fail_on_version(self, release: str, detail: str) -> None:
        versions = f"the table runs Sideline {plain(release)[:40]} and this is {self._ctx.release}"
        self._ctx.fail(Trouble.RELEASE, f"{versions} ({detail}): upgrade the older one")

    def _give_up(self, trouble: Trouble, message: str) -> None:
        self._ctx.emit(DeleteTicket())
        self._ctx.fail(trouble, message)


def _check(lobby: Lobby) -> None:
    game = game_for(lobby.game, lobby.rules)
    check_decks(game, lobby.decks)
    try:
        settled = game.settle(lobby.options)
    except BadSetup:
        raise Unreadable("it has options that the game does not") from None
    names = all(is_plain(place.name, MAX_NAME_LENGTH) for place in lobby.places if place != Place())
    names &= all(is_plain(name, MAX_NAME_LENGTH) for name in lobby.watchers)
    texts = all(plain(text) == text for text in (lobby.opener, lobby.deck, lobby.brought_by))
    addresses = lobby.addresses == keep_dialable(lobby.addresses)
    if not (names and texts and addresses and len(lobby.places) <= MAX_SEATS):
        raise Unreadable("it is not plain text")
    if settled != lobby.options:
        raise Unreadable("its options are not settled")
