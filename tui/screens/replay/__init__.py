"""Replaying a recording, through the same widgets as a live match."""

from tui.screens.replay.screen import ReplayScreen

__all__ = ["ReplayScreen"]
