"""The screen that lists, checks, imports and exports decks.

A deck's report shows what it holds, and all in its file that was skipped or doubted. Dialogs ask
for the hints that `sideline deck` takes as flags.
"""

import asyncio
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, ClassVar

from attrs import asdict, evolve, frozen
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Input, Static

import decks
from decks import Ambiguous, Deck, DeckError, Hints, advice
from decks.hints import FORMATS, named_columns, named_separator
from decks.library import playable
from engine.text import plain
from netplay.frontend import describe_os_error
from tui.launch.planning import list_deck_sources
from tui.presentation.commentary import format_count
from tui.screens import path_input
from tui.screens.base import BaseApp, Page, sentence
from tui.storage.paths import decks_folder, prepare_decks_folder
from tui.widgets.dialogs import Ask, Confirm
from tui.widgets.form import Form, Row
from tui.widgets.list_dialogs import Pick

_A_FILE = Row("", "+ Check a file…", help="A spreadsheet, or an export from a quiz or card app.")


class ReportPanel(VerticalScroll):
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
        """The deck whose report is showing."""
        self._files: dict[str, Hints] = {}
        """The files that have been checked, each with the hints that the player gave."""
        self._shown = ""

    def body(self) -> ComposeResult:
        with Vertical(id="sheet"):
            yield Horizontal(
                Form("decks", "Decks"), ReportPanel(Static(id="report"), classes="panel")
            )
            yield Static(id="help")

    def on_mount(self) -> None:
        self._fill()

    def _fill(self) -> None:
        rows = [
            Row(source, plain(name), help=_describe_origin(name, guest=self.app.guest))
            for name, source in list_deck_sources().items()
        ]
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
            self.query_one(ReportPanel).focus()
        else:
            self.action_check()

    async def _read(self, source: str) -> DeckError | None:
        """Load a deck and show its report. If that fails, show the error and return it."""
        self._shown, self.deck = source, None
        self.refresh_bindings()
        self.query_one(ReportPanel).border_title = Content(plain(Path(source).name))
        self.show("#report", "Reading…")
        hints = self._files.get(source, Hints())
        deck, text, error = await asyncio.to_thread(
            _load_with_report, source, hints, shows_cards=not self.app.guest
        )
        if source == self._shown:
            self.deck = deck
            self.show("#report", text)
        return error

    async def _read_with_hints(self, file: str, hint: str | None = None) -> None:
        """Read a file, asking for this hint and for any that it needs, until Escape."""
        error = None if hint else await self._read(file)
        while hint := error.hint if isinstance(error, Ambiguous) else hint:
            why = _describe_error(error, file) if error else ""
            if (hints := await _ask_hint(self.app, self._files[file], hint, why)) is None:
                return
            self._files[file] = hints
            if (error := await self._read(file)) is None:
                return

    @work(exclusive=True)
    async def action_reread(self) -> None:
        file = self._shown
        if hint := await _pick_hint(self.app):
            await self._read_with_hints(file, hint)

    @work(exclusive=True)
    async def action_check(self) -> None:
        await self._check()

    async def _check(self) -> bool:
        path = await path_input.ask_path(self.app, "Which file?", "Its content tells its format.")
        if path:
            self._files[str(path)] = Hints()
            self._fill()
            self.query_one(Form).point_at(str(path))
            await self._read_with_hints(str(path))
        return path is not None

    @work(exclusive=True)
    async def action_install(self) -> None:
        """Import a file. Check it first, so that its report shows behind the dialog."""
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
            folder = prepare_decks_folder()
            path = await asyncio.to_thread(decks.install, deck, folder, name, replace=taken)
            self._fill()
            self.app.notify(f"{path.stem} is in the deck picker now.", markup=False)

    @work(exclusive=True)
    async def action_export(self) -> None:
        if not (deck := self.deck) or not deck.cards:
            self.complain("point at a deck with cards in it first")
            return
        detail = "The format is the one that is easy to edit. For questions, .jsonl gives JSON."
        path = await path_input.ask_path(
            self.app, "Export to which file?", detail, _suggest_file_name(deck)
        )
        try:
            if path:
                await asyncio.to_thread(_write, deck, path)
                self.explain(f"Exported to {plain(str(path))}")
        except OSError as error:
            self.complain(
                plain(f"cannot write {path}: {describe_os_error(error)}; choose another name")
            )


def _load_with_report(
    source: str, hints: Hints, *, shows_cards: bool
) -> tuple[Deck | None, Content, DeckError | None]:
    try:
        deck = decks.load(source, hints=hints)
    except DeckError as error:
        return None, Content.styled(f"! {_describe_error(error, source)}", "$warning"), error
    return deck, _format_report(deck) if shows_cards else _format_outline(deck), None


def _describe_error(error: DeckError, source: str) -> str:
    """Word an error without the path, which is on the screen, or advice for the command line."""
    text = error.doubt if isinstance(error, Ambiguous) else str(error)
    return sentence(text.removeprefix(f"{source}: "))


