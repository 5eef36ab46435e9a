"""Draws a match's score to be read from across a room, and the other tables' beside it."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from rich.cells import cell_len
from textual.content import Content

from netplay import Listing, Score
from tui.launch.listings import format_clock, format_title
from tui.presentation.registry import PACKAGES, presenter
from tui.widgets.big_text import draw_centred, letter
from tui.widgets.canvas import MUTED, Canvas, fit
from tui.widgets.chances import format_chances
from tui.widgets.seats import colour, fit_name, format_name, pawn

MAX_ROWS_PER_TABLE = 4
_GAP = 4


def draw_scoreboard(canvas: Canvas, score: Score, chances: Sequence[float] = ()) -> None:
    """Draw each side's name and points in its colour. The last row has the clock and chances."""
    canvas = canvas.part(0, 0, canvas.width, canvas.height, "on $surface")
    top = int(canvas.height > 6)
    letters = canvas.window(0, top, canvas.width, canvas.height - 1 - top)
    if len(score.sides) == 2:
        _draw_duel(letters, score)
    elif score.sides:
        _draw_field(letters, score)
    line = Content.styled(score.clock, "bold $accent")
    if chances:
        line += Content("    ") + _format_chance_bar(chances, canvas.width // 3)
    canvas.centre(canvas.height - 1, line)


def _format_chance_bar(chances: Sequence[float], width: int) -> Content:
    """Share a bar among the sides, with the chance of a draw after the first."""
    first, *others = chances
    shares = [first, max(0.0, 1 - sum(chances)), *others]
    ends = [0, *(round(width * end) for end in accumulate(shares))]
    looks = [("━", colour(side)) for side in range(len(chances))]
    looks.insert(1, ("┄", MUTED))
    parts = zip(looks, pairwise(ends), strict=True)
    bar = Content.assemble(
        *((mark * (end - start), style) for (mark, style), (start, end) in parts)
    )
    return Content.assemble(bar, "  ", format_chances(chances))


def _draw_duel(canvas: Canvas, score: Score) -> None:
    points = letter(f"{score.points[0]} - {score.points[1]}", canvas.width // 2, canvas.height)
    draw_centred(canvas, canvas.height - len(points), points, "$foreground")
    gap = _GAP * (1 + (len(points) > 3))
    room = (canvas.width - len(points[0])) // 2 - gap
    height = min(len(letter(side, room - 1, canvas.height)) for side in score.sides)
    for side, name in enumerate(score.sides):
        rows = letter(name, room - 1, height)
        rows = rows if len(rows) > 1 else [fit_name(name, room - 1).plain]
        x = canvas.width - room if side else room - cell_len(rows[0])
        top = canvas.height - len(points) + (len(points) - len(rows)) // 2
        for y, row in enumerate(rows, top):
            canvas.write(x, y, row, f"bold {colour(side)}" if len(rows) == 1 else colour(side))


def _draw_field(canvas: Canvas, score: Score) -> None:
    """Draw three or more sides in columns, each with its name and then its points."""
    width = canvas.width // len(score.sides)
    height = min(len(letter(str(points), width // 2, canvas.height)) for points in score.points)
    figures = [letter(str(points), width // 2, height) for points in score.points]
    room = width - max(len(rows[0]) for rows in figures) - _GAP - 2
    name_height = min(len(letter(name, room, height)) for name in score.sides)
    for side, (name, points) in enumerate(zip(score.sides, figures, strict=True)):
        label = [Content.styled(row, colour(side)) for row in letter(name, room, name_height)]
        if len(label) == 1:
            label = [format_name(side, score.sides, room - 2)]
        x = side * width + (width - label[0].cell_length - 3 - len(points[0])) // 2
        top = canvas.height - height
        for y, row in enumerate(label, top + (height - len(label)) // 2):
            canvas.write(x, y, row)
        for y, figure in enumerate(points, top):
            canvas.write(
                x + label[0].cell_length + 3, y, figure, colour(side) if len(label) == 1 else ""
            )


def draw_other_tables(canvas: Canvas, tables: Sequence[Listing]) -> None:
    """List the tables that are not on show, as many as fit."""
    inside = canvas.box("$line", title=Content.styled("Around the room", MUTED))
    inside, y = inside.window(1, 0, inside.width - 2, inside.height), 0
    for shown, table in enumerate(tables):
        rows = _format_rows(table)
        if y + len(rows) + (shown < len(tables) - 1) > inside.height:
            inside.centre(inside.height - 1, f"and {len(tables) - shown} more", MUTED)
            return
        for left, right in rows:
            inside.write(0, y, fit(left, inside.right(y, right) - 1))
            y += 1
        y += 1


def count_rows(tables: Sequence[Listing]) -> int:
    """Count the rows that `draw_other_tables` would like."""
    return 1 + sum(len(_format_rows(table)) + 1 for table in tables)


def _format_rows(table: Listing) -> list[tuple[Content, Content]]:
    title = presenter(table.game).title if table.game in PACKAGES else format_title(table)
    rows = [
        (Content.styled(title, "bold $primary"), Content.styled(format_clock(table), "$accent"))
    ]
    sides = [*enumerate(zip(table.score.sides, table.score.points, strict=True))]
    if len(sides) > 2:
        sides.sort(key=lambda side: -side[1][1])
    for side, (name, points) in sides:
        rows.append((pawn(side) + f" {name}", Content.styled(str(points), "bold")))
    if not sides:
        rows.append((Content(", ".join(table.players)), Content()))
    return rows[:MAX_ROWS_PER_TABLE]
