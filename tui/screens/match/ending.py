"""From the last move to the finale, and on to a rematch or the replay."""

from functools import partial
from typing import TYPE_CHECKING

from textual.timer import Timer

from engine import Refused
from netplay import NetplayError
from tui.launch import planning
from tui.screens.base import sentence
from tui.screens.match import news
from tui.screens.match.finale import Finale
from tui.screens.replay import ReplayScreen
from tui.widgets.keys import Key

if TYPE_CHECKING:
    from tui.screens.match.screen import MatchScreen

LAST_LOOK_S = 1.3
"""For how long the winning move stays in view, before the finale covers it."""


class Ending:
    def __init__(self, screen: "MatchScreen") -> None:
        self._screen = screen
        self.finale = Finale(screen.recording)
        self.asked = False
        self._begun = self._wanted = screen.recording.finished
        self._last_look: Timer | None = None
        self._refused: tuple[str, ...] | None = None

    def follow(self) -> None:
        """Call it whenever the screen is redrawn."""
        screen, view = self._screen, self._screen.view
        if not screen.scene.position.finished:
            return
        if not self._begun:
            self._begun, self._wanted = True, not screen.app.settings.animation
            self._last_look = None if self._wanted else screen.set_timer(LAST_LOOK_S, self.skip)
        if self._wanted:
            self.finale.show(news.rematch_note(view, asked=self.asked))
        self.finale.display, screen.board.visible = self._wanted, not self._wanted
        if view.spectator and view.rematch and view.rematch != self._refused:
            self._ask()

    def skip(self) -> None:
        """Go on to the finale, if it is still to come."""
        if self._last_look:
            self._last_look.stop()
            self._last_look, self._wanted = None, True
            self._screen.redraw()

    def keys(self) -> list[Key]:
        screen = self._screen
        may_ask = not (self.asked or screen.view.spectator or screen.table.failure)
        keys = [
            *([Key("r", self._ask, "Rematch")] if may_ask else []),
            Key("v", self._replay, "Replay"),
            Key("m", self._report, "Report"),
            Key("b", self._turn_over, "Board" if self._wanted else "Result"),
        ]
        if self._wanted and self.finale.overflows:
            keys.append(Key("down j", partial(self.finale.look_on, 2), "More", "↑↓"))
            keys.append(Key("up k", partial(self.finale.look_on, -2)))
        return keys

    def _turn_over(self) -> None:
        self._wanted = not self._wanted

    def _replay(self) -> None:
        self._screen.app.push_screen(ReplayScreen(self._screen.recording))

    def _report(self) -> None:
        from tui.screens.report.screen import ReportScreen

        self._screen.app.push_screen(ReportScreen(self._screen.recording))

    def _ask(self) -> None:
        if not self.asked:
            self.asked = True
            self._screen.run_worker(self._rematch())

    async def _rematch(self) -> None:
        screen = self._screen
        planning.remember_cards(screen.recording)
        try:
            screen.finish(await screen.table.rematch(planning.deal_again))
        except (NetplayError, Refused) as error:
            self.asked, self._refused = False, screen.view.rematch
            screen.remark(sentence(error), "$warning")
            screen.redraw()
