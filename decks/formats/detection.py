"""Which format a file is in, judged by its content and never by its name."""

import re
from collections.abc import Callable, Iterator

from attrs import evolve

from decks.deck import Deck, DeckError, quoted
from decks.formats import aiken, anki, delimited, exported, gift, opentdb, opentriviaqa, quizlet
from decks.formats.kinds import KINDS
from decks.formats.records import is_json
from decks.formats.stanzas import kind_of
from decks.hints import FORMATS, Hints
from decks.questions.drafts import Found
from decks.questions.validation import sift
from decks.repairing import repaired
from decks.spreadsheet.separators import has_header
from decks.text.decoding import decode
from decks.text.lines import opening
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


def _kind_by_keys(text: str) -> str | None:
    """The game of a deck in the editable format that has lost its first line."""
    for kind, keys in (("trivia", ("question", "answer")), ("skate", ("trick", "target"))):
        if all(re.search(rf"(?mi)^ *{key} *:", text) for key in keys):
            return kind
    return None


def _read_red(text: str, hints: Hints) -> Iterator[Found]:
    from decks.formats import red  # It imports yaml.

    return red.read(text, hints)


# The first that fits is taken, so the surest signs come first. Anything else is tried as CSV.
_SIGNS: tuple[tuple[str, Callable[[str], object]], ...] = (
    ("opentdb", opentdb.recognises),
    ("json", is_json),
    ("anki", anki.recognises),
    ("opentriviaqa", opentriviaqa.recognises),
    ("csv", has_header),
    ("aiken", aiken.recognises),
    ("sideline", _kind_by_keys),
    ("gift", gift.recognises),
    ("red", _RED.search),
    ("anki", anki.resembles),
    ("quizlet", quizlet.recognises),
)
_READERS: dict[str, Callable[[str, Hints], Iterator[Found]]] = {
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
    """Raises `DeckError`."""
    if hints.format not in (None, *FORMATS):
        raise DeckError(f"the formats are {listed(list(FORMATS), 'and')}")
    for signature, advice in _UNREADABLE.items():
        if data.startswith(signature):
            raise DeckError(f"this is {advice}")
    if data.startswith(_ZIP) or hints.format == "xlsx":
        from decks.formats import xlsx  # It imports calamine.

        return evolve(sift(xlsx.read(data, hints), hints.category), format="xlsx")
    text, warnings = decode(data, hints.encoding)
    name = hints.format or _recognise(text, hints)
    if name not in ("sideline", "json") and not hints.encoding:  # An export reads back as it is.
        text, damage = repaired(text)
        warnings += damage
    text = text.replace("\N{NO-BREAK SPACE}", " ")  # Pasted from a web page or a chat.
    if name == "sideline":
        deck = _read_editable(text, hints)
    else:
        deck = sift(_READERS[name](text, hints), hints.category)
    return evolve(deck, format=name, warnings=(*warnings, *deck.warnings))


def _recognise(text: str, hints: Hints) -> str:
    start = opening(text)
    if not start:
        raise DeckError("the file is empty")
    if re.match(r"(?i)<(!doctype|html|\?xml)", start):
        raise DeckError("this is a web page or XML: download or export the questions as text")
    if kind_of(text):
        return "sideline"
    if hints.card_separator:
        return "quizlet"
    name = next((name for name, fits in _SIGNS if fits(start)), "csv")
    if name == "anki" or (name == "quizlet" and len(hints.columns or ()) <= 2):
        return name
    return "csv" if hints.columns or hints.separator else name


def _read_editable(text: str, hints: Hints) -> Deck:
    kind = kind_of(text) or _kind_by_keys(text) or "trivia"
    if kind not in KINDS:
        raise DeckError(
            f"this Sideline has no {quoted(kind)} decks, only {listed([*KINDS], 'and')}"
        )
    return KINDS[kind].read(text, hints)
