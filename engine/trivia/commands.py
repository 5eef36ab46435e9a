"""Trivia's commands and their text. Seats and categories are counted from 1 in the text."""

from typing import TypeAlias

from attrs import frozen

from engine.errors import MalformedCommand
from engine.game import Command
from engine.seats import Level
from engine.text import listed, plain
from engine.trivia.cards import LONGEST_ANSWER

LETTERS = "abcdef"


@frozen
class Roll(Command):
    pattern = "roll"


@frozen
class Answer(Command):
    """The letter of a choice, or a typed answer."""

    pattern = "answer <text>"
    text: str

    def __str__(self) -> str:
        return f"answer {self.text}"


@frozen
class Guess(Command):
    """A bot's answer. It has not seen the key: chance decides, at its level's odds."""

    pattern = "guess <level>"
    for_bots = True
    level: Level

    def __str__(self) -> str:
        return f"guess {self.level}"


@frozen
class ChoosePawn(Command):
    pattern = "pawn <name>"
    pawn: str

    def __str__(self) -> str:
        return f"pawn {self.pawn}"


@frozen
class Verdict(Command):
    pattern = "verdict <right/wrong>"
    right: bool

    def __str__(self) -> str:
        return "verdict right" if self.right else "verdict wrong"


@frozen
class Trump(Command):
    pattern = "trump <seat>"
    seat: int

    def __str__(self) -> str:
        return f"trump {self.seat + 1}"


@frozen
class Challenge(Command):
    pattern = "challenge <seat>"
    seat: int

    def __str__(self) -> str:
        return f"challenge {self.seat + 1}"


@frozen
class TakeSafe(Command):
    pattern = "take safe"


@frozen
class Dare(Command):
    """Take the challenge yourself."""

    pattern = "dare <category>"
    category: int

    def __str__(self) -> str:
        return f"dare {self.category + 1}"


@frozen
class PlaySafe(Command):
    pattern = "play safe"


@frozen
class KeepSafe(Command):
    pattern = "keep safe"


@frozen
class Ask(Command):
    """Name the category for the challenged player."""

    pattern = "ask <category>"
    category: int

    def __str__(self) -> str:
        return f"ask {self.category + 1}"


Move: TypeAlias = (
    Roll
    | Answer
    | Verdict
    | Trump
    | Challenge
    | TakeSafe
    | Dare
    | PlaySafe
    | KeepSafe
    | Ask
    | Guess
    | ChoosePawn
)

_FIXED: list[Move] = [
    Roll(),
    Verdict(right=True),
    Verdict(right=False),
    TakeSafe(),
    PlaySafe(),
    KeepSafe(),
    *(kind(number) for kind in (Trump, Challenge, Dare, Ask) for number in range(9)),
    *map(Guess, Level),
]
_BY_TEXT = {str(command): command for command in _FIXED}


def parse(text: str) -> Move:
    text = plain(text)
    verb, _, rest = text.partition(" ")
    if verb.lower() == "answer" and rest:
        if len(rest) > LONGEST_ANSWER:
            raise MalformedCommand(f"an answer has at most {LONGEST_ANSWER} characters")
        return Answer(rest)
    if verb.lower() == "pawn" and rest.isascii() and rest.isalpha():
        return ChoosePawn(rest.lower())
    if command := _BY_TEXT.get(text.lower()):
        return command
    fixed = (command.pattern for command in _FIXED if not command.for_bots)
    patterns = dict.fromkeys([Answer.pattern, *fixed, ChoosePawn.pattern])
    raise MalformedCommand(f"that is no trivia command: they are {listed([*patterns], 'and')}")
