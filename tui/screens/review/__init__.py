"""A match's review: its chart, what decided it, and each mistake on the board."""

from tui.screens.review.screen import ReviewScreen

__all__ = ["ReviewScreen"]
