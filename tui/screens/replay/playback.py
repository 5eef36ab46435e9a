"""The position in a recording and its keys: play, step, jump, speed and clips.

A replay and a spectator's rewind both use it.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from time import perf_counter
from typing import Any

from textual.content import Content
from textual.geometry import clamp
from textual.timer import Timer

from netplay import Moment, Recording
from tui.presentation.registry import presenter
from tui.reports import Clip, Outline
from tui.screens.board_screen import BoardScreen
from tui.widgets.board import FRAME_S
from tui.widgets.clip_player import step_through
from tui.widgets.keys import Key
from tui.widgets.marks import format_caption

SPEEDS = (0.5, 1, 2, 4, 8, 16)
MAX_ANIMATED_SPEED = 2
FIRST_STEP_S = 0.15
"""The wait before the first step, so that pressing play has an effect at once."""
_MIN_WAIT_S = 0.001


class Playback:
    """A position in a recording, which can play forward on `owner`'s timers and board.

    `moved` is called after every change. Nothing steps forward while `blocked` returns true. A
    `direction` is 1 for forward or faster, and -1 for back or slower.
    """

    def __init__(
        self,
        owner: BoardScreen[Any],
        recording: Recording,
        moved: Callable[[], object],
        blocked: Callable[[], bool] = lambda: False,
    ) -> None:
        self.recording, self.outline = recording, Outline(recording)
        self.at: int | None = None
        """The entry on show. None follows the `last` as the recording grows."""
        self.to: int | None = None
        """The entry at which to stop, if that is before the end of the recording."""
        self.playing = False
        self.speed: float = 1
        self.clip: Clip | None = None
        """The clip that is playing, or resting on its outcome."""
        self.reel: Sequence[Clip] = ()
        """The clips that play in a row. `clip` is one of them."""
        self._pictures: Iterator[float] = iter(())
        self._due = 0.0
        self._owner, self._moved, self._blocked = owner, moved, blocked
        self._timer: Timer | None = None

    @property
    def last(self) -> int:
        return self.recording.entries if self.to is None else min(self.to, self.recording.entries)

    @property
    def n(self) -> int:
        return self.last if self.at is None else min(self.at, self.last)

    @property
    def moment(self) -> Moment:
        return self.recording.moments[self.n]

    @property
    def animates(self) -> bool:
        return not self.playing or self.speed <= MAX_ANIMATED_SPEED

    @property
    def caption(self) -> Content | None:
        """What the clip showed, once its outcome is on the board."""
        clip, board = self.clip, self._owner.board
        shown = clip and self.n == clip.end and board.told is board.scene
        return format_caption(clip) if clip and shown else None

    def go_to(self, n: int) -> None:
        self.drop_clip()
        self.at = max(0, n) if n < self.last else None
        self.playing &= self.at is not None
        self._reschedule()

    def to_end(self) -> None:
        self.go_to(self.last)

    def step(self, direction: int) -> None:
        """Move one step and pause, since a viewer who steps by hand wants to look."""
        if direction < 0 or not self._blocked():
            self.playing = False
            self._jump(self.outline.steps, direction)

    def advance(self) -> None:
        """Move one step forward, without pausing."""
        self._jump(self.outline.steps, 1)

    def jump_turn(self, direction: int) -> None:
        self._jump(self.outline.turns, direction)

    def play_clips(self, reel: Sequence[Clip], first: int = 0) -> None:
        """Play clips in a row, and rest on the outcome of the last."""
        if reel:
            self._open_clip(reel, reel[first])
            self.playing, self._due = True, perf_counter()
            self._show_next_picture()

    def list_highlights(self, at: int = 0) -> list[Clip]:
        return self.outline.cut_reel(at, self.last)

    def play_highlights(self) -> None:
        self.play_clips(self.list_highlights())

    def jump_highlight(self, direction: int) -> None:
        """Play the next clip in a direction: of the reel, if one is playing, or else by itself."""
        in_reel = len(self.reel) > 1
        clips = self.reel if in_reel else [c for c in self.outline.clips if c.end <= self.last]
        ends, here = [clip.end for clip in clips], self.clip.end if self.clip else self.n
        if direction > 0:
            at = bisect_right(ends, here)
        else:
            at = (bisect_left if self.clip else bisect_right)(ends, here) - 1
        if not 0 <= at < len(clips):
            self.go_to(0 if direction < 0 else self.last)
        elif in_reel:
            self.play_clips(clips, at)
        else:
            self.play_clips([clips[at]])

    def drop_clip(self) -> None:
        """Leave any clip, paused where it has got to."""
        if self.clip:
            self.clip, self.reel, self._pictures, self.playing = None, (), iter(()), False
            self._owner.board.hold(None)

    def toggle(self) -> None:
        """Play or pause. After a clip, go on from it. At the end of the recording, start again."""
        if self.clip and self._has_played_out:
            self.go_to(self.n)
            if self.at is None:
                return
        self.playing = not self.playing
        if self.at is None:
            self.at = 0
        self._reschedule(FIRST_STEP_S)

    def hold(self) -> None:
        """Pause on this moment, even as the recording grows."""
        self.at, self.playing = self.n, False
        self._reschedule()

    def change_speed(self, direction: int) -> None:
        self.speed = SPEEDS[clamp(SPEEDS.index(self.speed) + direction, 0, len(SPEEDS) - 1)]
        self._reschedule()

    def keys(self) -> list[Key]:
        again = partial(self.play_clips, self.reel, self.reel.index(self.clip) if self.clip else 0)
        return [
            Key("space", self.toggle, "Pause" if self.playing else "Play"),
            *([Key("enter", again, "Again")] if self.clip else []),
            Key("right l", partial(self.step, 1), "" if self.clip else "Step", "←→"),
            Key("left h", partial(self.step, -1)),
            Key("down j", partial(self.jump_turn, 1), "" if self.clip else "Turn", "↑↓"),
            Key("up k", partial(self.jump_turn, -1)),
            Key("right_square_bracket n", partial(self.jump_highlight, 1), "Clip", "[]"),
            Key("left_square_bracket N", partial(self.jump_highlight, -1)),
            Key("H", self.play_highlights, "" if len(self.reel) > 1 else "Highlights"),
            Key("plus equals_sign", partial(self.change_speed, 1)),
            Key("minus", partial(self.change_speed, -1)),
            Key("home", partial(self.go_to, 0)),
            Key("end", self.to_end),
        ]

    @property
    def _has_played_out(self) -> bool:
        """Whether the last clip of the reel is on its last picture."""
        board, last = self._owner.board, self.reel[-1]
        return self.clip == last and self.n == last.end and board.frame == board.climax_frame()

    def _jump(self, places: Sequence[int], direction: int) -> None:
        """Go to the next of these entries in a direction, or else to that end of the recording."""
        at = bisect_right(places, self.n) if direction > 0 else bisect_left(places, self.n) - 1
        self.go_to(0 if at < 0 else places[at] if at < len(places) else self.last)

    def _open_clip(self, reel: Sequence[Clip], clip: Clip) -> None:
        board, animate = self._owner.board, self._owner.app.settings.animation
        self.reel, self.clip = reel, clip
        self._pictures = step_through(board, self.recording, clip, animate=animate)

    def _show_next_picture(self) -> None:
        """Move the clip on, past any pictures that are overdue, and then to the next clip."""
        now = perf_counter()
        self._due = clamp(self._due, now - FRAME_S, now)
        while self.clip and self.playing and self._due <= now:
            if (seconds := next(self._pictures, None)) is None:
                self._open_clip(self.reel, self.reel[self.reel.index(self.clip) + 1])
                continue
            self._due += seconds / self.speed
            self.at = self._owner.board.scene.n
            self.playing = not self._has_played_out
        self._reschedule()

    def _reschedule(self, wait_s: float | None = None) -> None:
        """Restart the timer of the next step or picture, and report the change."""
        if self._timer:
            self._timer.stop()
            self._timer = None
        if self.playing:
            self._timer = self._owner.set_timer(wait_s or self._find_wait_s(), self._tick)
        self._moved()

    def _find_wait_s(self) -> float:
        if self.clip:
            return max(self._due - perf_counter(), _MIN_WAIT_S)
        moment = self.moment
        return presenter(self.recording.game.name).pace(moment.state, moment.events) / self.speed

    def _tick(self) -> None:
        if self.playing and self.clip:
            self._show_next_picture()
        elif self.playing and not self._blocked():
            self.advance()
