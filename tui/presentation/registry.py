"""The registry of games: it finds each game's parts by name, and imports them on first use.

A game's package has `PRESENTER`, `reporter.REPORTER`, `board.BOARD` and `rules.md`. One that is
in `LESSONS` also has `lesson.LESSON`, and one with an evaluator has `explainer.EXPLAINER`.
"""

from importlib import import_module
from importlib.resources import files
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # They import the engine, which the home screen does not wait for.
    from tui.presentation.explainer import AnyExplainer
    from tui.presentation.lesson import Lesson
    from tui.presentation.presenter import AnyPresenter
    from tui.presentation.reporter import AnyReporter

PACKAGES = {
    "trivia": "tui.games.trivia",
    "soccer": "tui.games.soccer",
    "skate": "tui.games.skate",
}
LESSONS = ("soccer",)
"""The games that have a lesson."""
PAWN_GAME = "trivia"
"""The game in which players choose a pawn. Its `board.PAWN_ROW` shows them in the settings."""


def presenter(game: str) -> "AnyPresenter":
    found: AnyPresenter = import_module(PACKAGES[game]).PRESENTER
    return found


def reporter(game: str) -> "AnyReporter":
    found: AnyReporter = import_module(f"{PACKAGES[game]}.reporter").REPORTER
    return found


def load_lesson(game: str) -> "Lesson":
    found: Lesson = import_module(f"{PACKAGES[game]}.lesson").LESSON
    return found


def load_explainer(game: str) -> "AnyExplainer":
    found: AnyExplainer = import_module(f"{PACKAGES[game]}.explainer").EXPLAINER
    return found


def rules_text(game: str) -> str:
    """Markdown: the one source of the rules on screen, on the command line and in the manual."""
    return (files(PACKAGES[game]) / "rules.md").read_text(encoding="utf-8")
