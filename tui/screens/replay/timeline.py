"""Shows where a replay or a rewind stands: the timeline, the clip, and the game's clock."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from math import ceil
from typing import Any

from textual import events
from textual.content import Content
from textual.geometry import clamp

from netplay.frontend import TIMEOUT, Ordinary
from tui.presentation.commentary import format_minutes
from tui.presentation.reporter import Mark
from tui.reports import Highlight
from tui.reviews import Mistake
from tui.screens.replay.playback import Playback
from tui.widgets.canvas import Canvas
from tui.widgets.canvas_widget import CanvasWidget
from tui.widgets.chances import format_sign
from tui.widgets.keys import Key, draw_keys, width_of
from tui.widgets.marks import sign
from tui.widgets.scene import Scene

CURSOR = "█"
_KEY = "bold $footer-key-foreground"


class Timeline(CanvasWidget):
    """The whole match as a line, with its highlights marked. A click or a drag goes there.

    A click on a highlight plays its clip. With two rows the highlights' signs stand over
    the line, and with one they lie on it.
    """

    DEFAULT_CSS = "Timeline { height: 1; background: $surface; }"

    def __init__(self, playback: Playback, *, live: bool = False) -> None:
        super().__init__()
        self._playback, self._live = playback, live
        self._keys: Sequence[Key] = ()
        self.mistakes: Sequence[Mistake] = ()
        self._track = range(0)
        """The columns that the line takes."""

    def show(self, keys: Sequence[Key] = ()) -> None:
        self._keys = keys
        self.redraw()

    def paint(self, canvas: Canvas) -> None:
        playback, y = self._playback, canvas.height - 1
        last = playback.last
        place = f"{playback.n}/{last}".rjust(2 * len(str(last)) + 1)
        keys_at = canvas.width - width_of(self._keys) + 1
        self._track = range(self._paint_controls(canvas, y), keys_at - len(place) - 3)
        here = self.column(playback.n)
        for x in self._track:
            canvas.write(x, y, *(("━", "$primary") if x < here else ("─", "$line")))
        if clip := playback.clip:
            start = self.column(clip.start)
            canvas.write(start, y, "━" * (self.column(clip.end) - start + 1), "$accent")
        for x, highlight in self._place_highlights().items():
            canvas.write(x, 0, sign(highlight.mark))
        for mistake in sorted(self.mistakes, key=lambda mistake: mistake.loss):
            if mistake.entry <= last:
                canvas.write(self.column(mistake.entry - 1), y, format_sign(mistake))
        canvas.write(here, y, CURSOR, "bold")
        canvas.write(self._track.stop + 1, y, place, "$text-muted")
        draw_keys(canvas, keys_at, y, self._keys)

    def column(self, n: int) -> int:
        last = max(1, self._playback.last)
        return self._track.start + round(n * (len(self._track) - 1) / last)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.x in self._track:
            self.capture_mouse()
            playback, marked = self._playback, self._place_highlights().get(event.x)
            if marked and (clip := playback.outline.find_clip(marked)).end <= playback.last:
                playback.play_clips([clip])
            else:
                playback.go_to(self._entry_at(event.x))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.app.mouse_captured is self and event.delta_x:
            self._playback.go_to(self._entry_at(event.x))

    def on_mouse_up(self) -> None:
        self.release_mouse()

    def on_hide(self) -> None:
        self.release_mouse()

    def _paint_controls(self, canvas: Canvas, y: int) -> int:
        playback = self._playback
        at_live = self._live and playback.at is None
        state = Content.styled("►" if playback.playing or at_live else "║", "bold")
        speed = f"{playback.speed:g}×".replace("0.5", "½").center(4)
        canvas.spot(0, y, 3, 1, playback.hold if at_live else playback.toggle)
        canvas.spot(3, y, 2, 1, partial(playback.change_speed, -1))
        canvas.spot(8, y, 2, 1, partial(playback.change_speed, 1))
        return canvas.write(1, y, Content.assemble(state, (" -", _KEY), f" {speed}", ("+  ", _KEY)))

    def _place_highlights(self) -> dict[int, Highlight]:
        """Map each column to its most important highlight, or to the earliest of equals."""
        ranks, playback = list(Mark), self._playback
        highlights = (one for one in playback.outline.highlights if one.n <= playback.last)
        least_first = sorted(highlights, key=lambda one: (ranks.index(one.mark), one.n))[::-1]
        return {self.column(one.n): one for one in least_first}

    def _entry_at(self, x: int) -> int:
        share = clamp((x - self._track.start) / max(1, len(self._track) - 1), 0, 1)
        return round(share * self._playback.last)


def make_clip_badge(playback: Playback) -> list[Content]:
    """Return a badge that says that a clip is on show, and which of a reel. It tells no outcome."""
    if not (clip := playback.clip):
        return []
    reel = playback.reel
    place = f" {reel.index(clip) + 1} of {len(reel)}" if len(reel) > 1 else ""
    return [Content.styled(f" Highlight{place} · {clip.when} ", "bold $accent reverse")]


def make_past_clock(scene: Scene[Any]) -> list[Content]:
    """Return a badge with the time left when the latest command was given, if it was timed.

    Otherwise the badge has the next command's full time. With no clock there is no badge.
    """
    left_ms = _find_time_left(scene)
    if left_ms is None and (clock := scene.game.clock(scene.state)):
        left_ms = clock.limit_ms
    if left_ms is None:
        return []
    return [
        Content.assemble(("clock ", "$text-muted"), (format_minutes(ceil(left_ms / 1000)), "bold"))
    ]


def _find_time_left(scene: Scene[Any]) -> int | None:
    past, commands = scene.past(), scene.position.commands
    for moment, before in pairwise(past):
        if before.position.commands < commands:
            clock, entry = scene.game.clock(before.state), moment.entry
            if not (clock and clock.limit_ms and isinstance(entry, Ordinary)):
                return None
            return 0 if entry.cmd == TIMEOUT else clock.limit_ms - (entry.ms or 0)
    return None
