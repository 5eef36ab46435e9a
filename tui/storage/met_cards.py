"""The cards that matches have shown here, so that later matches can deal new ones first.

`met.txt` has a line that names its format, then a fingerprint on each line, the latest last. Of a
damaged file, the lines that are still fingerprints count.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from tui.storage.paths import back_up, data_folder, locked, read_lines, store

HEADING = "sideline met cards 1"
MAX_REMEMBERED = 100_000
_LATER_HEADING = re.compile(r"sideline met cards (?:[2-9]|[1-9][0-9]+)")
_FINGERPRINT = re.compile(r"[0-9a-f]{16}")


def load() -> list[str]:
    """Return the fingerprints of the cards met so far, the latest last."""
    with suppress(OSError):
        lines = read_lines(_path())
        return [] if _is_newer(lines) else _keep_fingerprints(lines)
    return []


def describe_damage() -> list[str]:
    """Return a warning for the player, if the file cannot be used whole."""
    try:
        lines = read_lines(_path())
    except OSError as error:
        return [f"{_path()} cannot be read ({error.strerror}), so cards may repeat"]
    if _is_newer(lines):
        return [f"a newer Sideline wrote {_path()}, so cards may repeat until you upgrade"]
    if line := _find_damage(lines):
        mending = "the next match mends it, and keeps it as a .bak file"
        return [f"{_path()} is damaged at line {line}; {mending}"]
    return []


def add(fingerprints: Iterable[str]) -> None:
    """Record cards as just met, unless a newer release wrote the file. Raises `CannotStore`."""
    latest, path = dict.fromkeys(fingerprints), _path()
    if not latest:
        return
    with locked(path):
        if _is_newer(lines := read_lines(_path())):
            return
        if _find_damage(lines):
            back_up(path)
        met = [*(old for old in _keep_fingerprints(lines) if old not in latest), *latest]
        store(path, "\n".join([HEADING, *met[-MAX_REMEMBERED:], ""]))


def _path() -> Path:
    return data_folder() / "met.txt"


def _is_newer(lines: list[str]) -> bool:
    return bool(lines and _LATER_HEADING.fullmatch(lines[0]))


def _keep_fingerprints(lines: list[str]) -> list[str]:
    return [*filter(_FINGERPRINT.fullmatch, lines)]


def _find_damage(lines: list[str]) -> int | None:
    """Return the number of the first line that does not belong, if there is one."""
    if lines and lines[0] != HEADING:
        return 1
    later = enumerate(lines[1:], 2)
    return next((n for n, line in later if line and not _FINGERPRINT.fullmatch(line)), None)
