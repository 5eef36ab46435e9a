"""Logs on disk, and writing files so that a crash leaves either the old or the new."""

import os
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
    """Replace a file atomically, and sync it. On failure the old file stays."""
    partial = path.with_name(f".{path.name}.partial")
    try:
        with open(partial, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError:
        partial.unlink(missing_ok=True)
        raise
    _sync_folder(path.parent)


def _sync_folder(folder: Path) -> None:
    # Windows and some network file systems cannot open or sync a folder.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
