"""The standings on the TV: each game in turn, with a podium and the table beside it."""

from collections.abc import Sequence
from itertools import groupby
from time import monotonic

from textual.content import Content

from tui.library.standings import Standing
from tui.library.standings_text import format_change, format_period, format_rating, format_wins
from tui.presentation.registry import presenter
from tui.screens.tv.view import View
from tui.widgets.big_text import draw_centred, large, letter
from tui.widgets.canvas import MUTED, Canvas, fit
from tui.widgets.podium import MEDALS, Step, draw_podium
from tui.widgets.seats import fit_name

MIN_HEIGHT = 42
"""A short table keeps to so many rows in the middle of a taller screen."""
LARGE_TABLE_WIDTH = 70
"""From this width on, the table is in large letters."""


class StandingsView(View):
    def headline(self) -> Content:
        return Content.styled(f"Standings, {format_period(tonight=self.bulletin.tonight)}", "bold")

    def paint(self, canvas: Canvas) -> None:
        games = [[*rows] for _, rows in groupby(self.bulletin.standings, key=lambda row: row.game)]
        if not games:
            return
        share = (monotonic() - self.station.schedule.since) / (self.segment.seconds + 1)
        rows = games[int(share * len(games)) % len(games)]
        title = letter(presenter(rows[0].game).title, canvas.width, 5 if canvas.height > 34 else 3)
        tallest = min(canvas.height, max(MIN_HEIGHT, 4 * len(rows) + 8))
        canvas = canvas.window(0, (canvas.height - tallest) // 2, canvas.width, tallest)
        top = draw_centred(canvas, int(canvas.height > 24), title, "$primary") + 1
        height, left = canvas.height - top - 1, canvas.width * 9 // 20
        steps = [Step(row.rank, row.name, "") for row in rows if row.rank in MEDALS]
        draw_podium(canvas.window(1, top, left, height), steps)
        table = canvas.window(left + 3, top, canvas.width - left - 5, height)
        draw, most = (
            (_draw_large_table, 100) if table.width >= LARGE_TABLE_WIDTH else (_draw_table, 50)
        )
        width = min(table.width, most)
        draw(table.window((table.width - width) // 2, 0, width, height), rows)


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
