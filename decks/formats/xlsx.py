"""Excel workbooks, which takes in Kahoot's template. A card's line is its row."""

import re
import zlib
from collections.abc import Iterator, Mapping
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from decks.deck import BadCard, DeckError, Skipped, quoted
from decks.hints import Hints
from decks.questions.drafts import Found, Remark
from decks.spreadsheet.cells import FAILED_FORMULA
from decks.spreadsheet.headers import find_header
from decks.spreadsheet.number_format import displayed
from decks.spreadsheet.rows import SAMPLE_ROWS, Row, share
from decks.spreadsheet.surveying import ERROR, Package
from decks.spreadsheet.table import read_table

_DAMAGE = (BadZipFile, CalamineError, EOFError, ExpatError, LookupError, RuntimeError, ValueError)
_UNNAMED = re.compile(r"\w+ ?\d+")


def read(data: bytes, hints: Hints) -> Iterator[Found]:
    """Where some sheets have a header or questions, the others are taken for instructions."""
    try:
        sheets, hidden = _sheets(Package(data))
    except (*_DAMAGE, OSError, zlib.error):
        raise DeckError("this workbook is damaged: open it and save it again") from None
    wanted = [name for name, rows in sheets.items() if _has_questions(rows)]
    wanted = wanted or [name for name, rows in sheets.items() if any(r.width > 1 for r in rows)]
    for name in hidden:
        yield Remark(f"the sheet {quoted(name)} is hidden, and was not read")
    for name, rows in sheets.items():
        if name in wanted:
            findings = read_table(rows, hints, typed=False)
            yield from (_on_sheet(found, name) for found in findings) if wanted[1:] else findings
        elif rows:
            yield Remark(f"the sheet {quoted(name)} has no header or questions, and was not read")


def _has_questions(rows: list[Row]) -> bool:
    asked = share(rows[:SAMPLE_ROWS], lambda row: row.asks and sum(map(bool, row.cells)) > 1)
    return asked > 0.5 or find_header(rows) is not None


def _sheets(package: Package) -> tuple[dict[str, list[Row]], list[str]]:
    """The rows of each visible sheet, and the names of the hidden ones."""
    formats = package.sheets()
    book = CalamineWorkbook.from_filelike(package.repacked())
    hidden = [s.name for s in book.sheets_metadata if s.visible != SheetVisibleEnum.Visible]
    grids = (s.name for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet)
    names = (name for name in grids if name not in hidden)
    return {
        name: list(_rows(book.get_sheet_by_name(name), formats[name])) for name in names
    }, hidden


def _rows(sheet: CalamineSheet, formats: Mapping[tuple[int, int], str]) -> Iterator[Row]:
    merged = {start: end[0] for start, end in sheet.merged_cell_ranges or () if end[0] > start[0]}
    carried: dict[int, tuple[str, int]] = {}  # A cell that is merged downwards, and its last row.
    for number, values in enumerate(sheet.to_python(skip_empty_area=False)):
        cells, doubts = [], {}
        for place, value in enumerate(values):
            try:
                cells.append(_text(value, formats.get((number, place), "")))
            except BadCard as doubt:
                cells.append("?")
                doubts[place] = str(doubt)
            if (number, place) in merged:
                carried[place] = cells[place], merged[number, place]
        if any(cells):
            for place, (text, last) in carried.items():
                cells[place] = text if number <= last else cells[place]
            yield Row(number + 1, cells, doubts=doubts)


def _text(value: object, code: str) -> str:
    if code == ERROR:
        raise BadCard(FAILED_FORMULA)
    return value.strip() if isinstance(value, str) else displayed(value, code)


def _on_sheet(found: Found, name: str) -> Found:
    """Among several sheets, each one's name is its category, unless it is such as `Sheet2`."""
    where = f"on the sheet {quoted(name)}, "
    if isinstance(found, Skipped):
        return Skipped(found.line, where + found.reason)
    if isinstance(found, Remark):
        return Remark(where + found.text)
    line, draft = found
    category = draft.category or ("" if _UNNAMED.fullmatch(name) else name)
    return line, draft._replace(category=category, where=where)
