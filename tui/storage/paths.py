"""The paths in the data folder, and how to rewrite a file there safely.

The home screen needs this module but not `netplay`, which is slow to load, so only the functions
that use `netplay` import it.
"""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import platformdirs

SHARED_HOME = "SIDELINE_PARTY_HOME"
"""A party sets this for its guests, to the party's folder."""
DECKS_FOLDER, GUESTS_FOLDER = "decks", "guests"
DECKS_SECRET = ".secret"
"""Beside a party's offered decks: what keeps their cards from being guessed from a log."""
HOST_GUEST_ID = "0"
"""The id of the guest as whom a party's host plays."""
_LOCK_WAIT_S = 5


class CannotStore(Exception):
    """A file in the data folder could not be used, and is unchanged. The text is for a player."""


def data_folder() -> Path:
    """`SIDELINE_HOME`, or the system's place for a user's data. It may not exist yet."""
    moved = os.environ.get("SIDELINE_HOME")
    if not moved:
        return platformdirs.user_data_path("sideline", False)
    return Path(os.path.expanduser(moved))  # noqa: PTH111 (pathlib's raises on an unknown user)


def party_folder() -> Path:
    """Where a party keeps its files: the same folder for its host and for each of its guests."""
    return Path(os.environ.get(SHARED_HOME) or data_folder() / "party").resolve()


def party_matches() -> Path:
    """Where a party's finished matches are."""
    from netplay.frontend import MATCHES_FOLDER

    return party_folder() / MATCHES_FOLDER


def is_guest() -> bool:
    """Whether this process is that of a party's guest."""
    return SHARED_HOME in os.environ


def guest_folder(guest_id: str) -> Path:
    """The data folder of one of a party's guests."""
    return party_folder() / GUESTS_FOLDER / guest_id


def list_other_homes() -> list[Path]:
    """List this person's other data folders: a party's host has their own, and one as a guest."""
    if not is_guest():
        return [guest_folder(HOST_GUEST_ID)]
    return [party_folder().parent] if data_folder().name == HOST_GUEST_ID else []


def decks_folder() -> Path:
    """Where decks are installed. A guest has only those that the host offers."""
    return (party_folder() if is_guest() else data_folder()) / DECKS_FOLDER


def hide_host_paths(text: str) -> str:
    """For a guest, cut each of the host's paths in the text down to its last part."""
    if not is_guest():
        return text
    return re.sub(rf"{re.escape(str(party_folder()))}(/\S*/|/)?", "", text)


def prepare_decks_folder() -> Path:
    """Return where to install a deck, after making sure that the data folder is private."""
    from netplay.frontend import make_private_folder

    with suppress(OSError):  # Installing says so.
        make_private_folder(data_folder())
    return decks_folder()


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other Sidelines off a file while it is read and rewritten. Raises `CannotStore`."""
    from filelock import FileLock

    from netplay.frontend import describe_os_error, make_private_folder

    try:
        if path.is_relative_to(data_folder()):
            make_private_folder(data_folder())
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_name(f".{path.name}.lock"), timeout=_LOCK_WAIT_S):
            yield
    except OSError as error:
        advice = "set SIDELINE_HOME to a folder that you can write to"
        raise CannotStore(f"cannot write {path}: {describe_os_error(error)}; {advice}") from None


def store(path: Path, text: str) -> None:
    """Write the whole of a `locked` file, or none of it."""
    from netplay.frontend import replace_file

    replace_file(path, text.encode())


def back_up(path: Path) -> None:
    """Copy a `locked` file to the first free name such as `settings.1.bak`."""
    from netplay.frontend import replace_file

    backups = (path.with_suffix(f".{number}.bak") for number in count(1))
    replace_file(next(backup for backup in backups if not backup.exists()), path.read_bytes())


def read_text(path: Path) -> str:
    """Read a text file that an editor may have saved with a byte-order mark, or as UTF-16."""
    data = path.read_bytes()
    return data.decode(json.detect_encoding(data), "replace")


def read_lines(path: Path) -> list[str]:
    """Read a text file's lines, stripped. A file that does not exist has none."""
    text = read_text(path) if path.exists() else ""
    return [line.strip() for line in text.splitlines()]
