"""The files that guests have exported, which wait in the party's folder to be fetched.

A guest's process stores one and shows its token; the server finds it again by that token. A file
is named for its owner and the hash of its token, so no token is stored, and none is ever a path.
Being files, they outlast the guest's session and a restart of the server.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from attrs import frozen

from engine.dealing import DealtGame
from engine.text import plain
from netplay import Recording, TableError
from netplay.frontend import describe_os_error, new_code, read_code, replace_file
from tui.server import limits
from tui.storage.paths import CannotStore, party_folder

COMMAND = "get"
_GROUP, _GROUPS = 4, 3
"""A token is so many groups of so many characters: 60 random bits."""


@frozen
class Download:
    path: Path
    stored_at: float
    size: int

    @property
    def guest_id(self) -> str:
        return self.path.stem


def may_take_log(recording: Recording) -> bool:
    """Say whether a guest may have this log. An older one's header has every unasked card."""
    holds_deck = isinstance(recording.game, DealtGame) and bool(recording.header.cards)
    return recording.finished and not holds_deck


def name_download(recording: Recording) -> str:
    """Start a file's name. Its line is typed by hand, so the players' names are left out."""
    return f"{recording.game.name}-{recording.id[:4]}"


def store_download(guest_id: str, data: bytes) -> str:
    """Store a file, and return its token. The guest's oldest make room. Raises `CannotStore`."""
    token = "-".join(new_code()[:_GROUP] for _ in range(_GROUPS)).lower()
    try:
        _folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        replace_file(_folder() / f"{guest_id}{_make_suffix(token)}", data, mode=0o600)
        _delete_oldest(guest_id)
    except OSError as error:
        raise CannotStore(f"the host cannot keep it: {describe_os_error(error)}") from None
    return token


def find_download(token: str) -> Download | None:
    """Find a token's file, unless it has expired. As in a code, case and dashes do not matter."""
    with suppress(TableError):
        suffix = _make_suffix(token)
        return next((one for one in list_downloads() if one.path.suffix == suffix), None)
    return None


def list_downloads() -> list[Download]:
    """List the files that can be fetched, and delete those that have expired."""
    return list(_keep_fresh(_folder().glob("*"), time.time()))


def format_fetch_lines(ssh: str, token: str, name: str) -> tuple[str, str]:
    """Return the line that fetches a file, and that for Windows, whose PowerShell re-encodes."""
    line = f"{ssh} {COMMAND} {token} > {name}"
    return line, f'cmd /c "{line}"'


def format_reminder(ssh: str, exports: Sequence[tuple[str, str]]) -> str:
    """Repeat the lines that still work, for a guest who quits and may have only that terminal."""
    lines = [format_fetch_lines(ssh, *export) for export in exports if find_download(export[0])]
    if not lines:
        return ""
    usual, for_windows = zip(*lines, strict=True)
    words = "To take your exports home, type:", *usual, "On Windows:", *for_windows
    return "".join(f"{plain(line)}\n" for line in words) + "\n"


def _delete_oldest(guest_id: str) -> None:
    """Keep as many of a guest's latest files as their limits allow."""
    own = [download for download in list_downloads() if download.guest_id == guest_id]
    own.sort(key=lambda download: download.stored_at, reverse=True)
    total = 0
    for place, download in enumerate(own, 1):
        total += download.size
        if place > limits.MAX_DOWNLOADS_PER_GUEST or total > limits.MAX_FILE_BYTES:
            download.path.unlink(missing_ok=True)


def _keep_fresh(paths: Iterator[Path], now: float) -> Iterator[Download]:
    for path in paths:
        with suppress(OSError):
            stat = path.stat()
            if abs(now - stat.st_mtime) < limits.DOWNLOAD_LIFETIME_S:
                yield Download(path, stat.st_mtime, stat.st_size)
            else:
                path.unlink()


def _folder() -> Path:
    return party_folder() / "downloads"


def _make_suffix(token: str) -> str:
    return f".{sha256(read_code(token).encode()).hexdigest()}"
