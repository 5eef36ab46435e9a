"""A player's page: their form, their rating over time, their numbers, rivals and best clips."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid, Vertical
from textual.content import Content

from tui.launch.requests import Replay
from tui.library import standings_text as words
from tui.library.career import BestClip, Career, Rival, list_games, make_career
from tui.library.rating_chart import AXIS_WIDTH, draw_ratings
from tui.library.ratings import Kind, Result
from tui.presentation.commentary import capitalise
from tui.presentation.presenter import Statistic
from tui.screens.base import Page
from tui.widgets.big_text import large
from tui.widgets.canvas import MUTED, Canvas, Text, fit, wrap
from tui.widgets.canvas_widget import CanvasWidget
from tui.widgets.choice_bar import ChoiceBar
from tui.widgets.column_list import Column, ColumnList
from tui.widgets.form_marks import format_form
from tui.widgets.marks import sign
from tui.widgets.panel import make_panel

_BAR_WIDTH = 6
_NUMBER_COLUMNS = Column("", 14, share=1), Column("", _BAR_WIDTH + 14)
_CLIP_COLUMNS = Column("", 2), Column("", 20, share=1), Column("", 7, right=True)
_RIVAL_COLUMNS = Column("", 12, share=1), Column("", _BAR_WIDTH + 10)


class CareerView(CanvasWidget):
    career: Career

    def show(self, career: Career) -> None:
        self.career = career
        self.redraw()


class RatingSummary(CareerView):
    """The rating in large figures, with the rank, the record and the form."""

    def paint(self, canvas: Canvas) -> None:
        career, standing, x = self.career, self.career.standing, 0
        if standing.rating is not None:
            for y, row in enumerate(large(str(standing.rating))):
                x = canvas.write(0, y, row, "$accent") + 3
            canvas.write(x - 3, 2, "?" * standing.provisional, "bold $accent")
        lines = {
            "Rank": Content(words.describe_rank(career)),
            words.KINDS[career.kind]: Content(words.describe_record(career.record).capitalize()),
            "Form": format_form(career.form) + Content.styled("  latest last", MUTED),
        }
        for y, (label, text) in enumerate(lines.items()):
            canvas.write(canvas.write(x, y, f"{label:<11}", MUTED), y, text)


class RatingView(CareerView):
    def paint(self, canvas: Canvas) -> None:
        if not self.career.ratings:
            lines = wrap("A rating comes from matches between people, without hints.", 30)
            for y, line in enumerate(lines, (canvas.height - len(lines)) // 2):
                canvas.centre(y, line, MUTED)
            return
        chart = draw_ratings(self.career.ratings, canvas.width, canvas.height)
        for y, row in enumerate([*chart.above, *chart.below]):
            canvas.write(0, y, row[:AXIS_WIDTH], MUTED)
            style = "$success" if y < len(chart.above) else "$error"
            canvas.write(AXIS_WIDTH, y, row[AXIS_WIDTH:], style)
        canvas.write(0, canvas.height - 1, fit(chart.dates, canvas.width), MUTED)


class CareerScreen(Page[None], inherit_bindings=False):
    """The page of `player`, in one of the games that they have played."""

    AUTO_FOCUS = "#rivals ColumnList"
    SCOPED_CSS = False
    DEFAULT_CSS = """
    CareerScreen {
        #career { max-width: 190; }
        ChoiceBar { padding: 0 1; }
        RatingSummary { height: 3; padding: 0 2; }
        Grid { grid-size: 2; grid-rows: 5fr 4fr; }
        &.-wide.-tall Grid { grid-size: 3; grid-columns: 1fr 1fr 1fr; }
        &.-wide.-tall #rating { column-span: 3; }
        &.-tall RatingSummary { margin: 1 0; }
        &.-tall ChoiceBar { margin-top: 1; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "open_rival", "Their page", key_display="enter"),
        Binding("enter", "play_clip", "Play", key_display="enter"),
        Binding("right,l", "change_game(1)", "Game", key_display="←→"),
        Binding("left,h", "change_game(-1)", show=False),
        Binding("b", "change_kind", "Other matches"),
        Binding("tab", "app.focus_next", "Next list"),
        Binding("shift+tab", "app.focus_previous", show=False),
        Binding("escape", "back", "Back"),
    ]

    def __init__(self, results: Sequence[Result], player: str, game: str) -> None:
        super().__init__()
        self._results = results
        self.career = make_career(results, player, game)
        self._bar = ChoiceBar(self._choose)
        self._views = RatingSummary(), RatingView()
        self.numbers = ColumnList(_NUMBER_COLUMNS, _format_number)
        self.rivals = ColumnList(_RIVAL_COLUMNS, _format_rival)
        self.clips = ColumnList(_CLIP_COLUMNS, _format_clip)
        for rows in self.numbers, self.rivals, self.clips:
            rows.cell_padding = 0
        for view in self._views:
            view.career = self.career

    def body(self) -> ComposeResult:
        with Vertical(id="career"):
            yield self._bar
            yield self._views[0]
            with Grid():
                yield make_panel("rating", "Rating, match by match", self._views[1])
                yield make_panel("numbers", "Numbers", self.numbers)
                yield make_panel("rivals", "Rivals", self.rivals)
                yield make_panel("clips", "Best clips", self.clips)

    def on_mount(self) -> None:
        self.caption("#rivals", "won-drawn-lost")
        self._draw()

    def on_data_table_row_highlighted(self) -> None:
        self.refresh_bindings()

    def on_data_table_row_selected(self) -> None:
        self.action_open_rival()
        self.action_play_clip()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {
            "open_rival": self._rival is not None,
            "play_clip": self.focused is self.clips and bool(self.career.clips),
            "change_game": len(self._games) > 1,
            "change_kind": len(self.career.kinds) > 1,
        }.get(action, True)

    def action_open_rival(self) -> None:
        if rival := self._rival:
            self._turn_to(rival, self.career.standing.game, self.career.kind)

    def action_play_clip(self) -> None:
        if self.focused is self.clips and (best := self.clips.current):
            self.app.go(Replay(best.log, clip=best.clip.end))

    def action_change_game(self, step: int) -> None:
        games = self._games
        self._choose(games[(games.index(self.career.standing.game) + step) % len(games)])

    def action_change_kind(self) -> None:
        kinds = self.career.kinds
        self._choose(words.KINDS[kinds[(kinds.index(self.career.kind) + 1) % len(kinds)]])

    @property
    def _games(self) -> list[str]:
        return list_games(self._results, self.career.standing.player)

    @property
    def _rival(self) -> str | None:
        rival = self.rivals.current if self.focused is self.rivals else None
        return rival.player if rival else None

    def _choose(self, label: str) -> None:
        standing, kinds = self.career.standing, {text: kind for kind, text in words.KINDS.items()}
        game = standing.game if label in kinds else label.lower()
        self._turn_to(standing.player, game, kinds.get(label))

    def _turn_to(self, player: str, game: str, kind: Kind | None) -> None:
        self.career = make_career(self._results, player, game, kind)
        self._draw()

    def _draw(self) -> None:
        career = self.career
        self.show("#heading", career.standing.name)
        self._bar.show(
            ([game.title() for game in self._games], career.standing.game.title()),
            ([words.KINDS[kind] for kind in career.kinds], words.KINDS[career.kind]),
        )
        for view in self._views:
            view.show(career)
        self.numbers.fill(career.numbers, "")
        self.rivals.fill(career.rivals, "Nobody yet.")
        self.clips.fill(career.clips, "None yet.")
        self.refresh_bindings()


def _draw_bar(share: float, style: str, rest: str) -> Content:
    full = round(share * _BAR_WIDTH)
    return Content.assemble(("━" * full, style), ("─" * (_BAR_WIDTH - full), rest), " ")


def _format_number(number: Statistic) -> Sequence[Text]:
    bar = Content() if number.share is None else _draw_bar(number.share, "$primary", "$line")
    return capitalise(number.label), bar + number.text


def _format_rival(rival: Rival) -> Sequence[Text]:
    record = rival.record
    bar = _draw_bar((record.won + record.drawn / 2) / record.played, "$success", "$error")
    return Content.styled(rival.name, "bold" if rival.player else ""), bar + str(record)


def _format_clip(best: BestClip) -> Sequence[Text]:
    odds = f"  {best.clip.long_odds}" if best.clip.long_odds else ""
    return (
        sign(best.clip.mark),
        Content.assemble(best.clip.text, (odds, MUTED)),
        Content.styled(f"{best.when.astimezone():%b %d}", MUTED),
    )
