"""Skate's board: the piles, the drawn cards, the skater who tries them, and every hand."""

from tui.games.skate.board.widget import SkateBoard

BOARD = SkateBoard
