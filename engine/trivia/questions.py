"""Drawing a card, the three ways to answer it, and what the verdict does."""

from attrs import evolve

from engine.errors import IllegalCommand
from engine.game import Event, Step, after
from engine.seats import Holder, seats_after
from engine.text import listed
from engine.trivia.cards import Card
from engine.trivia.commands import LETTERS
from engine.trivia.events import Asked, Cause, Judged, Moved, Typed
from engine.trivia.options import Answers
from engine.trivia.state import (
    Choosing,
    Drawing,
    Judging,
    Listening,
    Question,
    Shuffling,
    Stake,
    State,
    Typing,
)
from engine.trivia.trumping import land
from engine.tuples import permuted, replaced


def draw(state: State, drawing: Drawing, outcome: int) -> Step[State]:
    """Draw a card. It goes under its pile at once, so the rest come up before it does again."""
    number, pile = state.piles[drawing.category].draw(outcome)
    card, stake = state.rules.cards[number], drawing.stake
    piles = replaced(state.piles, drawing.category, pile.put_under(number))
    if state.rules.answers is Answers.CHOICE and card.wrong:
        return evolve(state, piles=piles, phase=Shuffling(stake, card)), ()
    return evolve(state, piles=piles, phase=pose(state, stake, card)), (Asked(stake, card, ()),)


def shuffle(state: State, shuffling: Shuffling, outcome: int) -> Step[State]:
    """Order the card's choices. Each outcome of chance stands for one order."""
    stake, card = shuffling.stake, shuffling.card
    choices = permuted((card.answer, *card.wrong), outcome)
    return state.then(Choosing(stake, card, choices)), (Asked(stake, card, choices),)


def pose(state: State, stake: Stake, card: Card) -> Listening | Typing:
    """Ask a card without choices: aloud if the option is on and two people take part, or typed."""
    people = state.holders[stake.seat] is state.holders[reader(state, stake)] is Holder.PERSON
    aloud = people and state.rules.answers is Answers.ALOUD
    return Listening(stake, card) if aloud else Typing(stake, card)


def reader(state: State, stake: Stake) -> int:
    """The next person after the one who answers; the next bot if there is no other person."""
    others = seats_after(stake.seat, len(state.pawns))
    return next((seat for seat in others if state.holders[seat] is Holder.PERSON), others[0])


def choose(state: State, choosing: Choosing, letter: str) -> Step[State]:
    letters = [*LETTERS[: len(choosing.choices)]]
    if letter.lower() not in letters:
        raise IllegalCommand(f"answer with the letter of a choice: {listed(letters)}")
    given = choosing.choices[letters.index(letter.lower())]
    return judge(state, choosing, given, right=given == choosing.card.answer)


def type_in(state: State, typing: Typing, text: str) -> Step[State]:
    """Take a typed answer. A person's goes to the reader; a bot's is judged at once."""
    seat = typing.stake.seat
    if state.holders[seat] is Holder.PERSON:
        return state.then(Judging(typing.stake, typing.card, text)), (Typed(seat, text),)
    return judge(state, typing, text, right=text == typing.card.answer)


def judge(state: State, question: Question, given: str | None, *, right: bool) -> Step[State]:
    """Apply a verdict: forward by the stake's gain, perhaps to trump, or back by its loss."""
    stake = question.stake
    start = state.pawns[stake.seat]
    end = state.outlook(stake)[0 if right else 1]
    events: tuple[Event, ...] = (Judged(stake.seat, question.card, given, right),)
    if end == start:
        return state.next_turn(), events
    events += (Moved(stake.seat, start, end, Cause.RIGHT if right else Cause.WRONG),)
    state = state.with_pawn(stake.seat, end)
    return after(*events, then=land(state, stake.gain)) if right else (state.next_turn(), events)
