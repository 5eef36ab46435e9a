"""Trivia behind the engine's interface: each phase is handed to the rule that governs it.

Revision 1 differs in a few places, each marked where it applies: the match holds all its cards, a
bot reads the key, every choice is shuffled, a small pile repeats, and no pawn can be chosen.
"""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from attrs import evolve

from engine.dealing import DealtGame
from engine.errors import BadSetup, IllegalCommand
from engine.game import DIE, FREE_TEXT, Actor, Chance, Clock, HiddenDeck, Setup, Step
from engine.seats import Holder, Level
from engine.trivia import (
    bots,
    challenges,
    commands,
    dealing,
    parts,
    pawns,
    questions,
    trumping,
    turn,
)
from engine.trivia import state as phases
from engine.trivia.cards import Card
from engine.trivia.commands import Move
from engine.trivia.deck import Deck
from engine.trivia.events import Conceded, TimedOut, Won
from engine.trivia.judge import is_exact
from engine.trivia.options import OPTIONS, Answers
from engine.trivia.state import Rules, State
from engine.trivia.track import START, Track
from engine.tuples import replaced

_ON_THE_CLOCK = (phases.Choosing, phases.Typing, phases.Listening)
_LETTERS = tuple(map(commands.Answer, commands.LETTERS))
_EXPECTED: dict[type, str] = {
    phases.ToRoll: "a turn starts with a roll",
    phases.Choosing: "the question must be answered first, with the letter of a choice",
    phases.Typing: "the question must be answered first",
    phases.Listening: "the reader must give a verdict first",
    phases.Judging: "the reader must give a verdict first",
    phases.Trumping: "trumping is not optional: choose one pawn to send back",
    phases.OnChallenge: "a Challenge space offers a challenge, a Safe card or a dare",
    phases.Defending: "the challenged player must first play a Safe card or keep it",
    phases.Naming: "the challenger must name a category",
    phases.Dealing: "the card must be dealt first",
    phases.Revealing: "the card must be turned over first",
    phases.Over: "the match is over",
}


