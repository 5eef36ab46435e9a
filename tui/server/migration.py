"""Bring a party's folder from version 1, which shared the host's matches, to version 2.

Nothing is deleted, and every step can be repeated: the version is raised only after the last.
"""

import filecmp
import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from attrs import evolve

from netplay import OPEN_CODE, BadLog, TableError, read_log
from netplay.frontend import (
    MATCHES_FOLDER,
    Admission,
    describe_os_error,
    digest,
    list_seats,
    read_code,
    read_ticket,
    write_ticket,
)
from tui.library.endings import find_ending, store_ending
from tui.library.index import skim_log
from tui.server.guest_list import GuestList
from tui.storage import players
from tui.storage.paths import CannotStore, data_folder, guest_folder, party_matches

_SHARED_LOG = f"????-??-??-party-{'[0-9a-f]' * 16}.jsonl"


def migrate(guests: GuestList) -> None:
    """Move in the matches that guests played, and mark their tables. Raises `CannotStore`."""
    folders = {guest_folder(guest.id): guest.name for guest in guests}
    logs = [log for folder in folders for log in (folder / MATCHES_FOLDER).glob("*.jsonl")]
    try:
        for log in [*(data_folder() / MATCHES_FOLDER).glob(_SHARED_LOG)]:
            _move_in(log)
        for log in sorted(logs, key=lambda log: log.stat().st_mtime):
            _add_guests_ending(log)
        _mark_tables(guests, folders, {_find_key(log) for log in logs})
        visitors = (players.list_visitors(folder, name) for folder, name in folders.items())
        players.store_unranked(set().union(*visitors))
    except OSError as error:
        problem = f"{error.filename}: {describe_os_error(error)}"
        raise CannotStore(f"cannot give the party its own matches: {problem}") from None


def keep_once(copy: Path, stored: Path) -> bool:
    """If a guest's log equals the party's, make them one file. Return whether they were equal.

    It stays in the guest's folder, so it still counts towards their share of the disk.
    """
    with suppress(OSError):
        if filecmp.cmp(copy, stored, shallow=False):
            link = copy.with_name(f".{copy.name}.{os.getpid()}")
            if not copy.samefile(stored):
                link.hardlink_to(stored)
                link.replace(copy)
            return True
    return False


def _move_in(log: Path) -> None:
    party_matches().mkdir(exist_ok=True)
    if not (party_matches() / log.name).exists():
        shutil.move(log, party_matches() / log.name)
    elif _store_if_finished(log):
        log.unlink()


def _add_guests_ending(log: Path) -> None:
    """Store an ending that the party lacks: version 1 let a later one replace it."""
    stored, summary = find_ending(party_matches(), log), skim_log(log, "")
    played = summary and any(ticket.startswith(_find_key(log)) for ticket in summary.tickets)
    if not (stored and keep_once(log, stored)) and played:
        _store_if_finished(log)


def _store_if_finished(log: Path) -> bool:
    with suppress(BadLog):
        if (recording := read_log(log)).finished:
            store_ending(party_matches(), recording)
            return True
    return False


def _find_key(log: Path) -> str:
    """Return the start of the key of the peer that wrote a log, with which its name ends."""
    return log.stem[-8:]


def _mark_tables(guests: GuestList, folders: Iterable[Path], guests_keys: set[str]) -> None:
    """Mark as the party's each saved table that a guest opened, or that has one of its codes."""
    codes = {guest.let_in for guest in guests} - {read_code(OPEN_CODE)}
    # The secret is never used: a guest's peer gets the real one as it resumes.
    admission = Admission(guests.derive_secret("id"), digest(os.urandom(32)), restricted=True)
    for seat in (seat for folder in folders for seat in list_seats(folder)):
        with suppress(TableError):
            ticket = read_ticket(seat.ticket)
            by_guest = str(ticket.memory.table)[:8] in guests_keys
            if ticket.code and (by_guest or read_code(ticket.code) in codes):
                memory = evolve(ticket.memory, admission=admission)
                write_ticket(seat.ticket, evolve(ticket, memory=memory))
