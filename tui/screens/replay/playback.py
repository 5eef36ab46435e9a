"""A place in a recording, and the ways to move it. A replay and a rewound spectator share them."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import partial

from textual.geometry import clamp
from textual.message_pump import MessagePump
from textual.timer import Timer

from netplay import Moment, Recording
from tui.presentation.registry import presenter
from tui.reports import Story
from tui.widgets.keys import Key

SPEEDS = (0.5, 1, 2, 4, 8, 16)
FASTEST_ANIMATED = 2
FIRST_STEP_S = 0.15
"""Pressing play is answered at once, however long the moment on show would take to read."""


class Playback:
    """`moved` is called after every change. While `held` says so, nothing steps forward."""

    def __init__(
        self,
        owner: MessagePump,
        recording: Recording,
        moved: Callable[[], object],
        held: Callable[[], bool] = lambda: False,
    ) -> None:
        self.recording, self.story = recording, Story(recording)
        self.at: int | None = None
        """None stays at the end, however the recording grows."""
        self.playing = False
        self.speed: float = 1
        self._owner, self._moved, self._held = owner, moved, held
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
        return not self.playing or self.speed <= FASTEST_ANIMATED

    def go_to(self, n: int) -> None:
        self.at = max(0, n) if n < self.recording.entries else None
        self.playing &= self.at is not None
        self._go_on()

    def to_end(self) -> None:
        self.go_to(self.recording.entries)

    def step(self, way: int) -> None:
        """A step by hand stops the playing, as the viewer wants to look."""
        if way < 0 or not self._held():
            self.playing = False
            self._jump(self.story.steps, way)

    def play_on(self) -> None:
        self._jump(self.story.steps, 1)

    def turn(self, way: int) -> None:
        self._jump(self.story.turns, way)

    def highlight(self, way: int) -> None:
        self._jump([highlight.n for highlight in self.story.highlights], way)

    def toggle(self) -> None:
        """At the end of a recording, playing starts it again."""
        self.playing = not self.playing
        if self.at is None:
            self.at = 0
        self._go_on(FIRST_STEP_S)

    def hold(self) -> None:
        """Stay on this moment, even as the recording grows."""
        self.at, self.playing = self.n, False
        self._go_on()

    def change_speed(self, way: int) -> None:
        self.speed = SPEEDS[clamp(SPEEDS.index(self.speed) + way, 0, len(SPEEDS) - 1)]
        self._go_on()

    def keys(self) -> list[Key]:
        return [
            Key("space", self.toggle, "Pause" if self.playing else "Play"),
            Key("right l", partial(self.step, 1), "Step", "←→"),
            Key("left h", partial(self.step, -1)),
            Key("down j", partial(self.turn, 1), "Turn", "↑↓"),
            Key("up k", partial(self.turn, -1)),
            Key("right_square_bracket n", partial(self.highlight, 1), "Highlight", "[]"),
            Key("left_square_bracket N", partial(self.highlight, -1)),
            Key("plus equals_sign", partial(self.change_speed, 1)),
            Key("minus", partial(self.change_speed, -1)),
            Key("home", partial(self.go_to, 0)),
            Key("end", self.to_end),
        ]

    def _jump(self, places: Sequence[int], way: int) -> None:
        """Past the first or the last of the places lie the ends of the recording."""
        at = bisect_right(places, self.n) if way > 0 else bisect_left(places, self.n) - 1
        self.go_to(0 if at < 0 else places[at] if at < len(places) else self.recording.entries)

    def _go_on(self, wait_s: float | None = None) -> None:
        if self._timer:
            self._timer.stop()
            self._timer = None
        if self.playing:
            moment = self.moment
            pace_s = presenter(self.recording.game.name).pace(moment.state, moment.events)
            self._timer = self._owner.set_timer(wait_s or pace_s / self.speed, self._tick)
        self._moved()

    def _tick(self) -> None:
        if self.playing and not self._held():
            self.play_on()
