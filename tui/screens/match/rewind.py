"""A spectator's rewind: looking at earlier moments while the match goes on."""

from collections.abc import Callable
from functools import partial
from typing import Any

from textual.content import Content

from netplay import Recording
from tui.presentation.commentary import format_count
from tui.screens.board_screen import BoardScreen
from tui.screens.replay.playback import Playback
from tui.screens.replay.timeline import Timeline
from tui.widgets.keys import Key


class Rewind:
    """The playback, timeline, badge and keys that a spectator has and a player does not."""

    def __init__(
        self, owner: BoardScreen[Any], recording: Recording, moved: Callable[[], None]
    ) -> None:
        self.playback = Playback(owner, recording, moved)
        self.timeline = Timeline(self.playback, live=True)

    @property
    def behind(self) -> bool:
        return self.playback.at is not None

    def cut_back_to(self, n: int) -> None:
        """Move back to entry n if the spectator is past it, as later entries were dropped."""
        if any(clip.end > n for clip in self.playback.reel):
            self.playback.drop_clip()
        if self.playback.at is not None:
            self.playback.at = min(self.playback.at, n)

    def badge(self) -> Content:
        if not self.behind:
            return Content.styled("● live", "bold $error")
        now, then = self.playback.recording.position, self.playback.moment.position
        moves = format_count(now.commands - then.commands, "move")
        return Content.styled(f" {moves} behind ", "bold $warning reverse")

    def keys(self) -> list[Key]:
        playback = self.playback
        if self.behind:
            return [*playback.keys(), Key("escape", playback.to_end, "Live")]
        return [
            Key("left h", partial(playback.step, -1), "Rewind"),
            Key("left_square_bracket N", partial(playback.jump_highlight, -1), "Last clip", "["),
            Key("H", playback.play_highlights, "Highlights"),
            Key("up k", partial(playback.jump_turn, -1)),
            Key("home", partial(playback.go_to, 0)),
            Key("space", playback.hold),
        ]
