"""Line 1 of a log: all that the match starts from. Its hash is the match's id."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from attrs import evolve, field, frozen

from engine import GAMES, BadSetup, Level, Seat, Setup
from engine.game import AnyGame
from engine.text import is_plain, plain
from netplay import codec
from netplay.errors import TooNew, Unreadable
from netplay.keys import Digest, Key
from netplay.limits import MAX_CARDS, MAX_HEADER_BYTES, MAX_NAME_LENGTH, MAX_SEATS, MIB

FORMAT = 2
"""Fixes the fields of the header and the entries, and how dice are derived."""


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
class Header:
    """`peers[0]` opened the table. If `seeded`, dice and bots follow from `seed` alone."""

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

    @property
    def setup(self) -> Setup:
        seats = tuple(Seat(seat.name, seat.bot) for seat in self.seats)
        return Setup(seats, self.options, self.cards, frozenset(self.met), self.rules)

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
    if len(header.cards) > MAX_CARDS:
        raise Unreadable(f"a match takes at most {MAX_CARDS} cards")
    if header.rules < 1 or not is_plain(header.seed, 100) or not _is_time(header.started):
        raise Unreadable("the rules revision, the seed or the start time is malformed")


def _is_time(text: str) -> bool:
    try:
        return 1970 < datetime.strptime(text, "%Y-%m-%dT%H:%M:%S%z").year < 9000
    except ValueError:
        return False
