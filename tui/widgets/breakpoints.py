"""A screen's classes for the terminal's size, set before it is first laid out.

Textual sets them only after that, so the screen would be styled and drawn twice.
"""

from typing import Any

from textual.screen import Screen


def set_breakpoints(screen: Screen[Any]) -> None:
    """Give the screen the classes that its breakpoints, or else the app's, call for."""
    app = screen.app
    for size, breakpoints in (
        (app.size.width, screen.HORIZONTAL_BREAKPOINTS or app.HORIZONTAL_BREAKPOINTS),
        (app.size.height, screen.VERTICAL_BREAKPOINTS or app.VERTICAL_BREAKPOINTS),
    ):
        if reached := [one for one in breakpoints or () if one[0] <= size]:
            screen.add_class(max(reached)[1], update=False)
