"""The match from end to end, with its highlights marked. A click or a drag goes there."""

from collections.abc import Sequence
from functools import partial

from textual import events
from textual.content import Content
from textual.geometry import clamp

from tui.presentation.reporter import Mark
from tui.reports import Highlight
from tui.screens.replay.playback import Playback
from tui.widgets.canvas import Canvas
from tui.widgets.canvas_widget import CanvasWidget
from tui.widgets.keys import Key, draw_keys, width_of
from tui.widgets.marks import sign

CURSOR = "█"
_KEY = "bold $footer-key-foreground"


class Timeline(CanvasWidget):
    """With two rows, the signs stand over the line. With one, they lie on it."""

    DEFAULT_CSS = "Timeline { height: 1; background: $surface; }"

    def __init__(self, playback: Playback, *, live: bool = False) -> None:
        super().__init__()
        self._playback, self._live = playback, live
        self._keys: Sequence[Key] = ()
        self._track = range(0)
        """The columns that the line takes."""

    def show(self, keys: Sequence[Key] = ()) -> None:
        self._keys = keys
        self.redraw()

    def paint(self, canvas: Canvas) -> None:
        playback, y = self._playback, canvas.height - 1
        last = playback.recording.entries
        place = f"{playback.n}/{last}".rjust(2 * len(str(last)) + 1)
        keys_at = canvas.width - width_of(self._keys) + 1
        self._track = range(self._paint_controls(canvas, y), keys_at - len(place) - 3)
        here = self.column(playback.n)
        for x in self._track:
            canvas.write(x, y, *(("━", "$primary") if x < here else ("─", "$line")))
        for x, highlight in self._signs().items():
            canvas.write(x, 0, sign(highlight.mark))
        canvas.write(here, y, CURSOR, "bold")
        canvas.write(self._track.stop + 1, y, place, "$text-muted")
        draw_keys(canvas, keys_at, y, self._keys)

    def column(self, n: int) -> int:
        last = max(1, self._playback.recording.entries)
        return self._track.start + round(n * (len(self._track) - 1) / last)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.x in self._track:
            self.capture_mouse()
            marked = self._signs().get(event.x)
            self._playback.go_to(marked.n if marked else self._entry_at(event.x))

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

    def _signs(self) -> dict[int, Highlight]:
        """By column, the highlight that matters most there, and of equals the first."""
        ranks, highlights = list(Mark), self._playback.story.highlights
        least_first = sorted(highlights, key=lambda one: (ranks.index(one.mark), one.n))[::-1]
        return {self.column(one.n): one for one in least_first}

    def _entry_at(self, x: int) -> int:
        share = clamp((x - self._track.start) / max(1, len(self._track) - 1), 0, 1)
        return round(share * self._playback.recording.entries)
