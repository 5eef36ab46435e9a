"""The screen that sets up a match: on this machine or, with a free seat, at a table for the LAN."""

from collections.abc import Sequence
from contextlib import suppress

from engine import Level
from netplay import OPEN_CODE, Free
from tui.launch import planning
from tui.launch.planning import Dealt
from tui.launch.requests import Host, Play
from tui.presentation.commentary import format_duration
from tui.presentation.registry import presenter
from tui.screens.setup.cards import ask_checklist
from tui.screens.setup.draft import LocalPlayer
from tui.screens.setup.screen import SetupScreen
from tui.storage import settings
from tui.storage.paths import CannotStore
from tui.widgets.form import Row


class NewGameScreen(SetupScreen):
    heading = "New game"

    def __init__(self, game: str, *, hosting: bool = False) -> None:
        super().__init__(
            game, (LocalPlayer(planning.default_name()), Free() if hosting else Level.NORMAL)
        )
        self._open = False

    def make_last_rows(self) -> Sequence[Row]:
        if not self.draft.hosted:
            about = "To play over the network, change a seat to a free one."
            entry = Row("entry", "Entry", "this machine only", about, muted=True)
            start = f"► Start the match{self._tell_length()}"
            return [entry, Row("start", start, help="Play on this machine.")]
        if self.app.guest:
            about = "Everyone at this party sees the table on their list."
            entry = Row("entry", "Entry", "the party", about, muted=True)
        elif self._open:
            entry = Row("entry", "Entry", "open", "Anyone on the LAN may come in.", turns=True)
        else:
            about = "Only those to whom you give the table's code can come in."
            entry = Row("entry", "Entry", "by code", about, turns=True)
        about = "The lobby shows what your friends should type, and you start when they are in."
        return [entry, Row("start", f"► Open the table{self._tell_length()}", help=about)]

    def _tell_length(self) -> str:
        draft = self.draft
        bots = sum(isinstance(seat, Level) for seat in draft.seats)
        estimate = presenter(draft.game.name).estimate_minutes
        minutes = estimate(draft.options, len(draft.seats) - bots, bots)
        return f" (it takes {format_duration(minutes)})" if minutes else ""

    def turn(self, key: str, step: int) -> None:
        self._open = not self._open

    async def begin(self, dealt: Dealt) -> None:
        draft, game = self.draft, self.draft.game.name
        # At a hosted table the options may still change, so its lobby shows the checklist.
        cards = dealt if draft.hosted else await ask_checklist(self.app, game, draft.options, dealt)
        if cards is None:
            return
        with suppress(CannotStore):  # Opening the table says so, since it needs the folder too.
            self.app.settings = settings.save_options(game, draft.options)
        plan = planning.make_plan(
            game, draft.list_players(), draft.options, cards, hints=draft.hints
        )
        self.app.go(Host(plan, OPEN_CODE if self._open else None) if draft.hosted else Play(plan))
