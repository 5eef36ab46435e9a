"""Questions in Sideline's editable format, in which decks are written and installed."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from decks.formats.stanzas import Stanza, read_stanzas, write_stanzas
from decks.limits import check_rows
from decks.questions.drafts import Draft, Finding, draft_each
from engine.trivia.cards import Card

VERSION = 1
KEYS = ("question", "answer", "accept", "wrong", "category", "level", "note")


def read(text: str) -> Iterator[Finding]:
    check_rows(text.count("\nquestion:"))
    category = ""
    for stanza in read_stanzas(text, "trivia", VERSION):
        if stanza.keys == {"category"}:
            category = stanza.fields[-1].value
        else:
            yield from draft_each([(stanza.line, (stanza, category))], _draft)


def write(cards: Iterable[Card]) -> str:
    return write_stanzas("trivia", VERSION, _write_cards(cards))


def _draft(placed: tuple[Stanza, str]) -> Draft:
    stanza, category = placed
    stanza.check(KEYS)
    return Draft(
        stanza.one("question"),
        stanza.one("answer"),
        stanza.every("wrong"),
        stanza.every("accept"),
        stanza.one("category", category),
        stanza.one("level", ""),
        stanza.one("note", ""),
    )


def _write_cards(cards: Iterable[Card]) -> Iterator[list[tuple[str, str]]]:
    for category, run in groupby(cards, lambda card: card.category):
        yield [("category", category)]
        yield from map(_write_card, run)


def _write_card(card: Card) -> list[tuple[str, str]]:
    return [
        ("question", card.question),
        ("answer", card.answer),
        *(("accept", text) for text in card.accept),
        *(("wrong", text) for text in card.wrong),
        ("level", card.level or ""),
        ("note", card.note),
    ]
