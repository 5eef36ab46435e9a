"""Open an xlsx workbook with openpyxl, within the size limits, and give its sheets as rows."""

import io
import re
import unicodedata
import warnings
import zlib
from collections.abc import Iterable, Iterator
from typing import Any
from zipfile import BadZipFile, ZipFile

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import coordinate_to_tuple
from openpyxl.utils.escape import unescape

from decks.deck import BadCard, DeckError
from decks.limits import check_bytes, check_cells
from decks.spreadsheet.cells import FAILED_FORMULA
from decks.spreadsheet.number_format import format_cell
from decks.spreadsheet.rows import Row

# openpyxl has no error of its own for a damaged file. SyntaxError covers broken XML.
_DAMAGE = (
    *(ArithmeticError, AttributeError, BadZipFile, EOFError, LookupError, OSError),
    *(RuntimeError, SyntaxError, TypeError, ValueError, zlib.error),
)
_DOCTYPE = re.compile(rb"<\0*!\0*D\0*O\0*C\0*T\0*Y\0*P\0*E")  # In UTF-8 or UTF-16.
_MERGED = re.compile(rb"""mergeCell ref=["']([A-Z]+\d+):[A-Z]+(\d+)""")
_LOOKS = re.compile(rb"<((?:\w+:)?(?:fonts|fills|borders|dxfs|colors|cellStyles))\b[^<>]*(?<!/)>")
_STRICT_NAMES = {
    b"spreadsheetml/main": b"spreadsheetml/2006/main",
    b"officeDocument/relationships": b"officeDocument/2006/relationships",
}


def read_sheets(data: bytes) -> tuple[dict[str, list[Row]], list[str]]:
    """Return the rows of each visible sheet, and the hidden sheets' names. Raises `DeckError`."""
    try:
        with warnings.catch_warnings(action="ignore"):  # They are about styles, which go unused.
            return _read_sheets(_repack(data))
    except _DAMAGE:
        raise DeckError("this workbook is damaged: open it and save it again") from None


def _repack(data: bytes) -> io.BytesIO:
    """Copy the XML parts to a new zip, once they are known to be safe to parse."""
    with ZipFile(io.BytesIO(data)) as archive, ZipFile(packed := io.BytesIO(), "w") as copy:
        members = {member.filename.replace("\\", "/"): member for member in archive.infolist()}
        check_bytes(sum(member.file_size for member in members.values()), "this zip unpacks to")
        if "xl/workbook.xml" not in members:
            raise DeckError(
                "this zip is not an xlsx workbook: unpack it, or save it as xlsx or CSV"
            )
        tags = 0
        for name, member in members.items():
            if name.endswith((".xml", ".rels")) and not name.startswith("docProps/"):
                part = archive.read(member)
                if _DOCTYPE.search(part):
                    raise DeckError("this workbook declares XML entities, which have no bound")
                check_cells((tags := tags + part.count(b"<")) // 6)
                copy.writestr(name, _make_readable(name, part))
    return packed


def _make_readable(name: str, part: bytes) -> bytes:
    """Remove what openpyxl stops at: "Strict" namespaces, and other programs' fonts and fills."""
    for strict, usual in _STRICT_NAMES.items():
        part = part.replace(
            b"http://purl.oclc.org/ooxml/" + strict, b"http://schemas.openxmlformats.org/" + usual
        )
    for tag in set(_LOOKS.findall(part)) if name == "xl/styles.xml" else ():
        before, _, rest = part.partition(b"<" + tag)
        part = before + rest.partition(b"</" + tag + b">")[2]
    return part


def _read_sheets(file: io.BytesIO) -> tuple[dict[str, list[Row]], list[str]]:
    reader = ExcelReader(file, read_only=True, data_only=True, keep_links=False)
    reader.read()
    paths = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
    sheets, hidden, size = {}, [], _Size()
    for sheet in reader.wb.worksheets:
        if sheet.sheet_state != "visible":
            hidden.append(sheet.title)
            continue
        # In read-only mode openpyxl does not tell which cells are merged.
        ranges = _MERGED.findall(reader.archive.read(paths[sheet.title]))
        merged = {coordinate_to_tuple(start.decode()): int(last) for start, last in ranges}
        sheet.reset_dimensions()  # Some programs state them wrongly.
        sheets[sheet.title] = list(size.count(_read_rows(sheet.iter_rows(), merged)))
    return sheets, hidden


class _Size:
    """Holds a workbook to the limits: a few bytes can name a far cell or repeat a long text."""

    def __init__(self) -> None:
        self._cells = self._characters = 0

    def count(self, rows: Iterable[Row]) -> Iterator[Row]:
        """Pass on a sheet's rows that are not empty. Raises `DeckError` past a limit."""
        earlier, width, visited = self._cells, 0, 0
        for row in rows:
            check_cells(visited := visited + (len(row.cells) or 1))
            if length := sum(map(len, row.cells)):
                width = max(width, row.width)
                self._cells = earlier + row.line * width
                self._characters += length
                check_cells(self._cells)
                check_bytes(self._characters, "this workbook's text comes to")
                yield row
        self._cells = max(self._cells, earlier + visited // 10)  # Empty sheets take time too.


def _read_rows(grid: Iterable[Iterable[Any]], merged: dict[tuple[int, int], int]) -> Iterator[Row]:
    """Yield every row. `merged` has the last row of each merged range, by its first cell."""
    carried: dict[int, tuple[str, int]] = {}  # By column: a merged cell's text and its last row.
    for number, sources in enumerate(grid, 1):
        cells, doubts = [], {}
        for place, source in enumerate(sources):
            try:
                cells.append("" if source.value is None else _read_cell(source))
            except BadCard as doubt:
                cells.append("?")
                doubts[place] = str(doubt)
            if merged and (last := merged.get((number, place + 1))):
                carried[place] = cells[place], last
        for place, (text, last) in carried.items() if any(cells) else ():
            if number <= last:
                cells += [""] * (place + 1 - len(cells))
                cells[place] = text
        yield Row(number, cells, doubts=doubts)


def _read_cell(cell: Any) -> str:
    if cell.data_type == "e":
        raise BadCard(FAILED_FORMULA)
    if isinstance(cell.value, str):
        text = unescape(cell.value) if "_x" in cell.value else cell.value
        return unicodedata.normalize("NFC", text).strip()
    return format_cell(cell.value, cell.number_format)
