"""Backgrounds of one colour that cost next to nothing to draw.

For each frame, Textual renders every row of every container under the changed cells, seen or not.
"""

from textual.containers import Container
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tui.widgets.canvas_widget import find_palette


def render_flat(widget: Widget, crop: Region) -> list[Strip]:
    """Fill the crop with the widget's background."""
    return [Strip.blank(crop.width, find_palette(widget)[()])] * crop.height


class FlatContainer(Container):
    """A container round a board, which draws nothing of its own unless CSS gives it a border."""

    def render_lines(self, crop: Region) -> list[Strip]:
        return render_flat(self, crop) if not self.styles.border else super().render_lines(crop)
