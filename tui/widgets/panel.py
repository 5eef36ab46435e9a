"""A titled border round a widget."""

from textual.containers import Vertical
from textual.widget import Widget

from tui.widgets.canvas import Text, content


def make_panel(name: str, title: Text, inside: Widget) -> Vertical:
    panel = Vertical(inside, id=name, classes="panel")
    panel.border_title = content(title)
    return panel
