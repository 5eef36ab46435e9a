"""Trivia in the terminal."""

from tui.games.trivia.presenter import TriviaPresenter

PRESENTER = TriviaPresenter()
