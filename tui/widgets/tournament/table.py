"""The table of a league or an arena, and the list of those who have signed up.

A table that is taller than its room continues in another column, and then on another page.
"""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.content import Content

from tui.presentation.commentary import format_count
from tui.tournament.overview import Overview, Row
from tui.widgets.canvas import MUTED, Canvas, Text, fit
from tui.widgets.podium import MEDALS, Step, draw_podium
from tui.widgets.tournament import words
from tui.widgets.tournament.marks import LIVE, YOU, Sign, fit_entrant, list_legend

MIN_WIDTH, MAX_WIDTH = 38, 72
_PODIUM_HEIGHTS = 9, 26
_GAP = 2
_NAME = 1


def count_columns(overview: Overview, width: int, height: int) -> int:
    wanted = -(-len(overview.rows) // max(1, height - 1))
    return max(1, min(wanted, (width + _GAP) // (MIN_WIDTH + _GAP)))


def count_pages(overview: Overview, width: int, height: int) -> int:
    room = count_columns(overview, width, height) * max(1, height - 1)
    return max(1, -(-len(overview.rows) // room))


def list_signs(overview: Overview) -> dict[int, Sign]:
    signs = {one: LIVE[status] for one, status in words.list_busy(overview).items()}
    return signs | {row.number: Sign.GONE for row in overview.rows if row.gone}


def format_legend(overview: Overview) -> Content:
    return Content("  ").join(list_legend(list_signs(overview).values()))


def draw_table(canvas: Canvas, overview: Overview, you: int | None = None, page: int = 0) -> None:
    canvas = _make_room_for_podium(canvas, overview)
    columns, pages = (count(overview, *canvas.size) for count in (count_columns, count_pages))
    width = min(MAX_WIDTH, (canvas.width + _GAP) // columns - _GAP)
    left = (canvas.width + _GAP - columns * (width + _GAP)) // 2
    each = -(-len(overview.rows) // (columns * pages))
    for column in range(columns):
        start = (page % pages * columns + column) * each
        part = canvas.window(left + column * (width + _GAP), 0, width, canvas.height)
        _draw_rows(part, overview, overview.rows[start : start + each], you)


def _make_room_for_podium(canvas: Canvas, overview: Overview) -> Canvas:
    """Draw the leaders above a short table, and return what is left of the canvas."""
    least, most = _PODIUM_HEIGHTS
    height = min(most, canvas.height - len(overview.rows) - 2, canvas.height // 2)
    steps = [
        Step(row.standing.rank, row.name, format_count(row.standing.points, "point"))
        for row in overview.rows
        if row.standing.points and row.standing.rank in MEDALS
    ]
    if height < least or not steps:
        return canvas
    draw_podium(canvas.window(0, 0, canvas.width, height), steps, crowned=bool(overview.champions))
    return canvas.window(0, height + 1, canvas.width, canvas.height)


def _draw_rows(canvas: Canvas, overview: Overview, rows: Sequence[Row], you: int | None) -> None:
    every = [words.TABLE_HEADINGS, *map(words.list_cells, overview.rows)]
    widths = [max(map(cell_len, column)) for column in zip(*every, strict=True)]
    gap = " " * max(1, min(4, (canvas.width - 2 - sum(widths)) // len(widths)))
    widths[_NAME] += canvas.width - sum(widths) - len(gap) * (len(widths) - 1) - 2
    pitch = 2 if 2 * len(rows) < canvas.height else 1

    def lay_out(cells: Sequence[Text], sign: Text = " ") -> Content:
        fitted = [fit(cell, width) for cell, width in zip(cells, widths, strict=True)]
        fitted[_NAME] = fitted[_NAME].pad_right(widths[_NAME] - fitted[_NAME].cell_length)
        padded = (one.pad_left(w - one.cell_length) for one, w in zip(fitted, widths, strict=True))
        return Content.assemble(sign, " ", Content(gap).join(padded))

    canvas.write(0, 0, lay_out(words.TABLE_HEADINGS), MUTED)
    signs = list_signs(overview)
    for n, row in enumerate(rows):
        rank, _, *numbers, points = words.list_cells(row)
        leads = row.standing.rank == 1 and row.standing.points
        name = fit_entrant(row, widths[_NAME]).stylize(YOU if row.number == you else "bold")
        cells: list[Text] = [rank, name, *numbers, Content.styled(points, "bold")]
        line = lay_out(cells, signs[row.number].drawn if row.number in signs else " ")
        colour = "$accent" if leads else MUTED if row.gone else ""
        ground = "on $panel" if pitch > 1 or n % 2 == 0 else ""
        canvas.write(0, (n + 1) * pitch, line, f"{colour} {ground}".strip())


def draw_entrants(canvas: Canvas, overview: Overview, you: int | None = None) -> None:
    """List those who have signed up, in as few columns as will hold them."""
    if not overview.rows:
        canvas.centre(canvas.height // 2, "Nobody has signed up yet.", MUTED)
        return
    columns = -(-len(overview.rows) // max(1, min(canvas.height, 16)))
    each = -(-len(overview.rows) // columns)
    pitch, width = 1 + (2 * each <= canvas.height), min(30, canvas.width // columns)
    left, top = (canvas.width - columns * width) // 2, (canvas.height - each * pitch + 1) // 2
    for n, row in enumerate(overview.rows):
        name = fit_entrant(row, width - 5).stylize(YOU if row.number == you else "bold")
        part = canvas.part(
            left + n // each * width, top + n % each * pitch, width - 1, 1, "on $panel"
        )
        part.write(0, 0, Content.assemble((f"{n + 1:>2} ", MUTED), name))
