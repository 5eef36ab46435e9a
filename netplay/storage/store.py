"""A peer's files: its log, the side files of abandoned branches, and the ticket to resume with.

A ticket holds the peer's key and the join code, so only its owner can read it. The log holds
neither, and is safe to share.
"""

import errno
import json
import os
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import BinaryIO, Self

from attrs import evolve, frozen
from filelock import FileLock, Timeout

from netplay import codec
from netplay.errors import TableError, TooNew, Trouble, Unreadable
from netplay.keys import Digest, Identity, Key
from netplay.log.deals import DeckCopy
from netplay.log.header import Header
from netplay.log.recording import Recording
from netplay.protocol.core.effects import ResumeState
from netplay.storage.cards import cards_file, write_cards
from netplay.storage.files import (
    describe_os_error,
    is_cut_in_header,
    make_private_folder,
    replace_file,
    sync_file,
)
from netplay.storage.names import name_match

TICKET_FORMAT = 1
SEATS_FOLDER = "seats"
ENDED_FOLDER = "ended"
"""In `seats`: the tickets of finished matches whose ending somebody has yet to be handed."""
MATCHES_FOLDER = "matches"
DAY_S = 24 * 60 * 60
SIDE_FILE_SUFFIX = ".abandoned"
MAX_SIDE_FILES = 100
"""For one log; the last is then reused. A peer that forks without end would fill the disk."""
_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class Store:
    """Writes a peer's files. A failed write raises `TableError`, with the file and the reason."""

    def __init__(self, home: Path, identity: Identity, log_path: Path) -> None:
        self.identity = identity
        self.log_path = log_path
        self._ticket = home / SEATS_FOLDER / self.ticket_name(identity.key)
        self._retired = self._ticket.parent / ENDED_FOLDER / self._ticket.name
        self._lock = ticket_lock(self._ticket)
        self._log: BinaryIO | None = None
        self._log_is_ours = False
        self._may_rename = False
        self._saved: Ticket | None = None

    @staticmethod
    def ticket_name(key: Key) -> str:
        return f"{key[:16]}.json"

    @classmethod
    def create(cls, home: Path, identity: Identity, log: Path | None) -> Self:
        """Make a new peer's store, and check that its log can be written before a match starts."""
        store = cls(home, identity, (log or home / MATCHES_FOLDER / _name_log(identity)).resolve())
        store._may_rename = log is None
        with _report_write_errors(home):
            make_private_folder(home)
            store._ticket.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            store._lock.acquire()
        try:
            with _report_write_errors(store.log_path):
                (home / MATCHES_FOLDER).mkdir(exist_ok=True)
                store.log_path.touch(exist_ok=False)
                store.log_path.unlink()
        except TableError:
            store.close()
            raise
        return store

    @classmethod
    def reopen(cls, home: Path, ticket_path: Path) -> Self:
        ticket = read_ticket(ticket_path)
        store = cls(home, Identity(bytes.fromhex(ticket.private)), Path(ticket.log))
        if ticket_path.parent.name == ENDED_FOLDER:
            store._ticket, store._lock = ticket_path, ticket_lock(ticket_path)
        with _report_write_errors(ticket_path):
            try:
                store._lock.acquire()
            except Timeout:
                problem = "another Sideline has that seat now: quit it first"
                raise TableError(Trouble.RESUME, problem) from None
        return store

    def name_log_for(self, header: Header) -> None:
        """Put the game and the players in a new log's name, before it is first written.

        The ticket is told first, so that no crash leaves a log that its ticket cannot find.
        """
        if self._may_rename and not self._log_is_ours:
            self.log_path = self.log_path.with_name(_name_log(self.identity, name_match(header)))
            if self._saved:
                self._write_ticket(evolve(self._saved, log=str(self.log_path)))

    def continue_log(self, path: Path, recording: Recording | None) -> None:
        """Adopt an existing log. If it is to grow, drop a torn last line, and sync the rest."""
        self.log_path, self._log_is_ours = path, True
        if recording and not recording.finished:
            self.rewrite(moment.line for moment in recording.moments)

    def append(self, line: bytes, *, sync: bool) -> None:
        with _report_write_errors(self.log_path):
            self._log = self._log or self.log_path.open("ab", buffering=0)
            data = memoryview(line + b"\n")
            while data:
                data = data[self._log.write(data) :]
            if sync:
                sync_file(self._log.fileno())

    def rewrite(self, lines: Iterable[bytes]) -> None:
        self._close_log()
        with _report_write_errors(self.log_path):
            if not self._log_is_ours:
                self.log_path.touch(exist_ok=False)
                self._log_is_ours = True
            replace_file(self.log_path, _join_lines(lines))

    def keep_abandoned(self, lines: Iterable[bytes]) -> Path:
        """Save an abandoned branch in a side file, as a whole log that verifies and replays."""
        names = (f"{self.log_path.name}.{n + 1}{SIDE_FILE_SUFFIX}" for n in range(MAX_SIDE_FILES))
        paths = [*map(self.log_path.with_name, names)]
        path = next((path for path in paths if not path.exists()), paths[-1])
        with _report_write_errors(path):
            replace_file(path, _join_lines(lines))
        return path

    def keep_other_ending(self, head: Digest, lines: Iterable[bytes]) -> None:
        path = self.log_path.with_name(f"{self.log_path.stem}.split-{head[:8]}.jsonl")
        with _report_write_errors(path):
            if not path.exists():
                replace_file(path, _join_lines(lines))

    def take_ending(self, own: Recording | None, ending: Recording) -> Recording:
        """Bring the log up to a finished copy, and return it. A finished log stays as it is."""
        lines = [moment.line for moment in ending.moments]
        own_lines = [moment.line for moment in own.moments] if own else []
        if own and own.finished:
            if own_lines != lines:
                self.keep_other_ending(ending.head, lines)
            return own
        if own_lines != lines[: len(own_lines)]:
            self.keep_abandoned(own_lines)
        self.rewrite(lines)
        return ending

    def retire_ticket(self, memory: ResumeState, code: str | None, listen: str | None) -> None:
        """Move the ticket to `ENDED_FOLDER`. If that fails, it still works where it is."""
        with suppress(OSError):
            self._retired.parent.mkdir(mode=0o700, exist_ok=True)
            write_ticket(self._retired, self._make_ticket(memory, code, listen))
            if self._retired != self._ticket:
                self.delete_ticket()

    def save_ticket(self, memory: ResumeState, code: str | None, listen: str | None) -> None:
        self._write_ticket(self._make_ticket(memory, code, listen))

    def save_cards(self, decks: Sequence[DeckCopy]) -> None:
        with _report_write_errors(cards_file(self._ticket)):
            write_cards(self._ticket, decks)

    def delete_ticket(self) -> None:
        self._close_log()
        self._saved = None
        with suppress(OSError):
            cards_file(self._ticket).unlink(missing_ok=True)
            self._ticket.unlink()

    def close(self) -> None:
        self._close_log()
        self._lock.release()
        if not self._ticket.exists():
            with suppress(OSError):
                Path(self._lock.lock_file).unlink()

    def _make_ticket(self, memory: ResumeState, code: str | None, listen: str | None) -> "Ticket":
        return Ticket(Digest(self.identity.private.hex()), str(self.log_path), memory, code, listen)

    def _write_ticket(self, ticket: "Ticket") -> None:
        with _report_write_errors(self._ticket):
            write_ticket(self._ticket, ticket)
        self._saved = ticket

    def _close_log(self) -> None:
        log, self._log = self._log, None
        if log:
            with suppress(OSError), log:
                sync_file(log.fileno())


