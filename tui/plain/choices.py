"""The `legal:` line, and the shortcuts that a person at a terminal may type for it."""

from collections.abc import Sequence

from engine import Command
from engine.game import FREE_TEXT

MAX_LISTED = 30


def spelled_out(legal: Sequence[Command]) -> str:
    return " | ".join(map(str, legal))


def offered(legal: Sequence[Command]) -> str:
    """Past `MAX_LISTED` choices, their patterns."""
    if len(legal) <= MAX_LISTED:
        return spelled_out(legal)
    return " | ".join(dict.fromkeys(command.pattern for command in legal))


def expanded(typed: str, legal: Sequence[Command]) -> str:
    """The one choice that ends in what was typed, such as `b`. Enter alone takes an only choice."""
    ending = f" {typed.lower()}" if typed else ""
    fitting = [text for text in map(str, legal) if text.endswith(ending) and FREE_TEXT not in text]
    return fitting[0] if len(fitting) == 1 else typed
