"""JSON in any shape, with Open Trivia DB's encodings and Sideline's own export."""

import base64
import json
import re
from collections.abc import Callable, Iterable, Iterator
from urllib.parse import unquote_plus

from decks.deck import BadCard, DeckError, Skipped
from decks.formats.editable import KEYS
from decks.formats.records import read_records
from decks.formats.stanzas import check_version
from decks.hints import Hints
from decks.limits import check_cells, check_rows
from decks.questions.drafts import Draft, Finding, Remark, draft_each
from decks.spreadsheet.cells import Record, Value, read_choices, read_text
from decks.text.lines import number_lines, take_opening
from decks.text.markup import decode_entities, refuse_media, strip_html
from engine.trivia.cards import Card

VERSION = 1
"""Of an export, unless its first line is such as `{"sideline": "trivia deck", "version": 2}`."""

_BRACE = re.compile(r'(?:[^"{}]++|"(?:[^"\\]++|\\.)*+")*+([{}])', re.DOTALL)
_COMMENTS = re.compile(r"(?m)^(?:#|//).*")
_START = re.compile(r"[^\s,]")
_WHOLE_LINE = re.compile(r"(?m)^\{.*\}[ \t]*$")
_BASE64_TYPES = ("bXVsdGlwbGU=", "Ym9vbGVhbg==")
_URL_ENCODED = re.compile(r"(?=.*%[0-9A-F]{2})[\w%+.~-]+")
_OPENTDB_KEYS = {
    "question",
    "correct_answer",
    "incorrect_answers",
    "category",
    "type",
    "difficulty",
}
_OPENTDB_ERRORS = {
    "1": "it has too few questions for the request: ask for fewer",
    "2": "the request had a wrong parameter",
    "3": "it does not know the session token: get a new one",
    "4": "the session token has had every question: reset it",
    "5": "there were too many requests: wait five seconds, and download it again",
}


def recognise(opening: str) -> bool:
    start = r'(?:(?:#|//).*\n\s*)*(?:\[\s*)*(?:\{\s*["}]|(?<=\[)\s*\])|\[\s*\[\s*"'
    return bool(re.match(start, opening))


def is_opentdb(opening: str) -> bool:
    return recognise(opening) and bool(re.search(r'"(incorrect_answers|response_code)"', opening))


def is_export(text: str) -> bool:
    return bool(re.match(r'(?:.*"version".*\n)?\{"question": .*"level": .*"note": ', text[:30_000]))


def read(text: str, hints: Hints) -> Iterator[Finding]:
    check_rows(text.count('"question":'))
    check_cells(text.count("{") + text.count("["))
    try:
        return iter(list(read_records(_parse(text), hints, _read_special)))
    except RecursionError:
        raise DeckError("the JSON is nested too deeply to be a list of questions") from None


def write(cards: Iterable[Card]) -> Iterator[str]:
    """Yield one line of JSON for each card."""
    for card in cards:
        yield json.dumps({key: getattr(card, key) for key in KEYS}, ensure_ascii=False) + "\n"


def _read_special(record: Record) -> Iterable[Finding] | None:
    """Read a record of an export or of Open Trivia DB, whose texts need no guessing."""
    if record.keys == KEYS:
        return draft_each([(record.line, record)], _draft_exported)
    if {*record.keys} in ({"sideline", "version"}, {"version"}):
        check_version(str(record.get("version")), VERSION)
        return ()
    if (code := record.get("response_code")) not in (None, "0") and not record.get("results"):
        reason = _OPENTDB_ERRORS.get(str(code), "download it again")
        return [
            Skipped(
                record.line,
                f"Open Trivia DB replied with an error (response_code {str(code)[:9]}): {reason}",
            )
        ]
    if "incorrect_answers" in record.keys and _OPENTDB_KEYS.issuperset(record.keys):
        unread = [Remark("the key 'difficulty' was not read")] if record.get("difficulty") else []
        return [*draft_each([(record.line, record)], _draft_opentdb), *unread]
    return None


def _draft_exported(record: Record) -> Draft:
    question, answer, category, level, note = (
        read_text(record.get(key), key) for key in KEYS if key not in ("accept", "wrong")
    )
    wrong, accept = (read_choices(record.get(key)).texts for key in ("wrong", "accept"))
    return Draft(question, answer, wrong, accept, category, level, note, is_exact=True)


def _draft_opentdb(record: Record) -> Draft:
    question, answer, category = (
        read_text(record.get(key), key) for key in ("question", "correct_answer", "category")
    )
    wrong = read_choices(record.get("incorrect_answers")).texts
    decode: Callable[[str], str] = (
        unquote_plus if _URL_ENCODED.fullmatch(question) else decode_entities
    )
    if record.get("type") in _BASE64_TYPES:
        decode = _decode_base64
    elif decode is decode_entities:
        refuse_media(question)
        decode = strip_html if "</" in question + answer else decode
    return Draft(question, answer, wrong, category=category, is_exact=True).map_texts(decode)


def _decode_base64(text: str) -> str:
    try:
        return base64.b64decode(text, validate=True).decode()
    except ValueError:
        raise BadCard("its base64 is broken") from None


def _parse(text: str) -> Iterable[Value | Skipped]:
    try:
        return list(_parse_documents(text))
    except json.JSONDecodeError as error:
        if _WHOLE_LINE.search(take_opening(text)):
            return _parse_each_line(text)
        raise DeckError(f"line {error.lineno} is broken JSON: {_describe(error)}") from None


def _parse_documents(text: str) -> Iterator[Value]:
    """Parse each document in turn, since a player may have pasted several into one file."""
    text = _COMMENTS.sub("", text)
    lines, position = _find_opening_lines(text), 0
    decoder = _make_decoder(lambda: next(lines))
    while start := _START.search(text, position):
        document, position = decoder.raw_decode(text, start.start())
        yield _spell_booleans(document)


def _parse_each_line(text: str) -> Iterator[Value | Skipped]:
    """Parse JSON Lines, so that a fault costs only its own line."""
    number = 0
    decoder = _make_decoder(lambda: number)
    for number, line in number_lines(text):
        if line and not line.startswith(("#", "//")):
            try:
                value = _spell_booleans(decoder.decode(line.removesuffix(",")))
                yield value if "{" in line else Skipped(number, "this is not a JSON object")
            except json.JSONDecodeError as error:
                yield Skipped(number, f"this is broken JSON: {_describe(error)}")
            except RecursionError:
                yield Skipped(number, "this JSON is nested too deeply")


def _make_decoder(line: Callable[[], int]) -> json.JSONDecoder:
    def record(pairs: list[tuple[str, Value]]) -> Record:
        keys, values = zip(*pairs, strict=True) if pairs else ((), ())
        return Record(line(), keys, tuple(map(_spell_booleans, values)))

    return json.JSONDecoder(
        object_pairs_hook=record, parse_int=str, parse_float=str, parse_constant=str, strict=False
    )


def _spell_booleans(value: Value | bool) -> Value:
    if isinstance(value, list):
        return list(map(_spell_booleans, value))
    return str(value).lower() if isinstance(value, bool) else value


def _find_opening_lines(text: str) -> Iterator[int]:
    """Yield each object's first line, in the order that objects close and so are decoded."""
    line, position, unclosed = 1, 0, []
    while brace := _BRACE.match(text, position):
        line += text.count("\n", position, brace.end())
        position = brace.end()
        if brace[1] == "{":
            unclosed.append(line)
        else:
            yield unclosed.pop()


def _describe(error: json.JSONDecodeError) -> str:
    return f"{error.msg.lower().removesuffix(' at')} at column {error.colno}"
