"""Trivia's board: the track, the die, the players, and the card in play."""

from tui.games.trivia.board.chooser import PawnRow
from tui.games.trivia.board.widget import TriviaBoard

BOARD = TriviaBoard
PAWN_ROW = PawnRow
