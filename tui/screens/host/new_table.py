"""The form on which the host opens a table for chosen guests."""

from collections.abc import Sequence

from attrs import evolve, frozen

from engine import BadSetup, Level
from engine.tuples import replaced
from netplay import Free, TableError
from tui.launch import planning
from tui.launch.planning import Dealt
from tui.screens.setup.cards import ask_checklist
from tui.screens.setup.draft import LEVELS, Draft, Occupant
from tui.screens.setup.screen import SetupScreen
from tui.server.host_tables import HostTables
from tui.widgets.form import Row, after


@frozen
class GuestsDraft(Draft):
    """A draft whose seats go to bots, and to the guests in `invitees`."""

    invitees: tuple[Free, ...] = ()

    def cycle_seat(self, seat: int, step: int) -> Draft:
        seats = self.seats
        kinds: list[Occupant] = [
            one for one in self.invitees if one == seats[seat] or one not in seats
        ]
        kinds += LEVELS if self.game.allows_bots(self.options) else ()
        choices = after(kinds, seats[seat], step) or [seats[seat]]
        return evolve(self, wanted=replaced(seats, seat, choices[0]))

    def make_person(self, seats: Sequence[Occupant]) -> Occupant:
        return next((one for one in self.invitees if one not in seats), Free())

    def make_next_occupant(self, seats: Sequence[Occupant]) -> Occupant:
        guest = self.make_person(seats)
        return Level.NORMAL if guest == Free() else guest


class NewTableScreen(SetupScreen):
    heading = "Open a table for guests"

    def __init__(
        self, tables: HostTables, game: str, chosen: Sequence[Free], invitees: Sequence[Free]
    ) -> None:
        seats: tuple[Occupant, ...] = (*chosen, Level.NORMAL) if len(chosen) == 1 else (*chosen,)
        super().__init__(game, seats)
        self.draft = GuestsDraft(self.draft.game, self.draft.options, seats, invitees=(*invitees,))
        self._tables = tables

    def make_last_rows(self) -> Sequence[Row]:
        about = "Each guest is called, wherever they are. It starts when all have sat down."
        return [Row("start", "► Open the table and call them", help=about)]

    async def begin(self, dealt: Dealt) -> None:
        draft, game = self.draft, self.draft.game.name
        if cards := await ask_checklist(self.app, game, draft.options, dealt):
            seats = draft.list_players()
            try:
                await self._tables.open(
                    planning.make_plan(game, seats, draft.options, cards, hints=draft.hints)
                )
            except TableError as error:
                raise BadSetup(str(error)) from None
            self.finish()
