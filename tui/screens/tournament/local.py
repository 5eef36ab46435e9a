"""A tournament on this machine. Bots play among themselves unasked, and people at a key."""

import asyncio
from typing import ClassVar

from textual import work
from textual.binding import Binding, BindingType

from tui.screens.match import MatchScreen
from tui.screens.tournament.organiser import OrganiserPage
from tui.tournament.local import LocalOrganiser
from tui.tournament.news import tell_matches_played, tell_pairing
from tui.tournament.overview import Fixture


class LocalScreen(OrganiserPage):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("p", "play", "Play next")]

    def __init__(self, organiser: LocalOrganiser) -> None:
        super().__init__(organiser)
        self._local = organiser
        self._playing = asyncio.Lock()

    def on_mount(self) -> None:
        self._local.listeners.append(self._on_change)
        self._play_bots()

    def on_unmount(self) -> None:
        self._local.listeners.remove(self._on_change)

    def advise(self) -> tuple[str, bool]:
        overview, number = self.overview, self._local.find_next()
        if number is None:
            return "It stays in the library.", False
        pairing = tell_pairing(overview, overview.fixtures[number])
        if self._local.has_people(number):
            return f"Next is {pairing}. Press p to play it.", True
        return f"The bots are playing {pairing}: {tell_matches_played(overview)}.", False

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action != "play":
            return super().check_action(action, parameters)
        return (number := self._local.find_next()) is not None and self._local.has_people(number)

    def visit(self, fixture: Fixture) -> None:
        if fixture.number is not None and self._local.has_people(fixture.number):
            self._play_people(fixture.number)

    def action_play(self) -> None:
        if (number := self._local.find_next()) is not None:
            self._play_people(number)

    def _on_change(self, _: object) -> None:
        if not self._playing.locked():
            self._play_bots()

    @work(group="play")
    async def _play_bots(self) -> None:
        async with self._playing:
            with self.complaining():
                while (n := self._local.find_next()) is not None and not self._local.has_people(n):
                    await self._local.play_bots(n)

    @work(group="play")
    async def _play_people(self, number: int) -> None:
        if self._playing.locked():
            return
        async with self._playing:
            with self.complaining():
                if table := await self._local.open_table(number):
                    try:
                        screen = MatchScreen(table)
                        screen.finale.offers_rematch = False
                        await self.app.push_screen_wait(screen)
                    finally:
                        await self._local.close_table(number, table)
                    if table.failure:
                        raise table.failure
        self._play_bots()
