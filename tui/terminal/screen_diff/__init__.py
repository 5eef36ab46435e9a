"""A copy of what the terminal shows, so that it is sent only the cells that change."""

from tui.terminal.screen_diff.frames import ScreenDiff

__all__ = ["ScreenDiff"]
