"""A party's finished matches, stored so that none is replaced and the first ending is known.

Two groups that each carry on without the other give one match two endings. The one that a party
stored first counts, and its file's name says so.
"""

import os
from contextlib import suppress
from pathlib import Path

from netplay import Recording
from netplay.frontend import digest, name_match, replace_file
from netplay.limits import MAX_HEADER_BYTES


def store_ending(folder: Path, recording: Recording) -> Path:
    """Store a finished match, beside any other ending of it. Raises `OSError`.

    Several processes may store the same match at once.
    """
    data = b"".join(moment.line + b"\n" for moment in recording.moments)
    header = recording.header
    name = f"{header.started[:10]}-{name_match(header)}{_name_first(recording.id)}"
    first = find_first_ending(folder, recording.id) or folder / name
    _create(first, data)
    if first.read_bytes() == data:
        return first
    later = first.with_suffix(f".split-{recording.head[:8]}.jsonl")
    _create(later, data)
    return later


def find_ending(folder: Path, log: Path) -> Path | None:
    """Return the first ending that is stored in `folder` for the match in `log`, if any."""
    with suppress(OSError), log.open("rb") as file:
        return find_first_ending(folder, digest(file.readline(MAX_HEADER_BYTES).rstrip()))
    return None


def is_first_ending(log: Path, match: str) -> bool:
    return log.name.endswith(_name_first(match))


def find_first_ending(folder: Path, match: str) -> Path | None:
    """Find a match's first ending by the end of its name: older names have no game or players."""
    return next(folder.glob(f"*{_name_first(match)}"), None)


def _name_first(match: str) -> str:
    return f"-party-{match[:16]}.jsonl"


def _create(path: Path, data: bytes) -> None:
    """Write a whole file, unless it exists. A link, unlike a rename, never replaces one."""
    if path.exists():
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    mine = path.with_name(f".{path.name}.{os.getpid()}")
    replace_file(mine, data)
    try:
        with suppress(FileExistsError):
            path.hardlink_to(mine)
    finally:
        mine.unlink()
