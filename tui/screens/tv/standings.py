"""The standings on the TV: each game in turn, with a podium and the table beside it."""

from collections.abc import Sequence
from itertools import groupby
from time import monotonic

from textual.content import Content

from tui.library.standings import Standing
from tui.library.standings_text import format_change, format_period, format_rating, format_wins
from tui.presentation.registry import presenter
from tui.screens.tv.view import View, draw_centred, letter
from tui.widgets.big_text import large, make_lettering
from tui.widgets.canvas import MUTED, Canvas, fit
from tui.widgets.colours import INK, blank
from tui.widgets.seats import fit_name
from tui.widgets.sprites import Sprite, draw_sprite
from tui.widgets.trophy import pick_trophy

MEDALS = "#ffd700/ansi_bright_yellow", "#c6c6c6/ansi_white", "#d7875f/ansi_yellow"
MAX_TABLE_WIDTH = 50
LARGE_TABLE_WIDTH = 84
"""From this width on, the table is in large letters."""
_PODIUM_ORDER = 1, 0, 2
_RIBBON = "#d70000/ansi_red"


class StandingsView(View):
    def headline(self) -> Content:
        return Content.styled(f"Standings, {format_period(tonight=self.bulletin.tonight)}", "bold")

    def paint(self, canvas: Canvas) -> None:
        games = [[*rows] for _, rows in groupby(self.bulletin.standings, key=lambda row: row.game)]
        if not games:
            return
        share = (monotonic() - self.station.schedule.since) / (self.segment.seconds + 1)
        rows = games[int(share * len(games)) % len(games)]
        title = letter(presenter(rows[0].game).title, canvas.width, 5 if canvas.height > 44 else 3)
        top = draw_centred(canvas, int(canvas.height > 24), title, "$primary") + 1
        height, half = canvas.height - top - 1, canvas.width // 2
        _draw_podium(canvas.window(1, top, half - 1, height), rows)
        table = canvas.window(half + 2, top, half - 4, height)
        if table.width >= LARGE_TABLE_WIDTH:
            _draw_large_table(table.window(4, 0, table.width - 6, height), rows)
        else:
            width = min(table.width, MAX_TABLE_WIDTH)
            _draw_table(table.window((table.width - width) // 2, 0, width, height), rows)


def _draw_podium(canvas: Canvas, rows: Sequence[Standing]) -> None:
    """Draw three steps with the leaders' names, and a trophy over the first."""
    width, rise = canvas.width // 3, 1 + canvas.height // 20
    for place, at in enumerate(_PODIUM_ORDER):
        row = rows[at] if at < len(rows) else None
        rank = row.rank if row and row.rank else at + 1
        medal = min(max(rank, 1), 3)
        step = canvas.window(place * width, 0, width - 1, canvas.height)
        lines = 3 + rise * (4 - medal)
        top = step.height - lines
        draw_sprite(step, 0, 2 * top, Sprite(((MEDALS[medal - 1],) * step.width,) * 2 * lines))
        figure = make_lettering(str(rank), blank(INK))
        draw_sprite(step, (step.width - figure.width) // 2, 2 * top + 2, figure)
        if row and row.rank:
            name = letter(row.name, step.width, 3 if canvas.height >= 24 else 1)
            name = name if len(name) > 1 else [fit_name(row.name, step.width).plain]
            top -= len(name) + (len(name) > 1)
            draw_centred(step, top, name, "$foreground")
            if rank == 1 and (trophy := pick_trophy(step.width, top, _RIBBON)):
                draw_sprite(step, (step.width - trophy.width) // 2, 2 * top - trophy.height, trophy)


def _draw_table(canvas: Canvas, rows: Sequence[Standing]) -> None:
    rows = rows[: canvas.height - 1]
    step = 1 + (2 * len(rows) < canvas.height)
    top = (canvas.height - step * len(rows) - 1) // 2
    canvas.right(top, f"{'won':>9}{'rating':>7}{'':>5}", MUTED)
    for n, row in enumerate(rows, 1):
        y, rating = top + step * n, (f"{format_rating(row):>7}", "bold")
        numbers = Content.assemble(f"{format_wins(row.rated):>9}", rating, _format_change(row, 5))
        end = canvas.right(y, numbers)
        x = canvas.write(0, y, f"{row.rank or '':>2} ", "$accent")
        canvas.write(x, y, fit_name(row.name, end - x), "bold")


def _draw_large_table(canvas: Canvas, rows: Sequence[Standing]) -> None:
    rows, notes = rows[: canvas.height // 4], 14
    for n, row in enumerate(rows):
        y = (canvas.height - 4 * len(rows)) // 2 + 4 * n
        rating = large(str(row.rating)) if row.rating is not None else ["", "", "unrated"]
        end = canvas.width - notes - len(rating[-1])
        name = letter(row.name, end - 13, 3)
        for at, (rank, points) in enumerate(zip(large(str(row.rank or "")), rating, strict=True)):
            canvas.write(8 - len(rank), y + at, rank, "$accent")
            canvas.write(end, y + at, points, "$secondary")
        for at, line in enumerate(name, y + (len(name) == 1)):
            canvas.write(11, at, fit(line, end - 12), "bold" if len(name) == 1 else "")
        settled = Content.styled(" new" * row.provisional, MUTED)
        canvas.write(canvas.width - notes + 2, y + 1, _format_change(row, 0) + settled)
        canvas.write(canvas.width - notes + 2, y + 2, f"won {format_wins(row.rated)}", MUTED)


def _format_change(row: Standing, width: int) -> Content:
    style = "$success" if row.change > 0 else "$error"
    return Content.styled(format_change(row.change).rjust(width), style)
