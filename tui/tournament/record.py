"""A tournament as its file holds it: the settings, the entrants and the pairings.

From the draw on, entrants and pairings are only added, and go by their number. A field at its
default is left out of the file, which makes the defaults part of the format.
"""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from functools import cached_property

from attrs import field, frozen

from engine import Level

MAX_ENTRANTS = 64
MAX_PAIRINGS = 4000
"""An arena pairs no more. A league of `MAX_ENTRANTS` has 2,016 matches."""
HEAT_SEATS = 4
LATEST_TIME = 2**33
DEFAULT_ARENA_MINUTES = 30
DEFAULT_CALL_S = 120

Order = tuple[tuple[int, ...], ...]
"""Entrants, best first, with those who are level grouped together."""


class Format(StrEnum):
    KNOCKOUT = "knockout"
    LEAGUE = "league"
    ARENA = "arena"

    @property
    def label(self) -> str:
        return "knock-out" if self is Format.KNOCKOUT else self.value


@frozen
class Settings:
    game: str
    format: Format
    options: Mapping[str, str] = field(factory=dict)
    heats: bool = False
    """Whether up to four play at a table, and not two."""
    minutes: int = DEFAULT_ARENA_MINUTES
    """How long an arena runs."""
    call_s: int = DEFAULT_CALL_S
    """How long a table waits for a player, before the match or during it."""
    decks: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()
    seed: int | None = None
    """Makes the dice and the bots repeat, on one machine."""

    @property
    def seats(self) -> int:
        return HEAT_SEATS if self.heats else 2


@frozen
class Entrant:
    """A person with their lasting id, or a bot."""

    name: str
    player: str | None = None
    bot: Level | None = None
    times: tuple[int, ...] = ()
    """When they came, went, came back and so on."""
    seed: int = 0
    """Counted from 1. It is 0 until the draw."""

    @property
    def present(self) -> bool:
        return len(self.times) % 2 == 1


@frozen
class PairingResult:
    """How a match ended, by seat. It is read from the verified log, and never stored."""

    places: tuple[int, ...]
    scores: tuple[int, ...]
    text: str = ""
    stood_in: tuple[int, ...] = ()
    """The seats that their person did not hold at the end."""
    split: bool = False
    """Whether that came about while the organiser's peer was cut off from the table."""
    drawn: bool = False
    """Whether nobody won. A shared win is level too, but has winners."""


class Void(StrEnum):
    """Why a pairing does not count."""

    RULING = "ruling"
    SPLIT = "split"
    LOST = "lost"
    """Its match could not be resumed."""
    CANCELLED = "cancelled"
    """It is not played again: time ran out, or a ruling changed who should play."""


@frozen
class Pairing:
    """Some entrants who are called to one table, for one match. A replay is another pairing.

    In a knock-out, `round` and `slot` are its place in the bracket, counted from 0.
    """

    round: int
    slot: int
    entrants: tuple[int, ...]
    called: int
    absent: tuple[int, ...] = ()
    """Who did not turn up, or had gone home."""
    match: str = ""
    """The match's id, once it has begun."""
    log: str = ""
    """The name of its log, in the folder of matches beside the tournaments."""
    ended: int | None = None
    awarded: int | None = None
    """The entrant to whom the host gave it."""
    void: Void | None = None
    result: PairingResult | None = None

    @property
    def seated(self) -> tuple[int, ...]:
        """The entrants who play, in the order of their seats."""
        return tuple(entrant for entrant in self.entrants if entrant not in self.absent)

    @property
    def is_open(self) -> bool:
        """Whether its entrants are being called, or are playing."""
        return self.ended is None

    @cached_property
    def order(self) -> Order | None:
        """How it came out, without those who forfeited. None if it is open, void or unreadable."""
        if self.is_open or self.void:
            return None
        if self.result:
            seats = enumerate(zip(self.seated, self.result.places, strict=True))
            places = {one: place for n, (one, place) in seats if n not in self.result.stood_in}
        elif self.match and self.awarded is None:
            return None
        else:
            places = dict.fromkeys(self.seated, 1)
        if self.awarded is not None:
            places[self.awarded] = 0
        levels = sorted(set(places.values()))
        return tuple(tuple(one for one in places if places[one] == level) for level in levels)


@frozen
class Tournament:
    id: str
    created: int
    settings: Settings
    entrants: tuple[Entrant, ...] = ()
    pairings: tuple[Pairing, ...] = ()
    began: int | None = None
    drawn: int = 0
    """How many entrants were in the draw, which sets the size of a bracket."""
    ended: int | None = None
    stopped: bool = False
    """Whether the host ended it early."""

    @property
    def is_running(self) -> bool:
        return self.began is not None and self.ended is None

    @property
    def deadline(self) -> int | None:
        """When an arena stops beginning matches."""
        if self.began is None or self.settings.format is not Format.ARENA:
            return None
        return self.began + 60 * self.settings.minutes

    def find_entrant(self, player: str) -> int | None:
        return next((n for n, one in enumerate(self.entrants) if one.player == player), None)

    def list_open(self) -> Iterator[tuple[int, Pairing]]:
        """Yield the pairings that are being called or played, each after its number."""
        return ((n, pairing) for n, pairing in enumerate(self.pairings) if pairing.ended is None)

    def list_free(self) -> list[int]:
        """List the entrants who are here, and at no table."""
        busy = {one for _, pairing in self.list_open() for one in pairing.seated}
        return [n for n, one in enumerate(self.entrants) if one.present and n not in busy]

    def pair(self, round_: int, slot: int, entrants: tuple[int, ...], now: int) -> Pairing:
        """Make a pairing, in which anybody who has gone home is absent."""
        gone = tuple(one for one in entrants if not self.entrants[one].present)
        return Pairing(round_, slot, entrants, now, gone)
