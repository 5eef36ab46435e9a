"""A guest's shares of the host's disk and processor."""

import fcntl
import shutil
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from netplay.limits import MIB
from tui.server import limits
from tui.storage.paths import data_folder, party_folder
from tui.system.priority import lower_thread_priority

_DAY_S = 24 * 60 * 60
_SLICE_S = 0.02


def explain_full_disk() -> str | None:
    """Say why the guest may store no more matches for now, if that is so."""
    if _count_recent_bytes(data_folder()) >= limits.MAX_DISK_BYTES_PER_DAY:
        share = limits.MAX_DISK_BYTES_PER_DAY // MIB
        return f"Your matches of the last 24 hours fill your share of the disk, {share} MiB."
    with suppress(OSError):
        if shutil.disk_usage(data_folder()).free < limits.MIN_FREE_DISK_BYTES:
            return "The host's disk is nearly full. Tell the host."
    return None


def _count_recent_bytes(folder: Path) -> int:
    total, since = 0, time.time() - _DAY_S
    for path in folder.rglob("*"):
        with suppress(OSError):
            stat = path.stat()
            total += stat.st_size if stat.st_mtime > since else 0
    return total


def run_below_play(work: Callable[[Callable[[], None]], None]) -> None:
    """Run long work within the guest's share. It must call its argument every few milliseconds.

    It gets a thread of its own, since a thread's priority cannot be raised again.
    """
    with ThreadPoolExecutor(1) as thread:
        thread.submit(_take_turns, work).result()


def _take_turns(work: Callable[[Callable[[], None]], None]) -> None:
    lower_thread_priority()
    with (party_folder() / "work.lock").open("wb") as lock:
        work(_Turns(lock).rest_if_due)


class _Turns:
    """Lets one guest work at a time. Resting with the lock held is what bounds them all."""

    def __init__(self, lock: BinaryIO) -> None:
        self._lock = lock
        self._take()

    def rest_if_due(self) -> None:
        if (used_s := time.thread_time() - self._taken_at) < _SLICE_S:
            return
        everyones_s = used_s / limits.MAX_WORK_SHARE
        time.sleep(everyones_s - used_s)
        fcntl.flock(self._lock, fcntl.LOCK_UN)
        time.sleep(used_s / limits.MAX_WORK_SHARE_PER_GUEST - everyones_s)
        self._take()

    def _take(self) -> None:
        fcntl.flock(self._lock, fcntl.LOCK_EX)
        self._taken_at = time.thread_time()
