"""A match that is being set up. Whatever is done to it, its seats suit its options."""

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
class Here:
    """A person at this keyboard."""

    name: str


Sitter: TypeAlias = Here | Level | Free
LEVELS = (Level.EASY, Level.NORMAL, Level.HARD, Level.RANDOM)


@frozen
class Draft:
    """`wanted` is kept as chosen, so that trying an option and going back loses no seat."""

    game: AnyGame
    options: Mapping[str, str]
    wanted: tuple[Sitter, ...]
    bots_only: bool = False

    @property
    def counts(self) -> Sequence[int]:
        return self.game.seat_counts(self.options)

    @property
    def seats(self) -> tuple[Sitter, ...]:
        size = next((n for n in self.counts if n >= len(self.wanted)), self.counts[-1])
        seats = list(self.wanted[:size])
        while len(seats) < size:
            seats.append(self._newcomer(seats))
        for n, seat in enumerate(seats):
            if isinstance(seat, Level) and not self.game.allows_bots(self.options):
                seats[n] = _guest(seats)
        return tuple(seats)

    @property
    def hosted(self) -> bool:
        return Free() in self.seats

    def people(self) -> list[Person | Level | Free]:
        return [planning.person(s.name) if isinstance(s, Here) else s for s in self.seats]

    def with_options(self, options: Mapping[str, str]) -> "Draft":
        """This and the other changes raise `BadSetup` with the reason."""
        if self.bots_only and not self.game.allows_bots(options):
            raise BadSetup("bots cannot play that way, and a simulation has only bots")
        return evolve(self, options=options)

    def turned(self, seat: int, step: int) -> "Draft":
        """With the next kind of sitter in that seat."""
        seats = self.seats
        person = seats[seat] if isinstance(seats[seat], Here) else _guest(seats)
        kinds: list[Sitter] = [] if self.bots_only else [person, Free()]
        kinds += LEVELS if self.game.allows_bots(self.options) else ()
        return evolve(self, wanted=replaced(seats, seat, after(kinds, seats[seat], step)[0]))

    def named(self, seat: int, typed: str) -> "Draft":
        name = planning.check_name(typed)
        if name.casefold() in _names([*self.seats[:seat], *self.seats[seat + 1 :]]):
            raise BadSetup(f"another seat is already called {name}")
        return evolve(self, wanted=replaced(self.seats, seat, Here(name)))

    def grown(self) -> "Draft":
        if len(self.seats) >= self.counts[-1]:
            raise self._wrong_size()
        return evolve(self, wanted=(*self.seats, self._newcomer(self.seats)))

    def without(self, seat: int) -> "Draft":
        """Where seats come in steps, as for teams, the last ones go too."""
        smaller = [n for n in self.counts if n < len(self.seats)]
        if not smaller:
            raise self._wrong_size()
        return evolve(self, wanted=(*self.seats[:seat], *self.seats[seat + 1 :])[: smaller[-1]])

    def _newcomer(self, seats: Sequence[Sitter]) -> Sitter:
        return _guest(seats) if isinstance(seats[-1], Here) else seats[-1]

    def _wrong_size(self) -> BadSetup:
        return BadSetup(f"this game takes {sizes(self.counts)} seats")


def sizes(counts: Sequence[int]) -> str:
    return f"{counts[0]} to {counts[-1]}" if len(counts) > 2 else listed([*map(str, counts)])


def preselected(game: str, last: Mapping[str, str]) -> dict[str, str]:
    """The presenter's options, and over them as many of the last ones as this release accepts."""
    rules = GAMES[game]
    options = rules.settle(presenter(game).screen_options)
    with suppress(BadSetup):
        return rules.settle({**options, **last})
    for key, value in last.items():
        with suppress(BadSetup):
            options = rules.settle({**options, key: value})
    return options


def _names(seats: Sequence[Sitter]) -> set[str]:
    return {seat.name.casefold() for seat in seats if isinstance(seat, Here)}


def _guest(seats: Sequence[Sitter]) -> Here:
    taken = _names(seats)
    names = (f"Player {n}" if n > 1 else planning.default_name() for n in count(1 + bool(taken)))
    return Here(next(name for name in names if name.casefold() not in taken))
