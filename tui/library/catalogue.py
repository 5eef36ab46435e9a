"""The logs in some folders, gathered into matches.

Checking a long log takes a second, so a shelf works in stages, and can be shown after any of
them: `look` at the folders and their indexes, `skim` the headers, then `check` the logs.
"""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from threading import Lock
from time import monotonic

from attrs import frozen

from netplay.frontend import MATCHES_FOLDER
from tui.library import summary
from tui.library.index import read_index, write_index
from tui.library.summary import Summary
from tui.storage.paths import data_folder

SAVE_EVERY_S = 5.0


def matches_folder() -> Path:
    """Where this user's matches are recorded."""
    return data_folder() / MATCHES_FOLDER


@frozen
class StoredMatch:
    """`log` is the copy that stands for the match: a finished one, or else the longest."""

    log: Path
    summary: Summary
    copies: tuple[Path, ...]
    when: datetime
    checked: bool
    """Whether the `summary` is final, as far as finishing goes: no unread copy could finish it."""


class Catalogue:
    """Its methods read the disk, and may be called from any thread."""

    def __init__(self, folders: Sequence[Path]) -> None:
        self._folders = list(dict.fromkeys(folder.resolve() for folder in folders))
        self._logs: dict[Path, Summary] = {}
        self._written_at: dict[Path, float] = {}
        self._unsaved: set[Path] = set()
        self._saved_at = monotonic()
        self._lock = Lock()

    @property
    def unchecked(self) -> int:
        return sum(not log.checked for log in list(self._logs.values()))

    def look(self) -> None:
        """Find the logs. What is known of those that have not changed is kept."""
        with self._lock:
            found = [log for folder in self._folders for log in self._logs_in(folder)]
            found.sort(key=lambda log: -log[0])
            self._written_at.update((path, at) for at, path, _ in found)
            self._logs = {path: known for _, path, known in found}

    def skim(self, seconds: float) -> bool:
        """Read headers for about this long, the latest first. True if there may be more."""
        deadline = monotonic() + seconds
        with self._lock:
            for path, log in self._logs.items():
                if not (log.match or log.checked):
                    self._logs[path] = summary.skim(path, log.stamp) or self._checked(path)
                    if monotonic() > deadline:
                        return True
        return False

    def check(self, seconds: float) -> bool:
        """Check logs for about this long, the latest first. True if there are more."""
        deadline = monotonic() + seconds
        with self._lock:
            for path in [path for path, log in self._logs.items() if not log.checked]:
                self._logs[path] = self._checked(path)
                if monotonic() > deadline:
                    break
        if not self.unchecked or monotonic() > self._saved_at + SAVE_EVERY_S:
            self.save()
        return bool(self.unchecked)

    def save(self) -> None:
        with self._lock:
            while self._unsaved:
                folder = self._unsaved.pop()
                logs = self._logs.items()
                write_index(
                    folder, {p.name: s for p, s in logs if s.checked and p.parent == folder}
                )
            self._saved_at = monotonic()

    def matches(self) -> list[StoredMatch]:
        """The latest first. A file that is not a log is listed by itself."""
        logs = dict(self._logs)
        copies: dict[str | Path, list[Path]] = defaultdict(list)
        for path, log in logs.items():
            copies[log.match or path].append(path)
        matches = [self._gathered({path: logs[path] for path in some}) for some in copies.values()]
        return sorted(matches, key=lambda match: match.when, reverse=True)

    def _logs_in(self, folder: Path) -> Iterator[tuple[float, Path, Summary]]:
        index = read_index(folder)
        for path, stat in _files(folder):
            stamp = f"{stat.st_size} {stat.st_mtime_ns}"
            known = index.get(path.name), self._logs.get(path), Summary(stamp=stamp)
            yield stat.st_mtime, path, next(log for log in known if log and log.stamp == stamp)

    def _checked(self, path: Path) -> Summary:
        self._unsaved.add(path.parent)
        return summary.check(path, self._logs[path].stamp)

    def _gathered(self, copies: dict[Path, Summary]) -> StoredMatch:
        path, best = max(copies.items(), key=lambda copy: _worth(copy[1]))
        checked = bool(best.result) or all(log.checked for log in copies.values())
        return StoredMatch(path, best, tuple(copies), _when(best, self._written_at[path]), checked)


def _files(folder: Path) -> Iterator[tuple[Path, os.stat_result]]:
    """Regular files only, since reading a pipe might never end."""
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            with suppress(OSError):
                if entry.name.endswith(".jsonl") and entry.is_file():
                    yield folder / entry.name, entry.stat()


def _worth(log: Summary) -> tuple[bool, int, bool, str]:
    """After a split there may be two finished lines. Every machine picks the same one."""
    return bool(log.result), log.entries, not log.problem, log.head


def _when(log: Summary, written_at: float) -> datetime:
    with suppress(ValueError):
        return datetime.fromisoformat(log.started).astimezone(UTC)
    with suppress(ValueError, OverflowError, OSError):
        return datetime.fromtimestamp(written_at, UTC)
    return datetime.now(UTC)
