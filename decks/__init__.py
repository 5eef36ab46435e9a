"""The built-in cards, and readers for players' own files.

To open a table: `load_all`, then `deal`, and show the deck's warnings and `repeat_warning`.
The names listed here are kept from release to release. The modules are internal.
"""

from decks.dealing import TooManyCategories, advice, deal, fingerprint, repeat_warning
from decks.deck import Ambiguous, Deck, DeckError, Skipped
from decks.hints import Hints
from decks.library import BUILT_IN, export, install, installed, load, load_all, merge
from engine.trivia.judge import suggest

__all__ = [
    "BUILT_IN",
    "Ambiguous",
    "Deck",
    "DeckError",
    "Hints",
    "Skipped",
    "TooManyCategories",
    "advice",
    "deal",
    "export",
    "fingerprint",
    "install",
    "installed",
    "load",
    "load_all",
    "merge",
    "repeat_warning",
    "suggest",
]