class Trivia(DealtGame[State, Move]):
    name = "trivia"
    revision = 2
    options = OPTIONS
    card_type = Card
    evaluator = "engine.trivia.evaluator:TriviaEvaluator"
    part_types = (parts.Front, parts.Choices, parts.Key)

    def seat_counts(self, options: Mapping[str, str]) -> Sequence[int]:
        return range(2, 7)

    def first_state(self, setup: Setup) -> State:
        seats, seconds = len(setup.seats), setup.options["answer_seconds"]
        revision = setup.revision or self.revision
        if setup.hidden and (setup.cards or revision == 1):
            raise BadSetup("these cards cannot be hidden")
        hidden = tuple(map(Deck.from_hidden, setup.hidden))
        decks = hidden or (Deck.from_cards(tuple(setup.cards), frozenset(setup.met)),)
        categories = decks[0].categories
        rules = Rules(
            revision=revision,
            track=Track.lay(setup.options["board"], len(categories)),
            answers=Answers(setup.options["answers"]),
            trumping=setup.options["trumping"] == "on",
            answer_ms=None if seconds == "none" else int(seconds) * 1000,
            categories=categories,
            cards=setup.cards,
        )
        holders = tuple(seat.holder for seat in setup.seats)
        opening = phases.Opening(tuple(range(seats)))
        shapes = pawns.PAWNS[:seats]
        return State(rules, opening, 0, (START,) * seats, (0,) * seats, holders, decks, shapes)

    def actor(self, state: State) -> Actor:
        match phase := state.phase:
            case phases.Rolling() | phases.Opening():
                return DIE
            case phases.Drawing():
                deck, pile = dealing.next_pile(state, phase)
                return Chance(len(state.decks[deck].piles[pile].top))
            case phases.Shuffling():
                return dealing.orders(state, phase)
            case phases.Guessing():
                return questions.GUESS
            case phases.Dealing() | phases.Revealing():
                return dealing.owed(state, phase)
            case phases.Choosing() | phases.Typing():
                return phase.stake.seat
            case phases.ToRoll() | phases.OnChallenge() | phases.Naming() | phases.Trumping():
                return state.turn
            case phases.Listening() | phases.Judging():
                return questions.reader(state, phase.stake)
            case phases.Defending():
                return phase.target
            case phases.Over():
                return None

    def legal(self, state: State) -> Sequence[Move]:
        match phase := state.phase:
            case phases.ToRoll():
                return (commands.Roll(),)
            case phases.Choosing():
                return _LETTERS[: len(phase.question.choices)]
            case phases.Typing():
                return (commands.Answer(FREE_TEXT),)
            case phases.Listening() | phases.Judging():
                return commands.Verdict(right=True), commands.Verdict(right=False)
            case phases.Trumping():
                return [commands.Trump(seat) for seat in phase.occupants]
            case phases.OnChallenge():
                return challenges.options(state)
            case phases.Defending():
                return commands.PlaySafe(), commands.KeepSafe()
            case phases.Naming():
                return [commands.Ask(category) for category in range(len(state.rules.categories))]
            case _:
                return ()

    def automatic(self, state: State) -> Move | None:
        """Pass a typed answer that is exactly the card's, without troubling the reader."""
        phase = state.phase
        if isinstance(phase, phases.Judging) and (card := phase.question.card):
            return commands.Verdict(right=True) if is_exact(card, phase.typed) else None
        return None

    def parse(self, text: str) -> Move:
        return commands.parse(text)

    def apply(self, state: State, command: Move, elapsed_ms: int | None = None) -> Step[State]:
        return dealing.deal_due(self._apply(state, command))

    def _apply(self, state: State, command: Move) -> Step[State]:
        match state.phase, command:
            case phases.ToRoll(), commands.Roll():
                return pawns.settle(state).then(phases.Rolling()), ()
            case phases.ToRoll(), commands.ChoosePawn(pawn):
                return pawns.choose(state, pawn)
            case phases.Choosing() | phases.Typing() as phase, commands.Guess(level) if (
                state.rules.revision > 1
            ):
                return state.then(phases.Guessing(phase.stake, phase.question, level)), ()
            case phases.Choosing() as phase, commands.Answer(letter):
                return questions.choose(state, phase, letter)
            case phases.Typing() as phase, commands.Answer(text):
                return questions.type_in(state, phase, text)
            case phases.Listening() as phase, commands.Verdict(right):
                return state.then(phases.Revealing(phase.stake, phase.question, right=right)), ()
            case phases.Judging() as phase, commands.Verdict(right):
                return questions.judge(state, phase, phase.typed, right=right)
            case phases.Trumping() as phase, commands.Trump(victim):
                return trumping.trump(state, phase, victim)
            case phases.OnChallenge(), commands.Challenge(target):
                return challenges.challenge(state, target)
            case phases.OnChallenge(), commands.TakeSafe():
                return challenges.take_safe(state)
            case phases.OnChallenge(), commands.Dare(category):
                return challenges.dare(state, category)
            case phases.Defending(target), commands.PlaySafe():
                return challenges.play_safe(state, target)
            case phases.Defending(target), commands.KeepSafe():
                return challenges.keep_safe(state, target)
            case phases.Naming(target), commands.Ask(category):
                return challenges.ask(state, target, category)
            case _:
                raise IllegalCommand(_EXPECTED.get(type(state.phase), "chance must decide first"))

    def resolve(self, state: State, outcome: int) -> Step[State]:
        match phase := state.phase:
            case phases.Rolling():
                return turn.count_ahead(state, outcome + 1)
            case phases.Drawing():
                return dealing.deal_due(dealing.draw(state, phase, outcome))
            case phases.Shuffling(stake, drawn):
                return dealing.deal_due((state.then(phases.Dealing(stake, drawn, outcome)), ()))
            case phases.Guessing():
                return dealing.deal_due(questions.guess(state, phase, outcome))
            case phases.Opening():
                return turn.roll_to_start(state, phase, outcome + 1)
            case _:
                raise IllegalCommand("nothing is left to chance now")

    def pile_of(self, card: Card) -> str:
        return card.category

    def split(self, cards: Sequence[Card], number: int) -> tuple[parts.Part, ...]:
        return parts.split(cards, number)

    def deal(self, state: State, part: parts.Part | None) -> Step[State]:
        return dealing.deal(state, part)

    def peek(self, state: State, part: Any) -> State:
        if isinstance(state.phase, phases.Listening) and part.is_playable:
            return state.then(evolve(state.phase, readers_key=part))
        return state

    def add_spare(self, state: State, deck: HiddenDeck) -> State:
        return evolve(state, decks=(*state.decks, Deck.from_hidden(deck)))

    def set_dealt(self, state: State, dealt: tuple[bool, ...]) -> Step[State]:
        return dealing.set_dealt(state, dealt)

    def clock(self, state: State) -> Clock | None:
        limit_ms = state.rules.answer_ms
        return Clock(limit_ms) if limit_ms and isinstance(state.phase, _ON_THE_CLOCK) else None

    def time_out(self, state: State) -> Step[State]:
        phase = state.phase
        if not (state.rules.answer_ms and isinstance(phase, _ON_THE_CLOCK)):
            return super().time_out(state)
        late = state.then(phases.Revealing(phase.stake, phase.question, right=False))
        return dealing.deal_due((late, (TimedOut(phase.stake.seat),)))

    def reseat(self, state: State, seat: int, holder: Holder) -> Step[State]:
        state = evolve(state, holders=replaced(state.holders, seat, holder))
        if isinstance(phase := state.phase, phases.Listening):
            state = state.then(questions.after_reseating(state, phase))
        return state, ()

    def sides(self, state: State) -> tuple[tuple[int, ...], ...]:
        return tuple((seat,) for seat in range(len(state.pawns)))

    def concede(self, state: State, seat: int) -> Step[State]:
        return state.then(phases.Over(1 - seat)), (Conceded(seat), Won(1 - seat))

    def winners(self, state: State) -> tuple[int, ...]:
        return (state.phase.winner,) if isinstance(state.phase, phases.Over) else ()

    def bot(self, state: State, level: Level, rng: Random) -> Move:
        return bots.choose(self, state, level, rng)
