"""Skate's commentary. The wording varies with the match alone, so a replay says the same."""

from collections.abc import Sequence

from engine import Event
from engine.skate import events
from engine.skate.cards import WEIRD
from engine.skate.phases import Claim, Ending
from engine.skate.state import State
from engine.skate.trick import Trick
from tui.games.skate.wording import clash, spelled
from tui.presentation.commentary import format_count, name_seats
from tui.presentation.presenter import Names

_LANDINGS = ("lands it", "stomps it", "rolls away clean", "sticks it", "puts it down")
_MISSES = ("kicks it away", "steps off", "can't hold it", "slips out", "is so close")
_CLAIMS = {
    Claim.LANDED: "claims the landing",
    Claim.IMPOSSIBLE: "says that it can't be done",
    Claim.STOP: "proposes to stop and count",
}
_REJECTIONS = {
    Claim.LANDED: "That landing does not count.",
    Claim.IMPOSSIBLE: "It can be done: the cards stay.",
    Claim.STOP: "The match goes on.",
}
_ENDINGS = {
    Ending.FINAL_ROUND: "The final round is over. ",
    Ending.NO_TRICKS_LEFT: "The TRICK pile is empty. ",
    Ending.STOPPED: "That's it for today. ",
    Ending.STALLED: "Nobody is attempting anything, so the match ends. ",
}


def tell(event: Event, state: State, names: Names) -> Sequence[str]:
    line = _of_a_trick(event, state, names) or _of_the_match(event, state, names)
    return [line] if line else []


def _of_a_trick(event: Event, state: State, names: Names) -> str | None:
    match event:
        case events.Drew(seat, card, trick) if len(trick.cards) == 1:
            return f"{names[seat]} draws {card.name}."
        case events.Drew(seat, card, trick):
            return f"{names[seat]} adds {card.name}: {trick.phrase}."
        case events.TrickSet(seat, trick):
            return f"{names[seat]} sets the trick: {trick.phrase}."
        case events.Rolled(seat, (one, other), target):
            return f"{names[seat]} rolls {one + other}, needing {target}."
        case events.Landed():
            return _landed(event, state, names[event.seat])
        case events.Missed(seat, trick, attempt, left) if left:
            more = "One last try!" if left == 1 else f"{left} attempts left."
            return f"{names[seat]} {_one_of(_MISSES, trick, attempt)}. {more}"
        case events.Bailed():
            return _bailed(event, state, names[event.seat])
        case events.RefusedTrick(seat, _, paid):
            price = f"pays with {paid.name}" if paid else "pays nothing"
            return f"{names[seat]} doesn't want to, and {price}."
        case events.Scrapped(seat, trick, last):
            why = "" if state.rules.real else f": {clash(trick)}"
            then = "That's three, and the turn is over" if last else f"{names[seat]} draws afresh"
            return f"Can't be done{why}. {then}."
        case _:
            return None


def _of_the_match(event: Event, state: State, names: Names) -> str | None:
    match event:
        case events.Ordered(order):
            return f"The order of play: {name_seats(order, names)}."
        case events.TurnBegan(seat, locked):
            again = f", still locked on {locked.phrase}" if locked else ""
            return f"{names[seat]} is up{again}."
        case events.Claimed(seat, claim, voters):
            return f"{names[seat]} {_CLAIMS[claim]}. Over to {name_seats(voters, names)}."
        case events.Voted(seat, yes):
            return f"{names[seat]} {'agrees' if yes else 'disagrees'}."
        case events.Decided(_, claim, False):
            return _REJECTIONS[claim]
        case events.GotLetter(seat, letters):
            return f"{names[seat]} takes a letter: {spelled(letters)}"
        case events.KnockedOut(seat):
            return f"That spells it: {names[seat]} is out!"
        case events.Spared():
            return "That would put everyone out, so nobody takes a letter."
        case events.FinalRound(seat, by_weird):
            held = f"{state.score(seat, WEIRD)} WEIRD" if by_weird else state.score(seat)
            return f"Final round! {names[seat]} holds {held} cards: one more turn each."
        case events.Skipped(seat):
            return f"{names[seat]} is away, and is skipped."
        case events.Conceded(seat):
            return f"{names[seat]} concedes."
        case events.Won(seats, ending):
            verb = "wins" if len(seats) == 1 else "share the win"
            return f"{_ENDINGS.get(ending, '')}{name_seats(seats, names)} {verb}!"
        case _:
            return None


def _landed(event: events.Landed, state: State, name: str) -> str:
    when = {event.trick.attempts: " on the last try", 1: " first try"}.get(event.attempt, "")
    call = f"{name} {_one_of(_LANDINGS, event.trick, event.seat)}{when}!"
    if not event.won:
        return call
    score = state.score(event.seat)
    rival = max(other for seat, other in enumerate(state.scores) if seat != event.seat)
    lead = ", and the lead" if score - event.won <= rival < score else ""
    won = format_count(event.won, "card")
    return f"{call} {won}{f', making {score}' * (score > event.won)}{lead}."


def _bailed(event: events.Bailed, state: State, name: str) -> str:
    if event.locked:
        return f"{name} bails, and is locked on that trick."
    return f"{name} bails{'' if state.rules.letters else ', and the cards go back'}."


def _one_of(calls: Sequence[str], trick: Trick, salt: int) -> str:
    return calls[(sum(trick.numbers) + salt) % len(calls)]
