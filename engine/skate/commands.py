"""Skate's commands and their text. The cards in a hand are counted from 1 in the text."""

from typing import TypeAlias

from attrs import frozen

from engine.errors import MalformedCommand
from engine.game import Command
from engine.skate.cards import KINDS, Kind
from engine.text import listed, plain


@frozen
class Draw(Command):
    pattern = "draw <pile>"
    pile: Kind

    def __str__(self) -> str:
        return f"draw {self.pile}"


@frozen
class Attempt(Command):
    """Roll the dice for one attempt."""

    pattern = "attempt"


@frozen
class Land(Command):
    """The skater's word that a real attempt was landed."""

    pattern = "landed"


@frozen
class Miss(Command):
    pattern = "missed"


@frozen
class Refuse(Command):
    """Refuse the trick ("I don't want to") when refusing is free."""

    pattern = "refuse"


@frozen
class Pay(Command):
    """Refuse the trick ("I don't want to"), and pay with the card at this place in the hand."""

    pattern = "refuse <card>"
    position: int

    def __str__(self) -> str:
        return f"refuse {self.position + 1}"


@frozen
class Impossible(Command):
    """Claim that the drawn cards can't be done together."""

    pattern = "impossible"


@frozen
class SetTrick(Command):
    """In S.K.A.T.E., the judge stops drawing and sets these cards as the trick."""

    pattern = "set"


@frozen
class Stop(Command):
    """Propose to stop and count."""

    pattern = "stop"


@frozen
class Vote(Command):
    pattern = "vote <yes/no>"
    yes: bool

    def __str__(self) -> str:
        return "vote yes" if self.yes else "vote no"


Move: TypeAlias = Draw | Attempt | Land | Miss | Refuse | Pay | Impossible | SetTrick | Stop | Vote

DRAWS = {kind: Draw(kind) for kind in KINDS}
PAYMENTS = tuple(map(Pay, range(99)))
VOTES = Vote(yes=True), Vote(yes=False)
ATTEMPT, LAND, MISS, REFUSE = Attempt(), Land(), Miss(), Refuse()
IMPOSSIBLE, SET_TRICK, STOP = Impossible(), SetTrick(), Stop()

_ALL: list[Move] = [
    *DRAWS.values(),
    *(ATTEMPT, LAND, MISS, REFUSE),
    *PAYMENTS,
    *(IMPOSSIBLE, SET_TRICK, STOP),
    *VOTES,
]
_BY_TEXT = {str(command): command for command in _ALL}


def parse(text: str) -> Move:
    if command := _BY_TEXT.get(plain(text).lower()):
        return command
    patterns = dict.fromkeys(command.pattern for command in _ALL)
    raise MalformedCommand(f"that is no skate command: they are {listed([*patterns], 'and')}")