def _describe_origin(name: str, *, guest: bool) -> str:
    if name in decks.BUILT_IN:
        return "Built in."
    return "Offered by the host." if guest else "Installed, in a file that you can edit."


def _suggest_file_name(deck: Deck) -> str:
    return f"{Path(deck.name).stem}.deck"


def _write(deck: Deck, path: Path) -> None:
    """Export a deck to a new file. Raises `OSError` if the file exists."""
    text = decks.export(deck, as_json=path.suffix.lower() in (".json", ".jsonl"))
    with path.open("x", encoding="utf-8", newline="") as file:
        file.write(text)


@frozen
class _Typed:
    question: str
    example: str
    read: Callable[[str], object] = str


@frozen
class _Picked:
    question: str
    choices: Mapping[str, object]


_ROLES = "question, answer, choice, wrong, accept, category, level, note or skip"
_COUNTINGS = {
    "By number, from 1": "number",
    "By number, from 0": "index",
    "By letter": "letter",
    "By its text": "text",
}
_QUESTIONS: dict[str, _Typed | _Picked] = {
    "columns": _Typed(
        "What does each column hold?", f"From the left, with commas: {_ROLES}.", named_columns
    ),
    "header": _Picked("Is the first row a header?", {"Yes": True, "No": False}),
    "separator": _Typed("What parts the cells?", "Such as ; or tab or space.", named_separator),
    "card_separator": _Typed("What parts the cards?", r"Such as ; or \n\n.", named_separator),
    "answer_as": _Picked("How is the right choice named?", _COUNTINGS),
    "category": _Typed("What category are cards that have none?", ""),
    "encoding": _Typed("What is the encoding?", "Such as utf-8 or windows-1250."),
    "format": _Picked("What is the format?", {name: name for name in FORMATS}),
}
"""The question for each field of `Hints`."""


async def _pick_hint(app: BaseApp) -> str | None:
    rows = [Row(hint, hint.replace("_", " ").capitalize()) for hint in _QUESTIONS]
    return await app.push_screen_wait(Pick("What was misread?", rows))


async def _ask_hint(app: BaseApp, hints: Hints, hint: str, why: str = "") -> Hints | None:
    """Ask for one hint and add it, or return None if the player backs out. Await in a worker."""
    value: Any
    match _QUESTIONS[hint]:
        case _Typed(question, example, read):
            detail = "\n\n".join(filter(None, [why, example]))
            answer = await app.push_screen_wait(Ask(question, detail))
            value = read(answer) if answer else None
        case _Picked(question, choices):
            answer = await app.push_screen_wait(Pick(question, [Row(c, c) for c in choices]))
            value = choices[answer] if answer else None
    return None if answer is None else evolve(hints, **{hint: value})


_MAX_CATEGORIES = 20
_MAX_SKIPPED = 500


def _format_report(deck: Deck) -> Content:
    return Content("\n").join(
        [
            *_format_summary(deck),
            *_format_losses(deck),
            *_format_categories(deck),
            *_format_first_card(deck),
        ]
    )


def _format_outline(deck: Deck) -> Content:
    """Describe a deck without quoting a card, as a warning might."""
    return Content("\n").join([*_format_summary(deck), *_format_categories(deck)])


def _format_summary(deck: Deck) -> Iterator[Content]:
    skipped = f", {len(deck.skipped):,} skipped" if deck.skipped else ""
    yield Content.assemble(
        (format_count(len(deck.cards), f"{deck.kind} card") + skipped, "bold"),
        (f"  read as {deck.format}" if deck.format else "", "$text-muted"),
    )


def _format_losses(deck: Deck) -> Iterator[Content]:
    for warning in (*deck.warnings, *advice(deck)):
        yield Content.styled(f"! {sentence(plain(warning))}", "$warning")
    if deck.skipped:
        yield _format_heading("Skipped")
    for skip in deck.skipped[:_MAX_SKIPPED]:
        yield Content.assemble((f"line {skip.line}: ", "$warning"), plain(skip.reason))
    if more := len(deck.skipped[_MAX_SKIPPED:]):
        yield Content(f"and {more:,} more, which `sideline deck check` lists")


def _format_categories(deck: Deck) -> Iterator[Content]:
    if not deck.cards:
        return
    categories = list(deck.categories.items())
    yield _format_heading("Categories")
    yield from (Content(f"{n:>6,}  {name}") for name, n in categories[:_MAX_CATEGORIES])
    if more := len(categories[_MAX_CATEGORIES:]):
        yield Content(f"        and {more:,} more")


def _format_first_card(deck: Deck) -> Iterator[Content]:
    """Show the first card, which tells at once if a file's columns were misread."""
    if not deck.cards:
        return
    yield _format_heading("First card")
    for field, value in asdict(deck.cards[0]).items():
        if value:
            text = " · ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
            yield Content.assemble((f"{field}: ", "$text-muted"), text)


def _format_heading(text: str) -> Content:
    return Content.styled(f"\n{text}", "bold $primary")
