"""An SSH guest's side of the party's tournament."""

from engine import Refused
from netplay import Recording, read_log
from tui.guest.party import PartyLink
from tui.launch import planning
from tui.launch.requests import TableFlags
from tui.storage.paths import party_folder
from tui.system.priority import run_in_background
from tui.tournament import files
from tui.tournament.overview import Fixture
from tui.watching.desk import Desk


class GuestDesk(Desk):
    def __init__(self, link: PartyLink) -> None:
        super().__init__(link.guide, planning.person(link.party.name), TableFlags())
        self._link = link

    async def sign_up(self, *, entering: bool) -> None:
        """The server gives any refusal as a message."""
        if self._link.party.watch_only:
            raise Refused("this window only watches")
        self._link.send(sign_up=(self._link.sent.sign_up[0] + 1, entering))

    async def fetch_recording(self, fixture: Fixture) -> Recording:
        return await run_in_background(read_log, files.find_log(party_folder(), fixture.log))
