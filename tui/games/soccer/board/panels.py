"""Round the pitch: the scoreboard with its clock and cards, the die, and the legend."""

from collections.abc import Iterable, Sequence

from attrs import frozen
from textual.content import Content

from engine import Event
from engine.soccer import events
from engine.soccer.events import Die
from engine.soccer.pitch import AWAY, HOME, SIDES, Side
from engine.soccer.state import Period, Sheet
from tui.games.soccer.board import grass, kit, pieces
from tui.games.soccer.naming import PERIODS, on_the_clock, team
from tui.presentation.presenter import Names
from tui.widgets.big_text import make_lettering
from tui.widgets.canvas import MUTED, Canvas
from tui.widgets.colours import BLACK, WHITE, Depth
from tui.widgets.dice import DIE_SIDES, IVORY, make_die
from tui.widgets.seats import fit_name, pawn_style
from tui.widgets.sprites import centre_sprite, draw_sprite

_WORDY = 60
_GRAND = 30, 8
"""The room in which a scoreboard has large digits."""


@frozen
class Scoreboard:
    names: Names
    score: tuple[int, int]
    sheets: Sequence[Sheet]
    period: Period
    played_ms: int
    length_ms: int

    def draw(self, canvas: Canvas) -> None:
        if canvas.height < 4:
            self._draw_line(canvas)
        elif canvas.width >= _GRAND[0] and canvas.height >= _GRAND[1]:
            self._draw_grand(canvas)
        else:
            self._draw_rows(canvas)

    def _draw_line(self, canvas: Canvas) -> None:
        clock = Content.assemble((PERIODS[self.period], MUTED), " ", self._format_time())
        room = canvas.right(0, clock if canvas.width >= 50 else self._format_time())
        home, away = (self._format_team(side, (room - 8) // 2) for side in SIDES)
        score = f" {self.score[HOME]}-{self.score[AWAY]} ", "bold"
        canvas.write(0, 0, Content.assemble(home, score, away))

    def _draw_rows(self, canvas: Canvas) -> None:
        top = (canvas.height - 3) // 2
        for side in SIDES:
            score = Content.styled(f" {self.score[side]} ", "bold")
            start = canvas.right(top + side, _format_cards(self.sheets[side]) + score)
            canvas.write(0, top + side, " " * start, pawn_style(side))
            canvas.write(0, top + side, self._format_team(side, start))
        canvas.centre(top + 2, PERIODS[self.period], MUTED)
        canvas.centre(top + 3, self._format_time(with_length=True))

    def _draw_grand(self, canvas: Canvas) -> None:
        width, top = canvas.width // 2 - 1, (canvas.height - _GRAND[1] + 1) // 2
        for side in SIDES:
            column = canvas.window(side * (width + 2), top, width, _GRAND[1])
            cards = _format_cards(self.sheets[side])
            column.centre(0, self._format_team(side, width - cards.cell_length) + cards)
            digits = make_lettering(str(self.score[side]), IVORY).scale(2)
            centre_sprite(column.window(0, 1, width, 6), digits)
        clock = Content.assemble(
            (PERIODS[self.period], MUTED), "  ", self._format_time(with_length=True)
        )
        canvas.centre(top + _GRAND[1] - 1, clock)

    def _format_team(self, side: Side, width: int) -> Content:
        """Write a side's name on its colour, with the way that it attacks."""
        name, arrow = fit_name(team(side, self.names), width - 2), kit.ARROWS[side]
        parts = (name, " ", arrow) if side == HOME else (arrow, " ", name)
        pad = " " * (name.cell_length + 4 <= width)
        return Content.assemble(pad, *parts, pad).stylize(f"bold {pawn_style(side)}")

    def _format_time(self, *, with_length: bool = False) -> Content:
        if self.period is Period.SHOOT_OUT:
            return Content()
        style = "bold $warning" if self.played_ms >= self.length_ms else "bold"
        length = f"/{on_the_clock(self.length_ms)}" * with_length
        return Content.assemble((on_the_clock(self.played_ms), style), (length, MUTED))


def _format_cards(sheet: Sheet) -> Content:
    """Show a side's cards, each with its initial, and a count if there are several."""
    kinds = ("Y", kit.YELLOW_CARD, sheet.yellows), ("R", kit.RED_CARD, sheet.reds)
    cards = [
        Content.assemble((initial, f"bold {colour} on {BLACK} reverse"), str(count) * (count > 1))
        for initial, colour, count in kinds
        if count
    ]
    return Content.assemble(" " * bool(cards), *cards)


def find_dice(history: Iterable[Event]) -> list[events.Rolled]:
    """Find the dice for the latest move: one, or the two of a keeper's kick."""
    dice: list[events.Rolled] = []
    for event in history:
        if isinstance(event, events.Rolled) and event.die in (Die.PAWN, Die.BALL):
            dice.insert(0, event)
        elif dice or isinstance(event, events.Awarded):
            break
    return dice


def draw_die(canvas: Canvas, side: Side, pips: int, caption: str = "") -> None:
    """Draw the largest die that fits, in the colour of the side that rolled it."""
    lines = canvas.height - bool(caption)
    room = min(canvas.width, 2 * lines - 1)
    size = max((one for one in DIE_SIDES if one <= room), default=min(DIE_SIDES))
    top = max(0, 2 * lines - size + 1) // 2
    draw_sprite(canvas, (canvas.width - size) // 2, top, make_die(pips, size, kit.SHIRTS[side]))
    if caption:
        canvas.centre(min((top + size + 1) // 2, canvas.height - 1), caption, "bold")


def draw_legend(canvas: Canvas, marks: Sequence[str]) -> None:
    """Say what these marks on the pitch mean, in a row or a column, as many as fit."""
    colourless = canvas.depth is Depth.NONE
    chip, pointer, picked = (
        (f"{pieces.PLAIN_CHIP}()", "[]", "{}") if colourless else (f"{pieces.CHIP}▄", "□", "█")
    )
    meanings = {
        "chip": (chip, kit.CHOICE, "can go" if canvas.width < _WORDY else "chip: can go there"),
        "pointer": (pointer, kit.CHOICE, "pointer"),
        "picked": (picked, kit.IN_HAND, "picked"),
        "cross": (pieces.CROSS, kit.FORBIDDEN, "forbidden"),
        "line": (
            pieces.OFFSIDE_LINE,
            kit.OFFSIDE,
            "offside line" if canvas.width > 13 else "offside",
        ),
        "flag": (pieces.FLAG, kit.OFFSIDE, "offside"),
        "trail": (pieces.DOT, kit.TRAIL, "last move"),
        "long shot": (grass.LONG_SHOT_MARK, kit.TRAIL, "long shot"),
        "defender": ("D", WHITE, "defender"),
        "keeper": ("K", WHITE, "keeper"),
        "booked": ("_", kit.YELLOW_CARD, "booked"),
    }
    x, y = 0, int(canvas.height > len(marks))
    for symbol, colour, meaning in map(meanings.__getitem__, marks):
        entry = Content.assemble(
            (symbol, f"bold {colour} on {kit.STRIPES[0]}"), (f" {meaning}", MUTED)
        )
        if x + entry.cell_length + (canvas.height == 1) <= canvas.width:
            end = canvas.write(x, y, entry)
            x, y = (end + 2, y) if canvas.height == 1 else (0, y + 1)
