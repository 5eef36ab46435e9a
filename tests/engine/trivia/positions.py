"""Setting up a trivia position in a line, and playing on from it with scripted dice."""

from attrs import evolve

from engine import GAMES, Level, Seat, Setup
from engine.trivia import Card
from engine.trivia.commands import LETTERS
from engine.trivia.state import Drawing, Shuffling, ToRoll

TRIVIA = GAMES["trivia"]
SPORTS = ("basketball", "football", "baseball", "golf")


def deck(categories=SPORTS, each=3, wrong=("x", "y", "z")):
    return tuple(
        Card(f"{name} {n}?", f"key {name} {n}", name, wrong, level="pro", note="A note.")
        for name in categories
        for n in range(each)
    )


def seats(holders):
    """'ppb' is two people and a bot."""
    return tuple(Seat(f"P{n}", Level.NORMAL if h == "b" else None) for n, h in enumerate(holders))


class Match:
    """The first seat is about to roll, with the pawns on these spaces."""

    def __init__(self, *pawns, holders=None, safes=None, cards=None, met=(), rules=None, **options):
        self.cards = cards or deck()
        setup = Setup(
            seats(holders or "p" * len(pawns)), options, self.cards, frozenset(met), rules
        )
        state = TRIVIA.start(setup)
        self.state = evolve(state, phase=ToRoll(), pawns=pawns, safes=safes or state.safes)
        self.events = []

    def step(self, step):
        self.state, events = step
        self.events += events
        while isinstance(self.state.phase, Drawing | Shuffling):
            self.step(TRIVIA.resolve(self.state, 0))
        return self

    def do(self, text):
        return self.step(TRIVIA.apply(self.state, TRIVIA.parse(text)))

    def roll(self, pips):
        return self.do("roll").step(TRIVIA.resolve(self.state, pips - 1))

    def answer(self, *, right):
        choice = self.card.answer if right else self.card.wrong[0]
        return self.do(f"answer {LETTERS[self.state.question.choices.index(choice)]}")

    @property
    def card(self):
        return self.cards[self.state.question.drawn.number]

    @property
    def pawns(self):
        return self.state.pawns

    @property
    def actor(self):
        return TRIVIA.actor(self.state)

    @property
    def legal(self):
        return [str(command) for command in TRIVIA.legal(self.state)]

    def seen(self, kind):
        return [event for event in self.events if isinstance(event, kind)]
