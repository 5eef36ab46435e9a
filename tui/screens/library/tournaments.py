"""The library's tab of tournaments."""

from asyncio import to_thread
from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content

from tui.library import StoredMatch
from tui.screens.base import sentence
from tui.screens.library.wording import matches_filter
from tui.tournament.stored import HEADINGS, StoredTournament, list_cells, list_tournaments
from tui.widgets.canvas import MUTED, Text
from tui.widgets.column_list import Column, ColumnList

_DATE, _TITLE, _ENTRANTS, _RESULT = HEADINGS
_COLUMNS = (
    Column(_DATE, 16),
    Column(_TITLE, 18, share=1),
    Column(_ENTRANTS, 8, right=True),
    Column(_RESULT, 26, share=2),
)


class TournamentsTab(Vertical):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "open", "Open", key_display="enter")]

    def __init__(self, folders: Sequence[Path]) -> None:
        super().__init__()
        self._folders = folders
        self._matches: Sequence[StoredMatch] = ()
        self._wanted = ""
        self.rows = ColumnList(_COLUMNS, _format_row)

    def compose(self) -> ComposeResult:
        yield self.rows

    def fill(self, matches: Sequence[StoredMatch], wanted: str) -> None:
        """Show the tournaments whose row or entrants fit the `wanted` words."""
        self._matches, self._wanted = matches, wanted
        if self.display:
            self._read()

    def describe_row(self) -> str:
        stored = self.rows.current
        if stored is None:
            return ""
        if stored.overview is None:
            return sentence(stored.problem)
        if not stored.checked:
            return "Some of its logs are still to be checked."
        return ", ".join(row.name for row in stored.overview.rows)

    def on_show(self) -> None:
        self._read()

    @work(exclusive=True)
    async def _read(self) -> None:
        found = await to_thread(list_tournaments, self._folders, self._matches)
        rows = [one for one in found if matches_filter(_format_for_filter(one), self._wanted)]
        if_empty = "Nothing fits the filter." if found else "No tournament is recorded yet."
        if self.is_attached and self.rows.is_attached:
            self.rows.fill(rows, if_empty, lambda old, new: old.path == new.path)
            self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        stored = self.rows.current
        return action != "open" or bool(stored and stored.ready_overview)

    def on_data_table_row_selected(self) -> None:
        if self.check_action("open", ()):
            self.action_open()

    def action_open(self) -> None:
        from tui.screens.library.stored_tournament import StoredTournamentScreen

        if (stored := self.rows.current) and stored.overview and self.screen.is_active:
            self.app.push_screen(StoredTournamentScreen(stored, stored.overview))


def _format_row(stored: StoredTournament) -> Sequence[Text]:
    styles = MUTED, "bold", "", "$warning" if stored.problem else ""
    return [Content.styled(*cell) for cell in zip(list_cells(stored), styles, strict=True)]


def _format_for_filter(stored: StoredTournament) -> str:
    names = (row.name for row in stored.overview.rows) if stored.overview else ()
    return " ".join((*list_cells(stored), *names))
