"""Rows of typed text that a stray separator or line end has cut in the wrong place."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from decks.spreadsheet.rows import SAMPLE_ROWS, Row, share

_CARRIES_ON = re.compile(r"[-•*] |\(|[A-Ha-h][.)] ")


def with_strays_marked(rows: Sequence[Row], width: int) -> Sequence[Row]:
    """The rows of a table of this width, with a fault on each that cannot be trusted."""
    faults = dict(_cut_by_line_ends(rows) if width == 2 else _cut_by_commas(rows, width))
    return [row._replace(fault=faults[row.line]) if row.line in faults else row for row in rows]


def _cut_by_commas(rows: Sequence[Row], width: int) -> Iterator[tuple[int, str]]:
    """A spreadsheet fills out every row. Where rows may be short, an extra cell goes unseen."""
    sample = rows[:SAMPLE_ROWS]
    is_ragged = any(1 < len(row.cells) < width for row in sample)
    if is_ragged and share(sample, lambda row: row.is_uneven) <= 0.5:
        for row in rows:
            if row.is_uneven and len(row.cells) <= width:
                yield row.line, "a comma may be part of a cell: put quotes round it, or respace it"


def _cut_by_line_ends(rows: Sequence[Row]) -> Iterator[tuple[int, str]]:
    """Quizlet does not quote a side that has several lines."""
    if share(rows[:SAMPLE_ROWS], lambda row: row.cell(0)[:1].islower()) > 0.7:
        return
    reason = "a card seems to run over several lines: join them, or part the cards by blank lines"
    for row, below in pairwise(rows):
        if 1 in (len(row.cells), len(below.cells)) and below.line == row.line + 1:
            start = below.cell(0)
            if (start[:1].islower() and not row.asks) or _CARRIES_ON.match(start):
                yield from ((row.line, reason), (below.line, reason))
