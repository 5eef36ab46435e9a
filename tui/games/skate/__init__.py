"""Skate in the terminal."""

from tui.games.skate.presenter import SkatePresenter

PRESENTER = SkatePresenter()
