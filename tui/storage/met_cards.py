"""The cards that matches have shown here, so that later matches can deal new ones first.

`met.txt` has a line that names its format, then a fingerprint on each line, the latest last.
"""

from collections.abc import Iterable
from pathlib import Path

from tui.storage.paths import data_folder, locked, store

HEADING = "sideline met cards 1"
MAX_REMEMBERED = 100_000


def load() -> list[str]:
    """Return the fingerprints of the cards met so far, the latest last."""
    try:
        return _read(_path()) or []
    except OSError:
        return []


def add(fingerprints: Iterable[str]) -> None:
    """Record cards as just met, unless the file has another format. Raises `CannotStore`."""
    latest, path = dict.fromkeys(fingerprints), _path()
    if not latest:
        return
    with locked(path):
        if (before := _read(path)) is not None:
            met = [*(old for old in before if old not in latest), *latest]
            store(path, "\n".join([HEADING, *met[-MAX_REMEMBERED:], ""]))


def _path() -> Path:
    return data_folder() / "met.txt"


def _read(path: Path) -> list[str] | None:
    lines = path.read_text("utf-8-sig", "replace").splitlines() if path.exists() else []
    return lines[1:] if lines[:1] in ([], [HEADING]) else None
