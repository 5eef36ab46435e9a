"""A tournament with the keys of whoever runs it: rulings, withdrawing somebody, and stopping."""

import asyncio
from typing import ClassVar

from textual import work
from textual.binding import Binding, BindingType

from engine import Refused
from netplay import Recording, read_log
from tui.screens.library.stored_tournament import export_results
from tui.screens.tournament.base import TournamentPage
from tui.tournament import changes, files
from tui.tournament.news import tell_pairing
from tui.tournament.organiser import Organiser
from tui.tournament.overview import Fixture, Overview, Phase
from tui.widgets.dialogs import Confirm
from tui.widgets.form import Row
from tui.widgets.list_dialogs import Pick

_REPLAY = "replay"


class OrganiserPage(TournamentPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("r", "rule", "Ruling"),
        Binding("x", "drop", "Withdraw"),
        Binding("z", "stop", "Stop it"),
        Binding("e", "export", "Save as CSV"),
    ]

    def __init__(self, organiser: Organiser) -> None:
        super().__init__()
        self.organiser = organiser

    @property
    def overview(self) -> Overview:
        return self.organiser.overview

    def on_mount(self) -> None:
        self.organiser.listeners.append(self.queue_draw)

    def on_unmount(self) -> None:
        self.organiser.listeners.remove(self.queue_draw)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        overview = self.overview
        if action == "rule":
            return bool(overview.fixtures) and not overview.stopped
        if action == "export":
            return overview.phase is Phase.OVER
        return action not in ("drop", "stop") or overview.phase is not Phase.OVER

    async def fetch_recording(self, fixture: Fixture) -> Recording:
        return await asyncio.to_thread(read_log, files.find_log(self.organiser.home, fixture.log))

    @work(exclusive=True)
    async def action_rule(self) -> None:
        with self.complaining():
            if (fixture := self.pointed) is None or fixture.number is None:
                raise Refused("point at a match first")
            overview = self.overview
            fixture = overview.fixtures[fixture.number]
            about = "Everybody sees that it is a ruling."
            names = zip(fixture.entrants, overview.name_entrants(fixture.entrants), strict=True)
            rows = [Row(str(one), f"Award it to {name}", help=about) for one, name in names]
            question = f"A ruling on {tell_pairing(overview, fixture)}"
            chosen = await self.app.push_screen_wait(
                Pick(question, [*rows, Row(_REPLAY, "Have it played again")])
            )
            if chosen == _REPLAY:
                self.organiser.apply(changes.replay, fixture.number)
            elif chosen:
                self.organiser.apply(changes.award, fixture.number, int(chosen))

    @work(exclusive=True)
    async def action_drop(self) -> None:
        here = (row for row in self.overview.rows if not (row.gone or row.standing.out))
        rows = [Row(row.name, row.name) for row in here]
        if rows and (name := await self.app.push_screen_wait(Pick("Who is leaving?", rows))):
            with self.complaining():  # By name, since numbers shift until the draw.
                for row in [row for row in self.overview.rows if row.name == name]:
                    self.organiser.apply(changes.withdraw, row.number)

    @work(exclusive=True)
    async def action_stop(self) -> None:
        detail = "It ends as it stands, for good. Matches that are under way do not count."
        if await self.app.push_screen_wait(
            Confirm("Stop the tournament?", detail, "Stop", "Go on")
        ):
            with self.complaining():
                self.organiser.apply(changes.stop)

    @work(exclusive=True)
    async def action_export(self) -> None:
        await export_results(self.app, self.overview)
