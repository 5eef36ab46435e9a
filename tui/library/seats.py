"""Finds this user's seats in a stored match, and deletes a match together with them."""

from collections.abc import Sequence
from contextlib import ExitStack, suppress
from glob import escape
from pathlib import Path

from filelock import Timeout

from netplay import Unfinished
from netplay.frontend import (
    SIDE_FILE_SUFFIX,
    cards_file,
    describe_os_error,
    list_endings,
    list_seats,
    ticket_lock,
)
from tui.library.catalogue import StoredMatch
from tui.library.index import skim_log
from tui.storage.paths import CannotStore, data_folder


def list_own_seats() -> list[Unfinished]:
    """List the seats to return to, and those kept to hand an ending over."""
    return [*list_seats(data_folder()), *list_endings(data_folder())]


def find_seats(match: StoredMatch, seats: Sequence[Unfinished]) -> list[Unfinished]:
    """Pick the seats in this match: by the ticket's log path, or by key if the log has moved."""
    return [
        seat
        for seat in seats
        if seat.log in match.copies
        or (seat.ticket.name in match.summary.tickets and not seat.log.exists())
    ]


def delete(match: StoredMatch) -> None:
    """Delete every copy of a match's log, its side files and tickets. Raises `CannotStore`."""
    tickets = [seat.ticket for seat in find_seats(match, list_own_seats())]
    try:
        with ExitStack() as held:
            locks = [held.enter_context(ticket_lock(ticket)) for ticket in tickets]
            logs = [file for log in match.copies for file in _list_files(log)]
            for path in [*logs, *map(cards_file, tickets), *tickets]:
                path.unlink(missing_ok=True)
    except Timeout:
        raise CannotStore("a running Sideline has a seat in that match: quit it first") from None
    except OSError as error:
        raise CannotStore(f"cannot delete {error.filename}: {describe_os_error(error)}") from None
    for lock in locks:
        with suppress(OSError):
            Path(lock.lock_file).unlink()


def discard_seats(home: Path, match: str) -> None:
    """Give up a data folder's seats in a match that has been called off. Its log stays."""
    for seat in list_seats(home):
        if not seat.in_use and (summary := skim_log(seat.log, "")) and summary.match == match:
            for path in (
                cards_file(seat.ticket),
                seat.ticket,
                Path(ticket_lock(seat.ticket).lock_file),
            ):
                with suppress(OSError):
                    path.unlink()


def _list_files(log: Path) -> list[Path]:
    return [*log.parent.glob(f"{escape(log.name)}.*{SIDE_FILE_SUFFIX}"), log]
