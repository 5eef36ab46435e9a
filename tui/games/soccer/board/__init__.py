"""Soccer's board."""

from tui.games.soccer.board.widget import SoccerBoard

BOARD = SoccerBoard
