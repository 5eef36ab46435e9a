"""A live match, for its players and its spectators."""

from tui.screens.match.screen import MatchScreen

__all__ = ["MatchScreen"]
