"""Lay out a match's statistics as tables of one width."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.content import Content

from tui.presentation.presenter import Figures, Names
from tui.widgets.canvas import fit
from tui.widgets.seats import format_name

GAP = 2
MIN_WIDTH = 56
MIN_NAME_WIDTH = 12
PAWN_WIDTH = 4


def set_figures(tables: Sequence[Figures], names: Names, width: int) -> list[Content]:
    numbers = max((sum(_widths(figures)) for figures in tables), default=0)
    longest = max(MIN_NAME_WIDTH, width - numbers - PAWN_WIDTH)
    labels = [_labels(figures, names, longest) for figures in tables]
    first = max((label.cell_length for some in labels for label in some), default=0)
    wanted = (first + sum(_widths(figures)) + GAP * len(figures.columns) for figures in tables)
    room = min(width, max([MIN_WIDTH, *wanted])) - first
    lines: list[Content] = []
    for figures, some in zip(tables, labels, strict=True):
        rows = zip(some, _numbers(figures, room), strict=True)
        lines += [Content(), *(label.truncate(first, pad=True) + row for label, row in rows)]
    return lines[1:]


def _labels(figures: Figures, names: Names, longest: int) -> list[Content]:
    """A row that is labelled with a player's name gets their pawn."""

    def label(text: str) -> Content:
        return format_name(names.index(text), names, longest) if text in names else Content(text)

    return [Content.styled(figures.title, "bold $primary"), *(label(r) for r, _ in figures.rows)]


def _numbers(figures: Figures, room: int) -> list[Content]:
    """Lay out the columns in `room` cells: widen the narrowest, or else cut the widest."""
    widths = _widths(figures)
    while widths and sum(widths) < room:
        widths[widths.index(min(widths))] += 1
    while sum(widths) > max(room, 0):
        widths[widths.index(max(widths))] -= 1

    def row(cells: Sequence[str]) -> Content:
        pairs = zip(cells, widths, strict=True)
        return Content.assemble(*(fit(cell, width - 1).right(width) for cell, width in pairs))

    return [row(figures.columns).stylize("$text-muted"), *(row(cells) for _, cells in figures.rows)]


def _widths(figures: Figures) -> list[int]:
    columns = zip(figures.columns, *(cells for _, cells in figures.rows), strict=True)
    return [max(map(cell_len, column)) + GAP for column in columns]
