"""Open a lesson, and offer one before a player's first match of its game."""

from contextlib import suppress

from attrs import evolve

from netplay import Person
from tui.launch import planning
from tui.launch.requests import Learn, Play, TableFlags
from tui.presentation.registry import LESSONS
from tui.screens.base import BaseApp
from tui.storage import settings
from tui.storage.paths import CannotStore
from tui.widgets.dialogs import Confirm

MAX_SKIM_S = 0.2


def should_offer_lesson(app: BaseApp, request: Play) -> bool:
    """Whether this is a newcomer's match, which nobody else is waiting for.

    A seed, a log or a pace is the mark of a script, which must not meet a question.
    """
    plan = request.plan
    alone = sum(isinstance(seat, Person) for seat in plan.seats) == 1
    scripted = plan.seed is not None or request.flags != TableFlags(party=request.flags.party)
    if plan.game not in LESSONS or app.settings.lesson_offered or scripted or not alone:
        return False
    return not _has_played(plan.game)


def offer_lesson(app: BaseApp, request: Play) -> None:
    """Ask whether to take the lesson first, which ends by offering this match."""
    game = request.plan.game
    detail = (
        "A guided match shows you how to play, in under five minutes. "
        "It is also on the home screen, under Learn."
    )
    question = Confirm(f"New to {game}?", detail, "Show me how", "Just play")
    _note_offer(app)
    app.push_screen(question, lambda yes: app.go(Learn(game, then=request) if yes else request))


def open_lesson(app: BaseApp, request: Learn) -> None:
    """Show the lesson, and then a real match if the player wants one."""
    from tui.practice.tutor import Tutor
    from tui.screens.lesson import LessonScreen

    def go_on(wants_match: bool | None) -> None:
        if wants_match:
            app.go(request.then or Play(planning.plan_quick_match(request.game)))
        elif app.request:
            app.exit()

    if not isinstance(app.screen, LessonScreen):  # Or else the key was pressed twice.
        _note_offer(app)
        app.push_screen(LessonScreen(Tutor(request.game, planning.default_name())), go_on)


def _has_played(game: str) -> bool:
    """Whether the library has a match of the game, among those that can be read at once."""
    from tui.library import Catalogue, matches_folder

    catalogue = Catalogue([matches_folder()])
    catalogue.scan()
    catalogue.skim(MAX_SKIM_S)
    return any(match.summary.game == game for match in catalogue.matches())


def _note_offer(app: BaseApp) -> None:
    app.settings = evolve(app.settings, lesson_offered=True)
    with suppress(CannotStore):  # A lesson needs no data folder, and a match will say so.
        settings.save(lesson_offered=True)
