"""The fourth game's line in each table of games.

Python runs this as it starts if this folder is on `PYTHONPATH`, so the lines also reach the
processes that Sideline starts itself, such as the demo's bots.
"""

from engine import GAMES
from tests.fourth_game.game import Hurdles
from tui.presentation.registry import PACKAGES

GAMES["hurdles"] = Hurdles()
PACKAGES["hurdles"] = "tests.fourth_game"
