"""Line 1 of a log: all that the match starts from. Its hash is the match's id."""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any

from attrs import evolve, field, frozen

from engine import GAMES, BadSetup, Level, Seat, Setup
from engine.dealing import DealtGame
from engine.game import AnyGame, HiddenDeck
from engine.text import is_plain, plain
from netplay import codec
from netplay.errors import TooNew, Unreadable
from netplay.keys import Digest, Key
from netplay.limits import MAX_CARDS, MAX_HEADER_BYTES, MAX_NAME_LENGTH, MAX_SEATS, MIB

FORMAT = 2
"""Fixes the fields of the header and the entries, and how dice are derived."""
MAX_DECKS = 2
"""A match's own deck, and a spare."""


@frozen
class SeatRecord:
    """Who has a seat: a person at one of the peers, with their lasting id, or a bot."""

    name: str
    player: str | None = None
    peer: int | None = None
    bot: Level | None = None


@frozen
class Signer:
    """A playing peer: its public key, and its commitment to its first secret."""

    key: Key
    commit: Digest


@frozen
class Selection:
    """Some cards of a shared deck. `runs` says in turn how many to skip and how many to take."""

    deck: str
    runs: tuple[int, ...]


@frozen
class DeckRecord:
    """A hidden deck: each pile's name and size, and the root of its cards' hash tree."""

    piles: tuple[tuple[str, int], ...]
    root: Digest
    met: str = ""
    """A number in hex, whose bit n is set if the opener has met card n."""
    source: tuple[Selection, ...] = ()
    """Where its cards lie in decks that other peers may hold. Empty for the opener's own."""
    dealers: tuple[int, ...] = ()

    @property
    def size(self) -> int:
        return sum(size for _, size in self.piles)

    @property
    def met_numbers(self) -> frozenset[int]:
        bits = int(self.met or "0", 16)
        return frozenset(number for number in range(self.size) if bits >> number & 1)


def to_bitmap(numbers: Iterable[int]) -> str:
    return f"{sum(1 << number for number in numbers):x}".lstrip("0")


@frozen
class Header:
    """A log's first line. `peers[0]` is the opener. If `seeded`, `seed` decides dice and bots."""

    sideline: int
    """The log's format, which a match keeps to its end."""
    game: str
    rules: int
    started: str
    options: Mapping[str, str]
    seats: tuple[SeatRecord, ...]
    peers: tuple[Signer, ...]
    seed: str
    seeded: bool
    hints: bool = False
    met: tuple[int, ...] = ()
    cards: tuple[Any, ...] = field(default=(), repr=False)
    """With `met`, for a game whose cards hide nothing, and for any in format 1."""
    decks: tuple[DeckRecord, ...] = ()

    @property
    def setup(self) -> Setup:
        seats = tuple(Seat(seat.name, seat.bot) for seat in self.seats)
        hidden = tuple(
            HiddenDeck(
                deck.piles,
                deck.met_numbers,
                tuple(seat for peer in deck.dealers for seat in self.seats_of(peer)),
            )
            for deck in self.decks
        )
        return Setup(seats, self.options, self.cards, frozenset(self.met), self.rules, hidden)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    @property
    def logs_hints(self) -> bool:
        return self.sideline > 1

    @property
    def allows_hints(self) -> bool:
        """Whether people may take hints. In format 1, which logs none, only a lone one may."""
        return self.hints if self.logs_hints else sum(not seat.bot for seat in self.seats) < 2

    def seats_of(self, peer: int | None) -> tuple[int, ...]:
        """Return the seats of the people at this peer."""
        return tuple(n for n, seat in enumerate(self.seats) if not seat.bot and seat.peer == peer)

    def name_of(self, peer: int) -> str:
        return " & ".join(self.seats[seat].name for seat in self.seats_of(peer)) or "the opener"

    def peer_with(self, key: Key | None) -> int | None:
        return next((n for n, peer in enumerate(self.peers) if peer.key == key), None)


