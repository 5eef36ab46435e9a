"""The opener's side of a lobby. It alone decides who sits where, until it writes `start`."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import Any

from attrs import evolve

from engine import GAMES, BadSetup, IllegalCommand, Level, Seat, Setup
from engine.text import is_plain, listed, plain
from netplay.addresses import keep_dialable
from netplay.errors import Trouble, Unreadable
from netplay.keys import NO_BASIS, Digest, Key
from netplay.limits import MAX_CARDS, MAX_NAME_LENGTH, MAX_NAMED_WATCHERS, MAX_SPECTATORS
from netplay.log import chain
from netplay.log.entries import START
from netplay.log.header import FORMAT, Header, SeatRecord, Signer, write_header
from netplay.log.position import Moment
from netplay.model.plan import Free, Person, Plan
from netplay.model.view import Lobby, Place, Stage, View
from netplay.protocol.core.context import PeerContext
from netplay.protocol.core.links import Link, Links
from netplay.protocol.core.messages import Refusal, Sit
from netplay.protocol.core.timing import LOBBY_SEAT_MS

HINTS_OPTION = "hints"
"""A game's option of this name follows the table's setting."""


class Opener:
    def __init__(self, ctx: PeerContext, links: Links, plan: Plan) -> None:
        if plan.game not in GAMES:
            raise BadSetup(f"there is no game {plan.game!r}: choose {listed([*GAMES])}")
        self._ctx, self._links = ctx, links
        self._game = GAMES[plan.game]
        self.places: list[Place] = []
        for seat in plan.seats:
            self.places.append(place_for(seat, ctx.key, self.places))
        unattended = not any(isinstance(seat, Person) for seat in plan.seats)
        self._kept = {p.player: p for p in self.places if unattended and p.free and p.player}
        """With no seat for the opener, a kept place is kept again if its person gets up."""
        self._plan = self._check_plan(plan, len(self.places))
        self._offer = ctx.decks.offer(self._plan)
        self._deals: dict[Key, tuple[Digest, ...]] = {}
        self._commits: dict[Key, Digest] = {}
        self._heard_ms: dict[Key, int] = {}
        self._removed: deque[Key] = deque(maxlen=MAX_SPECTATORS)
        self._announced: Lobby | None = None
        self.started: list[Moment] = []
        for number, name in plan.bot_names.items():
            self.places[number] = evolve(self.places[number], name=tidy_name(name))
        ctx.save(table=ctx.key)

    @property
    def lobby(self) -> Lobby:
        ctx, plan = self._ctx, self._plan
        watchers = {link.key: link.name for link in self._links.verified if link.name}
        opener, owner = name_at(self.places, ctx.key) or "", self._offer.owner
        return Lobby(
            game=plan.game,
            rules=self._game.revision,
            options=self._options,
            hints=self._hints,
            places=tuple(self.places),
            opener=opener,
            addresses=ctx.addresses,
            deck=plain(plan.deck[:200]),
            seeded=plan.seed is not None,
            watching=len(watchers),
            watchers=tuple(watchers.values())[:MAX_NAMED_WATCHERS],
            decks=self._offer.records,
            brought_by=plain(opener or "the opener" if owner is None else owner)[:200].strip(),
        )

    def view(self) -> View:
        mine = tuple(n for n, place in enumerate(self.places) if place.key == self._ctx.key)
        lobby = self.lobby
        return View(
            stage=Stage.LOBBY,
            opener=True,
            lobby=lobby,
            seats=mine,
            reached=True,
            watching=lobby.watching,
        )

    def set_hints(self, *, on: bool) -> None:
        self._plan = evolve(self._plan, hints=on)

    def set_options(self, options: Mapping[str, str]) -> None:
        self._plan = self._check_plan(evolve(self._plan, options={**self._plan.options, **options}))

    def set_cards(self, cards: tuple[Any, ...], met: frozenset[int], deck: str) -> None:
        self._plan = self._check_plan(evolve(self._plan, cards=cards, met=met, deck=deck))
        self._offer = self._ctx.decks.offer(self._plan)

    def add(self, bot: Level | None) -> None:
        if bot and not self._game.allows_bots(self._plan.options):
            raise BadSetup(f"bots cannot play {self._game.name} with these options")
        place = place_for(bot or Free(), self._ctx.key, self.places)
        free = [n for n, other in enumerate(self.places) if other.free]
        if bot and free:
            self.places[free[-1]] = place
        elif len(self.places) < self._game.seat_counts(self._plan.options)[-1]:
            self.places.append(place)
        else:
            raise BadSetup(f"{self._game.name} has no more than {len(self.places)} seats")

    def remove(self, index: int) -> None:
        place = self._place(index)
        if place.key == self._ctx.key:
            raise IllegalCommand("the opener cannot be removed: close the table instead")
        if place.key:
            self._removed.append(place.key)
            self._unseat(place.key)
            self._refuse(place.key, Trouble.REMOVED)
        elif place == Place():
            del self.places[index]
        else:
            self.places[index] = Place()

    def swap(self, index: int, other: int) -> None:
        self.places[index], self.places[other] = self._place(other), self._place(index)

    def start(self) -> None:
        try:
            first = chain.begin(write_header(self._header()))
        except Unreadable as error:
            raise BadSetup(str(error)) from None
        self.started = [first, chain.write(first.position, self._ctx.identity, START)]

    def on_sit(self, link: Link, key: Key, sit: Sit) -> None:
        if link.key != key or not all(is_plain(person.player, 64) for person in sit.people):
            raise Unreadable("it asks for somebody else's seat")
        if not sit.people:
            self._unseat(key)
        elif key in self._removed:
            self._refuse(key, Trouble.REMOVED)
        elif key in self._commits:
            self._heard_ms[key] = self._ctx.now_ms
        elif places := seat_people(self.places, sit.people, key, keep_dialable(sit.addresses)):
            self.places, self._commits[key] = places, sit.commit
            self._heard_ms[key] = self._ctx.now_ms
        else:
            self._refuse(key, Trouble.FULL)
        if key in self._commits:
            self._deals[key] = sit.deals

    def step(self) -> None:
        if self.lobby != self._announced:
            self.send_heartbeats()
        full = not any(place.free for place in self.places)
        valid = len(self.places) in self._game.seat_counts(self._plan.options)
        if self._plan.start_when_full and full and valid and not self.started:
            try:
                self.start()
            except BadSetup as error:
                self._plan = evolve(self._plan, start_when_full=False)
                self._ctx.warn(f"the match cannot start: {error}")

    def send_heartbeats(self) -> None:
        for key, heard_ms in [*self._heard_ms.items()]:
            if self._ctx.now_ms - heard_ms > LOBBY_SEAT_MS:
                self._unseat(key)
        self._announced = self.lobby
        self._links.send(self._links.verified, self._ctx.sign(self._announced))

    def on_link_verified(self, link: Link) -> None:
        self._links.send([link], self._ctx.sign(self.lobby))

    def goodbye(self) -> None:
        for key in dict.fromkeys(link.key for link in self._links.verified if link.key):
            self._refuse(key, Trouble.CLOSED)

    @property
    def _hints(self) -> bool:
        plan, alone = self._plan, sum(not place.bot for place in self.places) < 2
        if plan.hints is None:
            return alone and plan.options.get(HINTS_OPTION) != "off"
        return plan.hints

    @property
    def _options(self) -> Mapping[str, str]:
        hints, options = "on" if self._hints else "off", self._plan.options
        return {**options, HINTS_OPTION: hints} if HINTS_OPTION in options else options

    def _place(self, index: int) -> Place:
        if index not in range(len(self.places)):
            raise IllegalCommand("there is no such seat")
        return self.places[index]

    def _unseat(self, key: Key) -> None:
        self.places = [
            self._kept.get(place.player or "", Place()) if place.key == key else place
            for place in self.places
        ]
        self._commits.pop(key, None)
        self._deals.pop(key, None)
        self._heard_ms.pop(key, None)

    def _refuse(self, key: Key, trouble: Trouble) -> None:
        links = [link for link in self._links.verified if link.key == key]
        self._links.send(links, self._ctx.sign(Refusal(key, trouble)))

    def _check_plan(self, plan: Plan, seats: int | None = None) -> Plan:
        """Settle the plan's options. Raises `BadSetup` if no match could start from it."""
        options = self._game.settle(plan.options)
        if len(plan.cards) > MAX_CARDS:
            raise BadSetup(f"a match takes at most {MAX_CARDS} cards")
        if any(place.bot for place in self.places) and not self._game.allows_bots(options):
            raise BadSetup(f"bots cannot play {plan.game} with these options")
        count = self._game.seat_counts(options)[0] if seats is None else seats
        self._game.start(Setup((Seat(""),) * count, options, plan.cards, plan.met))
        return evolve(plan, options=options)

    def _header(self) -> Header:
        ctx, plan = self._ctx, self._plan
        places = [place for place in self.places if not place.free]
        keys = [*dict.fromkeys([ctx.key, *(place.key for place in places if place.key)])]
        commits = {ctx.key: ctx.identity.commitment(NO_BASIS), **self._commits}
        deals = [ctx.decks.roots, *(self._deals[key] for key in keys[1:])]
        decks = tuple(
            evolve(deck, dealers=tuple(n for n, roots in enumerate(deals) if deck.root in roots))
            for deck in self._offer.records
        )
        return Header(
            sideline=FORMAT,
            game=plan.game,
            rules=self._game.revision,
            started=ctx.utc_now(),
            options=self._options,
            hints=self._hints,
            seats=tuple(
                SeatRecord(p.name, p.player, keys.index(p.key) if p.key else None, p.bot)
                for p in places
            ),
            peers=tuple(Signer(key, commits[key]) for key in keys),
            seed=ctx.nonce()[:32] if plan.seed is None else str(plan.seed),
            seeded=plan.seed is not None,
            met=tuple(sorted(plan.met)) if plan.seed is None and not decks else (),
            cards=() if decks else plan.cards,
            decks=decks,
        )


