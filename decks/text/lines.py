"""Lines, counted as an editor counts them."""

import re
import unicodedata
from collections.abc import Iterator

from engine.text import plain

COLOUR_CODE = re.compile("\x1b\\[[0-9;]*m")
_STRAIGHT = str.maketrans("‘’“”", "''\"\"")
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]+")


def numbered(text: str) -> Iterator[tuple[int, str]]:
    """Each line with its number, without the spaces round it."""
    return enumerate((line[0].strip() for line in _LINE.finditer(text)), 1)


def opening(text: str) -> str:
    """The first lines, which are enough to recognise a format by."""
    start = text.lstrip()[:30_000].replace("\N{NO-BREAK SPACE}", " ")
    return "\n".join(line[:3000] if line.strip() else "" for line in start.split("\n")[:400])


def tidy(text: str) -> str:
    """The text made plain, with ordinary spaces and no colour codes. Most needs no work."""
    if text.isprintable() and "  " not in text:
        return text.strip()
    return plain(" ".join(COLOUR_CODE.sub("", text).split()))


def folded(text: str) -> str:
    """The text without what varies between two typings of it: case, spacing, styles of quote."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).translate(_STRAIGHT)
    return " ".join(text.casefold().split())
