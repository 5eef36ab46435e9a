"""A party's tournament: opening it, signing up, and a table for each pairing.

The organiser never waits for an event that a restart could lose. Every second, and whenever a table
changes, it compares the open pairings with the host's tables and the party's stored endings, and
does what is missing. So the server can be killed at any moment.
"""

import asyncio
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from attrs import evolve

from decks import DeckError
from engine import GAMES, BadSetup, Level, Refused
from netplay import BadLog, Person, Recording, Stage, TableError, read_log
from netplay.frontend import MATCHES_FOLDER, describe_os_error
from tui.launch import planning
from tui.library.endings import find_first_ending, store_ending
from tui.library.index import skim_log
from tui.library.ratings import read_ratings
from tui.library.seats import discard_seats
from tui.server.guest_list import SAME_PARTY_S
from tui.server.host_tables import HostTable, HostTables, find_tables_home
from tui.server.offered_decks import OfferedDecks
from tui.storage.paths import CannotStore, party_folder, party_matches
from tui.tournament import changes, files
from tui.tournament.changes import NotAllowed
from tui.tournament.news import tell_wait
from tui.tournament.organiser import Organiser
from tui.tournament.overview import Overview
from tui.tournament.planning import check_cards, create, plan_match
from tui.tournament.record import Pairing, Settings, Tournament

OWNER = "The tournament"
TICK_S = 1.0


