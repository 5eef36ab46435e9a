"""Listing, checking, importing and exporting decks."""

import asyncio
from pathlib import Path
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Input, Static

import decks
from decks import Ambiguous, Deck, DeckError, Hints
from decks.library import playable
from engine.text import plain
from netplay.frontend import describe_os_error
from tui.screens import path_input
from tui.screens.base import Page, sentence
from tui.screens.decks.hints import ask_hint, pick_hint
from tui.screens.decks.report import report
from tui.screens.setup.cards import sources
from tui.storage.paths import decks_folder
from tui.widgets.dialogs import Ask, Confirm
from tui.widgets.form import Form, Row

_A_FILE = Row("", "+ Check a file…", help="A spreadsheet, or an export from a quiz or card app.")


class Report(VerticalScroll):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("j", "scroll_down", show=False),
        Binding("k", "scroll_up", show=False),
    ]


class DecksScreen(Page[None]):
    heading = "Decks"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c", "check", "Check a file"),
        Binding("r", "reread", "Reread"),
        Binding("i", "install", "Import"),
        Binding("e", "export", "Export"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.deck: Deck | None = None
        """The one whose report is showing."""
        self._files: dict[str, Hints] = {}
        """Those that have been checked, and what the player has said about each."""
        self._shown = ""

    def body(self) -> ComposeResult:
        with Vertical(id="sheet"):
            yield Horizontal(Form("decks", "Decks"), Report(Static(id="report"), classes="panel"))
            yield Static(id="help")

    def on_mount(self) -> None:
        self._fill()

    def _fill(self) -> None:
        rows = [Row(source, plain(name), help=_about(name)) for name, source in sources().items()]
        about = "Checked, not yet installed: i imports it, and r rereads it as you say."
        rows += [Row(file, f"? {plain(Path(file).name)}", help=about) for file in self._files]
        self.query_one(Form).fill([*rows, _A_FILE] if path_input.may_type_paths(self.app) else rows)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "reread":
            return self._shown in self._files
        return action not in ("check", "install", "export") or path_input.may_type_paths(self.app)

    def on_form_pointed(self, event: Form.Pointed) -> None:
        row = self.query_one(Form).row  # The cursor may have moved on since the event.
        if row and row.key and row.key != self._shown:
            self.run_worker(self._read(row.key), group="read")

    def on_form_chosen(self, event: Form.Chosen) -> None:
        if event.row.key:
            self.query_one(Report).focus()
        else:
            self.action_check()

    async def _read(self, source: str) -> DeckError | None:
        """Show its report, or else show and give the reason why it has none."""
        self._shown, self.deck = source, None
        self.refresh_bindings()
        self.query_one(Report).border_title = Content(plain(Path(source).name))
        self.show("#report", "Reading…")
        hints = self._files.get(source, Hints())
        deck, text, error = await asyncio.to_thread(_examine, source, hints)
        if source == self._shown:
            self.deck = deck
            self.show("#report", text)
        return error

    async def _settle(self, file: str, hint: str | None = None) -> None:
        """Read a file, asking for this hint and for any that it needs, until Escape."""
        error = None if hint else await self._read(file)
        while hint := error.hint if isinstance(error, Ambiguous) else hint:
            why = _trouble(error, file) if error else ""
            if (hints := await ask_hint(self.app, self._files[file], hint, why)) is None:
                return
            self._files[file] = hints
            if (error := await self._read(file)) is None:
                return

    @work(exclusive=True)
    async def action_reread(self) -> None:
        file = self._shown
        if hint := await pick_hint(self.app):
            await self._settle(file, hint)

    @work(exclusive=True)
    async def action_check(self) -> None:
        await self._check()

    async def _check(self) -> bool:
        path = await path_input.ask_path(self.app, "Which file?", "Its content tells its format.")
        if path:
            self._files[str(path)] = Hints()
            self._fill()
            self.query_one(Form).point_at(str(path))
            await self._settle(str(path))
        return path is not None

    @work(exclusive=True)
    async def action_install(self) -> None:
        """The file is checked first, so that its report is there to see behind the question."""
        if (self._shown in self._files or await self._check()) and self.deck:
            try:
                await self._install(playable(self.deck))
            except DeckError as error:
                self.complain(str(error).removesuffix(": use --name").removesuffix(" with --name"))

    async def _install(self, deck: Deck) -> None:
        field = Input("-".join(Path(deck.name).stem.split()))
        skipped = f"{len(deck.skipped):,} skipped, as the report lists." if deck.skipped else ""
        question = Ask(f"Import {len(deck.cards):,} cards under what name?", skipped, field)
        if not (name := await self.app.push_screen_wait(question)):
            return
        taken = name.casefold() in map(str.casefold, decks.installed(decks_folder()))
        replace = Confirm(f"Replace {name}?", "The old deck is kept as a .bak file.", "Replace")
        if not taken or await self.app.push_screen_wait(replace):
            path = await asyncio.to_thread(decks.install, deck, decks_folder(), name, replace=taken)
            self._fill()
            self.app.notify(f"{path.stem} is in the deck picker now.", markup=False)

    @work(exclusive=True)
    async def action_export(self) -> None:
        if not (deck := self.deck) or not deck.cards:
            self.complain("point at a deck with cards in it first")
            return
        detail = "The format is the one that is easy to edit. For questions, .jsonl gives JSON."
        path = await path_input.ask_path(self.app, "Export to which file?", detail, _file_for(deck))
        try:
            if path:
                await asyncio.to_thread(_write, deck, path)
                self.explain(f"Exported to {plain(str(path))}")
        except OSError as error:
            self.complain(
                plain(f"cannot write {path}: {describe_os_error(error)}; choose another name")
            )


def _examine(source: str, hints: Hints) -> tuple[Deck | None, Content, DeckError | None]:
    try:
        deck = decks.load(source, hints=hints)
    except DeckError as error:
        return None, Content.styled(f"! {_trouble(error, source)}", "$warning"), error
    return deck, report(deck), None


def _trouble(error: DeckError, source: str) -> str:
    """Without the file's path, which is on the screen already, or advice for the command line."""
    text = error.doubt if isinstance(error, Ambiguous) else str(error)
    return sentence(text.removeprefix(f"{source}: "))


def _about(name: str) -> str:
    return "Built in." if name in decks.BUILT_IN else "Installed, in a file that you can edit."


def _file_for(deck: Deck) -> str:
    return f"{Path(deck.name).stem}.deck"


def _write(deck: Deck, path: Path) -> None:
    """An existing file is refused."""
    text = decks.export(deck, as_json=path.suffix.lower() in (".json", ".jsonl"))
    with path.open("x", encoding="utf-8", newline="") as file:
        file.write(text)
