"""What a game supplies for `sideline learn`: a short match in which everything is scripted."""

from collections.abc import Callable, Mapping
from typing import Any

from attrs import frozen


@frozen(kw_only=True)
class Step:
    """One idea, and the one decision that tries it out. The words must fit 80 columns."""

    title: str
    idea: str
    """At most two lines. It may open with what came of the last step."""
    task: str
    """What to do, in words that suit the screens and plain mode alike."""
    keys: str
    """How to do it on the board. It shares a line with `task`."""
    why: str
    """Why the lesson wants that, for a player who chose something else that is legal."""
    commands: tuple[str, ...]
    """The player's. The last is the decision; a board gives any before it unasked."""
    replies: tuple[str, ...] = ()
    """The commands that the coach then gives."""
    meanwhile: str = ""
    """What to read while the coach replies."""
    outcomes: tuple[int, ...] = ()
    """Of all the chance that these commands and replies lead to, in order."""


@frozen(kw_only=True)
class Lesson:
    """The player has the first of two seats, and the coach the second."""

    options: Mapping[str, str]
    arrange: Callable[[Any], Any]
    """Makes the lesson's first state from a match's."""
    steps: tuple[Step, ...]
    closing: str
    """At most two lines, for when the last step has been played."""
