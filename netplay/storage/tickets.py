"""Tickets: the private files that let a peer take its seat again.

A ticket holds the peer's key and the join code, so only its owner can read it. The log holds
neither, and is safe to share.
"""

import time
from pathlib import Path

from attrs import frozen
from filelock import FileLock, Timeout

from netplay import codec
from netplay.errors import TableError, TooNew, Trouble, Unreadable
from netplay.keys import Digest
from netplay.protocol.core.effects import ResumeState
from netplay.storage.files import describe_os_error, replace_file

FORMAT = 1
SEATS_FOLDER = "seats"
MATCHES_FOLDER = "matches"
DAY_S = 24 * 60 * 60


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
        """Whether the log has content. A crash or full disk at the start leaves it empty."""
        return self.log.exists() and self.log.stat().st_size > 0


def write_ticket(path: Path, ticket: Ticket) -> None:
    replace_file(path, codec.encode(ticket, sideline_ticket=FORMAT) + b"\n", mode=0o600)


def read_ticket(path: Path) -> Ticket:
    try:
        fields = codec.parse(path.read_bytes())
        if fields.pop("sideline_ticket", None) != FORMAT:
            raise TooNew("a newer Sideline wrote it; upgrade to resume")
        return codec.structure(fields, Ticket)
    except OSError as error:
        raise TableError(
            Trouble.RESUME, f"cannot read {path}: {describe_os_error(error)}"
        ) from None
    except Unreadable as error:
        raise TableError(Trouble.RESUME, f"cannot use {path}: {error}") from None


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


def list_seats(home: Path) -> list[Unfinished]:
    found = map(_describe, (home / SEATS_FOLDER).glob("*.json"))
    return sorted(filter(None, found), key=lambda match: -match.played_at)


def _describe(path: Path) -> Unfinished | None:
    try:
        ticket = read_ticket(path)
        log, memory = _log_of(ticket, path.parent.parent), ticket.memory
        played_at = (log if log.exists() else path).stat().st_mtime
        in_use = _is_locked(path)
    except (TableError, OSError):
        return None
    you = tuple(person.name for person in memory.people)
    return Unfinished(
        path, log, memory.game, memory.names, you, bool(ticket.code), played_at, in_use
    )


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
