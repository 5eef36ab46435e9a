"""The library's preview of one match: its board, beside its highlights."""

from asyncio import sleep
from collections.abc import Callable, Container, Sequence
from functools import lru_cache
from pathlib import Path
from threading import Lock

from attrs import frozen
from textual import work
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget

from netplay import BadLog, read_log
from tui.library.catalogue import StoredMatch
from tui.reports import Clip, Highlight, Outline
from tui.storage.stars import Star
from tui.system.priority import run_in_background
from tui.widgets.canvas import MUTED, Text
from tui.widgets.clip_player import ClipView
from tui.widgets.column_list import Column, ColumnList
from tui.widgets.keys import Key
from tui.widgets.marks import STAR, sign
from tui.widgets.seats import embolden_names

SETTLE_S = 0.15
"""The cursor rests so long on a match before its log is read, so that scrolling reads none."""
_COLUMNS = Column("", len("45+1'"), right=True), Column("", 16, share=1)


@frozen
class HighlightRow:
    highlight: Highlight
    clip: Clip
    starred: bool


class MatchPreview(Horizontal):
    """A board that rests on the highlight pointed at, and plays it while their list has focus.

    `note` lies under the highlights, and is all that shows while there is no match.
    """

    DEFAULT_CSS = """
    MatchPreview {
        & > ClipView { width: 4fr; min-width: 40; }
        & > Vertical { width: 3fr; min-width: 40; max-width: 62; }
        #highlights.panel { height: 1fr; padding: 0; }
        min-height: 12;
        max-height: 27;
        &.-folded { min-height: 2; }
        &.-folded > ClipView, &.-folded #highlights { display: none; }
        &.-folded > Vertical { max-width: 100%; }
    }
    """

    def __init__(self, note: Widget) -> None:
        super().__init__()
        self.rows = ColumnList(_COLUMNS, self._format_row)
        self.view = ClipView(lambda: self.app.animation_level != "none")
        self.outline: Outline | None = None
        self._panel = Vertical(self.rows, id="highlights", classes="panel")
        self._note = note
        self._source: tuple[Path, str] | None = None
        """The log that is wanted, and its stamp."""
        self._stars: Container[Star] = ()
        self._is_wanted: Callable[[str], bool] = lambda _: False
        self._showing: object = None
        self._reading = Lock()
        self._read_outline = lru_cache(4)(_read_outline)

    def compose(self) -> ComposeResult:
        yield self.view
        yield Vertical(self._panel, self._note)

    def show(
        self, match: StoredMatch | None, stars: Container[Star], is_wanted: Callable[[str], bool]
    ) -> None:
        """Show a match. If the text of any of its highlights `is_wanted`, list only those."""
        self._stars, self._is_wanted = stars, is_wanted
        self.set_class(match is None, "-folded")
        readable = match and match.checked and match.summary.match
        source = (match.log, match.summary.stamp) if match and readable else None
        if source != self._source:
            self._source, self.outline = source, None
            self._load()
        self._fill()

    def on_data_table_row_highlighted(self) -> None:
        self.update_board()

    def on_descendant_focus(self) -> None:
        self.update_board()

    def on_descendant_blur(self) -> None:
        self.update_board()

    def update_board(self) -> None:
        row, plays = self.rows.current, self.rows.has_focus and self.screen.is_current
        wanted = self.outline, row.clip if row else None, plays
        if wanted != self._showing:
            self._showing = wanted
            self._show_board(*wanted)
            self.rows.reformat()
        across = Key("left", None, "Back") if plays else Key("right", None, "Pick")
        keys = [across, Key("H", None, "Watch all")] if row else []
        captions = (key.caption for key in (*keys, Key("*", None, "Star")))
        self._panel.border_subtitle = Content("  ").join(captions)

    @work(exclusive=True, group="board")
    async def _show_board(self, outline: Outline | None, clip: Clip | None, plays: bool) -> None:
        if outline is None:
            await self.view.clear()
        elif clip and plays:
            await self.view.play(outline.recording, clip)
        else:
            await self.view.show_outcome(outline.recording, clip)

    @work(exclusive=True, group="log")
    async def _load(self) -> None:
        if source := self._source:
            await sleep(SETTLE_S)
            self.outline = await run_in_background(self._read, source)
            self._source = source if self.outline else None
            self._fill()

    def _read(self, source: tuple[Path, str]) -> Outline | None:
        """Read one log at a time, and none that the cursor has left while it waited."""
        with self._reading:
            return self._read_outline(*source) if source == self._source else None

    def _fill(self) -> None:
        if not (self.is_attached and self.rows.is_mounted):
            return
        every = self._list_rows(self.outline) if self.outline else []
        rows = [row for row in every if self._is_wanted(row.highlight.text)] or every
        is_new = [row.highlight for row in rows] != [row.highlight for row in self.rows.items]
        none = "Nothing stood out." if self.outline else "Reading…" if self._source else ""
        self.rows.fill(rows, none, _is_same)
        if is_new and rows:
            self.rows.move_cursor(row=rows.index(max(rows, key=_rank)))
        some = f"{len(rows)} of {len(every)} highlights"
        self._panel.border_title = some if len(rows) < len(every) else "Highlights"
        self.update_board()

    def _list_rows(self, outline: Outline) -> list[HighlightRow]:
        clips = ((one, outline.find_clip(one)) for one in outline.highlights)
        match = outline.recording.id
        return [
            HighlightRow(one, clip, Star(match, clip.end) in self._stars) for one, clip in clips
        ]

    def _format_row(self, row: HighlightRow) -> Sequence[Text]:
        names = self.outline.recording.header.names if self.outline else ()
        star, one = STAR + " " if row.starred else "", row.highlight
        text = Content.assemble(sign(one.mark), " ", star, embolden_names(one.text, names))
        style = "bold $accent" if row is self.rows.current else MUTED
        return Content.styled(one.when.replace("Turn ", "T"), style), text


def _read_outline(log: Path, _stamp: str) -> Outline | None:
    try:
        return Outline(read_log(log))
    except BadLog:
        return None


def _rank(row: HighlightRow) -> tuple[bool, float, bool]:
    return row.starred, row.clip.drama, row.highlight.text == row.clip.text


def _is_same(old: HighlightRow, new: HighlightRow) -> bool:
    return old.highlight == new.highlight
