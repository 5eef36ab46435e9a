"""The commentary widget: what has happened up to a moment, with chat and notices in between."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from time import monotonic
from typing import Any, TypeAlias

from attrs import frozen
from textual.content import Content

from engine import Event
from tui.presentation.commentary import tell_event
from tui.widgets.canvas import Canvas, fit, wrap
from tui.widgets.canvas_widget import CanvasWidget
from tui.widgets.scene import Scene
from tui.widgets.seats import embolden_names

MAX_ASIDES = 500
FRESH_S = 12.0
"""For how long an aside keeps its place in a strip, where commentary would push it out."""
STRIP = 3
"""The most lines that are shown as a strip: one row for each, with no title."""
AIRY = 16
"""From this height on, a gap parts one entry from the next."""
Choice: TypeAlias = Callable[[Event, Sequence[str]], Sequence[str]]


@frozen
class Aside:
    """A line that is not from the log, such as chat. The log then had `n` entries."""

    n: int
    text: Content
    at: float


class Commentary(CanvasWidget):
    """A match's commentary. Only the moments that fit are worded, so length costs nothing."""

    def __init__(self, scene: Scene[Any], in_brief: Choice) -> None:
        super().__init__()
        self._scene, self._in_brief = scene, in_brief
        self._asides: deque[Aside] = deque(maxlen=MAX_ASIDES)
        self._closing_line: Content | None = None
        self._scrolled = 0

    def show(self, scene: Scene[Any]) -> None:
        if scene.moment is not self._scene.moment:
            self._scene = scene
            self.redraw()

    def add(self, n: int, text: Content) -> None:
        self._asides.append(Aside(n, text, monotonic()))
        self.redraw()

    def remark(self, n: int, text: Content) -> None:
        """Add an aside, unless it repeats the last one, which would push out the commentary."""
        if self._asides and (self._asides[-1].n, self._asides[-1].text) == (n, text):
            self._asides.pop()
        self.add(n, text)

    def close_with(self, text: Content | None) -> None:
        """Keep this line at the bottom, below all the rest. None removes it."""
        if text != self._closing_line:
            self._closing_line = text
            self.redraw()

    def rewind(self, n: int) -> None:
        """Move later asides back to entry `n`, since the entries after it have been dropped."""
        moved = [Aside(min(n, aside.n), aside.text, aside.at) for aside in self._asides]
        self._asides = deque(moved, MAX_ASIDES)

    def look_back(self, rows: int | None) -> None:
        """Scroll towards the start by so many rows. None returns to the latest."""
        self._scrolled = 0 if rows is None else max(0, self._scrolled + rows)
        self.redraw()

    def paint(self, canvas: Canvas) -> None:
        if canvas.height <= STRIP:
            rows = self._strip(canvas.width - 2, canvas.height)
        else:
            canvas = canvas.box("$line", title=Content.styled("Commentary", "$text-muted"))
            rows = self._page(canvas.width - 2, canvas.height)
        for y, row in enumerate(reversed(rows), canvas.height - len(rows)):
            canvas.write(1, y, row)

    def on_mouse_scroll_up(self) -> None:
        self.look_back(2)

    def on_mouse_scroll_down(self) -> None:
        self.look_back(-2)

    def _strip(self, width: int, height: int) -> list[Content]:
        if self._closing_line:
            return [*reversed(wrap(fit(self._closing_line, width * height), width)[:height])]
        lines = list(
            islice(self._lines(self._in_brief, joined=width if height == 1 else 0), height)
        )
        aside = self._asides[-1] if self._asides else None
        if aside and monotonic() - aside.at < FRESH_S:
            if lines and lines[0] is aside.text and aside.text.cell_length > width:
                lines = wrap(aside.text, width)[:height][::-1]
            elif not any(line is aside.text for line in lines):
                lines[-1:] = [aside.text]
        return [fit(line, width) for line in lines]

    def _page(self, width: int, height: int) -> list[Content]:
        lines = self._lines(gaps=height >= AIRY)
        every = (row for line in lines for row in reversed(wrap(line, width) or [line]))
        rows = list(islice(every, height + self._scrolled))
        self._scrolled = max(0, len(rows) - height)
        return rows[self._scrolled :]

    def _lines(
        self, choose: Choice = lambda _, lines: lines, *, gaps: bool = False, joined: int = 0
    ) -> Iterator[Content]:
        """Yield the lines, latest first, with all but the last entry's muted.

        With `joined`, each entry gives one line of at most that width.
        """
        stale_at, style = monotonic() - FRESH_S, ""
        asides = [one for one in self._asides if one.n <= self._scene.n or one.at > stale_at]
        if self._closing_line:
            yield self._closing_line
        for moment in self._scene.past():
            while asides and asides[-1].n >= moment.n:
                yield asides.pop().text
            told = [line for e in moment.events for line in choose(e, tell_event(e, moment))]
            if gaps and told and style:
                yield Content()
            for line in reversed(_joined(told, joined) if joined else told):
                text = embolden_names(line, self._scene.names)
                yield text.stylize_before(style) if style else text
            style = "$text-muted" if told else style


def _joined(lines: Sequence[str], width: int) -> list[str]:
    """Join as many of the last lines as fit in `width`."""
    tails = [" ".join(lines[start:]) for start in range(len(lines))]
    return [tail for tail in tails if Content(tail).cell_length <= width][:1] or tails[-1:]
