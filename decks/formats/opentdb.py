"""Open Trivia DB's JSON, in any of the encodings that its API offers."""

import base64
import re
from collections.abc import Callable, Iterator
from urllib.parse import unquote_plus

from decks.deck import BadCard, Skipped
from decks.formats.records import Record, is_json, read_records
from decks.hints import Hints
from decks.questions.drafts import Draft, Finding, draft_each
from decks.text.markup import decode_entities

_BASE64_TYPES = ("bXVsdGlwbGU=", "Ym9vbGVhbg==")
_URL_ENCODED = re.compile(r"(?=.*%[0-9A-F]{2})[\w%+.~-]+")


def recognise(opening: str) -> bool:
    return is_json(opening) and bool(re.search(r'(?i)"(correct_answer|results)"\s*:', opening))


def read(text: str, hints: Hints) -> Iterator[Finding]:
    for record in read_records(text):
        if isinstance(record, Skipped):
            yield record
        else:
            yield from draft_each([(record.line, record)], _draft)


def _draft(record: Record) -> Draft:
    if "incorrect_answers" not in record.keys:
        raise BadCard("there is no 'incorrect_answers' list")
    decoded = _choose_decoder(record)
    return Draft(
        decoded(record.text("question")),
        decoded(record.text("correct_answer")),
        [decoded(text) for text in record.texts("incorrect_answers")],
        category=decoded(record.text("category")),
    )


def _choose_decoder(record: Record) -> Callable[[str], str]:
    if record.text("type") in _BASE64_TYPES:
        return _decode_base64
    return unquote_plus if _URL_ENCODED.fullmatch(record.text("question")) else decode_entities


def _decode_base64(text: str) -> str:
    try:
        return base64.b64decode(text, validate=True).decode()
    except ValueError:
        raise BadCard("its base64 is broken") from None
