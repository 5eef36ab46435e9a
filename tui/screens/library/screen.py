"""The library: the matches, a preview and the standings, filled in as logs are checked."""

from asyncio import sleep, to_thread
from collections.abc import Sequence
from functools import partial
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
from tui.library.best import find_night, pick_best_of
from tui.library.catalogue import Catalogue, StoredMatch
from tui.library.ratings import Result, list_results
from tui.library.search import Search
from tui.library.standings_text import LEGEND
from tui.presentation.commentary import add_full_stop, format_count
from tui.screens import path_input
from tui.screens.base import Page, sentence
from tui.screens.library import wording
from tui.screens.library.best import BestScreen
from tui.screens.library.preview import HighlightRow, MatchPreview
from tui.screens.library.standings import StandingsTab
from tui.screens.library.tournaments import TournamentsTab
from tui.storage import stars
from tui.storage.paths import CannotStore
from tui.storage.players import read_unranked
from tui.storage.stars import Star
from tui.widgets.canvas import Text
from tui.widgets.column_list import ColumnList
from tui.widgets.dialogs import Confirm, Tell
from tui.widgets.form import TextInput
from tui.widgets.keys import Key

BATCH_S = 0.3
"""How long logs are read for, between updates of the list."""
TABS = "matches", "standings", "tournaments"
_OPEN_HINT = Key("o", None, "Open a log from elsewhere").caption
_BEST_HINT = Key("b", None, "Best of the night").caption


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
        Binding("enter", "watch", "Watch", key_display="enter"),
        Binding("right,l", "pick_highlight", show=False),
        Binding("left,h", "leave_filter", show=False),
        Binding("H", "watch_all", show=False),
        Binding("b", "best", show=False),
        Binding("asterisk", "star", show=False),
        Binding("m", "report", "Report"),
        Binding("e", "review", "Review"),
        Binding("r", "resume", "Resume"),
        Binding("d,delete", "delete", "Delete"),
        Binding("slash,f", "filter", "Filter", key_display="/", priority=True),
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
        self._stars: frozenset[Star] = frozenset()
        self._starred: dict[str, bool] = {}
        """For each match that has any star: whether one is on the match itself."""
        self.matches = ColumnList(wording.MATCH_COLUMNS, self._format_match)
        self.preview = MatchPreview(Static(id="help"))
        self._results: Sequence[Result] = ()
        self.standings = StandingsTab()
        self.tournaments = TournamentsTab(folders)
        self._filter = Filter(placeholder=wording.FILTER_HINT, max_length=80)
        self._filter.cursor_blink = self._filter.select_on_focus = False

    def body(self) -> ComposeResult:
        with Vertical(id="sheet"):
            with Vertical(id="lists", classes="panel"):
                yield self.matches
                yield self.standings
                yield self.tournaments
                yield self._filter
            yield self.preview

    def on_screen_resume(self) -> None:
        self._take_stars(stars.load())
        if self.focused is not self.preview.rows:
            self.action_show_tab(self._tab)
        self._load()

    def on_screen_suspend(self) -> None:
        self.preview.update_board()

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
            more = bool(self._catalogue.unchecked)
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
        finds = Search(wanted).finds
        matches = [m for m in found if not wanted or finds(self._spell_row(m), m.summary.happened)]
        waiting = self._found is None or unchecked
        none = (
            "Nothing fits the filter." if wanted else "" if waiting else "No match is recorded yet."
        )
        self.matches.fill(matches, none, _is_same)
        self.standings.fill(self._results, wanted, waiting=bool(waiting))
        self.tournaments.fill(found, wanted)
        ids = {match.summary.match for match in found} - {""}
        total = format_count(len(ids), "match", "matches")
        self.caption("#lists", f"{len(matches):,} of {total}" if wanted else total)
        hints = [_BEST_HINT] * bool(ids) + [_OPEN_HINT] * path_input.may_type_paths(self.app)
        idle = Content("  ").join(hints)
        self.show("#aside", f"Checking {format_count(unchecked, 'log')}…" if unchecked else idle)
        self._describe_row()

    def _take_stars(self, found: frozenset[Star]) -> None:
        self._stars = found
        self._starred = {star.match: Star(star.match) in found for star in found}
        self.matches.reformat()

    def _format_match(self, match: StoredMatch) -> Sequence[Text]:
        return wording.format_match(match, starred=self._starred.get(match.summary.match))

    def _spell_row(self, match: StoredMatch) -> str:
        return wording.format_for_filter(match, starred=match.summary.match in self._starred)

    @property
    def _shown_list(self) -> ColumnList[Any]:
        lists: tuple[ColumnList[Any], ...] = (
            self.matches,
            self.standings.rows,
            self.tournaments.rows,
        )
        return lists[TABS.index(self._tab)]

    @property
    def _match(self) -> StoredMatch | None:
        return self.matches.current if self.matches.display else None

    @property
    def _picked(self) -> HighlightRow | None:
        """The highlight pointed at, while their list has the focus."""
        return self.preview.rows.current if self.focused is self.preview.rows else None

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
        picking = self.focused is self.preview.rows
        return {
            "replay": opens and not picking,
            "watch": picking,
            "pick_highlight": bool(match and self.preview.rows.items),
            "leave_filter": picking,
            "watch_all": opens,
            "best": bool(self._found),
            "star": bool(match and match.summary.match),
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
        match = self._match
        if picked := self._picked:
            self.explain(f"{picked.highlight.when}: {add_full_stop(picked.highlight.text)}")
        elif match:
            self.explain(wording.describe_match(match, seats.find_seats(match, self._seats)))
        else:
            self.explain(
                {"standings": LEGEND, "tournaments": self.tournaments.describe_row()}.get(
                    self._tab, ""
                )
            )
        row = self._spell_row(match) if match else ""
        is_wanted = partial(Search(self._filter.value).finds_happening, row)
        self.preview.show(match, self._stars, is_wanted)
        self.query_one("#lists").border_title = _format_tabs(self._tab)
        self.refresh_bindings()

    def on_data_table_row_selected(self) -> None:
        if self.check_action("replay", ()):
            self.action_replay()
        elif self.check_action("watch", ()):
            self.action_watch()

    def on_descendant_focus(self) -> None:
        self._describe_row()

    def on_input_changed(self) -> None:
        self._fill()

    def action_replay(self) -> None:
        if match := self._match:
            self.app.go(Replay(match.log))

    def action_pick_highlight(self) -> None:
        self.set_focus(self.preview.rows)

    def action_watch(self) -> None:
        if (match := self._match) and (row := self._picked):
            self.app.go(Replay(match.log, clip=row.clip.end))

    def action_watch_all(self) -> None:
        if match := self._match:
            self.app.go(Replay(match.log, highlights=True))

    def action_best(self) -> None:
        """Play the best of the evening of the match pointed at, or else of the latest."""
        found = self._found or ()
        night = find_night(found, self._match or found[0])
        if reel := pick_best_of(night):
            self.app.push_screen(BestScreen(reel, min(match.when for match in night)))
        elif all(match.checked for match in night):
            self.complain("nothing stood out in that evening's matches")
        else:
            self.complain("that evening's logs are still being checked")

    def action_star(self) -> None:
        """Star the highlight pointed at, if their list has the focus, or else the match."""
        if match := self._match:
            star = Star(match.summary.match, self._picked.clip.end if self._picked else None)
            try:
                self._take_stars(stars.toggle(star))
            except CannotStore as error:
                self.complain(error)
            else:
                self._fill()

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
            question = Confirm(*wording.format_delete_question(match, self._seat), "Delete", "Keep")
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
        for name, pane in zip(TABS, (self.matches, self.standings, self.tournaments), strict=True):
            pane.display = name == tab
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
        if self.focused is self.preview.rows:
            self.action_leave_filter()
        elif self._filter.display:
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