class PartyOrganiser(Organiser):
    """Runs one tournament on the host's tables."""

    def __init__(
        self, tournament: Tournament, tables: HostTables, warn: Callable[[str], object]
    ) -> None:
        super().__init__(party_folder(), tournament)
        self._host_tables, self._warn = tables, warn
        self._tables: dict[int, HostTable] = {}
        """By the number of its pairing."""
        self._seated: dict[int, tuple[int, ...]] = {}
        """For whom each table was opened."""
        self._called_at: dict[int, float] = {}
        self._problem = ""
        self.wake_up = asyncio.Event()
        self.listeners.append(lambda _: self.wake_up.set())

    @property
    def deck_file(self) -> Path:
        """The tournament's own copy of its deck, since a restart forgets what was on offer."""
        return files.find_file(self.home, self.tournament).with_suffix(".deck")

    def enter(self, who: Person | Level) -> None:
        if isinstance(who, Level):
            settings = self.tournament.settings
            if not GAMES[settings.game].allows_bots(settings.options):
                raise NotAllowed(f"bots cannot play {settings.game} with these options")
        self.apply(changes.enter, who)

    async def begin(self) -> None:
        game = self.tournament.settings.game
        self.apply(changes.begin, await asyncio.to_thread(read_ratings, [party_matches()], game))

    def describe(self) -> Overview:
        overview = super().describe()
        ids = {n: one.listing.id for n, one in self._tables.items() if one.listing}
        fixtures = (evolve(one, table=ids.get(n, "")) for n, one in enumerate(overview.fixtures))
        return evolve(overview, fixtures=tuple(fixtures))

    async def run(self) -> None:
        """Keep the tables in step with the pairings, until cancelled."""
        while True:
            self.wake_up.clear()
            await self.step()
            with suppress(TimeoutError):
                async with asyncio.timeout(TICK_S if self.tournament.is_running else None):
                    await self.wake_up.wait()

    async def step(self) -> None:
        """Do what is missing. What fails is told to the host once, and tried again."""
        self._adopt_tables()
        await self._close_unwanted()
        with self._report_failure():
            self.apply(changes.replay_missing)
        for number, _ in self.tournament.list_open():
            with self._report_failure():
                await self._tend(number)

    @contextmanager
    def _report_failure(self) -> Iterator[None]:
        try:
            yield
        except (Refused, TableError, DeckError, CannotStore) as error:
            if self._problem != str(error):
                self._problem = str(error)
                self._warn(f"the tournament is held up, and will keep trying: {error}")

    def _adopt_tables(self) -> None:
        """Find the resumed tables' pairings, even one that a kill kept from noting its match."""
        for one in self._host_tables:
            if one not in self._tables.values() and (recording := one.table.recording):
                for number, pairing in enumerate(self.tournament.pairings):
                    if number not in self._tables and self._is_match_of(pairing, recording):
                        self._keep(number, one)
                        break

    def _is_match_of(self, pairing: Pairing, recording: Recording) -> bool:
        if pairing.match or not pairing.is_open:
            return pairing.match == recording.id
        header, settings = recording.header, self.tournament.settings
        fresh = datetime.fromisoformat(header.started).timestamp() >= pairing.called
        same = (header.game, header.options) == (settings.game, settings.options)
        return fresh and same and files.has_seats_of(self.tournament, pairing, recording)

    def _keep(self, number: int, one: HostTable) -> None:
        one.owner, one.warning = OWNER, tell_wait(self.tournament.settings.call_s)
        self._tables[number], self._seated[number] = one, self.tournament.pairings[number].seated
        stage = None

        def wake_on_new_stage(_: object) -> None:
            nonlocal stage
            recording = one.table.recording
            if stage != (stage := (one.table.view.stage, recording and recording.finished)):
                self.wake_up.set()
                with self._report_failure():
                    self._note_start(number, one)

        one.table.subscribe(wake_on_new_stage)
        self.wake_up.set()
        self.publish()

    async def _close_unwanted(self) -> None:
        """Close the tables that a ruling, a no-show or a split has overtaken."""
        for number, one in [*self._tables.items()]:
            pairing, recording = self.tournament.pairings[number], one.table.recording
            if recording and recording.finished:
                if not pairing.is_open and one.table.view.stage is Stage.CLOSED:
                    del self._tables[number]
            elif not pairing.is_open or pairing.seated != self._seated[number]:
                del self._tables[number]
                await self._host_tables.close(one)
                if recording:
                    discard_seats(find_tables_home(), recording.id)
                self.publish()

    async def _tend(self, number: int) -> None:
        pairing, one = self.tournament.pairings[number], self._tables.get(number)
        if not pairing.is_open or (one and pairing.seated != self._seated[number]):
            return
        if one and one.table.recording and not pairing.match:
            self._note_start(number, one)
        elif pairing.match:
            await self._tend_match(number, one)
        elif one is None or one.table.view.stage is Stage.CLOSED:
            await self._open_table(number)
        else:
            self._tend_lobby(number, one)

    def _note_start(self, number: int, one: HostTable) -> None:
        pairing = self.tournament.pairings[number]
        wanted = pairing.is_open and pairing.seated == self._seated[number]
        if wanted and not pairing.match and (recording := one.table.recording):
            self.store(changes.start_match(self.tournament, number, recording.id))

    async def _open_table(self, number: int) -> None:
        settings, pairing = self.tournament.settings, self.tournament.pairings[number]
        sources = [str(self.deck_file)] if settings.decks else []
        dealt = await asyncio.to_thread(planning.deal, settings.game, sources)
        dealt = evolve(dealt, deck=settings.decks[0]) if sources else dealt
        one = await self._host_tables.open(
            plan_match(self.tournament, pairing, dealt, here=False), OWNER
        )
        self._called_at[number] = time.monotonic()
        self._keep(number, one)
        self._seated[number] = pairing.seated  # Somebody may have withdrawn meanwhile.

    def _tend_lobby(self, number: int, one: HostTable) -> None:
        """Call the missing players again at half time, and count them absent at the end."""
        waited = (time.monotonic() - self._called_at[number]) / self.tournament.settings.call_s
        if waited >= 1 and (lobby := one.table.view.lobby):
            seats = zip(self._seated[number], lobby.places, strict=True)
            self.apply(changes.mark_absent, [entrant for entrant, place in seats if place.free])
        elif waited >= 0.5 and one.calls == 1:
            self._host_tables.call_again(one)

    async def _tend_match(self, number: int, one: HostTable | None) -> None:
        """Count the party's first ending of the match. Till then, wait only so long for anybody."""
        match = self.tournament.pairings[number].match
        is_live = one is not None and one.table.view.stage is not Stage.CLOSED
        if found := await asyncio.to_thread(_read_ending, match, search=not is_live):
            self.count_match(number, *found)
            planning.remember_cards(found[0])
        elif one and is_live:
            view, call_ms = one.table.view, 1000 * self.tournament.settings.call_s
            if view.away and not view.agreed and all(a.for_ms >= call_ms for a in view.away):
                one.table.carry_on()
        elif self.tournament.pairings[number].is_open:
            self.apply(changes.lose_match, number)


