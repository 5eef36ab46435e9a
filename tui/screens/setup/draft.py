"""The seats and options of a match that is being set up. The seats always suit the options."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import count
from typing import TypeAlias

from attrs import evolve, frozen

from engine import GAMES, BadSetup, Level
from engine.game import AnyGame
from engine.text import listed
from engine.tuples import replaced
from netplay import Free, Person
from tui.launch import planning
from tui.presentation.registry import presenter
from tui.widgets.form import after


@frozen
class LocalPlayer:
    """A person at this keyboard."""

    name: str


Occupant: TypeAlias = LocalPlayer | Level | Free
LEVELS = (Level.EASY, Level.NORMAL, Level.HARD, Level.EXPERT, Level.RANDOM)


@frozen
class Draft:
    """A match being set up. Each change returns a new draft, or raises `BadSetup` with the reason.

    `wanted` holds the seats as chosen, and `seats` fits them to the options. So trying an option
    and going back loses no seat.
    """

    game: AnyGame
    options: Mapping[str, str]
    wanted: tuple[Occupant, ...]
    bots_only: bool = False
    wants_hints: bool | None = None

    @property
    def hints(self) -> bool:
        """Whether the table has hints: unless it was chosen, only for one person among bots."""
        alone = sum(not isinstance(seat, Level) for seat in self.seats) < 2
        return alone if self.wants_hints is None else self.wants_hints

    @property
    def counts(self) -> Sequence[int]:
        return self.game.seat_counts(self.options)

    @property
    def seats(self) -> tuple[Occupant, ...]:
        size = next((n for n in self.counts if n >= len(self.wanted)), self.counts[-1])
        seats = list(self.wanted[:size])
        while len(seats) < size:
            seats.append(self.make_next_occupant(seats))
        for n, seat in enumerate(seats):
            if isinstance(seat, Level) and not self.game.allows_bots(self.options):
                seats[n] = self.make_person(seats)
        return tuple(seats)

    @property
    def hosted(self) -> bool:
        return Free() in self.seats

    def list_players(self) -> list[Person | Level | Free]:
        return [planning.person(s.name) if isinstance(s, LocalPlayer) else s for s in self.seats]

    def with_options(self, options: Mapping[str, str]) -> "Draft":
        if self.bots_only and not self.game.allows_bots(options):
            raise BadSetup("bots cannot play that way, and a simulation has only bots")
        return evolve(self, options=options)

    def cycle_seat(self, seat: int, step: int) -> "Draft":
        """Put the next kind of occupant in a seat: a person, nobody, or a level of bot."""
        seats = self.seats
        person = seats[seat] if isinstance(seats[seat], LocalPlayer) else _make_local_player(seats)
        kinds: list[Occupant] = [] if self.bots_only else [person, Free()]
        kinds += LEVELS if self.game.allows_bots(self.options) else ()
        return evolve(self, wanted=replaced(seats, seat, after(kinds, seats[seat], step)[0]))

    def rename_seat(self, seat: int, typed: str) -> "Draft":
        name = planning.check_name(typed)
        if name.casefold() in _collect_names([*self.seats[:seat], *self.seats[seat + 1 :]]):
            raise BadSetup(f"another seat is already called {name}")
        return evolve(self, wanted=replaced(self.seats, seat, LocalPlayer(name)))

    def add_seat(self) -> "Draft":
        if len(self.seats) >= self.counts[-1]:
            raise self._make_size_error()
        return evolve(self, wanted=(*self.seats, self.make_next_occupant(self.seats)))

    def remove_seat(self, seat: int) -> "Draft":
        """Remove a seat. Where seats come in steps, as for teams, the last ones go too."""
        smaller = [n for n in self.counts if n < len(self.seats)]
        if not smaller:
            raise self._make_size_error()
        return evolve(self, wanted=(*self.seats[:seat], *self.seats[seat + 1 :])[: smaller[-1]])

    def make_person(self, seats: Sequence[Occupant]) -> Occupant:
        """Make somebody for a seat that no bot may take."""
        return _make_local_player(seats)

    def make_next_occupant(self, seats: Sequence[Occupant]) -> Occupant:
        return _make_local_player(seats) if isinstance(seats[-1], LocalPlayer) else seats[-1]

    def _make_size_error(self) -> BadSetup:
        return BadSetup(f"this game takes {format_seat_counts(self.counts)} seats")


def format_seat_counts(counts: Sequence[int]) -> str:
    return f"{counts[0]} to {counts[-1]}" if len(counts) > 2 else listed([*map(str, counts)])


def preselect_options(game: str, last: Mapping[str, str]) -> dict[str, str]:
    """Return the screen's default options, with as many of the `last` ones as are still valid."""
    rules = GAMES[game]
    options = rules.settle(presenter(game).screen_options)
    with suppress(BadSetup):
        return rules.settle({**options, **last})
    for key, value in last.items():
        with suppress(BadSetup):
            options = rules.settle({**options, key: value})
    return options


def _collect_names(seats: Sequence[Occupant]) -> set[str]:
    return {seat.name.casefold() for seat in seats if isinstance(seat, LocalPlayer)}


def _make_local_player(seats: Sequence[Occupant]) -> LocalPlayer:
    taken = _collect_names(seats)
    names = (f"Player {n}" if n > 1 else planning.default_name() for n in count(1 + bool(taken)))
    return LocalPlayer(next(name for name in names if name.casefold() not in taken))
