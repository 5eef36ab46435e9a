"""The form that sets a tournament up, at a party or on this machine."""

import asyncio
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from attrs import evolve
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Static

import decks
from engine import GAMES, BadSetup, Level, Refused
from tui.launch import parsing, planning
from tui.launch.requests import RunTournament
from tui.presentation.commentary import format_minutes
from tui.presentation.registry import PACKAGES, presenter
from tui.screens.base import Page, sentence
from tui.screens.setup.draft import LEVELS
from tui.screens.setup.options import OptionsForm
from tui.storage.paths import CannotStore
from tui.tournament import local
from tui.tournament.planning import check_cards, list_fixed_options, settle, tell_length
from tui.tournament.record import MAX_ENTRANTS, Format, Settings
from tui.widgets.dialogs import Ask
from tui.widgets.form import Form, Row, after

if TYPE_CHECKING:
    from tui.server.server import Server

_FORMATS = {
    Format.KNOCKOUT: "Lose, and you are out. The best rated are kept apart, and get any byes.",
    Format.LEAGUE: "Everybody meets everybody once. A win is 3 points, and a draw 1.",
    Format.ARENA: "For a set time, whoever is free is paired at once. Come and go freely.",
}
_MINUTES = (10, 15, 20, 30, 45, 60, 90, 120)
_CALLS_S = (30, 60, 120, 300, 600)


class TournamentSetup(Page[bool]):
    """Closes with True once the tournament has been made."""

    heading = "New tournament"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("s", "start", "Start")]
    tables: ClassVar[int] = 0
    """How many matches can run at once, or 0 for any number."""

    def __init__(self, game: str, bots: int) -> None:
        super().__init__()
        self.settings = settle(Settings(game, Format.KNOCKOUT))
        self._bots, self._level = bots, Level.NORMAL

    @property
    def bots(self) -> list[Level]:
        allowed = GAMES[self.settings.game].allows_bots(self.settings.options)
        return [self._level] * self._bots * allowed

    def count_people(self) -> int:
        raise NotImplementedError

    def list_decks(self) -> Sequence[str]:
        """Name the decks, of any game, that may be played besides the built-in ones."""
        raise NotImplementedError

    def locate_deck(self, name: str) -> str:
        raise NotImplementedError

    def make_own_rows(self) -> Sequence[Row]:
        raise NotImplementedError

    def make_start_row(self, length: str) -> Row:
        raise NotImplementedError

    async def begin(self) -> None:
        raise NotImplementedError

    def body(self) -> ComposeResult:
        with Vertical(id="sheet"):
            yield Horizontal(Form("cup", "Tournament", label_width=12), OptionsForm())
            yield Form("go", "Ready")
            yield Static(id="help")

    def on_mount(self) -> None:
        self.fill()

    def fill(self) -> None:
        settings, game = self.settings, presenter(self.settings.game)
        rows = [
            Row("game", "Game", game.title, sentence(game.tagline), turns=True),
            Row("format", "Format", settings.format.label, _FORMATS[settings.format], turns=True),
        ]
        if settings.format is Format.ARENA:
            about = "A match that has begun in time is played out, and counts."
            rows.append(Row("minutes", "Runs for", f"{settings.minutes} min", about, turns=True))
        if game.has_heats:
            about = "A heat is ranked by place. In a knock-out, its first two go through."
            size = "heats of four" if settings.heats else "two players"
            rows.append(Row("heats", "Tables", size, about, turns=True))
        if GAMES[settings.game].card_type:
            deck, about = "".join(settings.decks) or "built in", "Every match is dealt from it."
            rows.append(Row("deck", "Deck", deck, about, turns=True))
        rows += [
            *self.make_own_rows(),
            Row("bots", "Bots", str(len(self.bots)), "Bots are seeded below people.", turns=True),
            Row("level", "Their level", self._level, "How well the bots play.", turns=True),
        ]
        self.query_one("#cup", Form).fill(rows)
        fixed = list_fixed_options(settings.game, settings.format)
        options = self.query_one(OptionsForm)
        options.offer(GAMES[settings.game], settings.options, hints=None, fixed=fixed)
        self.caption("#options", "on level terms, with no hints")
        length = tell_length(settings, self.count_people(), len(self.bots), tables=self.tables)
        self.query_one("#go", Form).fill([self.make_start_row(length)])

    def on_options_form_proposed(self, event: OptionsForm.Proposed) -> None:
        try:
            self.settings = settle(evolve(self.settings, options=event.options))
        except BadSetup as error:
            self.complain(error)
        self.fill()

    def on_form_turned(self, event: Form.Turned) -> None:
        settings, step = self.settings, event.step
        match event.row.key:
            case "game":
                game = after([*PACKAGES], settings.game, step)[0]
                settings = evolve(settings, game=game, options={}, heats=False, decks=())
            case "format":
                format_ = after([*Format], settings.format, step)[0]
                options = {**settings.options, **list_fixed_options(settings.game, format_)}
                settings = evolve(settings, format=format_, options=options)
            case "minutes":
                settings = evolve(settings, minutes=after(_MINUTES, settings.minutes, step)[0])
            case "call":
                settings = evolve(settings, call_s=after(_CALLS_S, settings.call_s, step)[0])
            case "heats":
                settings = evolve(settings, heats=not settings.heats)
            case "deck":
                choices = [(), *((name,) for name in self.list_decks() if self._suits(name))]
                settings = evolve(settings, decks=(*after(choices, settings.decks, step), ())[0])
            case "bots":
                self._bots = min(max(self._bots + step, 0), MAX_ENTRANTS)
            case _:
                self._level = after(LEVELS, self._level, step)[0]
        self.settings = settle(settings)
        self.fill()

    async def on_form_chosen(self, event: Form.Chosen) -> None:
        if event.row.turns:
            self.on_form_turned(Form.Turned(event.row, 1))
        else:
            await self.run_action(event.row.key)

    @work(exclusive=True)
    async def action_start(self) -> None:
        try:
            await self.begin()
        except (Refused, decks.DeckError, CannotStore) as error:
            self.complain(error)

    def _suits(self, deck: str) -> bool:
        try:
            return decks.load(self.locate_deck(deck)).kind == self.settings.game
        except decks.DeckError:
            return False


