"""Exporting from a replay: what to export, its progress, and where it went.

A player names a file. A party's guest, whose Sideline runs on the host's machine, is given a line
that fetches it from their own.
"""

import os
from collections.abc import Sequence
from functools import partial
from itertools import count
from typing import ClassVar

from attrs import frozen
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from netplay.frontend import name_match
from tui import export as exports
from tui.export import Excerpt, ExportFormat
from tui.presentation.commentary import format_count
from tui.reports import Clip, Outline
from tui.screens.base import BaseApp, sentence
from tui.screens.path_input import ask_path
from tui.screens.progress import format_progress_bar, run_with_progress
from tui.server import limits
from tui.server.downloads import may_take_log, name_download
from tui.storage.new_files import check_new_file, write_new_file
from tui.storage.paths import CannotStore
from tui.widgets.dialogs import Dialog, Tell
from tui.widgets.form import Form, Row, after

_BAR_WIDTH = 56
_LOG_ENDING = ".jsonl"
_FORMATS = {
    ExportFormat.PAGE: ("A web page", "One file that plays offline in any browser, a phone's too."),
    ExportFormat.CAST: ("An asciicast", "A recording of the terminal, for asciinema to play."),
    None: ("The log", "The signed record, for any Sideline to replay and verify."),
}


@frozen
class Order:
    """What to export. `kind` is None for the match's log, and `tag` goes into the file's name."""

    excerpt: Excerpt
    kind: ExportFormat | None
    tag: str

    def make_name(self, stem: str, copy: int = 1) -> str:
        words = stem, self.tag, str(copy) * (copy > 1)
        return "-".join(filter(None, words)) + (self.kind.value if self.kind else _LOG_ENDING)


async def run_export(app: BaseApp, outline: Outline, clip: Clip | None) -> None:
    """Ask what to export, and do it. `clip` is the one on show. Await it in a worker."""
    offers_log = app.guest and may_take_log(outline.recording)
    if order := await app.push_screen_wait(ExportDialog(outline, clip, offers_log=offers_log)):
        try:
            await (_offer_download if app.guest else _save_file)(app, order)
        except CannotStore as error:
            app.push_screen(Tell("Nothing was exported", sentence(error)))


async def _save_file(app: BaseApp, order: Order) -> None:
    typed, detail = _find_free_name(order), "A file that exists is never overwritten."
    while path := await ask_path(app, "Export to which file?", detail, typed):
        if order.kind and not path.suffix and path.name:
            path = path.with_suffix(order.kind.value)
        try:
            kind = ExportFormat.of(path)
            check_new_file(path)
            if data := await app.push_screen_wait(ExportProgress(order.excerpt, kind)):
                write_new_file(path, data)
                app.push_screen(Tell("Exported", f"{path}\n\n{_FORMATS[kind][1]}"))
            return
        except CannotStore as error:
            typed, detail = str(path), sentence(error)


def _find_free_name(order: Order) -> str:
    names = map(partial(order.make_name, name_match(order.excerpt.recording.header)), count(1))
    return next(name for name in names if not os.path.lexists(name))


async def _offer_download(app: BaseApp, order: Order) -> None:
    recording = order.excerpt.recording
    data: bytes | None = recording.data
    if order.kind:
        data = await app.push_screen_wait(ExportProgress(order.excerpt, order.kind))
    if data is None:
        return
    name = order.make_name(name_download(recording))
    app.push_screen(FetchDialog(*app.offer_download(data, name)))


