"""What `sideline deck export` prints: one JSON object for each card.

It is version 1 unless its first line is such as `{"sideline": "trivia deck", "version": 2}`.
"""

import json
from collections.abc import Iterable, Iterator

from decks.deck import Skipped, quote
from decks.formats.editable import KEYS
from decks.formats.records import Record, read_records
from decks.formats.stanzas import check_version
from decks.hints import Hints
from decks.questions.drafts import Draft, Finding, Remark, draft_each
from decks.spreadsheet.headers import Role, find_roles
from engine.text import listed
from engine.trivia.cards import Card

VERSION = 1


def read(text: str, hints: Hints) -> Iterator[Finding]:
    for record in read_records(text):
        if isinstance(record, Skipped):
            yield record
        elif "version" in record.keys and "question" not in record.keys:
            version = dict(record.pairs)["version"]
            check_version(version if isinstance(version, str) else "", VERSION)
        else:
            yield from _read_record(record)


def write(cards: Iterable[Card]) -> Iterator[str]:
    """Yield one line of JSON for each card."""
    for card in cards:
        yield json.dumps({key: getattr(card, key) for key in KEYS}, ensure_ascii=False) + "\n"


def _read_record(record: Record) -> Iterator[Finding]:
    """Draft a record, unless an unknown key such as `options` may make its answer a letter."""
    unknown = [key for key in record.keys if key not in KEYS]
    for key, role in zip(unknown, find_roles(unknown) if unknown else [], strict=True):
        if role in (Role.ANSWER, Role.CHOICE, Role.WRONG):
            yield Skipped(record.line, f"the key {quote(key)} is not {listed(list(KEYS))}")
            return
        yield Remark(f"the key {quote(key)} was not read")
    yield from draft_each([(record.line, record)], _draft)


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
