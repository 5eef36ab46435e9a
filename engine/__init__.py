"""The rules and bots of Sideline's games. They touch no file, clock or shared dice.

The names listed here are kept from release to release. The modules are internal.
"""

from engine.errors import BadSetup, IllegalCommand, MalformedCommand, Refused
from engine.game import Chance, Clock, Command, Dealer, Event, Game, Setup
from engine.games import GAMES
from engine.options import Option
from engine.playout import Playout, play_out
from engine.seats import Holder, Level, Seat

__all__ = [
    "GAMES",
    "BadSetup",
    "Chance",
    "Clock",
    "Command",
    "Dealer",
    "Event",
    "Game",
    "Holder",
    "IllegalCommand",
    "Level",
    "MalformedCommand",
    "Option",
    "Playout",
    "Refused",
    "Seat",
    "Setup",
    "play_out",
]