def _name_log(identity: Identity, match: str = "match") -> str:
    return f"{datetime.now():%Y-%m-%d-%H%M}-{match}-{identity.key[:8]}.jsonl"


def _join_lines(lines: Iterable[bytes]) -> bytes:
    return b"".join(line + b"\n" for line in lines)


@contextmanager
def _report_write_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if isinstance(error, FileExistsError) and path.is_file() and error.filename == str(path):
            problem = f"{path} already exists: choose another name"
        else:
            advice = "free some space" if error.errno in _FULL else "use a writable folder"
            problem = f"cannot write {path}: {describe_os_error(error)}; {advice}"
        raise TableError(Trouble.STORAGE, problem) from None


@frozen
class Ticket:
    """What a peer needs to resume. `code` and `listen` are None for a match on one machine."""

    private: Digest
    log: str
    memory: ResumeState
    code: str | None = None
    listen: str | None = None


@frozen
class Unfinished:
    """A match that can be resumed. `you` names the people at that peer."""

    ticket: Path
    log: Path
    game: str
    names: tuple[str, ...]
    you: tuple[str, ...]
    networked: bool
    played_at: float
    in_use: bool
    """Whether a running Sideline has the seat now."""

    @property
    def has_log(self) -> bool:
        """Whether the log has its header. A crash or full disk at the start can cut that off."""
        return self.log.exists() and not is_cut_in_header(self.log)


