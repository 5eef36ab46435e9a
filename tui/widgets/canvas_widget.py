"""A widget that is painted on a `Canvas`, and refreshes only the cells that changed."""

from itertools import compress, count
from operator import ne

from rich.segment import Segment
from rich.style import Style as RichStyle
from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.style import Style
from textual.widget import Widget

from tui.widgets.canvas import Canvas, Cell, Styles, runs
from tui.widgets.colours import Depth, choose_colours


class CanvasWidget(Widget):
    """Define `paint`, and call `redraw` whenever it would paint something else."""

    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._canvas = Canvas(0, 0)
        self._outdated = False
        self._strips: dict[int, Strip] = {}
        self._palette: dict[Styles, RichStyle] = {}

    def paint(self, canvas: Canvas) -> None:
        """Draw everything, on a blank canvas of the widget's size."""
        raise NotImplementedError

    @property
    def depth(self) -> Depth:
        if self.app.no_color:
            return Depth.NONE
        return Depth.SIXTEEN if self.app.current_theme.ansi else Depth.FULL

    def redraw(self) -> None:
        """Paint again when the widget is next idle, so that no command waits for a picture."""
        self._outdated = True
        self.check_idle()

    def bring_up_to_date(self) -> None:
        """Paint now, if `redraw` has been called since the last painting."""
        if self._outdated and (regions := self._paint()):
            self.refresh(*regions)

    @property
    def text(self) -> str:
        """What is drawn, without its styles."""
        self.bring_up_to_date()
        return "\n".join("".join(cell[0] for cell in row).rstrip() for row in self._canvas.rows)

    def render_line(self, y: int) -> Strip:
        if self._canvas.size != self.size:
            self._paint()
        if y not in self._strips:
            row = self._canvas.rows[y] if y < self._canvas.height else []
            segments = [Segment(text, self._resolve(styles)) for text, styles in runs(row)]
            self._strips[y] = Strip(segments, len(row))
        return self._strips[y]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._palette.clear()
        self._strips.clear()
        if self._canvas.depth is not self.depth:
            self.redraw()

    def on_idle(self) -> None:
        self.bring_up_to_date()

    def on_click(self, event: events.Click) -> None:
        at = event.get_content_offset(self)
        self.bring_up_to_date()
        for region, click in reversed(self._canvas.spots):
            if at is not None and region.contains_point(at):
                click()
                return

    def _paint(self) -> list[Region]:
        """Paint a new canvas, and return the regions in which it differs from the last."""
        size, before = self.size, self._canvas
        self._canvas, self._outdated = Canvas(*size, self.depth), False
        if size.area:
            self.paint(self._canvas)
        if before.size != size:
            self._strips.clear()
            return [size.region]
        rows = enumerate(zip(before.rows, self._canvas.rows, strict=True))
        regions = [_difference(y, old, new) for y, (old, new) in rows if old != new]
        for region in regions:
            self._strips.pop(region.y, None)
        return regions

    def _resolve(self, styles: Styles) -> RichStyle:
        if (style := self._palette.get(styles)) is None:
            layers = (Style.parse(choose_colours(one, self.depth)) for one in styles if one)
            style = self._palette[styles] = sum(layers, self.visual_style).rich_style
        return style


def _difference(y: int, old: list[Cell], new: list[Cell]) -> Region:
    """Find the part of a row that changed, with both halves of any wide character at its ends."""
    start = next(compress(count(), map(ne, old, new)))
    end = next(compress(count(len(new), -1), map(ne, reversed(old), reversed(new))))
    start -= not new[start][0]
    end += end < len(new) and not new[end][0]
    return Region(start, y, end - start, 1)
