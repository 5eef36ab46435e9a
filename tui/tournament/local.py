"""A tournament on this machine alone, one match at a time.

It goes in rounds: nobody is paired again until every open pairing has been played. Matches between
bots run at full speed, so an arena with no person in it counts each round as its likely length.
"""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from attrs import evolve

import netplay
from engine import Level
from netplay import BadLog, Person, Table, read_log
from tui.launch import planning
from tui.launch.requests import TableFlags
from tui.library import list_library_folders
from tui.library.ratings import read_ratings
from tui.library.seats import discard_seats
from tui.storage.held_seats import can_resume
from tui.storage.paths import CannotStore, data_folder
from tui.tournament import changes, files
from tui.tournament.organiser import Organiser
from tui.tournament.planning import create, estimate_match_minutes, plan_match
from tui.tournament.record import Settings, Tournament


def draw_up(settings: Settings, entrants: Sequence[Person | Level], now: int) -> Path:
    """Make and store a tournament, and return its file. Raises `Refused` and `CannotStore`.

    With a seed, people are seeded as they are listed, so that the run repeats.
    """
    tournament = create(settings, now)
    for entrant in entrants:
        tournament = changes.enter(tournament, entrant, now)
    rated = settings.seed is None and any(isinstance(one, Person) for one in entrants)
    ratings = read_ratings(list_library_folders(), settings.game) if rated else {}
    files.save(data_folder(), changes.advance(changes.begin(tournament, ratings, now), now))
    return files.find_file(data_folder(), tournament)


def find_own(path: Path) -> Path:
    """Check that a file is one of this machine's own tournaments. Raises `CannotStore`."""
    own = files.find_file(data_folder(), files.read_file(path))
    if own.resolve() != path.resolve():
        raise CannotStore(f"{path} cannot be resumed here: it is not in {own.parent}")
    return own


def find_unfinished() -> Path:
    """Find this machine's latest tournament that is not over. Raises `CannotStore`."""
    for path in files.list_files(data_folder()):
        with suppress(CannotStore):
            if files.read_file(path).is_running:
                return path
    raise CannotStore("there is no unfinished tournament to resume")


class LocalOrganiser(Organiser):
    def __init__(self, tournament: Tournament, flags: TableFlags) -> None:
        super().__init__(data_folder(), tournament)
        self._flags = flags

    @classmethod
    async def load(cls, path: Path, flags: TableFlags) -> "LocalOrganiser":
        """Take a tournament up where its file and its logs leave it. Raises `CannotStore`."""
        organiser = cls(await asyncio.to_thread(files.load, path), flags)
        organiser.apply(changes.replay_missing)
        return organiser

    def read_clock(self) -> int:
        tournament = self.tournament
        latest = max((pairing.called for pairing in tournament.pairings), default=0)
        people = (one for one in tournament.entrants if one.present and not one.bot)
        if tournament.deadline is None or any(people):
            return max(latest, super().read_clock())
        return latest + round(
            60 * estimate_match_minutes(tournament.settings, 0, len(tournament.entrants))
        )

    def follow_up(self, tournament: Tournament, now: int) -> Tournament:
        if any(len(pairing.seated) > 1 for _, pairing in tournament.list_open()):
            return changes.give_walkovers(tournament, now)
        tournament = changes.advance(tournament, now)
        if tournament.is_running and not any(tournament.list_open()):
            # An arena with one entrant left, and nobody else can come.
            return changes.advance(tournament, tournament.deadline or now)
        return tournament

    def find_next(self) -> int | None:
        """Find the pairing to play next: one that has begun, or else bots before people."""
        pairings = self.tournament.list_open()
        order = sorted(pairings, key=lambda item: (not item[1].match, self.has_people(item[0])))
        return order[0][0] if order else None

    def has_people(self, number: int) -> bool:
        entrants = self.tournament.entrants
        return not all(entrants[one].bot for one in self.tournament.pairings[number].seated)

    async def open_table(self, number: int) -> Table | None:
        """Start or resume a pairing's match, to be handed to `close_table`.

        Return None if it turns out to be over, or lost. Raises `TableError`, `DeckError`,
        `Refused` and `CannotStore`.
        """
        pairing, settings = self.tournament.pairings[number], self.tournament.settings
        manner = planning.manner(self._flags)
        if self._flags.pace is None and not self.has_people(number):
            manner = evolve(manner, pace=0.0)
        if pairing.match:
            log = files.find_log(self.home, pairing.log)
            return await netplay.resume(manner, log) if self._can_resume(number, log) else None
        seed = None if settings.seed is None else settings.seed + number
        dealt = await asyncio.to_thread(
            planning.deal, settings.game, settings.decks, settings.categories, seed
        )
        plan = plan_match(self.tournament, pairing, dealt, here=True, seed=seed)
        table = await netplay.play(plan, manner)
        assert table.recording
        assert table.log_path
        try:
            match, log_name = table.recording.id, table.log_path.name
            self.store(changes.start_match(self.tournament, number, match, log_name))
        except CannotStore:
            await table.close()
            raise
        return table

    async def close_table(self, number: int, table: Table) -> None:
        """Close a table, and count its match if that is over."""
        await table.close()
        if self.has_people(number):
            planning.remember_cards(table.recording)
        if (recording := table.recording) and recording.finished and table.log_path:
            self.count_match(number, recording, table.log_path)

    async def play_bots(self, number: int) -> None:
        """Play a match that has no person in it."""
        if table := await self.open_table(number):
            try:
                await table.until(lambda: table.recording and table.recording.finished)
            finally:
                await self.close_table(number, table)

    def store(self, tournament: Tournament) -> None:
        """Also give up the seats in any match that a ruling has cut short."""
        before = [pairing.match for _, pairing in self.tournament.list_open()]
        super().store(tournament)
        ruled = (p.match for p in tournament.pairings if not (p.is_open or p.result))
        for match in set(before) & set(filter(None, ruled)):
            discard_seats(self.home, match)

    def _can_resume(self, number: int, log: Path) -> bool:
        """Say whether a match goes on. If not, count it, or have it played again."""
        try:
            recording = read_log(log)
        except BadLog:
            recording = None
        if recording and recording.id == self.tournament.pairings[number].match:
            if recording.finished:
                self.count_match(number, recording, log)
                return False
            if not recording.damage and can_resume(log):
                return True
        self.apply(changes.lose_match, number)
        return False
