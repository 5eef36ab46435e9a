"""A player's side of a party's tournament: following it, signing up, and finding their table."""

import asyncio
from abc import ABC, abstractmethod
from base64 import b64decode
from collections.abc import Callable
from time import monotonic

from attrs import evolve

from engine import Refused
from engine.text import plain
from netplay import OPEN_CODE, Person, Recording, Table, TableError, Trouble, unfinished
from netplay.frontend import Unreadable, ask_party, codec, read_recording
from netplay.limits import MAX_LOG_BYTES
from tui.launch import planning
from tui.launch.requests import Enter, Join, Resume, TableFlags
from tui.library.index import skim_log
from tui.library.seats import discard_seats
from tui.storage.paths import data_folder
from tui.tournament.overview import Fixture, Overview, Phase, Row, Status
from tui.tournament.questions import (
    MAX_PAGE_BYTES,
    MIN_PAGE_BYTES,
    Answer,
    LogPage,
    Question,
    SignUp,
)
from tui.watching.guide import Guide, NetworkGuide

QUICK_PAGE_S = 1.0


class Desk(ABC):
    """One player's view of the tournament, which it reads from the guide's bulletin."""

    def __init__(self, guide: Guide, person: Person, flags: TableFlags) -> None:
        self.guide, self.person, self.flags = guide, person, flags
        self.overview = guide.bulletin.tournament
        self.listeners: list[Callable[[Overview | None], object]] = []
        """Each is called when the tournament or its tables change, with the overview before."""
        guide.listeners.append(self._follow_guide)

    @abstractmethod
    async def sign_up(self, *, entering: bool) -> None:
        """Ask to enter or to withdraw. Raises `Refused` and `TableError`."""

    @abstractmethod
    async def fetch_recording(self, fixture: Fixture) -> Recording:
        """Get a played match's verified log. Raises `Refused` and `NetplayError`."""

    @property
    def row(self) -> Row | None:
        return self.overview.find_player(self.person.player) if self.overview else None

    @property
    def is_entered(self) -> bool:
        return self.row is not None and not self.row.gone

    @property
    def can_enter(self) -> bool:
        """Whether the player could sign up now, or come back."""
        overview, row = self.overview, self.row
        if overview is None or overview.phase is Phase.OVER:
            return False
        return row.gone and not row.standing.out if row else overview.takes_entrants

    def find_own_fixture(self) -> Fixture | None:
        """Find the pairing that this player is called to, or is in the middle of."""
        if self.overview and (row := self.row) and not row.gone:
            for fixture in self.overview.fixtures:
                if fixture.is_open and row.number in {*fixture.entrants} - {*fixture.absent}:
                    return fixture
        return None

    def make_seat_request(self) -> Join | Resume | None:
        """Make the request that takes this player to their table, or back to it."""
        fixture = self.find_own_fixture()
        if fixture is None:
            return None
        if fixture.status is Status.CALLED:
            return self.make_join_request(fixture, watch=False)
        for seat in unfinished(data_folder()):
            if (summary := skim_log(seat.log, "")) and summary.match == fixture.match:
                table = self.make_join_request(fixture, watch=False)
                return Resume(seat.log, table.addresses if table else (), self.flags)
        return None

    def make_join_request(self, fixture: Fixture, *, watch: bool) -> Join | None:
        """Make the request for a pairing's table, if that is open."""
        fixtures = self.overview.fixtures if self.overview else ()
        table = next((one.table for one in fixtures if one.number == fixture.number), "")
        for one in self.guide.tables:
            if one.id == table and one.listing.addresses:
                flags = evolve(one.flags, name=self.person.name)
                return Join(one.listing.addresses, one.code, watch, flags)
        return None

    def seats_player(self, table: Table) -> bool:
        """Say whether this is the table of the player's own pairing."""
        fixture, listing = self.find_own_fixture(), table.make_listing()
        if fixture and table.recording and table.recording.id == fixture.match:
            return True
        return bool(fixture and listing and listing.id == fixture.table)

    def has_match(self, match: str) -> bool:
        return bool(self.overview and any(one.match == match for one in self.overview.fixtures))

    def explain_called_off(self, table: Table | None) -> str | None:
        """Say why the tournament has given up the unfinished match at this table, if it has."""
        if self.overview and table and (recording := table.recording) and not recording.finished:
            for fixture in self.overview.fixtures:
                unplayed = fixture.status is Status.DONE and not fixture.log
                if fixture.match == recording.id and (unplayed or fixture.status is Status.VOID):
                    return fixture.note
        return None

    def forget_if_called_off(self, table: Table | None) -> bool:
        """Give up the seat at a closed table if its match has been called off, and say if so."""
        if table and table.recording and self.explain_called_off(table):
            discard_seats(data_folder(), table.recording.id)
            return True
        return False

    def _follow_guide(self) -> None:
        before, self.overview = self.overview, self.guide.bulletin.tournament
        for listener in [*self.listeners]:
            listener(before)


class RemoteDesk(Desk):
    """The desk of an installed player, who asks the party over the network. Run its guide."""

    def __init__(self, request: Enter) -> None:
        self._address, self._code = request.address, request.code or OPEN_CODE
        guide = NetworkGuide([request.address], request.code, request.flags)
        super().__init__(guide, planning.person(request.flags.name), request.flags)

    async def sign_up(self, *, entering: bool) -> None:
        await self._ask(Question(sign_up=SignUp(self.person, entering)))

    async def fetch_recording(self, fixture: Fixture) -> Recording:
        recording = await asyncio.to_thread(read_recording, await self._fetch_log(fixture))
        if recording.id != fixture.match:
            raise Refused("the party sent the log of another match")
        return recording

    async def _fetch_log(self, fixture: Fixture) -> bytes:
        """Fetch it in pages that grow only while they come quickly, so a slow link will do."""
        log, size = bytearray(), MIN_PAGE_BYTES
        while len(log) < MAX_LOG_BYTES:
            asked_at = monotonic()
            answer = await self._ask(Question(page=LogPage(fixture.number or 0, len(log), size)))
            try:
                log += (page := b64decode(answer.page))
            except ValueError:
                break
            if len(page) < size:
                break
            size = 2 * size if monotonic() - asked_at < QUICK_PAGE_S else size // 2
            size = min(max(size, MIN_PAGE_BYTES), MAX_PAGE_BYTES)
        return bytes(log)

    async def _ask(self, question: Question) -> Answer:
        text = codec.encode(question).decode()
        try:
            reply = await ask_party(self._address, self._code, text, data_folder())
            answer = codec.decode(reply.encode(), Answer)
        except Unreadable:
            raise TableError(Trouble.NOBODY, "the party's answer cannot be read") from None
        if answer.refusal:
            raise Refused(plain(answer.refusal[:200]))
        return answer