class PartySetup(TournamentSetup):
    def __init__(self, server: "Server") -> None:
        super().__init__(next(iter(PACKAGES)), bots=0)
        self._server = server

    def count_people(self) -> int:
        return sum(map(self._server.is_connected, self._server.guests))

    def list_decks(self) -> Sequence[str]:
        return self._server.decks.list_names()

    def locate_deck(self, name: str) -> str:
        return self._server.decks.locate(name)

    def make_own_rows(self) -> Sequence[Row]:
        about = "Whoever does not sit down in this time forfeits the match."
        return [Row("call", "Tables wait", format_minutes(self.settings.call_s), about, turns=True)]

    def make_start_row(self, length: str) -> Row:
        about = "The length is for the guests who are here now. You start it when all are in."
        return Row("start", f"► Open it for signing up ({length})", help=about)

    async def begin(self) -> None:
        await self._server.tournaments.open(self.settings)
        for bot in self.bots:
            self._server.tournaments.require().enter(bot)
        self.finish(True)


class LocalSetup(TournamentSetup):
    tables = 1

    def __init__(self, game: str) -> None:
        super().__init__(game, bots=3)
        self._players: Sequence[str | Level] = [planning.default_name()]

    def count_people(self) -> int:
        return len(self._players)

    def list_decks(self) -> Sequence[str]:
        return [name for name in planning.list_installed_decks() if name not in decks.BUILT_IN]

    def locate_deck(self, name: str) -> str:
        return planning.list_deck_sources().get(name, name)

    def make_own_rows(self) -> Sequence[Row]:
        about = "Everybody plays at this keyboard. Enter changes the list."
        return [Row("people", "People", ", ".join(self._players) or "none", about)]

    def make_start_row(self, length: str) -> Row:
        return Row("start", f"► Make the draw ({length})", help="You can stop, and go on later.")

    @work(exclusive=True)
    async def action_people(self) -> None:
        typed = await self.app.push_screen_wait(Ask("Who plays?", "Put commas between the names."))
        try:
            if typed is not None:
                self._players = parsing.parse_players(typed) if typed else ()
            self.fill()
        except BadSetup as error:
            self.complain(error)

    async def begin(self) -> None:
        settings = evolve(self.settings, decks=tuple(map(self.locate_deck, self.settings.decks)))
        check_cards(settings, await asyncio.to_thread(planning.deal, settings.game, settings.decks))
        people = [one if isinstance(one, Level) else planning.person(one) for one in self._players]
        entrants = [*people, *self.bots]
        file = await asyncio.to_thread(local.draw_up, settings, entrants, int(time.time()))
        self.finish(True)
        self.app.go(RunTournament(file))
