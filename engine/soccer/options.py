"""The options of a soccer match."""

from collections.abc import Mapping
from typing import Self

from attrs import frozen

from engine.options import ON_OFF, Option

OPTIONS = (
    Option(
        "half_minutes",
        "Half",
        "The minutes in a half. The match clock adds up the time that the decisions take.",
        default="45",
        choices=("5", "10", "20", "45"),
        numbers=range(1, 1001),
    ),
    Option(
        "move_seconds",
        "Move clock",
        "The seconds allowed for a decision, or 0 for no limit. Running out gives away a kick.",
        default="60",
        choices=("0", "15", "30", "60"),
        numbers=range(10, 3601),
    ),
    Option(
        "even_clock",
        "Even clock",
        "Every decision moves the match clock by 10 seconds, so that stalling gains nothing.",
        default="off",
        choices=ON_OFF,
    ),
    Option(
        "referee",
        "Referee",
        "A guide refuses a defender's move over the halfway line. A strict one gives a free kick.",
        default="guide",
        choices=("guide", "strict"),
    ),
    Option(
        "defender_bonus",
        "Defender's bonus",
        "What a defender adds to the die in a battle. 2 is the advanced game.",
        default="1",
        choices=("1", "2"),
    ),
    Option(
        "tiebreak",
        "Tiebreak",
        "A drawn match goes to extra time and then to a shoot-out. Off lets a draw stand.",
        default="on",
        choices=ON_OFF,
    ),
    Option(
        "hints",
        "Hints",
        "Another way to write `--hints` or `--no-hints`. Left unset, it follows the table.",
        default="on",
        choices=ON_OFF,
    ),
)


@frozen
class Rules:
    """What stays the same for a whole match."""

    seats: int
    half_ms: int
    move_ms: int | None
    strict: bool
    defender_bonus: int
    tiebreak: bool
    hints: bool
    even_clock: bool

    @classmethod
    def of(cls, seats: int, options: Mapping[str, str]) -> Self:
        return cls(
            seats,
            half_ms=int(options["half_minutes"]) * 60_000,
            move_ms=int(options["move_seconds"]) * 1000 or None,
            strict=options["referee"] == "strict",
            defender_bonus=int(options["defender_bonus"]),
            tiebreak=options["tiebreak"] == "on",
            hints=options["hints"] == "on",
            even_clock=options["even_clock"] == "on",
        )
