"""`Hints`: the options with which a player says how to read an ambiguous file."""

from typing import Literal, TypeAlias

from attrs import frozen

AnswerAs: TypeAlias = Literal["text", "letter", "number", "index"]
FORMATS = (
    *("sideline", "json", "yaml", "xml", "text", "csv", "xlsx", "anki", "quizlet"),
    *("opentdb", "opentriviaqa", "red", "gift", "aiken"),
)
_NAMES = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}


@frozen
class Hints:
    """How to read a file. Each field is a flag of `sideline deck`; None means detect it."""

    format: str | None = None
    encoding: str | None = None
    separator: str | None = None
    """What stands between a row's cells, or between a question and its answer."""
    card_separator: str | None = None
    """What stands between cards, if not a line end."""
    header: bool | None = None
    columns: tuple[str, ...] | None = None
    """What each column holds, from the left."""
    answer_as: AnswerAs | None = None
    """How the right choice is named: a `number` counts from 1 and an `index` from 0."""
    category: str | None = None
    """The category of the cards that name none."""


NO_HINTS = Hints()


def named_columns(names: str) -> tuple[str, ...]:
    """Parse a list of columns as a player types it: `Question, answer`."""
    return tuple(name.strip().lower() for name in names.split(","))


def named_separator(name: str) -> str:
    """Parse a separator as a player types it: `tab`, `\\n` or `;`."""
    return _NAMES.get(name.lower(), name.replace("\\t", "\t").replace("\\n", "\n"))
