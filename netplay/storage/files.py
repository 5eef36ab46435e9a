"""Logs on disk, and writing files so that a crash leaves either the old or the new."""

import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from netplay.errors import BadLog
from netplay.limits import MAX_LOG_BYTES, MIB
from netplay.log.recording import Recording, read_recording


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

    A file that exists keeps its permissions, as far as `mode` allows them.
    """
    partial = path.with_name(f".{path.name}.partial")
    try:
        with open(partial, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            with suppress(FileNotFoundError):
                partial.chmod(path.stat().st_mode & mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError:
        partial.unlink(missing_ok=True)
        raise
    _sync_folder(path.parent)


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
