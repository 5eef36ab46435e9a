"""Finds the logs in some folders, and groups the copies of each match.

Checking a long log takes a second, so a catalogue fills in stages, and can be shown after any of
them: `scan` the folders and their indexes, `skim` the headers, then `check` the logs.
"""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache, partial
from math import inf
from pathlib import Path
from threading import Lock
from time import monotonic

from attrs import evolve, frozen

from netplay.frontend import MATCHES_FOLDER
from tui.library.endings import is_first_ending
from tui.library.index import Summary, check_log, read_index, skim_log, write_index
from tui.storage.paths import data_folder, is_guest, party_matches

SAVE_EVERY_S = 5.0


def matches_folder() -> Path:
    """Return the folder where this user's matches are recorded."""
    return data_folder() / MATCHES_FOLDER


def list_library_folders() -> list[Path]:
    """List the folders of this user's library. A party's guest has only the party's matches."""
    return [party_matches()] if is_guest() else [matches_folder(), party_matches()]


@frozen
class StoredMatch:
    """A match and all its logs. `log` is the best copy: a finished one, or else the longest.

    A match with several endings is one of these for each, and each is marked as a `split`.
    """

    log: Path
    summary: Summary
    copies: tuple[Path, ...]
    when: datetime
    checked: bool
    """Whether the result is settled: this copy is finished, or every copy has been checked."""
    split: bool = False
    counts: bool = True
    """Whether the standings count it: of a split, only the ending that a party stored first."""


class Catalogue:
    """The matches in some folders. Its methods read the disk, and may run in any thread."""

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

    def scan(self) -> None:
        """List the logs, keeping the summaries of those that have not changed."""
        with self._lock:
            found = [log for folder in self._folders for log in self._scan_folder(folder)]
            found.sort(key=lambda log: -log[0])
            self._written_at.update((path, at) for at, path, _ in found)
            self._logs = {path: known for _, path, known in found}

    def skim(self, seconds: float) -> bool:
        """Read headers for about this long, newest first. Return whether more may remain."""
        deadline = monotonic() + seconds
        with self._lock:
            for path, log in self._logs.items():
                if not (log.match or log.checked):
                    self._logs[path] = skim_log(path, log.stamp) or self._check_one(path)
                    if monotonic() > deadline:
                        return True
        return False

    def check(self, seconds: float) -> bool:
        """Verify logs for about this long, newest first. Return whether more remain."""
        deadline = monotonic() + seconds
        with self._lock:
            for path in [path for path, log in self._logs.items() if not log.checked]:
                self._logs[path] = self._check_one(path)
                if monotonic() > deadline:
                    break
        if not self.unchecked or monotonic() > self._saved_at + SAVE_EVERY_S:
            self.save()
        return bool(self.unchecked)

    def save(self) -> None:
        """Write the index of each folder that has newly checked logs."""
        with self._lock:
            while self._unsaved:
                folder = self._unsaved.pop()
                logs = self._logs.items()
                write_index(
                    folder, {p.name: s for p, s in logs if s.checked and p.parent == folder}
                )
            self._saved_at = monotonic()

    def matches(self) -> list[StoredMatch]:
        """Return the matches, newest first. A file that is not a log is listed by itself."""
        logs = dict(self._logs)
        copies: dict[str | Path, dict[Path, Summary]] = defaultdict(dict)
        for path, log in logs.items():
            copies[log.match or path][path] = log
        matches = [ending for some in copies.values() for ending in self._list_endings(some)]
        return sorted(matches, key=lambda match: match.when, reverse=True)

    def _scan_folder(self, folder: Path) -> Iterator[tuple[float, Path, Summary]]:
        read_once = cache(partial(read_index, folder))
        for path, stat in _list_logs(folder):
            stamp = f"{stat.st_size} {stat.st_mtime_ns}"
            held = self._logs.get(path)
            is_settled = held and held.checked and held.stamp == stamp
            known = None if is_settled else read_once().get(path.name), held, Summary(stamp=stamp)
            yield stat.st_mtime, path, next(log for log in known if log and log.stamp == stamp)

    def _check_one(self, path: Path) -> Summary:
        self._unsaved.add(path.parent)
        return check_log(path, self._logs[path].stamp)

    def _list_endings(self, copies: dict[Path, Summary]) -> list[StoredMatch]:
        """Merge the copies of one match by ending. Unfinished ones go with the first."""
        heads = sorted({log.head for log in copies.values() if log.result})
        if len(heads) < 2:
            return [self._merge_copies(copies)]
        finished = {path: log for path, log in copies.items() if log.result}
        endings: dict[str, dict[Path, Summary]] = {head: {} for head in heads}
        for path, log in copies.items():
            endings[log.head if log.result else heads[0]][path] = log
        first = {log.head for path, log in finished.items() if is_first_ending(path, log.match)}
        return [
            evolve(self._merge_copies(some), split=True, counts=first == {head})
            for head, some in endings.items()
        ]

    def _merge_copies(self, copies: dict[Path, Summary]) -> StoredMatch:
        path, best = max(copies.items(), key=lambda copy: _rank_copy(copy[1]))
        checked = bool(best.result) or all(log.checked for log in copies.values())
        return StoredMatch(
            path, best, tuple(copies), _find_date(best, self._written_at[path]), checked
        )


def read_matches(folders: Sequence[Path], *, check: bool) -> list[StoredMatch]:
    """List the matches in these folders at once. Without `check`, only the index is read."""
    catalogue = Catalogue(folders)
    catalogue.scan()
    if check:
        catalogue.check(inf)
    return catalogue.matches()


def _list_logs(folder: Path) -> Iterator[tuple[Path, os.stat_result]]:
    """Yield a folder's logs: regular files only, since reading a pipe might never end."""
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            with suppress(OSError):
                if entry.name.endswith(".jsonl") and entry.is_file():
                    yield folder / entry.name, entry.stat()


def _rank_copy(log: Summary) -> tuple[bool, int, bool, str]:
    """Return a sort key by which every machine picks the same copy."""
    return bool(log.result), log.entries, not log.problem, log.head


def _find_date(log: Summary, written_at: float) -> datetime:
    with suppress(ValueError):
        return datetime.fromisoformat(log.started).astimezone(UTC)
    with suppress(ValueError, OverflowError, OSError):
        return datetime.fromtimestamp(written_at, UTC)
    return datetime.now(UTC)
