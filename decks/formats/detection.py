"""Detect a file's format from its content, never from its name, and call that reader."""

import re
import unicodedata
from collections.abc import Callable, Iterator

from attrs import evolve

from decks.deck import Deck, DeckError, quote
from decks.formats import (
    anki,
    delimited,
    gift,
    json_files,
    opentriviaqa,
    plain_text,
    quizlet,
    xml_files,
)
from decks.formats.kinds import KINDS
from decks.formats.plain_text.respelling import has_answer_table
from decks.formats.stanzas import find_kind
from decks.hints import FORMATS, Hints
from decks.questions.cleaning import clean
from decks.questions.drafts import Finding
from decks.questions.validation import validate
from decks.spreadsheet.headers import Role, find_label_role
from decks.spreadsheet.rows import measure_share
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
_ANSWER_ROLES = (Role.ANSWER, Role.CHOICE)
_YAML_KEY = re.compile(r"""(?m)^([ \t]*(?:- +)?)["']?(\w[\w ]{0,30})["']?:(?= |$)""")
_YAML_ONLY = re.compile(
    r"""(?mx) ^[ ]*-[ ]+\{[ ]*["']?\w+["']?:                   # A record on one line.
    | ^(?:[^\s\#-].*:\n+[ ]+[^\s-]|-[ ]).*\?["']?:[ ]          # A question as a key, in a group.
    | \A[^\n?]*:\n[ ]*-[ ].*\?["']?:[ ]                        # The same, in a list.
    | \?["']?:\n[ ]+(?:answer|options|choices):               # A question as the key of a record.
    """
)
_PROGRAM_LIST = re.compile(r"""([\w ]+= *)?\[\s*\{\s*["']?\w+["']?:""")
"""A list as JavaScript or Python writes it, which YAML can read."""
_YAML_VALUE = re.compile(r"""(?m)^[a-z_]+:(?: *\n *- | +["\[|>])|^---\n[a-z_]+: """)


def _is_yaml(opening: str) -> bool:
    """Recognise YAML records, which a typed quiz with `Question:` lines only resembles."""
    if _PROGRAM_LIST.match(opening):
        return True
    at_margin = re.findall(r"(?m)^[^\s#-].*", opening)
    if measure_share(at_margin, lambda line: not re.search(r":(?: |$)", line)) > 0.1:
        return False
    if _YAML_ONLY.search(opening):
        return True
    keys = [
        (before, key.lower(), find_label_role(key)) for before, key in _YAML_KEY.findall(opening)
    ]
    if not any(role is Role.QUESTION or key in ("q", "text", "title") for _, key, role in keys):
        return False
    answers = [before for before, key, role in keys if role in _ANSWER_ROLES or key == "a"]
    return any(before.isspace() for before in answers) or bool(
        answers and _YAML_VALUE.search(opening)
    )


def _lacks_skates_first_line(text: str) -> bool:
    return all(re.search(rf"(?mi)^ *{key} *:", text) for key in ("trick", "target"))


def _read_yaml(text: str, hints: Hints) -> Iterator[Finding]:
    from decks.formats import yaml_files  # It imports yaml.

    return yaml_files.read(text, hints)


def _read_red(text: str, hints: Hints) -> Iterator[Finding]:
    from decks.formats import yaml_files

    return yaml_files.read_red(text, hints)


# The first that fits is taken, so the surest signs come first. Anything else is tried as CSV.
_SIGNS: tuple[tuple[str, Callable[[str], object]], ...] = (
    ("opentdb", json_files.is_opentdb),
    ("json", json_files.recognise),
    ("xml", xml_files.recognise),
    ("anki", anki.recognise),
    ("opentriviaqa", opentriviaqa.recognise),
    ("yaml", _is_yaml),
    ("text", has_answer_table),
    ("csv", has_header),
    ("aiken", plain_text.is_aiken),
    ("sideline", _lacks_skates_first_line),
    ("gift", gift.recognise),
    ("text", plain_text.recognise),
    ("red", _RED.search),
    ("anki", anki.recognise_old),
    ("quizlet", quizlet.recognise),
)
_READERS: dict[str, Callable[[str, Hints], Iterator[Finding]]] = {
    "json": json_files.read,
    "opentdb": json_files.read,
    "yaml": _read_yaml,
    "red": _read_red,
    "xml": xml_files.read,
    "csv": delimited.read,
    "anki": anki.read,
    "quizlet": quizlet.read,
    "opentriviaqa": opentriviaqa.read,
    "gift": gift.read,
    "text": plain_text.read,
    "aiken": plain_text.read,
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

        return evolve(validate(clean(xlsx.read(data, hints), hints), hints.category), format="xlsx")
    text, encoding, warnings = decode(data, hints.encoding)
    name = hints.format or _detect_format(text, hints)
    is_export = name == "sideline" or json_files.is_export(text)  # It must read back as it is.
    if not is_export:
        text = unicodedata.normalize("NFC", text)  # macOS keeps an accent apart from its letter.
    if not is_export and not hints.encoding:
        text, damage = fix_mojibake(text)
        warnings += damage
    text = text.replace("\N{NO-BREAK SPACE}", " ")  # Pasted from a web page or a chat.
    if name == "sideline":
        deck = _read_editable(text, hints)
    else:
        findings = _READERS[name](text, hints)
        findings = findings if name == "anki" else clean(findings, hints)  # Anki marks its HTML.
        deck = validate(findings, hints.category)
    return evolve(deck, format=name, encoding=encoding, warnings=(*warnings, *deck.warnings))


def _detect_format(text: str, hints: Hints) -> str:
    start = take_opening(text)
    if not start:
        raise DeckError("the file is empty")
    if re.match(r"(?i)(<\?xml.*\s*)?<(!doctype html|html)", start):
        raise DeckError("this is a web page: download or export the questions as text")
    if re.match(r"(?:.*\n){0,20}?\[\[?[\w.]+\]\]?\n\w+ *= *[\"\[]", start):
        raise DeckError("this is TOML: save the questions as JSON, YAML or CSV")
    if find_kind(text):
        return "sideline"
    if hints.card_separator:
        return "quizlet"
    name = next((name for name, fits in _SIGNS if fits(start)), "csv")
    if name in ("anki", "json", "xml", "yaml") or (
        name == "quizlet" and len(hints.columns or ()) <= 2
    ):
        return name
    return "csv" if hints.columns or hints.separator else name


def _read_editable(text: str, hints: Hints) -> Deck:
    kind = find_kind(text) or ("skate" if _lacks_skates_first_line(text) else "trivia")
    if kind not in KINDS:
        raise DeckError(f"this Sideline has no {quote(kind)} decks, only {listed([*KINDS], 'and')}")
    return KINDS[kind].read(text, hints)
