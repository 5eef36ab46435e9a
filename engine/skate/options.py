"""The options of a skate match, and which of them mix."""

from collections.abc import Mapping
from enum import StrEnum

from engine.errors import BadSetup
from engine.options import ON_OFF, Option
from engine.text import listed


class Confirm(StrEnum):
    PLAYERS = "players"
    JUDGE = "judge"
    NONE = "none"


def _variant(key: str, label: str, line: str) -> Option:
    return Option(key, label, line, default="off", choices=ON_OFF)


OPTIONS = (
    Option(
        "skating",
        "Skating",
        "Two dice decide each attempt, or somebody really skates it.",
        default="dice",
        choices=("dice", "real"),
    ),
    Option(
        "confirm",
        "Confirmed by",
        "Who confirms a real landing: the others, a judge (last seat) or nobody.",
        default="players",
        choices=("players", "judge", "none"),
    ),
    Option(
        "order",
        "Order of play",
        "Drawn by chance, or the order of the seats.",
        default="chance",
        choices=("chance", "seats"),
    ),
    _variant("beginner", "Beginner", "Only B cards, two to a trick. Five start the final round."),
    _variant("full_tilt", "Full tilt", "You must draw from all of the piles."),
    _variant("first_to_10", "First to 10", "The first to hold 10 cards wins at once."),
    _variant("locked_down", "Locked down", "A missed trick stays with you until you land it."),
    _variant("letters", "S.K.A.T.E.", "All try one trick. A miss is a letter, and five is out."),
    Option("weird", "WEIRD pile", "Off leaves out the silly cards.", default="on", choices=ON_OFF),
    _variant("equal_turns", "Equal turns", "The round under way is finished before the final one."),
)

_NOT_WITH_LETTERS = ("full_tilt", "first_to_10", "locked_down")


def check_mix(options: Mapping[str, str]) -> None:
    """Raise `BadSetup` if these options do not go together."""
    others = [key for key in _NOT_WITH_LETTERS if options[key] == "on"]
    if options["letters"] == "on" and others:
        raise BadSetup(
            f"letters does not combine with {listed(others)}: "
            "in S.K.A.T.E. everyone tries the same trick, and nobody keeps a card"
        )
    if options["confirm"] == Confirm.JUDGE and options["skating"] == "dice":
        raise BadSetup("confirm=judge needs skating=real: dice leave a judge nothing to decide")
