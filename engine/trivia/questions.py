"""The ways to answer a question, and what the verdict does."""

from attrs import evolve

from engine.errors import IllegalCommand
from engine.game import Chance, Event, Step, after
from engine.seats import Holder, Level, seats_after
from engine.text import listed
from engine.trivia.commands import LETTERS
from engine.trivia.events import Cause, Judged, Moved, Typed
from engine.trivia.options import Answers
from engine.trivia.parts import Key
from engine.trivia.state import (
    Choosing,
    Guessing,
    Judging,
    Listening,
    Question,
    Revealing,
    Stake,
    State,
    Typing,
)
from engine.trivia.trumping import land

SHARES = 60
"""Divisible by every number of choices, and of wrong choices, that a card can have."""
SHARES_RIGHT = {Level.EASY: 27, Level.NORMAL: 39, Level.HARD: 51, Level.EXPERT: 57}
"""A bot's odds of being right: 45%, 65%, 85% and 95%. `random` picks blind, or has 25%."""
GUESS = Chance(SHARES * SHARES)
"""Whether a bot is right, and which wrong choice it gives if not."""


def is_aloud(state: State, stake: Stake) -> bool:
    """Say whether a question is read out: the option is on, and two people take part."""
    people = state.holders[stake.seat] is state.holders[reader(state, stake)] is Holder.PERSON
    return people and state.rules.answers is Answers.ALOUD


def reader(state: State, stake: Stake) -> int:
    """The next person after the one who answers; the next bot if there is no other person."""
    others = seats_after(stake.seat, len(state.pawns))
    return next((seat for seat in others if state.holders[seat] is Holder.PERSON), others[0])


def after_reseating(state: State, listening: Listening) -> Listening | Typing:
    """Turn a spoken question into a typed one if it has lost the reader who has its key."""
    stake, now = listening.stake, reader(state, listening.stake)
    if is_aloud(state, stake) and (now == listening.reader or state.rules.revision == 1):
        return evolve(listening, reader=now)
    return Typing(stake, listening.question)


def choice_at(question: Question, letter: str) -> str:
    letters = [*LETTERS[: len(question.choices)]]
    if letter.lower() not in letters:
        raise IllegalCommand(f"answer with the letter of a choice: {listed(letters)}")
    return question.choices[letters.index(letter.lower())]


def choose(state: State, choosing: Choosing, letter: str) -> Step[State]:
    given = choice_at(choosing.question, letter)
    return state.then(Revealing(choosing.stake, choosing.question, given)), ()


def type_in(state: State, typing: Typing, text: str) -> Step[State]:
    stake = typing.stake
    events = () if _is_judged_at_once(state, stake) else (Typed(stake.seat, text),)
    return state.then(Revealing(stake, typing.question, text)), events


def guess(state: State, guessing: Guessing, outcome: int) -> Step[State]:
    """Let chance decide whether a bot's answer is right."""
    question, (share, pick) = guessing.question, divmod(outcome, SHARES)
    right = share < SHARES_RIGHT.get(guessing.level, SHARES // (len(question.choices) or 4))
    return state.then(Revealing(guessing.stake, question, None, right, guessing.level, pick)), ()


def reveal(state: State, revealing: Revealing, key: Key) -> Step[State]:
    """Turn the card over. A typed answer then goes to the reader, and any other is judged."""
    question = evolve(revealing.question, key=key)
    revealing, given, right = evolve(revealing, question=question), revealing.given, revealing.right
    wrong = [choice for choice in question.choices if choice != key.answer]
    if question.choices and key.answer not in question.choices:
        raise IllegalCommand("the card's answer is none of its choices")
    if revealing.bot:
        given = key.answer if right else wrong[revealing.pick % len(wrong)] if wrong else None
    if right is not None:
        return judge(state, revealing, given, right=right)
    if question.choices or _is_judged_at_once(state, revealing.stake):
        return judge(state, revealing, given, right=given == key.answer)
    return state.then(Judging(revealing.stake, question, given or "")), ()


def judge_without_key(state: State, revealing: Revealing) -> Step[State]:
    """Count an answer that nobody can check as right, unless a missing dealer gave it."""
    right = revealing.right
    if right is None:
        right = revealing.stake.seat not in state.decks[revealing.question.drawn.deck].dealers
    return judge(state, revealing, revealing.given, right=right)


def judge(
    state: State, phase: Revealing | Judging, given: str | None, *, right: bool
) -> Step[State]:
    """Apply a verdict: forward by the stake's gain, perhaps to trump, or back by its loss."""
    stake, bot = phase.stake, phase.bot if isinstance(phase, Revealing) else None
    start = state.pawns[stake.seat]
    end = state.outlook(stake)[0 if right else 1]
    events: tuple[Event, ...] = (Judged(stake.seat, phase.question, given, right, bot),)
    if end == start:
        return state.next_turn(), events
    events += (Moved(stake.seat, start, end, Cause.RIGHT if right else Cause.WRONG),)
    state = state.with_pawn(stake.seat, end)
    return after(*events, then=land(state, stake.gain)) if right else (state.next_turn(), events)


def _is_judged_at_once(state: State, stake: Stake) -> bool:
    """In revision 1 a bot typed the answer itself, and needed no reader."""
    return state.rules.revision == 1 and state.holders[stake.seat] is not Holder.PERSON
