"""The widget that shows a tournament, and lets its viewer point at a match."""

from enum import Enum
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import clamp
from textual.message import Message

from tui.tournament.overview import Fixture, Overview, Phase, Status
from tui.widgets.canvas import MUTED, Canvas, fit, wrap
from tui.widgets.canvas_widget import CanvasWidget
from tui.widgets.tournament import table, words
from tui.widgets.tournament.bracket import BracketDrawing
from tui.widgets.tournament.ceremony import draw_ceremony
from tui.widgets.tournament.matches import draw_matches, list_matches

_MATCHES_WIDTH = 36
"""The least that the list of matches needs beside a table."""
_ROOMY_FROM_HEIGHT = 26
_MOST_NEXT = 12


class Pane(Enum):
    BRACKET = "Bracket"
    TABLE = "Table"
    MATCHES = "Matches"
    TROPHY = "Trophy"


class TournamentView(CanvasWidget, can_focus=True):
    """The entrants, the bracket or table, the matches, and at the end the trophy.

    Without `can_focus` it points at nothing, which suits a TV.
    """

    DEFAULT_CSS = "TournamentView { height: 1fr; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose('replay')", "Replay", key_display="enter"),
        Binding("enter", "choose('watch')", "Watch", key_display="enter"),
        *(Binding("m", f"show_pane('{pane.value}')", pane.value) for pane in Pane),
        Binding("down,j", "move(0, 1)", show=False),
        Binding("up,k", "move(0, -1)", show=False),
        Binding("right,l", "move(1, 0)", show=False),
        Binding("left,h", "move(-1, 0)", show=False),
        Binding("pagedown", "move(0, 10)", show=False),
        Binding("pageup", "move(0, -10)", show=False),
    ]

    class Chosen(Message):
        """Enter was pressed on a match that has a `log` to replay, or that is being played."""

        def __init__(self, fixture: Fixture) -> None:
            super().__init__()
            self.fixture = fixture

    def __init__(self, *, live: bool = True) -> None:
        """Without `live`, a match that is being played cannot be chosen."""
        super().__init__()
        self.overview: Overview | None = None
        self._live, self._page = live, 0
        self._you: int | None = None
        self._pane: Pane | None = None
        self._tie: tuple[int, int] | None = None
        self._match: int | None = None

    def show(self, overview: Overview, you: int | None = None) -> None:
        """Show this state, with the entrant `you` marked. The pointer stays on its match."""
        if (overview, you) == (self.overview, self._you):
            return
        before, self.overview, self._you = self.overview, overview, you
        if before is None or (before.id, len(before.bracket)) != (
            overview.id,
            len(overview.bracket),
        ):
            self._tie = self._match = None
        if before is None or (before.id, before.champions) != (overview.id, overview.champions):
            self._pane = Pane.TROPHY if overview.champions else None
        if overview.fixtures and (pointed := self.pointed):
            self._point_at(pointed)
        self._update()

    def show_page(self, page: int) -> None:
        """Show one of the pages that a TV goes through. The trophy has every other one."""
        over = bool(self.overview and self.overview.champions)
        wanted = Pane.TROPHY if over and page % 2 == 0 else None, page // 2 if over else page
        if wanted != (self._pane, self._page):
            self._pane, self._page = wanted
            self.redraw()

    @property
    def pane(self) -> Pane:
        return self._pane if self._pane in self._list_panes() else self._list_panes()[0]

    @property
    def pointed(self) -> Fixture | None:
        """The match or tie under the pointer. It starts on the viewer's own, or on a live one."""
        overview = self.overview
        if overview is None or not (self._lists_matches or self.pane is Pane.BRACKET):
            return None
        matches = list_matches(overview)
        first = next((one for one in matches if self._you in one.entrants), None)
        first = first or next(iter(matches), None)
        if self._lists_matches:
            return next((one for one in matches if one.number == self._match), first)
        round_, slot = self._tie or ((first.round, first.slot) if first else (0, 0))
        return overview.bracket[round_][slot]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "choose":
            return parameters == (self._find_use(self.pointed),)
        if action == "show_pane":
            panes = self._list_panes()
            following = panes[(panes.index(self.pane) + 1) % len(panes)]
            return len(panes) > 1 and parameters == (following.value,)
        return True

    def action_choose(self, _use: str) -> None:
        if fixture := self.pointed:
            self.post_message(self.Chosen(fixture))

    def action_show_pane(self, name: str) -> None:
        self._pane = Pane(name)
        self._update()

    def action_move(self, across: int, down: int) -> None:
        overview, pointed = self.overview, self.pointed
        if self.pane is Pane.TROPHY:
            self._pane = None
        elif overview and pointed and self._lists_matches:
            matches = list_matches(overview)
            self._point_at(matches[clamp(matches.index(pointed) + down, 0, len(matches) - 1)])
        elif overview and pointed:
            round_ = clamp(pointed.round + across, 0, len(overview.bracket) - 1)
            ties = overview.bracket[round_]
            slot = (pointed.slot << pointed.round >> round_) + down
            self._point_at(ties[clamp(slot, 0, len(ties) - 1)])
        else:
            self._page += 1 if across + down > 0 else -1
        self._update()

    def on_mouse_scroll_down(self) -> None:
        self.action_move(0, 1)

    def on_mouse_scroll_up(self) -> None:
        self.action_move(0, -1)

    def on_resize(self) -> None:
        self.refresh_bindings()

    def paint(self, canvas: Canvas) -> None:
        if (overview := self.overview) is None:
            return
        if self.pane is Pane.TROPHY:
            draw_ceremony(canvas, overview)
            return
        pointed = self.pointed if self.can_focus else None
        height = self._measure_body()
        body = canvas.window(1, 0, canvas.width - 2, height)
        if overview.phase is Phase.SIGN_UP:
            table.draw_entrants(body, overview, self._you)
        elif self.pane is Pane.BRACKET:
            BracketDrawing(overview, self._you, pointed, self._click, self._page).draw(body)
        else:
            self._draw_lists(body, overview, pointed)
        self._draw_notes(
            canvas.window(1, height, canvas.width - 2, canvas.height), overview, pointed
        )

    def _draw_lists(self, canvas: Canvas, overview: Overview, pointed: Fixture | None) -> None:
        """Draw the table, the matches, or both side by side."""
        width = min(canvas.width, 2 * table.MAX_WIDTH)
        left = (canvas.width - width) // 2
        if self.pane is Pane.TABLE and not self._lists_matches:
            table.draw_table(canvas, overview, self._you, self._page)
            return
        taken = width // 2 + 2 if self.pane is Pane.TABLE else 0
        if taken:
            table.draw_table(canvas.window(left, 0, taken - 2, canvas.height), overview, self._you)
        matches = canvas.window(left + taken, 0, width - taken, canvas.height)
        draw_matches(matches, overview, pointed, self._click)

    def _draw_notes(self, canvas: Canvas, overview: Overview, pointed: Fixture | None) -> None:
        """Say who plays next, and describe the match under the pointer, or else the whole."""
        about = Content(words.describe_state(overview))
        if pointed:
            about = Content(words.describe_fixture(overview, pointed))
            about = about.stylize("$warning") if pointed.ruling else about
        elif self.pane is Pane.TABLE:
            pages = table.count_pages(overview, self.size.width - 2, self._measure_body())
            page = f"Page {self._page % pages + 1} of {pages}" * (pages > 1)
            parts = page, table.format_legend(overview), about
            about = Content("  ").join(part for part in parts if part)
        coming = " · ".join(words.list_next(overview, self._you)[:_MOST_NEXT])
        lines = [Content.assemble(("Next ", "bold $accent"), coming)] if coming else []
        if canvas.height > 2 and lines:
            lines = wrap(lines[0], canvas.width)[: canvas.height - 2]
        described = wrap(about, canvas.width)
        lines += described if len(lines) + len(described) <= canvas.height else [about]
        for y, line in enumerate(lines, canvas.height - len(lines)):
            canvas.write(
                0, y, fit(line, canvas.width), "" if pointed or y < canvas.height - 1 else MUTED
            )

    def _measure_body(self) -> int:
        return self.size.height - (4 if self.size.height >= _ROOMY_FROM_HEIGHT else 2)

    @property
    def _has_room_for_both(self) -> bool:
        """Whether a table fits in one column, with the matches beside it."""
        rows = len(self.overview.rows) if self.overview else 0
        return rows < self._measure_body() and self.size.width >= 2 * (_MATCHES_WIDTH + 2)

    @property
    def _lists_matches(self) -> bool:
        if self.overview is None or self.overview.phase is Phase.SIGN_UP:
            return False
        return self.pane is Pane.MATCHES or (self.pane is Pane.TABLE and self._has_room_for_both)

    def _list_panes(self) -> list[Pane]:
        overview = self.overview
        if overview is None or overview.phase is Phase.SIGN_UP:
            return [Pane.TABLE]
        panes = [Pane.BRACKET if overview.bracket else Pane.TABLE, Pane.MATCHES]
        return [*panes, Pane.TROPHY] if overview.champions else panes

    def _find_use(self, fixture: Fixture | None) -> str | None:
        if fixture and fixture.log:
            return "replay"
        return "watch" if fixture and fixture.status is Status.PLAYING and self._live else None

    def _point_at(self, fixture: Fixture) -> None:
        self._match = fixture.number
        if self.overview and self.overview.bracket:
            self._tie = fixture.round, fixture.slot

    def _click(self, fixture: Fixture) -> None:
        if fixture == self.pointed and (use := self._find_use(fixture)):
            self.action_choose(use)
        self._point_at(fixture)
        self._update()

    def _update(self) -> None:
        self.redraw()
        if self.is_mounted:
            self.refresh_bindings()