def tidy_name(name: str) -> str:
    return plain(plain(name)[:MAX_NAME_LENGTH]) or "Player"


def unique_name(name: str, places: Iterable[Place]) -> str:
    """Add a number to the name if somebody at the table has it already."""
    taken = {place.name.casefold() for place in places if not place.free}
    name = tidy_name(name)
    numbered = (plain(f"{name[: MAX_NAME_LENGTH - 3]} {number}") for number in count(2))
    if name.casefold() not in taken:
        return name
    return next(other for other in numbered if other.casefold() not in taken)


def place_for(seat: Person | Level | Free, key: Key, places: Sequence[Place]) -> Place:
    """Make a place with a name not yet in `places`. A person sits at the peer with `key`."""
    match seat:
        case Person(name, player):
            return Place(unique_name(name, places), player, key=key)
        case Level():
            return Place(unique_name(f"{seat.title()} bot", places), bot=seat)
        case Free(kept_for):
            return Place(tidy_name(kept_for.name), kept_for.player) if kept_for else Place()


def seat_people(
    places: Sequence[Place], people: Iterable[Person], key: Key, addresses: tuple[str, ...]
) -> list[Place] | None:
    """Return the places with these people seated, or None if there is no room for them all."""
    places = list(places)
    for person in people:
        free = [n for n, place in enumerate(places) if place.free]
        kept = [n for n in free if places[n].player == person.player]
        choices = kept or [n for n in free if places[n].player is None]
        if not choices:
            return None
        places[choices[0]] = evolve(place_for(person, key, places), addresses=addresses)
    return places


def name_at(places: Iterable[Place], key: Key) -> str | None:
    return " & ".join(place.name for place in places if place.key == key) or None
