"""The screens that set up and count many matches between bots, with no log and no network."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from random import Random

from textual import work
from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.content import Content
from textual.widgets import Static
from textual.worker import Worker, get_current_worker

from engine import Level, Seat, Setup, play_out
from engine.game import AnyGame
from tui.launch.planning import Dealt
from tui.library.tally import Tally
from tui.presentation.registry import presenter
from tui.screens.base import Page
from tui.screens.setup.screen import SetupScreen
from tui.widgets.form import Row, after

_MATCHES = (10, 100, 1000, 10_000)
_REDRAW_S = 0.2
_BAR_WIDTH = 30
_MAX_EVENTS = 12


class SimulationSetup(SetupScreen):
    heading = "Simulate"

    def __init__(self, game: str) -> None:
        super().__init__(game, (Level.HARD, Level.NORMAL), bots_only=True)
        self._matches = 100

    def make_last_rows(self) -> Sequence[Row]:
        return [
            Row("matches", "Matches", f"{self._matches:,}", "How many to play.", turns=True),
            Row("start", "► Run", help="Nothing is recorded, and nothing is sent."),
        ]

    def turn(self, key: str, step: int) -> None:
        self._matches = after(_MATCHES, self._matches, step)[0]

    async def begin(self, dealt: Dealt) -> None:
        levels = [seat for seat in self.draft.seats if isinstance(seat, Level)]
        seats = tuple(Seat(f"{n} {level.title()} bot", level) for n, level in enumerate(levels, 1))
        setup = Setup(seats, self.draft.options, dealt.cards)
        self.draft.game.start(setup)
        self.app.push_screen(SimulationScreen(self.draft.game, setup, self._matches))


class SimulationScreen(Page[None]):
    def __init__(self, game: AnyGame, setup: Setup, matches: int) -> None:
        super().__init__()
        self.heading = f"{presenter(game.name).title}: {matches:,} matches between bots"
        self.tally = Tally(wins=[0] * len(setup.seats))
        self._game, self._setup, self._matches = game, setup, matches

    def body(self) -> ComposeResult:
        with VerticalGroup(id="card"):
            yield Static(id="wins", classes="panel")
            yield Static(id="events", classes="panel")

    def on_mount(self) -> None:
        self.query_one("#wins").border_title = "Wins"
        self.query_one("#events").border_title = "In an average match"
        self._draw()
        self._play()

    @work(thread=True)
    def _play(self) -> None:
        self.app.run_long_work(partial(self._play_matches, get_current_worker()))

    def _play_matches(self, worker: Worker[None], rest: Callable[[], None]) -> None:
        drawn, dice = time.monotonic(), _StoppableDice(lambda: worker.is_cancelled, rest)
        with suppress(_Stopped):
            for left in reversed(range(self._matches)):
                self.tally.add(play_out(self._game, self._setup, dice))
                if not worker.is_cancelled and (not left or time.monotonic() > drawn + _REDRAW_S):
                    self.call_later(self._draw, self._format_wins(), self._format_events())
                    drawn = time.monotonic()

    def _draw(self, wins: Content | None = None, events: str = "") -> None:
        played = self.tally.games
        self.show("#aside", "Done" if played == self._matches else f"{played:,} played…")
        self.show("#wins", wins or self._format_wins())
        self.show("#events", events)

    def _format_wins(self) -> Content:
        tally = self.tally
        counts = [(seat.name, tally.wins[n]) for n, seat in enumerate(self._setup.seats)]
        others = ("Drawn", tally.draws), ("Cut off", tally.games - tally.finished)
        counts += [(label, count) for label, count in others if count]
        return Content("\n").join(_format_bar(label, n, tally.games or 1) for label, n in counts)

    def _format_events(self) -> str:
        tally = self.tally
        cells = [
            f"{count / tally.games:>9,.1f} {kind.replace('_', ' '):<20.20}"
            for kind, count in [("commands", tally.commands), *Counter(tally.events).most_common()]
        ][:_MAX_EVENTS]
        return "\n".join(" ".join(cells[n : n + 2]) for n in range(0, len(cells), 2))


def _format_bar(label: str, count: int, total: int) -> Content:
    filled = round(_BAR_WIDTH * count / total)
    bar = ("■" * filled, "$primary"), ("·" * (_BAR_WIDTH - filled), "$text-muted")
    return Content.assemble(f"{label:<15}", *bar, f" {count / total:>4.0%} {count:>7,}")


class _Stopped(Exception):
    """The simulation's screen has closed."""


class _StoppableDice(Random):
    """Dice that raise `_Stopped` once stopped, since a match between hard bots can take minutes."""

    def __init__(self, stopped: Callable[[], bool], rest: Callable[[], None]) -> None:
        super().__init__()
        self._stopped, self._rest = stopped, rest

    def getrandbits(self, k: int, /) -> int:
        if self._stopped():
            raise _Stopped
        self._rest()
        return super().getrandbits(k)
