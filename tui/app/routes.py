"""Open the screen that a menu item or a message asks for.

Each route imports its own screen, so that it waits for no others to load.
"""

from typing import Any, TypeVar

from textual.screen import Screen

from netplay import Recording
from netplay.frontend import list_ticket_problems
from tui.launch import planning
from tui.launch.listings import describe_unfinished
from tui.launch.requests import Demo, Join, Learn, Play, Resume, Serve, Tv
from tui.presentation.registry import LESSONS, PACKAGES, presenter
from tui.screens.base import BaseApp, Page
from tui.screens.resume import ResumeScreen
from tui.storage.held_seats import list_resumable
from tui.storage.paths import data_folder, party_matches
from tui.widgets.dialogs import Confirm
from tui.widgets.form import Row
from tui.widgets.list_dialogs import Pick

S = TypeVar("S", bound=Screen[Any])


def load_home_details() -> tuple[dict[str, str], str | None]:
    taglines = {game: presenter(game).tagline for game in PACKAGES}
    if matches := list_resumable():
        return taglines, describe_unfinished(matches[0])
    if list_ticket_problems(data_folder()):
        return taglines, "! a saved seat cannot be used"
    return taglines, None


def open_menu_item(app: BaseApp, item: str, game: str) -> None:
    match item:
        case _ if item in PACKAGES:
            app.go(Play(planning.plan_quick_match(item)))
        case "learn":
            app.go(Learn(game if game in LESSONS else LESSONS[0]))
        case "continue":
            if matches := list_resumable():
                app.go(Resume(matches[0].log))
            elif list_ticket_problems(data_folder()):
                app.push_screen(ResumeScreen())
        case "join" | "watch":
            app.go(Join(watch=item == "watch"))
        case "tv":
            app.go(Tv())
        case "tournament":
            from tui.app.tournaments import open_local

            open_local(app, game)
        case "serve":
            detail = "Friends on this network can then play by typing ssh, with nothing installed."
            sure = Confirm("Serve a LAN party?", detail, "Serve", "Not now")
            app.push_screen(sure, lambda yes: app.go(Serve()) if yes else None)
        case "demo":
            rows = [Row(game, presenter(game).title) for game in PACKAGES]
            question = Pick("Which game shall the bots play?", rows, game)
            app.push_screen(question, lambda game: app.go(Demo(game)) if game else None)
        case _:
            app.push_screen(_make_page(item, game, guest=app.guest))


def open_replay(app: BaseApp, recording: Recording, at: int, clips: tuple[int, ...]) -> None:
    """Open the replay at an entry or clips. From a report that the replay opened, go back to it."""
    from tui.screens.replay import ReplayScreen

    if isinstance(app.screen, ReplayScreen):  # The key was pressed twice.
        return
    if replay := _go_back_to(app, ReplayScreen):
        replay.go_to(at)
    else:
        app.push_screen(replay := ReplayScreen(recording, at))
    replay.play_clips(clips)


def open_report(app: BaseApp, recording: Recording) -> None:
    """Open the report. From a replay that the report opened, go back to it."""
    from tui.screens.report import ReportScreen

    if not (isinstance(app.screen, ReportScreen) or _go_back_to(app, ReportScreen)):
        app.push_screen(ReportScreen(recording))


def open_review(app: BaseApp, recording: Recording) -> None:
    """Open the review. From a replay that the review opened, go back to it."""
    from tui.screens.review import ReviewScreen

    if not (isinstance(app.screen, ReviewScreen) or _go_back_to(app, ReviewScreen)):
        app.push_screen(ReviewScreen(recording))


def _go_back_to(app: BaseApp, kind: type[S]) -> S | None:
    """Close the current screen if the one under it is of this kind, and return that one."""
    for screen in app.screen_stack[-2:-1]:
        if isinstance(screen, kind):
            app.uncover(screen)
            return screen
    return None


def _make_page(item: str, game: str, *, guest: bool) -> Page[None]:
    match item:
        case "new" | "host":
            from tui.screens.setup.new_game import NewGameScreen

            return NewGameScreen(game, hosting=item == "host")
        case "simulate":
            from tui.screens.setup.simulation import SimulationSetup

            return SimulationSetup(game)
        case "resume":
            return ResumeScreen()
        case "library":
            from tui.library import list_library_folders
            from tui.screens.library.screen import LibraryScreen

            if guest:
                return LibraryScreen(
                    [party_matches()], may_change=False, unfinished=False, check=False
                )
            return LibraryScreen(list_library_folders())
        case "rules":
            from tui.screens.rules import RulesScreen

            return RulesScreen(game, browse=True)
        case "decks":
            from tui.screens.decks import DecksScreen

            return DecksScreen()
        case _:
            from tui.screens.settings import SettingsScreen

            return SettingsScreen()
