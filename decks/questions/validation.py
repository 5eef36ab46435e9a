"""Clean and check drafted questions, and remove repeats. Every format goes through this."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Literal, TypeAlias
from unicodedata import normalize

from attrs import evolve

from decks.deck import BadCard, Deck, Skipped, quote
from decks.limits import check_rows
from decks.questions.drafts import Draft, Finding, Remark, name_question, skip_draft
from decks.text.lines import fold, tidy
from engine.trivia.cards import LONGEST_CATEGORY, MOST_ACCEPTED, Card
from engine.trivia.choices import needs_choices

Placed: TypeAlias = tuple[int, Card]
"""A card with its line."""

DEFAULT_CATEGORY = "general"
_LEVELS: dict[str, Literal["pro", "college"] | None] = {
    "": None,
    "pro": "pro",
    "professional": "pro",
    "college": "college",
}


def validate(findings: Iterable[Finding], category: str | None = None) -> Deck:
    """Make a deck of a reader's findings. `category` is for the cards that have none."""
    cards: list[Placed] = []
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
                skipped.append(skip_draft(line, draft, fault))
    kept, repeats, disputed = remove_repeats(cards)
    skipped = sorted([*skipped, *repeats, *disputed], key=lambda skip: skip.line)
    return Deck("trivia", kept, tuple(skipped), (*warnings, *categories.warnings))


def remove_repeats(
    cards: Iterable[Placed],
) -> tuple[tuple[Card, ...], list[Skipped], list[Skipped]]:
    """Keep one copy of each question, which accepts every spelling that any copy does.

    Return the cards, the plain repeats, and all the copies of those whose answers disagree.
    """
    stems: dict[str, list[Placed]] = {}
    for placed in cards:
        stems.setdefault(fold(placed[1].question).rstrip("? "), []).append(placed)
    kept, repeats, disputed = [], [], []
    for copies in chain.from_iterable(map(_split_by_choices, stems.values())):
        first, card = copies[0]
        if rivals := [line for line, other in copies[1:] if not _agree(card, other)]:
            reason = f"it is repeated with different answers, on lines {first} and {rivals[0]}"
            disputed += [Skipped(line, name_question(card.question, reason)) for line, _ in copies]
            continue
        for line, other in copies[1:]:
            if (merged := _add_spellings(card, other)) == card:
                repeats.append(
                    Skipped(line, name_question(card.question, f"it repeats line {first}"))
                )
            card = merged
        kept.append(card)
    return tuple(kept), repeats, disputed


def _split_by_choices(cards: list[Placed]) -> Iterable[list[Placed]]:
    """Split cards with one stem, such as `Which of these is a club?`, into different questions."""
    if len(cards) == 1:
        return [cards]
    beats = {(fold(card.answer), fold(text)) for _, card in cards for text in card.wrong}
    is_open = all(card.wrong for _, card in cards) and not any((b, a) in beats for a, b in beats)
    answers = {frozenset(map(fold, card.wrong)): fold(card.answer) for _, card in cards}
    is_open &= all(answers[frozenset(map(fold, c.wrong))] == fold(c.answer) for _, c in cards)
    questions: dict[object, list[Placed]] = {}
    for line, card in cards:
        key: object = fold(card.answer) if is_open else None
        if needs_choices(card):
            key = frozenset(map(fold, (card.answer, *card.wrong)))
        questions.setdefault(key, []).append((line, card))
    return questions.values()


def _agree(card: Card, other: Card) -> bool:
    """Whether either card takes the other's answer."""
    mine, theirs = ([*map(fold, (each.answer, *each.accept))] for each in (card, other))
    return mine[0] in theirs or theirs[0] in mine


def _add_spellings(card: Card, other: Card) -> Card:
    known = {*map(fold, (card.answer, *card.accept, *card.wrong))}
    added = [text for text in (other.answer, *other.accept) if fold(text) not in known]
    return evolve(card, accept=(*card.accept, *added)[:MOST_ACCEPTED])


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
        return self._spellings.setdefault(fold(normalize("NFKC", name)).rstrip("."), name)

    def respell(self, card: Card) -> Card:
        name = self.spell(card.category)
        return card if name == card.category else evolve(card, category=name)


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
