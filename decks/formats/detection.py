"""Detect a file's format from its content, never from its name, and call that reader."""

import re
from collections.abc import Callable, Iterator

from attrs import evolve

from decks.deck import Deck, DeckError, quote
from decks.formats import aiken, anki, delimited, exported, gift, opentdb, opentriviaqa, quizlet
from decks.formats.kinds import KINDS
from decks.formats.records import is_json
from decks.formats.stanzas import find_kind
from decks.hints import FORMATS, Hints
from decks.questions.drafts import Finding
from decks.questions.validation import validate
from decks.spreadsheet.separators import has_header
from decks.text.decoding import decode, fix_mojibake
from decks.text.lines import take_opening
from engine.text import listed

_ZIP = b"PK\x03\x04"
_UNREADABLE = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file: save it as xlsx or CSV",
    b"%PDF-": "a PDF: copy its questions into a text file",
    b"{\\rtf": "rich text: save it as plain text",
    b"\x1f\x8b": "compressed: unpack it first",
}
_RED = re.compile(
    r"(?m)^(?:AUTHOR: |: +- |\S[^\t\n]*: *(?:&\w+ *)?(?:#.*)?\n(?:\s*\n)?[ \t]*- "
    r"|\S[^\t\n]*: +(?:&\w+ +)?\[.*\] *$)"
)


def _infer_kind(text: str) -> str | None:
    """Name the game of a deck in the editable format that has lost its first line."""
    for kind, keys in (("trivia", ("question", "answer")), ("skate", ("trick", "target"))):
        if all(re.search(rf"(?mi)^ *{key} *:", text) for key in keys):
            return kind
    return None


def _read_red(text: str, hints: Hints) -> Iterator[Finding]:
    from decks.formats import red  # It imports yaml.

    return red.read(text, hints)


# The first that fits is taken, so the surest signs come first. Anything else is tried as CSV.
_SIGNS: tuple[tuple[str, Callable[[str], object]], ...] = (
    ("opentdb", opentdb.recognise),
    ("json", is_json),
    ("anki", anki.recognise),
    ("opentriviaqa", opentriviaqa.recognise),
    ("csv", has_header),
    ("aiken", aiken.recognise),
    ("sideline", _infer_kind),
    ("gift", gift.recognise),
    ("red", _RED.search),
    ("anki", anki.recognise_old),
    ("quizlet", quizlet.recognise),
)
_READERS: dict[str, Callable[[str, Hints], Iterator[Finding]]] = {
    "json": exported.read,
    "csv": delimited.read,
    "anki": anki.read,
    "quizlet": quizlet.read,
    "opentdb": opentdb.read,
    "opentriviaqa": opentriviaqa.read,
    "red": _read_red,
    "gift": gift.read,
    "aiken": aiken.read,
}


def read_deck(data: bytes, hints: Hints) -> Deck:
    """Read a file's bytes as a deck. Raises `DeckError`."""
    if hints.format not in (None, *FORMATS):
        raise DeckError(f"the formats are {listed(list(FORMATS), 'and')}")
    for signature, advice in _UNREADABLE.items():
        if data.startswith(signature):
            raise DeckError(f"this is {advice}")
    if data.startswith(_ZIP) or hints.format == "xlsx":
        from decks.formats import xlsx  # It imports openpyxl.

        return evolve(validate(xlsx.read(data, hints), hints.category), format="xlsx")
    text, encoding, warnings = decode(data, hints.encoding)
    name = hints.format or _detect_format(text, hints)
    if name not in ("sideline", "json") and not hints.encoding:  # An export reads back as it is.
        text, damage = fix_mojibake(text)
        warnings += damage
    text = text.replace("\N{NO-BREAK SPACE}", " ")  # Pasted from a web page or a chat.
    if name == "sideline":
        deck = _read_editable(text, hints)
    else:
        deck = validate(_READERS[name](text, hints), hints.category)
    return evolve(deck, format=name, encoding=encoding, warnings=(*warnings, *deck.warnings))


def _detect_format(text: str, hints: Hints) -> str:
    start = take_opening(text)
    if not start:
        raise DeckError("the file is empty")
    if re.match(r"(?i)<(!doctype|html|\?xml)", start):
        raise DeckError("this is a web page or XML: download or export the questions as text")
    if find_kind(text):
        return "sideline"
    if hints.card_separator:
        return "quizlet"
    name = next((name for name, fits in _SIGNS if fits(start)), "csv")
    if name == "anki" or (name == "quizlet" and len(hints.columns or ()) <= 2):
        return name
    return "csv" if hints.columns or hints.separator else name


def _read_editable(text: str, hints: Hints) -> Deck:
    kind = find_kind(text) or _infer_kind(text) or "trivia"
    if kind not in KINDS:
        raise DeckError(f"this Sideline has no {quote(kind)} decks, only {listed([*KINDS], 'and')}")
    return KINDS[kind].read(text, hints)
