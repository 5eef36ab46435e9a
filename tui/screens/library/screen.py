"""The library: the recorded matches and the standings, filled in as their logs are checked."""

from asyncio import sleep, to_thread
from collections.abc import Sequence
from pathlib import Path
from typing import Any, ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from netplay import Unfinished
from tui.launch.requests import Replay, Resume
from tui.library import seats
from tui.library.catalogue import Catalogue, StoredMatch
from tui.library.ratings import Result, list_results
from tui.library.standings_text import LEGEND
from tui.presentation.commentary import format_count
from tui.screens import path_input
from tui.screens.base import Page, sentence
from tui.screens.library import wording
from tui.screens.library.standings import StandingsTab
from tui.storage.paths import CannotStore
from tui.storage.players import read_unranked
from tui.widgets.column_list import ColumnList
from tui.widgets.dialogs import Confirm, Tell
from tui.widgets.form import TextInput

BATCH_S = 0.3
"""How long logs are read for, between updates of the list."""
TABS = "matches", "standings"
_OPEN_HINT = Content.assemble(("o", "bold $footer-key-foreground"), " Open a log from elsewhere")


class Filter(TextInput):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,down,up,tab", "screen.leave_filter", "Done", key_display="enter")
    ]


class LibraryScreen(Page[None], inherit_bindings=False):
    """The matches in `folders`, and their standings.

    `may_change` allows resuming and deleting. Without `unfinished`, only finished matches show.
    Without `check`, another process checks the logs, and this screen waits for its index.
    """

    heading = "Library"
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "replay", "Replay", key_display="enter"),
        Binding("m", "report", "Report"),
        Binding("e", "review", "Review"),
        Binding("r", "resume", "Resume"),
        Binding("d,delete", "delete", "Delete"),
        Binding("slash,f", "filter", "Filter", key_display="/"),
        *(Binding("tab", f"switch_tab('{tab}')", tab.title()) for tab in TABS),
        Binding("shift+tab", "turn_back", show=False),
        Binding("s", "show_tab('standings')", show=False),
        Binding("o", "open", show=False),
        Binding("escape", "back", "Back"),
    ]

    def __init__(
        self,
        folders: Sequence[Path],
        *,
        may_change: bool = True,
        unfinished: bool = True,
        check: bool = True,
        tab: str = TABS[0],
    ) -> None:
        super().__init__()
        self._catalogue, self._may_change, self._unfinished = (
            Catalogue(folders),
            may_change,
            unfinished,
        )
        self._check, self._tab = check, tab
        self._unranked = read_unranked()
        self._found: Sequence[StoredMatch] | None = None
        self._seats: Sequence[Unfinished] = ()
        self.matches = ColumnList(wording.MATCH_COLUMNS, wording.format_match)
        self._results: Sequence[Result] = ()
        self.standings = StandingsTab()
        self._filter = Filter(placeholder="a player, a game, a date, a result", max_length=80)
        self._filter.cursor_blink = self._filter.select_on_focus = False

    def body(self) -> ComposeResult:
        with Vertical(id="sheet"):
            with Vertical(id="lists", classes="panel"):
                yield self.matches
                yield self.standings
                yield self._filter
            yield Static(id="help")

    def on_screen_resume(self) -> None:
        self.action_show_tab(self._tab)
        self._load()

    @work(exclusive=True, group="read")
    async def _load(self) -> None:
        """Read the logs in batches. Stop when another screen is in front, to leave it the CPU."""
        await to_thread(self._catalogue.scan)
        await self._reload()
        self._seats = await to_thread(seats.list_own_seats) if self._may_change else ()
        while not self._check and self._catalogue.unchecked and self.is_current:
            await sleep(BATCH_S)
            await to_thread(self._catalogue.scan)
            await self._reload()
        for stage in (self._catalogue.skim, self._catalogue.check) if self._check else ():
            more = True
            while more and self.is_current:
                more = await to_thread(stage, BATCH_S)
                await self._reload()
        await to_thread(self._catalogue.save)

    async def _reload(self) -> None:
        found = await to_thread(self._catalogue.matches)
        self._results = await to_thread(list_results, found, self._unranked)
        self._found = [match for match in found if self._unfinished or match.summary.result]
        self._fill()

    @property
    def _is_gone(self) -> bool:
        """Whether the screen is closing: its widgets go before its worker and messages stop."""
        return not (self.app.is_running and self in self.app.screen_stack)

    def _fill(self) -> None:
        if self._is_gone:
            return
        found, wanted, unchecked = self._found or (), self._filter.value, self._catalogue.unchecked
        matches = [
            m
            for m in found
            if not wanted or wording.matches_filter(wording.format_for_filter(m), wanted)
        ]
        waiting = self._found is None or unchecked
        none = (
            "Nothing fits the filter." if wanted else "" if waiting else "No match is recorded yet."
        )
        self.matches.fill(matches, none, _is_same)
        self.standings.fill(self._results, wanted, waiting=bool(waiting))
        ids = {match.summary.match for match in found} - {""}
        total = format_count(len(ids), "match", "matches")
        self.caption("#lists", f"{len(matches):,} of {total}" if wanted else total)
        idle = _OPEN_HINT if path_input.may_type_paths(self.app) else ""
        self.show("#aside", f"Checking {format_count(unchecked, 'log')}…" if unchecked else idle)
        self._describe_row()

    @property
    def _shown_list(self) -> ColumnList[Any]:
        lists: tuple[ColumnList[Any], ...] = self.matches, self.standings.rows
        return lists[TABS.index(self._tab)]

    @property
    def _match(self) -> StoredMatch | None:
        return self.matches.current if self.matches.display else None

    @property
    def _seat(self) -> Unfinished | None:
        match = self._match
        ours = seats.find_seats(match, self._seats) if match else []
        return next((seat for seat in ours if not seat.in_use), None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self.focused is self._filter:
            return action in ("back", "leave_filter")
        match = self._match
        opens = bool(match and (match.summary.match or not match.checked))
        return {
            "replay": opens,
            "report": opens,
            "review": opens,
            "resume": bool(self._seat),
            "delete": self._may_change and bool(match),
            "switch_tab": parameters == (self._find_tab(1),),
            "open": path_input.may_type_paths(self.app),
        }.get(action, True)

    def on_data_table_row_highlighted(self) -> None:
        self._describe_row()

    def _describe_row(self) -> None:
        if self._is_gone:
            return
        if match := self._match:
            self.explain(wording.describe_match(match, seats.find_seats(match, self._seats)))
        else:
            self.explain(LEGEND if self.standings.display else "")
        self.query_one("#lists").border_title = _format_tabs(self._tab)
        self.refresh_bindings()

    def on_data_table_row_selected(self) -> None:
        if self.check_action("replay", ()):
            self.action_replay()

    def on_input_changed(self) -> None:
        self._fill()

    def action_replay(self) -> None:
        if match := self._match:
            self.app.go(Replay(match.log))

    def action_report(self) -> None:
        if match := self._match:
            self.app.go(Replay(match.log, report=True))

    def action_review(self) -> None:
        if match := self._match:
            self.app.go(Replay(match.log, review=True))

    def action_resume(self) -> None:
        if (seat := self._seat) and (match := self._match):
            own = seat.log in match.copies and not match.summary.result
            self.app.go(Resume(seat.log if own else match.log))

    def action_delete(self) -> None:
        if match := self._match:
            question = Confirm(*wording.word_delete_question(match, self._seat), "Delete", "Keep")
            self.app.push_screen(question, lambda yes: self._delete(match) if yes else None)

    def _delete(self, match: StoredMatch) -> None:
        try:
            seats.delete(match)
        except CannotStore as error:
            self.app.push_screen(Tell("The match was not deleted", sentence(error)))

    @work(exclusive=True)
    async def action_open(self) -> None:
        if log := await path_input.ask_path(self.app, "Which log?", "It needs no other file."):
            self.app.go(Replay(log))

    def action_switch_tab(self, to: str) -> None:
        self.action_show_tab(to)

    def action_turn_back(self) -> None:
        self.action_show_tab(self._find_tab(-1))

    def action_show_tab(self, tab: str) -> None:
        self._tab = tab
        self.matches.display, self.standings.display = (tab == one for one in TABS)
        self.action_leave_filter()

    def _find_tab(self, step: int) -> str:
        return TABS[(TABS.index(self._tab) + step) % len(TABS)]

    def action_filter(self) -> None:
        self._filter.display = True
        self.set_focus(self._filter)

    def action_leave_filter(self) -> None:
        self._filter.display = bool(self._filter.value)
        self.set_focus(self._shown_list)
        self._describe_row()

    def action_back(self) -> None:
        if self._filter.display:
            self._filter.value = ""
            self._fill()
            self.action_leave_filter()
        else:
            self.finish()


def _is_same(old: StoredMatch, new: StoredMatch) -> bool:
    """Return whether the cursor should follow a match from one listing to the next.

    It does not until the header is read, since the match has no place in the order before that.
    """
    return old.log in new.copies and bool(old.summary.match or old.checked)


def _format_tabs(shown: str) -> Content:
    on, off = "bold $primary reverse", "not bold $text-muted"
    tabs = (Content.styled(f" {tab.title()} ", on if tab == shown else off) for tab in TABS)
    return Content(" ").join(tabs)