class ExportDialog(Dialog[Order | None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "answer(None)")]
    DEFAULT_CSS = "ExportDialog #about { margin-top: 1; height: 2; color: $text-muted; }"

    def __init__(self, outline: Outline, clip: Clip | None, *, offers_log: bool) -> None:
        super().__init__("Export", "", {"enter": "Export", "escape": "Cancel"})
        reel = exports.pick_highlights(outline)
        self._parts = {
            **({"This clip": (exports.pick_clip(outline, clip), str(clip.end))} if clip else {}),
            "The whole match": (exports.pick_stretch(outline), ""),
            **({"The highlights": (reel, "best")} if reel.clips else {}),
        }
        self._kinds: Sequence[ExportFormat | None] = [*ExportFormat, *[None] * offers_log]
        self._part, self._kind = next(iter(self._parts)), self._kinds[0]

    @property
    def _chosen_part(self) -> str:
        return self._part if self._kind else "The whole match"

    def body(self) -> ComposeResult:
        yield Form("choices", label_width=8)
        yield Static(id="about")

    def on_mount(self) -> None:
        self._fill()

    def on_form_turned(self, event: Form.Turned) -> None:
        if event.row.key == "kind":
            self._kind = after(self._kinds, self._kind, event.step)[0]
        elif event.row.turns:
            self._part = after([*self._parts], self._part, event.step)[0]
        self._fill()

    def on_form_chosen(self) -> None:
        excerpt, tag = self._parts[self._chosen_part]
        self.action_answer(Order(excerpt, self._kind, tag))

    def _fill(self) -> None:
        (excerpt, _), (name, about) = self._parts[self._chosen_part], _FORMATS[self._kind]
        has_choice = bool(self._kind) and len(self._parts) > 1
        what = Row("part", "What", self._chosen_part, turns=has_choice)
        self.query_one(Form).fill([what, Row("kind", "As", name, turns=True)])
        self.query_one("#about", Static).update(Content(f"{_describe(excerpt)}\n{about}"))


def _describe(excerpt: Excerpt) -> Content:
    if excerpt.stretch:
        return Content(format_count(excerpt.recording.entries, "entry", "entries"))
    if len(excerpt.clips) > 1:
        return Content(f"{len(excerpt.clips)} clips in a row")
    return Content(f"{excerpt.clips[0].when}: {excerpt.clips[0].text}").truncate(62, ellipsis=True)


class ExportProgress(Dialog[bytes | None]):
    """Paints an export in a thread, below play. The result is the file's bytes, or None."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "answer(None)")]
    DEFAULT_CSS = "ExportProgress #bar { margin-top: 1; }"
    app: BaseApp

    def __init__(self, excerpt: Excerpt, kind: ExportFormat) -> None:
        super().__init__("Painting the frames…", "", {"escape": "Cancel"})
        self._excerpt, self._kind = excerpt, kind
        self._data: bytes | None = None

    def body(self) -> ComposeResult:
        yield Static(_format_bar(0), id="bar")

    def on_mount(self) -> None:
        self._run()

    def _show_progress(self, percent: int) -> None:
        self.query_one("#bar", Static).update(_format_bar(percent))

    def _take_result(self, data: bytes) -> None:
        self._data = data
        self.on_screen_resume()

    def on_screen_resume(self) -> None:
        """Another dialog, such as the host's message, may have been in front when it finished."""
        if self._data:
            self.action_answer(self._data)

    @work(thread=True)
    def _run(self) -> None:
        paint = partial(exports.export, self._excerpt, self._kind)
        run_with_progress(self.app, self, paint, self._show_progress, self._take_result)


def _format_bar(percent: int) -> Content:
    return format_progress_bar(percent, _BAR_WIDTH) + f" {percent:>4}%"


class FetchDialog(Dialog[None]):
    """Shows the lines that fetch a guest's export. It has no sides, which would be copied too."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,escape", "answer(None)")]
    DEFAULT_CLASSES = "-no-sides"
    DEFAULT_CSS = """
    FetchDialog .fetch { text-style: bold; color: $accent; text-align: center; }
    FetchDialog .note { margin-top: 1; color: $text-muted; text-align: center; }
    """

    def __init__(self, line: str, for_windows: str) -> None:
        super().__init__("Take it home", "", {"enter": "Done"})
        self._lines = line, for_windows

    def body(self) -> ComposeResult:
        where = "Type this in another terminal, on your own machine:", "On Windows:"
        for words, line in zip(where, self._lines, strict=True):
            yield Static(words, classes="note")
            yield Static(Content(line), classes="fetch")
        minutes = round(limits.DOWNLOAD_LIFETIME_S / 60)
        lasts = f"It works for {minutes} minutes, for anybody who has the line."
        yield Static(f"{lasts}\nYou are shown it again when you quit.", classes="note")
