"""Turns of phrase that the commentary, plain mode and the board share."""

from engine.skate.cards import WEIRD, Card
from engine.skate.phases import Claim, Voting
from engine.skate.state import State
from engine.skate.trick import Trick
from engine.skate.turns import WEIRD_GOAL
from tui.presentation.presenter import Names


def between(least: object, most: object) -> str:
    return str(least) if least == most else f"{least} to {most}"


def spelled(letters: str) -> str:
    return "".join(f"{letter}." for letter in letters)


def marks(card: Card) -> list[str]:
    held = {"B": card.beginner, "combo": card.combo, "star": card.star}
    return [mark for mark, has in held.items() if has]


def clash(trick: Trick) -> str:
    assert trick.contradiction
    one, other = trick.contradiction
    return f"{one.name} does not go with {other.name}"


def question(voting: Voting, names: Names) -> str:
    name = names[voting.seat]
    return {
        Claim.LANDED: f"{name} claims a landing. Agreed?",
        Claim.IMPOSSIBLE: f"{name} says it can't be done. Agreed?",
        Claim.STOP: f"{name} wants to stop and count. Agreed?",
    }[voting.claim]


def goal(state: State) -> str:
    """Say what wins the match."""
    rules = state.rules
    if rules.letters:
        return "A miss is a letter, and the last one in wins"
    if rules.first_to_10:
        return f"The first to {rules.goal} cards wins"
    weird = f", or {WEIRD_GOAL} WEIRD," if WEIRD in rules.kinds else ""
    return f"{rules.goal} cards{weird} start the final round"
