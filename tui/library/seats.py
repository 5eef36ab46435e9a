"""This data folder's seats in a match, which resuming takes up and deleting gives up."""

from collections.abc import Sequence
from contextlib import ExitStack, suppress
from glob import escape
from pathlib import Path

from filelock import Timeout

from netplay import Unfinished
from netplay.frontend import SIDE_FILE_SUFFIX, describe_os_error, list_seats, ticket_lock
from tui.library.catalogue import StoredMatch
from tui.storage.paths import CannotStore, data_folder


def all_seats() -> list[Unfinished]:
    return list_seats(data_folder())


def seats_in(match: StoredMatch, seats: Sequence[Unfinished]) -> list[Unfinished]:
    """A ticket belongs to the log that it names, or, if that has moved, to the one with its key."""
    return [
        seat
        for seat in seats
        if seat.log in match.copies
        or (seat.ticket.name in match.summary.tickets and not seat.log.exists())
    ]


def delete(match: StoredMatch) -> None:
    """Every copy of the log, with its side files and tickets. Raises `CannotStore`."""
    tickets = [seat.ticket for seat in seats_in(match, all_seats())]
    try:
        with ExitStack() as held:
            locks = [held.enter_context(ticket_lock(ticket)) for ticket in tickets]
            for path in [*(file for log in match.copies for file in _files_of(log)), *tickets]:
                path.unlink(missing_ok=True)
    except Timeout:
        raise CannotStore("a running Sideline has a seat in that match: quit it first") from None
    except OSError as error:
        raise CannotStore(f"cannot delete {error.filename}: {describe_os_error(error)}") from None
    for lock in locks:
        with suppress(OSError):
            Path(lock.lock_file).unlink()


def _files_of(log: Path) -> list[Path]:
    return [*log.parent.glob(f"{escape(log.name)}.*{SIDE_FILE_SUFFIX}"), log]
