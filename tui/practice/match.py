"""A practice match: the real rules, on a recording that exists only in memory.

Nothing is signed, stored or sent, and no clock runs, so it counts nowhere.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from attrs import evolve

from engine import GAMES, Chance, Dealer, Event, Holder, Seat
from engine.dealing import DealtGame
from engine.game import FREE_TEXT
from netplay import Hinted, Moment, Recording
from netplay.frontend import FORMAT, CommittedDeck, Header, Position, SeatRecord, digest

Dice: TypeAlias = Callable[[Position], int]
"""Gives the outcome of the chance that a position waits for."""
Bot: TypeAlias = Callable[[Position], str]
"""Gives the command of the bot that a position waits for."""


class PracticeMatch:
    """A match that goes on from the last of `moments`, which may be a real recording's first.

    `decks` has the hidden decks that it deals, by their number.
    """

    def __init__(
        self,
        moments: Sequence[Moment],
        dice: Dice,
        bot: Bot,
        decks: Mapping[int, CommittedDeck] | None = None,
    ) -> None:
        self.recording = Recording([*moments])
        self._dice, self._bot, self._decks = dice, bot, decks or {}
        self._first = len(moments)

    @property
    def position(self) -> Position:
        return self.recording.position

    @property
    def seats(self) -> tuple[int, ...]:
        """The seats that people hold. They all share this keyboard."""
        return tuple(n for n, held in enumerate(self.position.holders) if held is Holder.PERSON)

    @property
    def to_act(self) -> int | None:
        """The seat of the person who must give a command now."""
        return next((seat for seat in self.seats if seat == self.position.actor), None)

    @property
    def awaits_bot(self) -> bool:
        return isinstance(self.position.actor, int) and self.to_act is None

    def play(self, text: str) -> None:
        """Play a command, and the chance that follows it, as one moment. Raises `Refused`."""
        moment = make_step(self.position, text)
        self.append(moment.position, moment.events)

    def append(self, position: Position, events: tuple[Event, ...]) -> None:
        """Add the moment that a position leads to, once chance and any dealer have acted."""
        game = position.game
        while isinstance(actor := game.actor(position.state), Chance | Dealer):
            if isinstance(actor, Chance):
                state, more = game.resolve(
                    position.state, self._dice(evolve(position, actor=actor))
                )
                position = evolve(position, outcomes=position.outcomes + 1)
            else:
                assert isinstance(game, DealtGame)
                state, more = game.deal(position.state, self._decks[actor.deck].get_part(actor))
            position, events = evolve(position, state=state), (*events, *more)
        position = evolve(position, n=self.position.n + 1, actor=actor)
        self.recording.moments.append(Moment(b"", None, position, events))
        if command := game.automatic(position.state):
            self.play(str(command))

    def take_hint(self) -> None:
        if (seat := self.to_act) is not None:
            self.append(evolve(self.position, hinted_at=self.position.commands), (Hinted(seat),))

    def find_last_choice(self) -> int | None:
        """Find the latest moment of the practice in which a person chose among commands."""
        moments, game = self.recording.moments, self.position.game
        for moment in reversed(moments[self._first : -1]):
            position = moment.position
            if position.actor in self.seats and position.commands < self.position.commands:
                legal = game.legal(position.state)
                if len(legal) > 1 or FREE_TEXT in str(legal[0]):
                    return moment.n
        return None

    def take_back(self) -> None:
        """Return to the moment of the last choice, if there was one."""
        if (n := self.find_last_choice()) is not None:
            del self.recording.moments[n + 1 :]

    def play_bot(self) -> None:
        self.play(self._bot(self.position))


def make_step(position: Position, text: str) -> Moment:
    """Make the moment that a command leads to, before any chance. Raises `Refused`."""
    game = position.game
    state, events = game.apply(position.state, game.parse(text))
    position = evolve(position, n=position.n + 1, commands=position.commands + 1)
    return Moment(b"", None, evolve(position, state=state, actor=game.actor(state)), events)


def make_first_moment(
    name: str, options: Mapping[str, str], seats: Sequence[Seat], arrange: Callable[[Any], Any]
) -> Moment:
    """Begin a match of the named game, in the state that `arrange` makes of its first one."""
    game = GAMES[name]
    header = Header(
        sideline=FORMAT,
        game=name,
        rules=game.revision,
        started="",
        options=game.settle(options),
        seats=tuple(SeatRecord(seat.name, bot=seat.bot) for seat in seats),
        peers=(),
        seed="",
        seeded=False,
    )
    state, holders = arrange(game.start(header.setup)), tuple(seat.holder for seat in seats)
    position = Position(header, game, 0, digest(b""), state, game.actor(state), (), holders)
    return Moment(b"", None, position)
