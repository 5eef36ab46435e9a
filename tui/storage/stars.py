"""The matches and clips that the player has starred.

`stars.txt` has a line that names its format, then a line for each star: a match's id, and for a
clip the number of its last entry. Other lines are kept as they are.
"""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tui.storage.paths import CannotStore, data_folder, locked, read_lines, store

HEADING = "sideline stars 1"
_ANY_HEADING = re.compile(r"sideline stars [0-9]+")
_STAR = re.compile(r"([0-9a-f]{64})(?: ([0-9]{1,9}))?")


class Star(NamedTuple):
    """A star on a match, or on its clip that has this `end`."""

    match: str
    end: int | None = None


def load() -> frozenset[Star]:
    with suppress(OSError):
        return frozenset(filter(None, map(_parse, read_lines(_path()))))
    return frozenset()


def toggle(star: Star) -> frozenset[Star]:
    """Add a star, or take it away, and return them all. Raises `CannotStore`."""
    with locked(_path()):
        lines = read_lines(_path())
        if any(line != HEADING and _ANY_HEADING.fullmatch(line) for line in lines):
            raise CannotStore(f"a newer Sideline wrote {_path()}; upgrade to change your stars")
        kept = [line for line in lines if line not in ("", HEADING) and _parse(line) != star]
        if star not in map(_parse, lines):
            kept.append(star.match if star.end is None else f"{star.match} {star.end}")
        store(_path(), "\n".join([HEADING, *kept, ""]))
    return frozenset(filter(None, map(_parse, kept)))


def _path() -> Path:
    return data_folder() / "stars.txt"


def _parse(line: str) -> Star | None:
    found = _STAR.fullmatch(line)
    return Star(found[1], int(found[2]) if found[2] else None) if found else None
