"""Excel workbooks, Kahoot's template among them. A card's line is its row."""

import re
from collections.abc import Iterator

from decks.deck import Skipped, quote
from decks.hints import Hints
from decks.questions.drafts import Finding, Remark
from decks.spreadsheet.headers import find_header
from decks.spreadsheet.rows import SAMPLE_ROWS, Row, measure_share
from decks.spreadsheet.table import read_table
from decks.spreadsheet.workbook import read_sheets

_UNNAMED = re.compile(r"\w+ ?\d+")


def read(data: bytes, hints: Hints) -> Iterator[Finding]:
    """Read the sheets that have a header or questions. The others are taken for instructions."""
    sheets, hidden = read_sheets(data)
    wanted = [name for name, rows in sheets.items() if _has_questions(rows)]
    wanted = wanted or [name for name, rows in sheets.items() if any(r.width > 1 for r in rows)]
    for name in hidden:
        yield Remark(f"the sheet {quote(name)} is hidden, and was not read")
    for name, rows in sheets.items():
        if name in wanted:
            findings = read_table(rows, hints, typed=False)
            yield from (
                (_add_sheet_name(found, name) for found in findings) if wanted[1:] else findings
            )
        elif rows:
            yield Remark(f"the sheet {quote(name)} has no header or questions, and was not read")


def _has_questions(rows: list[Row]) -> bool:
    asked = measure_share(rows[:SAMPLE_ROWS], lambda row: row.asks and row.filled > 1)
    return asked > 0.5 or find_header(rows) is not None


def _add_sheet_name(found: Finding, name: str) -> Finding:
    """Name the sheet in a message, and make it a card's category unless it is like `Sheet2`."""
    where = f"on the sheet {quote(name)}, "
    if isinstance(found, Skipped):
        return Skipped(found.line, where + found.reason)
    if isinstance(found, Remark):
        return Remark(where + found.text)
    line, draft = found
    category = draft.category or ("" if _UNNAMED.fullmatch(name) else name)
    return line, draft._replace(category=category, where=where)
