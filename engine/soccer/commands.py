"""Soccer's commands and their text. A pawn is named by the square that it stands on."""

from typing import TypeAlias

from attrs import astuple, frozen

from engine.errors import MalformedCommand
from engine.game import Command
from engine.soccer.pitch import BY_NAME, NAMES, Square
from engine.text import listed, plain


@frozen
class _Words(Command):
    """A command whose text is a verb, followed by a square for each of its fields."""

    def __str__(self) -> str:
        return " ".join([self.pattern.split()[0], *(NAMES[square] for square in astuple(self))])


@frozen
class Roll(_Words):
    """Roll for a field pawn. The ball's die needs no command, since there is no other choice."""

    pattern = "roll"


@frozen
class Move(_Words):
    pattern = "move <from> <to>"
    start: Square
    end: Square


@frozen
class StepKeeper(_Words):
    pattern = "keeper <to>"
    end: Square


@frozen
class Ball(_Words):
    pattern = "ball <to>"
    end: Square


@frozen
class Dribble(_Words):
    pattern = "dribble <to>"
    end: Square


@frozen
class Place(_Words):
    """Put a pawn on a square with no roll, in a line-up or before a corner."""

    pattern = "place <from> <to>"
    start: Square
    end: Square


@frozen
class Ready(_Words):
    pattern = "ready"


@frozen
class Skip(_Words):
    """Let a move or a placement go by without moving."""

    pattern = "pass"


@frozen
class Dismiss(_Words):
    """Give up a field pawn for the keeper's red card."""

    pattern = "dismiss <square>"
    start: Square


Order: TypeAlias = Roll | Move | StepKeeper | Ball | Dribble | Place | Ready | Skip | Dismiss

_KINDS: list[type[Order]] = [Roll, Move, StepKeeper, Ball, Dribble, Place, Ready, Skip, Dismiss]
_BY_VERB = {kind.pattern.split()[0]: kind for kind in _KINDS}


def parse(text: str) -> Order:
    verb, *names = plain(text).lower().split(" ")
    if (kind := _BY_VERB.get(verb)) is None:
        patterns = listed([kind.pattern for kind in _KINDS], "and")
        raise MalformedCommand(f"that is no soccer command: they are {patterns}")
    if len(names) != kind.pattern.count("<"):
        raise MalformedCommand(f"that command is written: {kind.pattern}")
    if not all(name in BY_NAME for name in names):
        raise MalformedCommand("a square is a column and a row, from a1 to h16")
    return kind(*(BY_NAME[name] for name in names))
