"""Playing along at a table. At a party's, an installed Sideline reports each verdict to it."""

import asyncio

from netplay import Person, Table
from netplay.frontend import codec
from tui.launch import planning
from tui.reports.guesses import Guesser, GuessNote, Scorebook, Verdict
from tui.storage.paths import is_guest

_sending: set[asyncio.Task[None]] = set()


def make_guesser(table: Table, scorebook: Scorebook) -> Guesser:
    def report(verdict: Verdict) -> None:
        if table.party_id is not None and not is_guest():  # A guest has a channel of their own.
            note = codec.encode(GuessNote(_find_person(table), verdict)).decode()
            _sending.add(task := asyncio.create_task(table.notify_party(note)))
            task.add_done_callback(_sending.discard)

    return Guesser(table, scorebook, report)


def _find_person(table: Table) -> Person:
    if table.recording and table.view.seats:
        seat = table.recording.header.seats[table.view.seats[0]]
        return Person(seat.name, seat.player or "")
    return planning.person(table.spectator_name)
