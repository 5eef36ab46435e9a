"""The library's tab of standings: one game at a time, for tonight or for all time."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content

from tui.library import standings_text as words
from tui.library.ratings import Result
from tui.library.standings import FORM, Standing, list_standings
from tui.presentation.registry import PACKAGES
from tui.screens.library import wording
from tui.widgets.canvas import MUTED, Text
from tui.widgets.choice_bar import ChoiceBar
from tui.widgets.column_list import Column, ColumnList
from tui.widgets.form_marks import format_change, format_form
from tui.widgets.podium import Podium, Step

_WIDTHS = 2, 12, 10, 8, 2 * FORM - 1, 10, 8
_COLUMNS = [
    Column(heading, width, share=3 if n == 1 else 1 if n else 0, right=n in (0, 5, 6))
    for n, (heading, width) in enumerate(zip(words.HEADINGS, _WIDTHS, strict=True))
]
_TONIGHT, _ALL_TIME = "Tonight", "All time"


class StandingsTab(Vertical):
    """The standings. They open on the latest game, and on tonight if anybody has played."""

    DEFAULT_CSS = """
    StandingsTab {
        ChoiceBar { margin: 0 1; }
        ColumnList { margin-top: 1; }
        Podium { height: 12; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "open_player", "Player's page", key_display="enter"),
        Binding("right,l", "change_game(1)", "Game", key_display="←→"),
        Binding("left,h", "change_game(-1)", show=False),
        Binding("a", f"choose('{_ALL_TIME}')", _ALL_TIME),
        Binding("a", f"choose('{_TONIGHT}')", _TONIGHT),
    ]
    _PODIUM_FROM_HEIGHT = 28

    def __init__(self) -> None:
        super().__init__()
        self._results: Sequence[Result] = ()
        self._tables: dict[bool, list[Standing]] = {}
        """The standings that have been worked out, by whether they are tonight's."""
        self._wanted, self._waiting = "", True
        self._game: str | None = None
        self._tonight: bool | None = None
        self.rows = ColumnList(_COLUMNS, self._format_row)
        self._bar, self._podium = ChoiceBar(self.action_choose), Podium()

    def compose(self) -> ComposeResult:
        yield from (self._bar, self._podium, self.rows)

    @property
    def game(self) -> str:
        latest = self._results[-1].match.summary.game if self._results else next(iter(PACKAGES))
        return self._game or latest

    @property
    def tonight(self) -> bool:
        return bool(self._list(tonight=True)) if self._tonight is None else self._tonight

    def fill(self, results: Sequence[Result], wanted: str, *, waiting: bool) -> None:
        """Show the standings of the people whose names fit the `wanted` words."""
        if results is not self._results:
            self._tables.clear()
        self._results, self._wanted, self._waiting = results, wanted, waiting
        self._draw()

    def on_resize(self) -> None:
        self._draw()

    def on_data_table_row_selected(self) -> None:
        self.action_open_player()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "open_player":
            return bool(self.rows.items)
        return action != "choose" or parameters != (_TONIGHT if self.tonight else _ALL_TIME,)

    def action_open_player(self) -> None:
        from tui.screens.library.player import CareerScreen

        if (row := self.rows.current) and self.screen.is_active:
            self.app.push_screen(CareerScreen(self._results, row.player, row.game))

    def action_change_game(self, step: int) -> None:
        games = [*PACKAGES]
        self.action_choose(games[(games.index(self.game) + step) % len(games)])

    def action_choose(self, choice: str) -> None:
        if choice in (_TONIGHT, _ALL_TIME):
            self._tonight = choice == _TONIGHT
        else:
            self._game = choice.lower()
        self._draw()
        self.rows.move_cursor(row=0)

    def _list(self, *, tonight: bool) -> list[Standing]:
        if tonight not in self._tables:
            self._tables[tonight] = list_standings(self._results, tonight=tonight)
        return self._tables[tonight]

    def _draw(self) -> None:
        game, tonight = self.game, self.tonight
        table = [row for row in self._list(tonight=tonight) if row.game == game]
        rows = [row for row in table if wording.matches_filter(f"{game} {row.name}", self._wanted)]
        nobody = f"Nobody has finished a match of {game} {'tonight' if tonight else 'yet'}."
        if_empty = "Nothing fits the filter." if table else "" if self._waiting else nobody
        self.rows.fill(rows, if_empty, lambda old, new: old.player == new.player)
        self.rows.refresh()
        self._bar.show(
            ([name.title() for name in PACKAGES], game.title()),
            ([_TONIGHT, _ALL_TIME], _TONIGHT if tonight else _ALL_TIME),
        )
        steps = [Step(row.rank, row.name, _label(row, tonight)) for row in table if row.rank]
        self._podium.display = len(steps) > 1 and self.size.height >= self._PODIUM_FROM_HEIGHT
        self._podium.show(steps)
        self.refresh_bindings()

    def _format_row(self, row: Standing) -> Sequence[Text]:
        change = format_change(row.change if self._bar.has_chosen(_TONIGHT) else 0)
        return (
            Content.styled(str(row.rank or ""), "bold $accent" if row.rank == 1 else MUTED),
            Content.styled(row.name, "bold"),
            Content.assemble(f"{words.format_rating(row):<6}", change),
            str(row.rated) if row.rank else "-",
            format_form(row.form),
            Content.styled(words.format_wins(row.bots), MUTED),
            Content.styled(words.format_wins(row.friendly), MUTED),
        )


def _label(row: Standing, tonight: bool) -> str:
    return f"won {words.format_wins(row.rated)}" if tonight else words.format_rating(row)