def write_ticket(path: Path, ticket: Ticket) -> None:
    replace_file(path, codec.encode(ticket, sideline_ticket=TICKET_FORMAT) + b"\n", mode=0o600)


def read_ticket(path: Path) -> Ticket:
    try:
        data = path.read_bytes()
        if not data.strip():
            raise Unreadable("it is empty")
        fields = codec.parse(data.decode(json.detect_encoding(data), "replace").encode())
        version = fields.pop("sideline_ticket", None)
        if type(version) is not int or version < 1:
            raise Unreadable("it is not a ticket")
        if version > TICKET_FORMAT:
            raise TooNew("a newer Sideline wrote it; upgrade to resume")
        return codec.structure(fields, Ticket)
    except OSError as error:
        problem = f"cannot read {path}: {describe_os_error(error)}"
        raise TableError(Trouble.RESUME, problem) from None
    except TooNew as error:
        raise TableError(Trouble.RESUME, f"cannot use {path}: {error}") from None
    except Unreadable as error:
        problem = f"the ticket {path} is damaged: {error}; put back a copy of it, or delete it"
        raise TableError(Trouble.RESUME, problem) from None


def ticket_lock(ticket: Path) -> FileLock:
    """Make the lock that a process holds while it has the seat. It is freed if that dies."""
    return FileLock(ticket.with_suffix(".lock"), blocking=False, thread_local=False)


def unfinished(home: Path) -> list[Unfinished]:
    """List the matches that can be resumed from this data folder, the latest first.

    A networked seat with no log is listed for a day: its match may have started as the peer
    crashed, and the other peers can still supply the log.
    """
    cutoff = time.time() - DAY_S
    return [
        match
        for match in list_seats(home)
        if match.has_log or (match.networked and match.played_at > cutoff)
    ]


def holds_seat(home: Path, recording: Recording) -> bool:
    """Say whether the match is unfinished, and this data folder has a seat in it.

    It has one whether or not the seat is in use, and even while a stand-in plays it. Its owner
    must then get nothing that is for spectators alone, in any window.
    """
    tickets = (home / SEATS_FOLDER / Store.ticket_name(p.key) for p in recording.header.peers)
    return not recording.finished and any(map(os.path.lexists, tickets))


def list_seats(home: Path) -> list[Unfinished]:
    found = (_describe(path, home) for path in (home / SEATS_FOLDER).glob("*.json"))
    return sorted(filter(None, found), key=lambda match: -match.played_at)


def list_endings(home: Path) -> list[Unfinished]:
    """List the finished matches that `resume` can hand to a player who missed their end."""
    found = (_describe(path, home) for path in (home / SEATS_FOLDER / ENDED_FOLDER).glob("*.json"))
    return [*filter(None, found)]


def list_ticket_problems(home: Path) -> list[str]:
    """Say what is wrong with each ticket that `unfinished` has to leave out."""
    folder = home / SEATS_FOLDER
    try:
        paths = sorted(path for path in folder.iterdir() if path.suffix == ".json")
    except FileNotFoundError:
        return []
    except OSError as error:
        return [f"cannot read {folder}: {describe_os_error(error)}"]
    return [*filter(None, map(_find_problem, paths))]


def _find_problem(path: Path) -> str | None:
    try:
        ticket = read_ticket(path)
    except TableError as error:
        return str(error)
    log = _log_of(ticket, path.parent.parent)
    if ticket.code or os.path.exists(log):  # noqa: PTH110 (pathlib's raises if it may not look)
        return None
    return f"the log {log} is missing: give its new path to resume, or delete {path}"


def _describe(path: Path, home: Path) -> Unfinished | None:
    try:
        ticket = read_ticket(path)
        log, memory = _log_of(ticket, home), ticket.memory
        played_at = (log if log.exists() else path).stat().st_mtime
        in_use = _is_locked(path)
    except (TableError, OSError):
        return None
    you, networked = tuple(person.name for person in memory.people), bool(ticket.code)
    return Unfinished(path, log, memory.game, memory.names, you, networked, played_at, in_use)


def _log_of(ticket: Ticket, home: Path) -> Path:
    """Find the ticket's log, even if the data folder has since been moved or copied."""
    log = Path(ticket.log)
    beside = home.resolve() / MATCHES_FOLDER / log.name
    return beside if log.parent.name == MATCHES_FOLDER and beside.exists() else log


def _is_locked(ticket: Path) -> bool:
    try:
        with ticket_lock(ticket):
            return False
    except Timeout:
        return True
    except OSError:  # The folder is read-only, which resuming will say.
        return False
