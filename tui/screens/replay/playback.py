"""The position in a recording and its keys: play, step, jump and speed.

A replay and a spectator's rewind both use it.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import partial

from textual.geometry import clamp
from textual.message_pump import MessagePump
from textual.timer import Timer

from netplay import Moment, Recording
from tui.presentation.registry import presenter
from tui.reports import Outline
from tui.widgets.keys import Key

SPEEDS = (0.5, 1, 2, 4, 8, 16)
MAX_ANIMATED_SPEED = 2
FIRST_STEP_S = 0.15
"""The wait before the first step, so that pressing play has an effect at once."""


class Playback:
    """A position in a recording, which can play forward on `owner`'s timers.

    `moved` is called after every change. Nothing steps forward while `blocked` returns true. A
    `direction` is 1 for forward or faster, and -1 for back or slower.
    """

    def __init__(
        self,
        owner: MessagePump,
        recording: Recording,
        moved: Callable[[], object],
        blocked: Callable[[], bool] = lambda: False,
    ) -> None:
        self.recording, self.outline = recording, Outline(recording)
        self.at: int | None = None
        """The entry on show. None follows the end of the recording as it grows."""
        self.playing = False
        self.speed: float = 1
        self._owner, self._moved, self._blocked = owner, moved, blocked
        self._timer: Timer | None = None

    @property
    def n(self) -> int:
        last = self.recording.entries
        return last if self.at is None else min(self.at, last)

    @property
    def moment(self) -> Moment:
        return self.recording.moments[self.n]

    @property
    def animates(self) -> bool:
        return not self.playing or self.speed <= MAX_ANIMATED_SPEED

    def go_to(self, n: int) -> None:
        self.at = max(0, n) if n < self.recording.entries else None
        self.playing &= self.at is not None
        self._reschedule()

    def to_end(self) -> None:
        self.go_to(self.recording.entries)

    def step(self, direction: int) -> None:
        """Move one step and pause, since a viewer who steps by hand wants to look."""
        if direction < 0 or not self._blocked():
            self.playing = False
            self._jump(self.outline.steps, direction)

    def play_on(self) -> None:
        self._jump(self.outline.steps, 1)

    def jump_turn(self, direction: int) -> None:
        self._jump(self.outline.turns, direction)

    def jump_highlight(self, direction: int) -> None:
        self._jump([highlight.n for highlight in self.outline.highlights], direction)

    def toggle(self) -> None:
        """Play or pause. At the end of the recording, play from the start."""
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
        return [
            Key("space", self.toggle, "Pause" if self.playing else "Play"),
            Key("right l", partial(self.step, 1), "Step", "←→"),
            Key("left h", partial(self.step, -1)),
            Key("down j", partial(self.jump_turn, 1), "Turn", "↑↓"),
            Key("up k", partial(self.jump_turn, -1)),
            Key("right_square_bracket n", partial(self.jump_highlight, 1), "Highlight", "[]"),
            Key("left_square_bracket N", partial(self.jump_highlight, -1)),
            Key("plus equals_sign", partial(self.change_speed, 1)),
            Key("minus", partial(self.change_speed, -1)),
            Key("home", partial(self.go_to, 0)),
            Key("end", self.to_end),
        ]

    def _jump(self, places: Sequence[int], direction: int) -> None:
        """Go to the next of these entries in a direction, or else to that end of the recording."""
        at = bisect_right(places, self.n) if direction > 0 else bisect_left(places, self.n) - 1
        self.go_to(0 if at < 0 else places[at] if at < len(places) else self.recording.entries)

    def _reschedule(self, wait_s: float | None = None) -> None:
        """Restart the timer of the next step, and report the change."""
        if self._timer:
            self._timer.stop()
            self._timer = None
        if self.playing:
            moment = self.moment
            pace_s = presenter(self.recording.game.name).pace(moment.state, moment.events)
            self._timer = self._owner.set_timer(wait_s or pace_s / self.speed, self._tick)
        self._moved()

    def _tick(self) -> None:
        if self.playing and not self._blocked():
            self.play_on()
