"""What `sideline deck export` prints: one JSON object for each card.

It is version 1 unless its first line is such as `{"sideline": "trivia deck", "version": 2}`.
"""

import json
from collections.abc import Iterable, Iterator

from decks.deck import Skipped, quoted
from decks.formats.editable import KEYS
from decks.formats.records import Record, records
from decks.formats.stanzas import check_version
from decks.hints import Hints
from decks.questions.drafts import Draft, Found, Remark, drafted
from decks.spreadsheet.headers import Role, roles_of
from engine.text import listed
from engine.trivia.cards import Card

VERSION = 1


def read(text: str, hints: Hints) -> Iterator[Found]:
    for record in records(text):
        if isinstance(record, Skipped):
            yield record
        elif "version" in record.keys and "question" not in record.keys:
            version = dict(record.pairs)["version"]
            check_version(version if isinstance(version, str) else "", VERSION)
        else:
            yield from _card(record)


def write(cards: Iterable[Card]) -> Iterator[str]:
    """One line for each card."""
    for card in cards:
        yield json.dumps({key: getattr(card, key) for key in KEYS}, ensure_ascii=False) + "\n"


def _card(record: Record) -> Iterator[Found]:
    """An unknown key may change what the others mean: beside `options`, an answer can be `B`."""
    unknown = [key for key in record.keys if key not in KEYS]
    for key, role in zip(unknown, roles_of(unknown) if unknown else [], strict=True):
        if role in (Role.ANSWER, Role.CHOICE, Role.WRONG):
            yield Skipped(record.line, f"the key {quoted(key)} is not {listed(list(KEYS))}")
            return
        yield Remark(f"the key {quoted(key)} was not read")
    yield from drafted([(record.line, record)], _draft)


def _draft(record: Record) -> Draft:
    return Draft(
        record.text("question"),
        record.text("answer"),
        record.texts("wrong"),
        record.texts("accept"),
        record.text("category"),
        record.text("level"),
        record.text("note"),
    )
