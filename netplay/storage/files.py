"""Logs on disk, and writing files so that a crash leaves either the old or the new."""

import errno
import os
import stat
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from netplay.errors import BadLog
from netplay.limits import MAX_HEADER_BYTES, MAX_LOG_BYTES, MIB
from netplay.log.recording import Recording, is_cut_off, read_recording

_HEADER_START = b'{"sideline":'
IN_USE_WAIT_S = 0.5
_IN_USE_STEP_S = 0.02
_IN_USE = (5, 32)
"""Windows's errors for a file that another process has open: access denied, sharing violation."""


def read_log(path: str | Path) -> Recording:
    """Check and replay a log up to its first bad line: see the result's `damage`.

    Raises `BadLog` if the file cannot be read, or has no header that this release can use.
    """
    try:
        with Path(path).open("rb") as file:
            too_large = os.fstat(file.fileno()).st_size > MAX_LOG_BYTES
            data = b"" if too_large else b"".join(_blocks(file.fileno()))
    except OSError as error:
        raise BadLog(0, f"cannot read {path}: {describe_os_error(error)}") from None
    if too_large or len(data) > MAX_LOG_BYTES:
        raise BadLog(0, f"{path} is not a Sideline log: it is over {MAX_LOG_BYTES // MIB} MiB")
    return read_recording(data)


def is_cut_in_header(path: Path) -> bool:
    """Say whether the file is just the start of a log's first line, or zeros left by a crash."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_HEADER_BYTES + 1)
    except OSError:
        return False
    line = data.rstrip(b"\0\r\n")
    starts_well = _HEADER_START.startswith(line[: len(_HEADER_START)])
    return len(data) <= MAX_HEADER_BYTES and starts_well and b"\n" not in line and is_cut_off(line)


def _blocks(descriptor: int) -> Iterable[bytes]:
    """Read until just past `MAX_LOG_BYTES`, since a pipe or a device has no size to check."""
    total = 0
    while total <= MAX_LOG_BYTES and (block := os.read(descriptor, MIB)):
        total += len(block)
        yield block


def describe_os_error(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def replace_file(path: Path, data: bytes, mode: int = 0o666) -> None:
    """Replace a file atomically, and sync it. On failure the old file stays.

    A file that exists keeps its permissions, as far as `mode` allows them. One that Windows will
    not have replaced, as a viewer is holding it open, is written in place.
    """
    partial = path.with_name(f".{path.name}.partial")
    try:
        with open(partial, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            with suppress(FileNotFoundError):
                partial.chmod(path.stat().st_mode & mode)
            file.write(data)
            file.flush()
            sync_file(file.fileno())
        renamed = _rename(partial, path)
    except OSError:
        partial.unlink(missing_ok=True)
        raise
    if not renamed:
        _overwrite(path, data)
        partial.unlink()
    _sync_folder(path.parent)


def sync_file(descriptor: int) -> None:
    """Wait until a file's data is on the disk itself, and so will survive a power cut."""
    if sys.platform == "darwin":
        import fcntl

        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)  # Its fsync stops at the drive's cache.
            return
        except OSError as error:
            if error.errno not in (errno.ENOTSUP, errno.ENOTTY, errno.EINVAL):  # As on a share.
                raise
    getattr(os, "fdatasync", os.fsync)(descriptor)


def _rename(partial: Path, path: Path) -> bool:
    """Rename over `path`. Return False if Windows forbids it, as another process has it open."""
    for _ in range(round(IN_USE_WAIT_S / _IN_USE_STEP_S)):
        try:
            partial.replace(path)
            return True
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _IN_USE:
                raise
        time.sleep(_IN_USE_STEP_S)  # A virus scanner or an indexer soon lets go.
    return False


def _overwrite(path: Path, data: bytes) -> None:
    """Write over a file without emptying it first. If that fails, the partial file has the data."""
    with path.open("r+b") as file:
        file.write(data)
        file.truncate()
        file.flush()
        sync_file(file.fileno())


def make_private_folder(folder: Path) -> None:
    """Make a folder that only its owner can enter, or make an existing one so. Raises `OSError`.

    A folder that is meant to be shared, as the system's temporary one is, is left as it is.
    """
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    mode = stat.S_IMODE(folder.stat().st_mode)
    if mode & 0o077 and not mode & stat.S_ISVTX:
        with suppress(OSError):  # It is another user's, or its file system has no permissions.
            folder.chmod(mode & ~0o077)


def _sync_folder(folder: Path) -> None:
    # Windows and some network file systems cannot open or sync a folder.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
