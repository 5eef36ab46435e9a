"""Skate's board: the piles, the drawn cards, the trick that they make, and every hand."""

from tui.games.skate.board.widget import SkateBoard

BOARD = SkateBoard
