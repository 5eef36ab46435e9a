"""The state of a trivia match, with a class for each of its phases."""

from typing import Literal, TypeAlias

from attrs import field, frozen

from engine.seats import Holder, Level
from engine.trivia.cards import Card
from engine.trivia.deck import Deck
from engine.trivia.options import Answers
from engine.trivia.parts import Front, Key
from engine.trivia.track import Track, back
from engine.tuples import replaced

SAFE_CARDS = 24


@frozen
class Rules:
    """What stays the same for a whole match."""

    revision: int
    track: Track
    answers: Answers
    trumping: bool
    answer_ms: int | None
    categories: tuple[str, ...]
    cards: tuple[Card, ...] = field(repr=False)
    """The whole deck, if the match deals to itself. Otherwise only its dealers have it."""


@frozen
class Stake:
    """Who must answer, and how many spaces a right answer gains and a wrong one loses."""

    seat: int
    gain: int
    loss: int


@frozen
class Drawn:
    """The card that chance picked when `category` was called for, and where it came from."""

    category: int
    deck: int
    pile: int
    number: int


@frozen
class Question:
    """All that everybody knows of the card in play, in every revision."""

    drawn: Drawn
    subject: str
    """The name of the card's own category."""
    level: Literal["pro", "college"] | None
    text: str
    choices: tuple[str, ...] = ()
    """In the order of their letters. There are none if the answer is typed or spoken."""
    key: Key | None = None
    """None until the answer is in."""

    @property
    def spare(self) -> bool:
        """Whether it is from the spare deck."""
        return self.drawn.deck > 0

    @property
    def borrowed(self) -> bool:
        """Whether it stands in for a category whose pile had run out."""
        return not self.spare and self.drawn.pile != self.drawn.category

    @property
    def category(self) -> int:
        """The category of the track that it counts under."""
        return self.drawn.category if self.spare else self.drawn.pile

    @property
    def card(self) -> Card | None:
        """The card as far as it has been shown, once that includes its key."""
        if (key := self.key) is None:
            return None
        wrong = tuple(choice for choice in self.choices if choice != key.answer)
        return Card(self.text, key.answer, self.subject, wrong, key.accept, self.level, key.note)


@frozen
class Opening:
    """Chance: the `contenders` roll one after another, to see who starts."""

    contenders: tuple[int, ...]
    rolls: tuple[int, ...] = ()


@frozen
class ToRoll:
    """The player whose turn it is must roll."""


@frozen
class Rolling:
    """Chance: the die."""


@frozen
class Drawing:
    """Chance: the top card of a category's pile."""

    stake: Stake
    category: int


@frozen
class Shuffling:
    """Chance: the order of the card's choices."""

    stake: Stake
    drawn: Drawn


@frozen
class Dealing:
    """A dealer gives the card's front, and then any choices, or the reader's key."""

    stake: Stake
    drawn: Drawn
    order: int
    front: Front | None = None


@frozen
class Choosing:
    """The player picks one of the question's choices, by letter."""

    stake: Stake
    question: Question


@frozen
class Typing:
    """The player types an answer."""

    stake: Stake
    question: Question


@frozen
class Listening:
    """The player answers aloud, and the reader gives the verdict."""

    stake: Stake
    question: Question
    reader: int
    readers_key: Key | None
    """For the reader's eyes alone. In a dealt match only the reader's own view has it."""


@frozen
class Guessing:
    """Chance: whether a bot of this level is right."""

    stake: Stake
    question: Question
    level: Level


@frozen
class Revealing:
    """The answer is in, and a dealer gives the key.

    `right` is set if the verdict needs no key: a spoken answer's, a time-out's or a bot's.
    """

    stake: Stake
    question: Question
    given: str | None = None
    right: bool | None = None
    bot: Level | None = None
    pick: int = 0
    """Which wrong choice a bot gave, modulo their number."""


@frozen
class Judging:
    """The reader gives the verdict on a typed answer. The question has its key."""

    stake: Stake
    question: Question
    typed: str


@frozen
class Trumping:
    """The mover picks which of several `occupants` goes back."""

    occupants: tuple[int, ...]
    spaces: int


@frozen
class OnChallenge:
    """The mover picks one of the three Challenge options."""


@frozen
class Defending:
    """The challenged player decides whether to play a Safe card."""

    target: int


@frozen
class Naming:
    """The challenger names the category that `target` must answer."""

    target: int


@frozen
class Over:
    winner: int


Asking: TypeAlias = Choosing | Typing | Listening | Guessing | Revealing | Judging
"""The phases in which a question is on the table."""
Phase: TypeAlias = (
    Opening
    | ToRoll
    | Rolling
    | Drawing
    | Shuffling
    | Dealing
    | Asking
    | Trumping
    | OnChallenge
    | Defending
    | Naming
    | Over
)


@frozen
class State:
    """`pawns` (their spaces), `safes`, `holders` and `shapes` go by seat."""

    rules: Rules
    phase: Phase
    turn: int
    pawns: tuple[int, ...]
    safes: tuple[int, ...]
    holders: tuple[Holder, ...]
    decks: tuple[Deck, ...]
    """The match's own deck, and then any spare."""
    shapes: tuple[str, ...]
    """The name of each seat's pawn."""
    settled: tuple[int, ...] = ()
    """The seats that can no longer choose a pawn, or lose theirs."""

    @property
    def question(self) -> Question | None:
        """The question that is on the table."""
        return self.phase.question if isinstance(self.phase, Asking) else None

    @property
    def deck_in_play(self) -> int | None:
        """The first deck that has a dealer in the match."""
        return next((number for number, deck in enumerate(self.decks) if deck.dealt), None)

    @property
    def safe_supply(self) -> int:
        return SAFE_CARDS - sum(self.safes)

    def outlook(self, stake: Stake) -> tuple[int, int]:
        """Where a right answer would put the pawn, and where a wrong one would."""
        space = self.pawns[stake.seat]
        return space + stake.gain, back(space, stake.loss)

    def then(self, phase: Phase) -> "State":
        """The same position, in another phase."""
        return self._with(phase, self.turn, self.pawns)

    def next_turn(self) -> "State":
        return self._with(ToRoll(), (self.turn + 1) % len(self.pawns), self.pawns)

    def with_pawn(self, seat: int, space: int) -> "State":
        return self._with(self.phase, self.turn, replaced(self.pawns, seat, space))

    def with_decks(self, decks: tuple[Deck, ...]) -> "State":
        rest = self.safes, self.holders, decks, self.shapes, self.settled
        return State(self.rules, self.phase, self.turn, self.pawns, *rest)

    def _with(self, phase: Phase, turn: int, pawns: tuple[int, ...]) -> "State":
        """Copy the state with the fields that change most, several times faster than `evolve`."""
        rest = self.safes, self.holders, self.decks, self.shapes, self.settled
        return State(self.rules, phase, turn, pawns, *rest)