def write_header(header: Header) -> bytes:
    return codec.encode(header)


def read_header(line: bytes) -> Header:
    if len(line) > MAX_HEADER_BYTES:
        raise Unreadable(f"the header is larger than {MAX_HEADER_BYTES // MIB} MiB")
    if b"\n" in line or b"\r" in line:
        raise Unreadable("the header is not one line")
    fields = codec.parse(line)
    version = fields.get("sideline")
    if type(version) is not int or version < 1:
        raise Unreadable("it does not start with a Sideline header")
    if version > FORMAT:
        raise TooNew(f"it has log format {version}, and this Sideline reads up to {FORMAT}")
    header = codec.structure(fields, Header)
    game = game_for(header.game, header.rules)
    _check(header)
    check_decks(game, header.decks)
    if header.cards and game.card_type is None:
        raise Unreadable(f"{game.name} is played without cards")
    cards: list[Any] = [codec.structure(card, game.card_type or object) for card in header.cards]
    return evolve(header, cards=tuple(cards))


def game_for(name: str, rules: int) -> AnyGame:
    """Find the game. Raises `TooNew` if this release lacks it, or that revision of its rules."""
    game = GAMES.get(name)
    if game is None:
        raise TooNew(f"this Sideline has no game called {plain(name)[:40]!r}")
    if rules > game.revision:
        raise TooNew(f"it has {name} rules {rules}, and this Sideline knows up to {game.revision}")
    return game


def check_decks(game: AnyGame, decks: Sequence[DeckRecord]) -> None:
    """Refuse decks that are too many or too large. The game checks the rest when it starts."""
    if len(decks) > (MAX_DECKS if isinstance(game, DealtGame) else 0):
        raise Unreadable(f"it has too many hidden decks for {game.name}")
    for deck in decks:
        if deck.size > MAX_CARDS or any(size < 1 for _, size in deck.piles):
            raise Unreadable(f"a pile has a card or more, and a deck at most {MAX_CARDS}")
        if not re.fullmatch(f"[0-9a-f]{{0,{MAX_CARDS // 4}}}", deck.met):
            raise Unreadable("its list of met cards is malformed")


def first_state(header: Header) -> Any:
    try:
        return game_for(header.game, header.rules).start(header.setup)
    except BadSetup as error:
        raise Unreadable(plain(str(error))[:200]) from None


def _check(header: Header) -> None:
    names, peers = header.names, range(len(header.peers))
    people = [seat for seat in header.seats if not seat.bot]
    if not (0 < len(peers) <= MAX_SEATS and len({p.key for p in header.peers}) == len(peers)):
        raise Unreadable("each peer needs a key of its own")
    if len(set(names)) < len(names) or not all(is_plain(name, MAX_NAME_LENGTH) for name in names):
        raise Unreadable(
            f"each seat needs its own name, of up to {MAX_NAME_LENGTH} plain characters"
        )
    if not all(seat.peer in peers and is_plain(seat.player or "", 64) for seat in people):
        raise Unreadable("each person needs a peer and an id")
    if not all(header.seats_of(peer) for peer in peers[1:]):
        raise Unreadable("each peer but the opener needs a seat")
    if header.decks and header.sideline == 1:
        raise Unreadable("log format 1 has no hidden decks")
    for deck in header.decks:
        if deck.dealers[:1] != (0,) or deck.dealers != tuple(p for p in peers if p in deck.dealers):
            raise Unreadable("a deck's dealers are peers of the match, rising from the opener")
    if len(header.cards) > MAX_CARDS:
        raise Unreadable(f"a match takes at most {MAX_CARDS} cards")
    if header.rules < 1 or not is_plain(header.seed, 100) or not _is_time(header.started):
        raise Unreadable("the rules revision, the seed or the start time is malformed")


def _is_time(text: str) -> bool:
    try:
        return 1970 < datetime.strptime(text, "%Y-%m-%dT%H:%M:%S%z").year < 9000
    except ValueError:
        return False
