"""Clean and check drafted questions, and remove repeats. Every format goes through this."""

from collections.abc import Iterable, Sequence
from typing import Literal

from attrs import evolve

from decks.deck import BadCard, Deck, Skipped, quote
from decks.limits import check_rows
from decks.questions.drafts import Draft, Finding, Remark
from decks.text.lines import fold, tidy
from engine.trivia.cards import LONGEST_CATEGORY, Card

DEFAULT_CATEGORY = "general"
_LEVELS: dict[str, Literal["pro", "college"] | None] = {
    "": None,
    "pro": "pro",
    "professional": "pro",
    "college": "college",
}


def validate(findings: Iterable[Finding], category: str | None = None) -> Deck:
    """Make a deck of a reader's findings. `category` is for the cards that have none."""
    cards: list[tuple[int, Card]] = []
    skipped: list[Skipped] = []
    warnings: list[str] = []
    categories = Categories(category or DEFAULT_CATEGORY)
    for found in _collect(findings):
        if isinstance(found, Remark):
            warnings.append(found.text)
        elif isinstance(found, Skipped):
            skipped.append(found)
        else:
            line, draft = found
            try:
                cards.append((line, _make_card(draft, categories)))
            except BadCard as fault:
                skipped.append(
                    Skipped(line, _name_question(draft.question, f"{draft.where}{fault}"))
                )
    kept, repeats = remove_repeats(cards)
    skipped = sorted([*skipped, *repeats], key=lambda skip: skip.line)
    return Deck("trivia", kept, tuple(skipped), (*warnings, *categories.warnings))


def remove_repeats(cards: Sequence[tuple[int, Card]]) -> tuple[tuple[Card, ...], list[Skipped]]:
    """Keep one copy of each question. If its copies disagree on the answer, skip them all."""
    copies: dict[str, list[tuple[int, Card]]] = {}
    for entry in cards:
        copies.setdefault(fold_question(entry[1]), []).append(entry)
    kept, skipped = [], []
    for (first, card), *others in copies.values():
        rival = next((line for line, other in others if not _agree(card, other)), None)
        if rival is None:
            kept.append(card)
            skipped += [
                Skipped(line, _name_question(card.question, f"it repeats line {first}"))
                for line, _ in others
            ]
        else:
            reason = f"it is repeated with different answers, on lines {first} and {rival}"
            reason = _name_question(card.question, reason)
            skipped += [Skipped(line, reason) for line, _ in [(first, card), *others]]
    return tuple(kept), skipped


class Categories:
    """Gives one spelling to each category, so that `Golf` and `golf` make one pile."""

    def __init__(self, default: str = DEFAULT_CATEGORY) -> None:
        self._default = default
        self._spellings: dict[str, str] = {}
        self.warnings: set[str] = set()

    def spell(self, category: str) -> str:
        name = tidy(category) or tidy(self._default) or DEFAULT_CATEGORY
        if len(name) > LONGEST_CATEGORY:
            self.warnings.add(f"a category's name was cut to {LONGEST_CATEGORY} characters")
            name = tidy(name[:LONGEST_CATEGORY])
        return self._spellings.setdefault(fold(name).rstrip("."), name)

    def respell(self, card: Card) -> Card:
        name = self.spell(card.category)
        return card if name == card.category else evolve(card, category=name)


def fold_question(card: Card) -> str:
    """Return a key that is the same for every copy of a question."""
    return fold(card.question).rstrip("? ")


def _collect(findings: Iterable[Finding]) -> list[Finding]:
    """Gather all findings before any is checked, so that too many are refused sooner."""
    counted, remarks = [], dict[Finding, None]()
    for found in findings:
        if isinstance(found, Remark):
            remarks[found] = None
        else:
            counted.append(found)
            check_rows(len(counted))
    return [*counted, *remarks]


def _name_question(question: str, reason: str) -> str:
    """Add the question to a reason: a line number is no help in a file that is all one line."""
    return f"{reason} ({quote(question)})" if question.strip() else reason


def _agree(card: Card, other: Card) -> bool:
    return fold(card.answer) == fold(other.answer)


def _make_card(draft: Draft, categories: Categories) -> Card:
    question, answer = tidy(draft.question), tidy(draft.answer)
    if not question:
        raise BadCard("there is no question")
    if not answer:
        raise BadCard("there is no right answer")
    wrong, accept = _tidy_list(draft.wrong), _tidy_list(draft.accept)
    if both := next((text for text in wrong if text == answer or text in accept), None):
        raise BadCard(f"{quote(both)} is given as both right and wrong")
    category, level = categories.spell(draft.category), _parse_level(draft.level)
    card = Card(question, answer, category, wrong, accept, level, tidy(draft.note))
    if fault := card.fault():
        raise BadCard(fault)
    return card


def _tidy_list(texts: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(tidy, texts))))


def _parse_level(text: str) -> Literal["pro", "college"] | None:
    try:
        return _LEVELS[text.strip().lower()]
    except KeyError:
        raise BadCard(f"the level is {quote(text)}: use pro or college") from None


def is_level(text: str) -> bool:
    """Whether the text is a card's level, or empty."""
    return text.strip().lower() in _LEVELS
