"""A practice match: the real rules, on a recording that exists only in memory.

Nothing is signed, stored or sent, and no clock runs, so it counts nowhere.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from attrs import evolve

from engine import GAMES, Chance, Holder, Seat
from netplay import Moment, Recording
from netplay.frontend import FORMAT, Header, Position, SeatRecord, digest

Dice: TypeAlias = Callable[[Position], int]
"""Gives the outcome of the chance that a position waits for."""
Bot: TypeAlias = Callable[[Position], str]
"""Gives the command of the bot that a position waits for."""


class PracticeMatch:
    """It goes on from the last of `moments`, which may be the start of a real recording."""

    def __init__(self, moments: Sequence[Moment], dice: Dice, bot: Bot) -> None:
        self.recording = Recording([*moments])
        self._dice, self._bot = dice, bot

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
        position, game = self.position, self.position.game
        state, events = game.apply(position.state, game.parse(text))
        position = evolve(position, n=position.n + 1, commands=position.commands + 1)
        position = evolve(position, state=state, actor=game.actor(state))
        while isinstance(position.actor, Chance):
            state, more = game.resolve(position.state, self._dice(position))
            position = evolve(position, state=state, actor=game.actor(state))
            position, events = evolve(position, outcomes=position.outcomes + 1), (*events, *more)
        self.recording.moments.append(Moment(b"", None, position, events))

    def play_bot(self) -> None:
        self.play(self._bot(self.position))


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
