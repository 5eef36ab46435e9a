"""The rows at the top of a table with no header that are not its questions."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from decks.deck import Skipped
from decks.spreadsheet.rows import SAMPLE_ROWS, Row, share

_ABOUT_THE_FILE = r"(?i)(title|author|date|(export|creat|generat)ed( on| by| at)?|source):?$"


def titles(rows: Sequence[Row]) -> list[Skipped]:
    """The first rows, if they look like a title or an unknown header and not like the others."""
    sample = rows[:SAMPLE_ROWS]
    first = _preamble(sample) or list(takewhile(lambda row: _is_title(row, sample), rows[:5]))
    reason = "it looks like a title or a header: if it is a question, use --no-header"
    return [Skipped(row.line, reason) for row in first] if len(first) < len(rows) else []


def _preamble(rows: Sequence[Row]) -> Sequence[Row]:
    """The rows above an early gap, if those below are wider or are the only ones that ask."""
    gaps = (n for n, (row, below) in enumerate(pairwise(rows[:10]), 1) if below.line > row.line + 1)
    gap = next(gaps, 0)
    above, below = rows[:gap], rows[gap:]
    if not above or any(row.fault or row.asks for row in above):
        return []
    if all(re.match(_ABOUT_THE_FILE, row.cells[0]) for row in above):
        return above
    widest = max(row.width for row in above)
    is_apart = len(above) > 1 and share(below, lambda row: row.asks) > 0.9
    return (
        above if is_apart or (widest < 3 and share(below, lambda r: r.width > widest) > 0.9) else []
    )


def _is_title(row: Row, rows: Sequence[Row]) -> bool:
    if row.fault or row.asks:
        return False
    if row.cells[0].startswith("# ") or row.cells[0].lower() == "question":
        return True
    later = [other for other in rows if other.line > row.line and other.width > 1]
    is_brief = all(len(cell.split()) <= 2 for cell in row.cells)
    return is_brief and len(later) > 1 and share(later, lambda other: other.asks) > 0.9
