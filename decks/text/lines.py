"""Lines, counted as an editor counts them."""

import re
from collections.abc import Iterator

_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]+")


def numbered(text: str) -> Iterator[tuple[int, str]]:
    """Each line with its number, without the spaces round it."""
    return enumerate((line[0].strip() for line in _LINE.finditer(text)), 1)


def opening(text: str) -> str:
    """The first lines, which are enough to recognise a format by."""
    start = text.lstrip()[:30_000].replace("\N{NO-BREAK SPACE}", " ")
    return "\n".join(line[:3000] if line.strip() else "" for line in start.split("\n")[:400])
