"""Moment n of a recording, as the people at one screen see it."""

from collections.abc import Iterator, Sequence
from typing import Any, Generic, TypeVar

from attrs import field, frozen

from engine import Event, Holder
from engine.game import AnyGame
from netplay import Moment, Recording
from netplay.frontend import Ordinary, Position

S = TypeVar("S")
E = TypeVar("E", bound=Event)


@frozen
class Scene(Generic[S]):
    """All that a board may draw from: one moment and its past, and nothing later."""

    _recording: Recording = field(eq=False, repr=False)
    moment: Moment = field(eq=id)
    seats: tuple[int, ...] = ()
    """The seats of the people at this screen: none for a spectator, or in a replay."""
    to_act: int | None = None
    """The seat of the person at this screen who must give a command now."""
    private_state: S | None = field(default=None, eq=False, repr=False)
    """The state with what only that person may see, if there is any such thing."""

    @property
    def n(self) -> int:
        return self.moment.n

    @property
    def position(self) -> Position:
        return self.moment.position

    @property
    def state(self) -> S:
        state: S = self.private_state or self.moment.state
        return state

    @property
    def events(self) -> tuple[Event, ...]:
        """The events of this moment's entry; for a deal, after those of the entry before."""
        called = self._recording.moments[self.n - 1].events if self._is_deal else ()
        return called + self.moment.events

    @property
    def game(self) -> AnyGame:
        return self.position.game

    @property
    def names(self) -> tuple[str, ...]:
        return self.position.header.names

    @property
    def actor(self) -> int | None:
        """The seat that acts next, wherever it sits. None for chance, and at the end."""
        actor = self.position.actor
        return actor if isinstance(actor, int) else None

    @property
    def legal(self) -> Sequence[Any]:
        """The commands that may be given at this screen now."""
        return () if self.to_act is None else self.game.legal(self.state)

    @property
    def before(self) -> "Scene[S]":
        """The moment before these `events`, with nobody asked to act."""
        n = max(0, self.n - 1 - self._is_deal)
        return Scene(self._recording, self._recording.moments[n], self.seats)

    def has_stand_in(self, seat: int) -> bool:
        """Whether a bot has taken this seat over from a person."""
        position = self.position
        return position.holders[seat] is Holder.BOT and not position.header.seats[seat].bot

    def past(self) -> Iterator[Moment]:
        """This moment and those before it, the latest first."""
        yield self.moment
        for n in reversed(range(min(self.n, len(self._recording.moments)))):
            yield self._recording.moments[n]

    def history(self) -> Iterator[Event]:
        """The events so far, the latest first."""
        return (event for moment in self.past() for event in reversed(moment.events))

    def latest(self, *kinds: type[E]) -> E | None:
        """The latest event of any of these kinds."""
        return next((event for event in self.history() if isinstance(event, kinds)), None)

    def follows(self, other: "Scene[S]") -> bool:
        """Whether this is one step after `other`. An entry with no events is not a step."""
        if self.completes(other):
            return not other.moment.events
        for moment in self.before.past() if self.n > other.n else ():
            if moment is other.moment or moment.events:
                return moment is other.moment
        return False

    def completes(self, other: "Scene[S]") -> bool:
        """Whether this is the deal that `other` was waiting for, and so part of the same step."""
        return self._is_deal and self._recording.moments[self.n - 1] is other.moment

    @property
    def _is_deal(self) -> bool:
        entry, kept = self.moment.entry, self.n <= len(self._recording.moments)
        return isinstance(entry, Ordinary) and entry.deal is not None and kept
