"""The TV's view of Best of the night."""

from itertools import count

from textual.app import ComposeResult
from textual.worker import Worker

from tui.screens.tv.view import View
from tui.watching.station import Station
from tui.widgets.reel import ReelView

CLIPS_IN_A_ROW = 5
"""Then the other breaks get their turn, and the countdown goes on after them."""


class BestView(View):
    def __init__(self, station: Station) -> None:
        super().__init__(station)
        self.player = ReelView()
        self._playing: Worker[None] | None = None

    def compose(self) -> ComposeResult:
        yield self.player

    def on_mount(self) -> None:
        self._playing = self.run_worker(self._play())

    @property
    def is_playing_out(self) -> bool:
        """A clip is seen to its end, unless a match is under way."""
        nothing_is_on = all(feed.trouble for feed in self.station.list_live())
        return nothing_is_on and self._playing is not None and not self._playing.is_finished

    async def _play(self) -> None:
        reel = self.station.guide.reel
        for played in count(1):
            if not reel.featured:
                return
            one = reel.take_next()
            await self.player.play(one.recording, one.clip, one.place)
            if (played >= CLIPS_IN_A_ROW or one.place == 1) and not self.station.schedule.pinned:
                return
