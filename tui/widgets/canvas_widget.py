"""A widget that is painted on a `Canvas`, and refreshes only the cells that changed."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress, count, starmap
from operator import ne
from typing import Any

from rich.segment import Segment
from rich.style import Style as RichStyle
from textual import events
from textual.app import App
from textual.color import Color
from textual.filter import LineFilter
from textual.geometry import Region
from textual.strip import Strip
from textual.style import Style
from textual.widget import Widget

from tui.widgets.canvas import Canvas, Cell, Styles, runs
from tui.widgets.colours import Depth, choose_colours

MAX_SEGMENTS = 1024


class CanvasWidget(Widget):
    """Define `paint`, and call `redraw` whenever it would paint something else."""

    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._canvas = Canvas(0, 0)
        self._outdated = False
        self._strips: dict[int, Strip] = {}
        self._palette: Palette | None = None

    def paint(self, canvas: Canvas) -> None:
        """Draw everything, on a blank canvas of the widget's size."""
        raise NotImplementedError

    @property
    def depth(self) -> Depth:
        return find_depth(self.app)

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

    def render_lines(self, crop: Region) -> list[Strip]:
        """Hand over the rows as they are, unless CSS adds to them. Their styles are filtered."""
        if crop.width != self.size.width or self.size != self.outer_size:
            return super().render_lines(crop)
        if self._canvas.size != self.size:
            self._paint()
        return [self._strips.get(y) or self._make_strip(y) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        if self._canvas.size != self.size:
            self._paint()
        return self._strips.get(y) or self._make_strip(y)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._palette = None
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

    def _make_strip(self, y: int) -> Strip:
        if self._palette is None:
            self._palette = find_palette(self)
        row = self._canvas.rows[y] if y < self._canvas.height else []
        strip = self._strips[y] = Strip([*starmap(self._palette.make_segment, runs(row))], len(row))
        return strip


def find_depth(app: App[Any]) -> Depth:
    if app.no_color:
        return Depth.NONE
    return Depth.SIXTEEN if app.current_theme.ansi else Depth.FULL


class Palette(dict[Styles, RichStyle | None]):
    """A cache of cells' styles as the terminal is to show them, over a widget's own style."""

    def __init__(
        self, depth: Depth, base: Style, background: Color, filters: Sequence[LineFilter]
    ) -> None:
        self._depth, self._base, self._background, self._filters = depth, base, background, filters
        self.make_segment = lru_cache(MAX_SEGMENTS)(self._make_segment)

    def __missing__(self, styles: Styles) -> RichStyle | None:
        layers = (Style.parse(choose_colours(one, self._depth)) for one in styles if one)
        segments = [Segment(" ", sum(layers, self._base).rich_style)]
        for line_filter in self._filters:
            segments = line_filter.apply(segments, self._background)
        self[styles] = segments[0].style
        return segments[0].style

    def _make_segment(self, text: str, styles: Styles) -> Segment:
        return Segment(text, self[styles])


def find_palette(widget: Widget) -> Palette:
    """Return the palette that is shared by all the widgets which look like this one."""
    app, filters = widget.app, tuple(widget.get_line_filters())
    background = widget.background_colors[1]
    return _make_palette(app.theme, find_depth(app), widget.visual_style, background, filters)


@lru_cache(16)
def _make_palette(
    theme: str, depth: Depth, base: Style, background: Color, filters: tuple[LineFilter, ...]
) -> Palette:
    """`theme` is in the cache's key, since it sets what a style's variables mean."""
    return Palette(depth, base, background, filters)


def _difference(y: int, old: list[Cell], new: list[Cell]) -> Region:
    """Find the part of a row that changed, with both halves of any wide character at its ends."""
    start = next(compress(count(), map(ne, old, new)))
    end = next(compress(count(len(new), -1), map(ne, reversed(old), reversed(new))))
    start -= not new[start][0]
    end += end < len(new) and not new[end][0]
    return Region(start, y, end - start, 1)
