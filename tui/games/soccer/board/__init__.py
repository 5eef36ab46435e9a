"""Soccer's board."""

from tui.games.soccer.board.widget import SoccerBoard

__all__ = ["SoccerBoard"]
