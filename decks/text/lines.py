"""Number the lines of a text, and normalise a line for showing or for comparing."""

import re
import unicodedata
from collections.abc import Iterator
from html import unescape

from engine.text import plain

COLOUR_CODE = re.compile("\x1b\\[[0-9;]*m")
_ENTITY = re.compile(r"&(?:amp;)?(?!nbsp)#?\w{2,32};")  # Anki is known by its `&nbsp;`.
_STRAIGHT = str.maketrans("‘’“”", "''\"\"")
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]+")


def number_lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield each line, stripped, with the number that an editor would give it."""
    return enumerate((line[0].strip() for line in _LINE.finditer(text)), 1)


def take_opening(text: str) -> str:
    """Return the text's first lines, which are enough to recognise a format by.

    An HTML entity is made a word, so that its `;` is not taken for a separator.
    """
    start = text.lstrip()[:30_000].replace("\N{NO-BREAK SPACE}", " ")
    start = _ENTITY.sub(
        lambda found: "e" if unescape(unescape(found[0]))[-1] != ";" else found[0], start
    )
    return "\n".join(line[:3000] if line.strip() else "" for line in start.split("\n")[:400])


def tidy(text: str) -> str:
    """Make the text one plain line, with ordinary spaces and no colour codes."""
    if text.isprintable() and "  " not in text:
        return text.strip()
    return plain(" ".join(COLOUR_CODE.sub("", text).split()))


def fold(text: str) -> str:
    """Normalise the text for comparing: its case, its spacing and its style of quotes."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).translate(_STRAIGHT)
    return " ".join(text.casefold().split())
