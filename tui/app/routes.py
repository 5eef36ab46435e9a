"""Where each entry of the home screen leads. This is loaded after its first paint."""

from typing import TYPE_CHECKING

from engine import GAMES, Level
from netplay import Unfinished, unfinished
from tui.launch import planning
from tui.launch.requests import Demo, Join, Play, Resume, Serve
from tui.presentation.registry import PACKAGES, presenter
from tui.storage.paths import data_folder, shared_matches
from tui.widgets.dialogs import Confirm
from tui.widgets.form import Row
from tui.widgets.list_dialogs import Pick

if TYPE_CHECKING:
    from tui.screens.base import Page
    from tui.screens.home import HomeScreen


def latest_unfinished() -> Unfinished | None:
    return next((match for match in unfinished(data_folder()) if not match.in_use), None)


def taglines() -> dict[str, str]:
    return {game: presenter(game).tagline for game in PACKAGES}


def open_menu_item(door: str, home: "HomeScreen") -> None:
    match door:
        case game if game in PACKAGES:
            home.app.go(quick_match(game))
        case "continue":
            if latest := latest_unfinished():
                home.app.go(Resume(latest.log))
        case "join" | "watch":
            home.app.go(Join(watch=door == "watch"))
        case "serve":
            detail = "Friends on this network can then play by typing ssh, with nothing installed."
            sure = Confirm("Serve a LAN party?", detail, "Serve", "Not now")
            home.app.push_screen(sure, lambda yes: home.app.go(Serve()) if yes else None)
        case "demo":
            rows = [Row(game, presenter(game).title) for game in PACKAGES]
            question = Pick("Which game shall the bots play?", rows, home.game)
            home.app.push_screen(question, lambda game: home.app.go(Demo(game)) if game else None)
        case _:
            home.app.push_screen(_page(door, home.game, guest=home.app.guest))


def quick_match(game: str) -> Play:
    """The player, and as few bots as the game allows."""
    options = GAMES[game].settle(presenter(game).quick_options)
    bots = [Level.NORMAL] * (planning.usual_seats(game, options) - 1)
    return Play(planning.make_plan(game, [planning.person(), *bots], options))


def _page(door: str, game: str, *, guest: bool) -> "Page[None]":
    match door:
        case "new" | "host":
            from tui.screens.setup.new_game import NewGameScreen

            return NewGameScreen(game, hosting=door == "host")
        case "simulate":
            from tui.screens.setup.simulation import SimulationSetup

            return SimulationSetup(game)
        case "resume":
            from tui.screens.join.resume import ResumeScreen

            return ResumeScreen()
        case "library":
            from tui.library import matches_folder
            from tui.screens.library.screen import LibraryScreen

            if guest:
                return LibraryScreen([shared_matches()], may_change=False, unfinished=False)
            return LibraryScreen([matches_folder()])
        case "rules":
            from tui.screens.rules import RulesScreen

            return RulesScreen(game, browse=True)
        case "decks":
            from tui.screens.decks import DecksScreen

            return DecksScreen()
        case _:
            from tui.screens.settings import SettingsScreen

            return SettingsScreen()
