"""Soccer in the terminal."""

from tui.games.soccer.presenter import SoccerPresenter

PRESENTER = SoccerPresenter()
