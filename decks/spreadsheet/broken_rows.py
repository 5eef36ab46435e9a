"""Find the rows of a text file that a stray separator or line end has cut in the wrong place."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from decks.spreadsheet.rows import SAMPLE_ROWS, Row, measure_share

_CARRIES_ON = re.compile(r"[-•*] |\(|[A-Ha-h][.)] ")


def mark_broken_rows(rows: Sequence[Row], width: int) -> Sequence[Row]:
    """Return the rows of a table of this width, with a fault on each that cannot be trusted."""
    faults = dict(_find_stray_line_ends(rows) if width == 2 else _find_stray_commas(rows, width))
    return [row._replace(fault=faults[row.line]) if row.line in faults else row for row in rows]


def _find_stray_commas(rows: Sequence[Row], width: int) -> Iterator[tuple[int, str]]:
    """Find commas that belong in a cell. Where rows may be short, an extra cell goes unseen."""
    sample = rows[:SAMPLE_ROWS]
    is_ragged = any(1 < len(row.cells) < width for row in sample)
    if is_ragged and measure_share(sample, lambda row: row.is_uneven) <= 0.5:
        for row in rows:
            if row.is_uneven and len(row.cells) <= width:
                yield row.line, "a comma may be part of a cell: put quotes round it, or respace it"


def _find_stray_line_ends(rows: Sequence[Row]) -> Iterator[tuple[int, str]]:
    """Find cards that run over several lines, which Quizlet exports without quotes."""
    if measure_share(rows[:SAMPLE_ROWS], lambda row: row.cell(0)[:1].islower()) > 0.7:
        return
    reason = "a card seems to run over several lines: join them, or part the cards by blank lines"
    for row, below in pairwise(rows):
        if 1 in (len(row.cells), len(below.cells)) and below.line == row.line + 1:
            start = below.cell(0)
            if (start[:1].islower() and not row.asks) or _CARRIES_ON.match(start):
                yield from ((row.line, reason), (below.line, reason))
