"""The screen of Best of the night: an evening's best clips, counted down to the first."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from netplay import BadLog, Recording, read_log
from tui.launch.requests import Replay
from tui.library.best import StoredClip
from tui.screens.base import Page, sentence
from tui.storage import stars
from tui.storage.paths import CannotStore
from tui.storage.stars import Star
from tui.system.priority import run_in_background
from tui.widgets.reel import ReelView


class BestScreen(Page[None], inherit_bindings=False):
    """Plays `reel`, which has the best first, from its end. `began` is when the evening did."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,l,right_square_bracket", "move(-1)", "Next", key_display="←→"),
        Binding("left,h,left_square_bracket", "move(1)", show=False),
        Binding("enter,space", "move(0)", "Again", key_display="enter"),
        Binding("v", "replay", "Open its match"),
        Binding("asterisk", "star", "Star", key_display="*"),
        Binding("escape,q", "back", "Back"),
    ]

    def __init__(self, reel: Sequence[StoredClip], began: datetime) -> None:
        super().__init__()
        self.heading = f"Best of the night, {began.astimezone():%Y-%m-%d}"
        self.reel, self.at = [*reel], len(reel) - 1
        self.player = ReelView()
        self._recordings: dict[Path, Recording] = {}
        self._stars = stars.load()

    def body(self) -> ComposeResult:
        yield self.player

    def on_screen_resume(self) -> None:
        self._stars = stars.load()
        self._play()

    def on_screen_suspend(self) -> None:
        self.workers.cancel_node(self)

    def action_move(self, step: int) -> None:
        if 0 <= self.at + step < len(self.reel):
            self.at += step
            self._play()

    def action_replay(self) -> None:
        one = self.reel[self.at]
        self.app.go(Replay(one.log, clip=one.clip.end))

    def action_star(self) -> None:
        try:
            self._stars = stars.toggle(self._star) if self._star else self._stars
        except CannotStore as error:
            self.notify(sentence(error), severity="error", markup=False)
        self._show_star()

    @property
    def _star(self) -> Star | None:
        one = self.reel[self.at]
        recording = self._recordings.get(one.log)
        return Star(recording.id, one.clip.end) if recording else None

    def _show_star(self) -> None:
        self.player.caption.starred = self._star in self._stars
        self.player.caption.redraw()

    @work(exclusive=True)
    async def _play(self) -> None:
        """Play from the current clip to the best. Each log is read while the clip before plays."""
        for self.at in reversed(range(self.at + 1)):  # noqa: B020
            one = self.reel[self.at]
            self.show("#aside", f"{len(self.reel) - self.at} of {len(self.reel)}")
            if (recording := await self._read(one.log)) and one.clip.end <= recording.entries:
                self._show_star()
                self.run_worker(self._read(self.reel[max(0, self.at - 1)].log), group="ahead")
                await self.player.play(recording, one.clip, self.at + 1)
            else:
                self.notify(f"{one.log.name} has changed or gone.", markup=False)

    async def _read(self, log: Path) -> Recording | None:
        try:
            if log not in self._recordings:
                self._recordings[log] = await run_in_background(read_log, log)
        except BadLog:
            return None
        return self._recordings[log]