def _read_ending(match: str, *, search: bool) -> tuple[Recording, Path] | None:
    """Verify a match's first ending. `search` stores one that a kill left in the server's logs."""
    logs = (find_tables_home() / MATCHES_FOLDER).glob("*.jsonl") if search else ()
    try:
        for log in logs:
            summary = skim_log(log, "")
            if summary and summary.match == match and (own := read_log(log)).finished:
                store_ending(party_matches(), own)
        if (stored := find_first_ending(party_matches(), match)) is None:
            return None
        recording = read_log(stored)
    except BadLog:
        return None
    except OSError as error:
        raise CannotStore(f"cannot store a match: {describe_os_error(error)}") from None
    return (recording, stored) if recording.finished and recording.id == match else None


class Tournaments:
    """The party's tournaments, one at a time. Each method raises `Refused` and `CannotStore`."""

    def __init__(
        self,
        tables: HostTables,
        decks: OfferedDecks,
        on_change: Callable[[Overview | None], object],
        warn: Callable[[str], object],
    ) -> None:
        """`on_change` is given the overview that was before."""
        self._tables, self._decks, self._on_change, self._warn = tables, decks, on_change, warn
        self.organiser: PartyOrganiser | None = None
        self._task: asyncio.Task[None] | None = None

    @property
    def overview(self) -> Overview | None:
        return self.organiser.overview if self.organiser else None

    def require(self) -> PartyOrganiser:
        if self.organiser is None:
            raise NotAllowed("there is no tournament")
        return self.organiser

    async def resume(self) -> list[str]:
        """Take up this party's latest tournament, once its tables are back. Return any warning."""
        for path in files.list_files(party_folder())[:1]:
            try:
                if time.time() - path.stat().st_mtime < SAME_PARTY_S:
                    tournament = await asyncio.to_thread(files.load, path)
                    await self._run(PartyOrganiser(tournament, self._tables, self._warn))
            except (CannotStore, OSError) as error:
                return [f"the tournament cannot go on: {error}"]
        return []

    async def open(self, settings: Settings) -> None:
        """Open a tournament for signing up. Its one deck, if any, is the name of an offered one."""
        if self.organiser and self.organiser.tournament.ended is None:
            raise NotAllowed("there is a tournament already: stop it first")
        latest = self.organiser.tournament.created if self.organiser else 0
        tournament = create(settings, max(int(time.time()), latest + 1))
        organiser = PartyOrganiser(tournament, self._tables, self._warn)
        sources = [self._decks.locate(name) for name in settings.decks]
        if set(settings.decks) - set(self._decks.list_names()):
            raise BadSetup(f"no deck called {settings.decks[0]} is on offer: offer it first")
        check_cards(
            tournament.settings, await asyncio.to_thread(planning.deal, settings.game, sources)
        )
        try:
            organiser.deck_file.parent.mkdir(exist_ok=True)
            for source in sources:
                shutil.copyfile(source, organiser.deck_file)
        except OSError as error:
            raise CannotStore(f"cannot copy the deck: {describe_os_error(error)}") from None
        files.save(organiser.home, tournament)
        await self._run(organiser)

    def sign_up(self, person: Person, *, entering: bool) -> None:
        """Enter a person, or withdraw them."""
        organiser = self.require()
        if entering:
            organiser.enter(person)
        elif (number := organiser.tournament.find_entrant(person.player)) is not None:
            organiser.apply(changes.withdraw, number)

    async def close(self) -> None:
        """Stop organising, and change nothing: call it before the tables close."""
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    async def _run(self, organiser: PartyOrganiser) -> None:
        await self.close()
        if self.organiser:
            await self.organiser.step()  # It may have been stopped a moment ago.
        before, self.organiser = self.overview, organiser
        organiser.listeners.append(self._on_change)
        self._on_change(before)
        self._task = asyncio.create_task(organiser.run())
