"""Drawing a card, dealing it part by part, and going on when its dealers have left.

Chance picks the card and the order of its choices. A dealer then gives its front, and its choices
if they are played. The key comes only after the answer. A match that holds its cards deals them to
itself, in `deal_due`.
"""

from math import factorial

from attrs import evolve

from engine.errors import IllegalCommand
from engine.game import Chance, Dealer, Step, after
from engine.trivia import parts, questions
from engine.trivia.cards import MOST_WRONG
from engine.trivia.events import Asked, DeckChanged, Withdrawn
from engine.trivia.options import Answers
from engine.trivia.parts import Choices, Front, HasChoices, Key, Part
from engine.trivia.state import (
    Choosing,
    Dealing,
    Drawing,
    Drawn,
    Listening,
    Question,
    Revealing,
    Shuffling,
    State,
    Typing,
)
from engine.tuples import permuted, replaced

ORDERS = Chance(factorial(1 + MOST_WRONG))
"""The orders of the most choices that a card can have. One with n takes the outcome modulo n!."""


def next_pile(state: State, drawing: Drawing) -> tuple[int, int]:
    """Return the deck and the pile that the next card comes from."""
    if state.rules.revision == 1:
        return 0, drawing.category
    deck = state.deck_in_play or 0
    return deck, state.decks[deck].pile_for(drawing.category)


def draw(state: State, drawing: Drawing, outcome: int) -> Step[State]:
    deck, pile = next_pile(state, drawing)
    number, rest = state.decks[deck].draw(pile, outcome)
    state = state.with_decks(replaced(state.decks, deck, rest))
    drawn, rules = Drawn(drawing.category, deck, pile, number), state.rules
    if rules.revision == 1 and not (rules.answers is Answers.CHOICE and rules.cards[number].wrong):
        return state.then(Dealing(drawing.stake, drawn, 0)), ()
    return state.then(Shuffling(drawing.stake, drawn)), ()


def orders(state: State, shuffling: Shuffling) -> Chance:
    if state.rules.revision == 1:
        return Chance(factorial(1 + len(state.rules.cards[shuffling.drawn.number].wrong)))
    return ORDERS


def owed(state: State, phase: Dealing | Revealing) -> Dealer:
    """Say which part of which card must be dealt next."""
    if isinstance(phase, Revealing):
        return Dealer(phase.question.drawn.deck, phase.question.drawn.number, parts.KEY)
    deck, number = phase.drawn.deck, phase.drawn.number
    if phase.front is None:
        return Dealer(deck, number, parts.FRONT)
    if _plays_choices(state, phase.front):
        return Dealer(deck, number, parts.CHOICES)
    return Dealer(deck, number, parts.KEY, sealed_for=questions.reader(state, phase.stake))


def deal(state: State, part: Part | None) -> Step[State]:
    """Take the part that is `owed`."""
    if part is not None and not part.is_playable:
        raise IllegalCommand("the card that was dealt cannot be played")
    match state.phase, part:
        case Dealing(stake) as dealing, Front():
            dealing = Dealing(stake, dealing.drawn, dealing.order, part)
            if _plays_choices(state, part) or questions.is_aloud(state, stake):
                return state.then(dealing), ()
            return _ask(state, Typing(stake, _question(state, dealing)))
        case Dealing(stake, order=order) as dealing, Choices(shuffled, last):
            question = _question(state, dealing, permuted(shuffled, order) + last)
            return _ask(state, Choosing(stake, question))
        case Dealing(stake) as dealing, Key() | None:
            question, reader = _question(state, dealing), questions.reader(state, stake)
            return _ask(state, Listening(stake, question, reader, part))
        case Revealing() as revealing, Key():
            return questions.reveal(state, revealing, part)
        case _:
            raise IllegalCommand("no such part of a card is owed")


def deal_due(step: Step[State]) -> Step[State]:
    """Finish a step: deal what the match itself holds, and go on without a key that is lost."""
    state, events = step
    while isinstance(phase := state.phase, Dealing | Revealing):
        rules, due = state.rules, owed(state, phase)
        if rules.cards:
            state, more = deal(state, _own_parts(state, due.card)[due.part])
        elif isinstance(phase, Revealing) and _is_abandoned(state, phase.question.drawn):
            state, more = questions.judge_without_key(state, phase)
        else:
            break
        events += more
    return state, events


def set_dealt(state: State, dealt: tuple[bool, ...]) -> Step[State]:
    """Change decks if need be, and redraw an unanswered question that has lost its dealers."""
    before = state.deck_in_play
    decks = tuple(evolve(deck, dealt=has) for deck, has in zip(state.decks, dealt, strict=True))
    state = state.with_decks(decks)
    changed = () if state.deck_in_play == before else (DeckChanged(state.deck_in_play),)
    phase = state.phase
    if isinstance(phase, Shuffling | Dealing | Choosing | Typing | Listening):
        drawn = phase.drawn if isinstance(phase, Shuffling | Dealing) else phase.question.drawn
        if _is_abandoned(state, drawn):
            shown = (Withdrawn(phase.stake.seat),) if state.question else ()
            return state.then(Drawing(phase.stake, drawn.category)), (*changed, *shown)
    return after(*changed, then=deal_due((state, ())))


def _is_abandoned(state: State, drawn: Drawn) -> bool:
    """Say whether play must go on without this card. With no dealer of any deck, it waits."""
    return not state.decks[drawn.deck].dealt and state.deck_in_play is not None


def _own_parts(state: State, number: int) -> tuple[Part, ...]:
    cards = state.rules.cards
    if state.rules.revision == 1:
        return parts.split_as_revision_1(cards[number])
    return parts.split(cards, number)


def _plays_choices(state: State, front: Front) -> bool:
    if state.rules.answers is Answers.CHOICE:
        return front.choices is not HasChoices.NONE
    return front.choices is HasChoices.NEEDED


def _question(state: State, dealing: Dealing, choices: tuple[str, ...] = ()) -> Question:
    drawn, front = dealing.drawn, dealing.front
    assert front
    subject = state.decks[drawn.deck].categories[drawn.pile]
    return Question(drawn, subject, front.level, front.question, choices)


def _ask(state: State, phase: Choosing | Typing | Listening) -> Step[State]:
    return state.then(phase), (Asked(phase.stake, phase.question),)
