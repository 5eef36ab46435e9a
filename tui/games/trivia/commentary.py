"""Trivia's commentary. The wording varies with the match alone, so a replay says the same."""

from collections.abc import Sequence

from engine import Event
from engine.game import FACES
from engine.trivia import events
from engine.trivia.events import Cause
from engine.trivia.state import Question, State
from engine.trivia.track import CHALLENGE_SPACES, START
from tui.presentation.commentary import capitalise, name_seats
from tui.presentation.presenter import Names

LEVELS = {"pro": "Professional", "college": "College"}
_CHEERS = ("Right!", "Correct!", "That's it!", "Spot on!", "Nailed it!")
_GROANS = ("Wrong.", "No.", "Not this time.", "That's a miss.", "Afraid not.")
_DECKS = {
    0: "The match's own questions are back in play.",
    1: "Nobody here has the match's own questions, so the built-in ones take their place.",
    None: "Nobody here has the questions. The next card must wait until somebody who does is back.",
}


def tell(event: Event, state: State, names: Names) -> Sequence[str]:
    match event:
        case events.OpeningRoll(seat, roll):
            return [f"{names[seat]} rolls {roll} to see who starts."]
        case events.OpeningTie(seats):
            return [f"{name_seats(seats, names)} tie for lowest, and roll again."]
        case events.Starts(seat):
            return [f"Lowest roll starts: {names[seat]} leads off."]
        case events.Rolled(seat, roll):
            return [f"{names[seat]} rolls a {roll}."]
        case events.Overshot(seat, needed):
            return [f"Too far! {names[seat]} needs exactly {needed} to finish, and stays put."]
        case events.PawnChosen(seat, pawn):
            return [f"{names[seat]} plays as the {pawn}."]
        case events.Asked(stake, question):
            return [f"{heading(question)}, for {names[stake.seat]}:", question.text]
        case events.Withdrawn(seat):
            return [f"Nobody here has that card's answer, so {names[seat]} gets another."]
        case events.DeckChanged(deck):
            return [_DECKS[deck]]
        case events.Typed(seat, text):
            return [f"{names[seat]} answers “{text}”."]
        case events.TimedOut(seat):
            return [f"Time! {names[seat]} is beaten by the clock."]
        case events.Judged():
            return _judged(event, names[event.seat])
        case events.Moved():
            return [_moved(event, state, names[event.seat])]
        case events.Trumped(seat, victim):
            return [f"Trumped! {names[seat]} lands on {names[victim]}."]
        case events.Challenged(seat, target):
            return [
                f"{names[seat]} challenges {names[target]}, who could go back {CHALLENGE_SPACES}."
            ]
        case events.Dared(seat, category):
            subject, spaces = state.rules.categories[category], CHALLENGE_SPACES
            return [
                f"{names[seat]} takes the challenge in {subject}: {spaces} on, or {spaces} back."
            ]
        case events.SafeTaken(seat):
            return [f"{names[seat]} pockets a Safe card."]
        case events.SafePlayed(seat):
            return [f"Safe! {names[seat]} plays a card, and the challenge is off."]
        case events.SafeKept(seat):
            return [f"{names[seat]} keeps the Safe card, and will face the question."]
        case events.Conceded(seat):
            return [f"{names[seat]} concedes."]
        case events.Won(seat):
            return [f"{names[seat]} wins the race!"]
        case _:
            return []


def heading(question: Question) -> str:
    """What is announced before the question: 'College golf', or just 'Golf'."""
    level, subject = question.level, question.subject
    title = f"{LEVELS[level]} {subject}" if level else capitalise(subject)
    if question.spare:
        return f"{title} (spare deck)"
    return f"{title} (in place of a used-up pile)" if question.borrowed else title


def place(space: int, state: State) -> str:
    return {START: "START", state.rules.track.finish: "FINISH"}.get(space, f"space {space}")


def _judged(event: events.Judged, name: str) -> list[str]:
    key, calls = event.question.key, _CHEERS if event.right else _GROANS
    call = calls[len(event.question.text) % len(calls)]
    who = f"{name} ({event.bot} bot)" if event.bot and "bot" not in name.split() else name
    said = f"{who} says “{event.given}”. " if event.given else ""
    if event.bot and not event.given:
        said = f"{who} has a guess. "
    if key is None:
        verdict = "right" if event.right else "wrong"
        return [f"{said}Nobody is left to turn the card over, and it counts as {verdict}."]
    answer = "" if event.right and event.given == key.answer else f" The answer is “{key.answer}”."
    return [f"{said}{call}{answer}", *filter(None, [key.note])]


def _moved(event: events.Moved, state: State, name: str) -> str:
    spaces, there = abs(event.end - event.start), place(event.end, state)
    match event.cause:
        case Cause.RIGHT:
            return f"{name} goes forward {spaces} to {there}{_flourish(event, state)}"
        case Cause.WRONG:
            return f"{name} drops back {spaces} to {there}."
        case Cause.TRUMPED:
            return f"{name} is sent back {spaces} to {there}."
        case Cause.CHALLENGE:
            return f"{name} lands on {there}: a Challenge!"
        case Cause.FINISH:
            return f"The exact roll! {name} reaches FINISH."


def _flourish(event: events.Moved, state: State) -> str:
    best_rival = max(space for seat, space in enumerate(state.pawns) if seat != event.seat)
    if (to_go := state.rules.track.finish - event.end) <= max(FACES):
        return f", and a roll of {to_go} now wins!"
    return ", and takes the lead!" if event.start <= best_rival < event.end else "."
