"""A look inside a workbook before calamine opens it.

calamine allocates a sheet's whole rectangle and a copy of every shared string, so their sizes are
checked here first. It also keeps number formats and error cells to itself, so they are noted here.
"""

import io
import posixpath
import re
from collections.abc import Callable, Mapping
from typing import TypeAlias
from xml.parsers import expat
from zipfile import ZipFile

from decks.deck import DeckError
from decks.limits import check_bytes, check_cells
from decks.spreadsheet.number_format import BUILT_IN_FORMATS

Attributes: TypeAlias = dict[str, str]
ERROR = "#error"
"""Stands as the format of a cell whose formula failed."""


class Package:
    """The XML parts of a workbook, which are known to be of a bounded size."""

    def __init__(self, data: bytes) -> None:
        with ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            check_bytes(sum(member.file_size for member in members), "this zip unpacks to")
            self._parts = {
                member.filename.replace("\\", "/").lower(): archive.read(member)
                for member in members
                if member.filename.endswith((".xml", ".rels"))
            }
        if "xl/workbook.xml" not in self._parts:
            raise DeckError(
                "this zip is not an xlsx workbook: unpack it, or save it as xlsx or CSV"
            )
        check_cells(sum(part.count(b"<") for part in self._parts.values()) // 6)
        self._formats = self._cell_formats()
        self._lengths = self._string_lengths()
        self._cells = self._copied = 0

    def repacked(self) -> io.BytesIO:
        """A zip of just these parts, so that a false size in the original can hide nothing."""
        with ZipFile(packed := io.BytesIO(), "w") as archive:
            for name, part in self._parts.items():
                archive.writestr(name, part)
        packed.seek(0)
        return packed

    def sheets(self) -> dict[str, Mapping[tuple[int, int], str]]:
        """For each sheet's name, the number formats of its cells by row and column."""
        links = self._elements("xl/_rels/workbook.xml.rels", "Relationship")
        targets = {link["Id"]: link["Target"] for link in links}
        return {
            sheet["name"]: self._survey(targets[_link(sheet)].lower())
            for sheet in self._elements("xl/workbook.xml", "sheet")
        }

    def _survey(self, target: str) -> Mapping[tuple[int, int], str]:
        path = target if target.startswith("xl/") else posixpath.join("xl", target).lstrip("/")
        sheet = _Sheet(self._formats, self._lengths)
        _parse(self._parts[path], sheet.start, sheet.text)
        self._cells += (sheet.last_row + 1) * (sheet.last_column + 1)
        self._copied += sheet.copied
        check_cells(self._cells)
        check_bytes(self._copied, "this workbook's text comes to")
        return sheet.formats

    def _elements(self, part: str, *tags: str) -> list[Attributes]:
        found = []

        def start(tag: str, attributes: Attributes) -> None:
            if _local(tag) in tags:
                found.append({"": _local(tag), **attributes})

        _parse(self._parts.get(part, b"<none/>"), start)
        return found

    def _cell_formats(self) -> dict[str, str]:
        """Each style's number format, if it has one."""
        codes, styles = {str(n): code for n, code in BUILT_IN_FORMATS.items()}, list[str]()
        for element in self._elements("xl/styles.xml", "numFmt", "cellXfs", "xf"):
            if element[""] == "numFmt":
                codes[element["numFmtId"]] = element["formatCode"][:200]
            elif element[""] == "cellXfs":
                styles = []
            else:
                styles.append(codes.get(element.get("numFmtId", ""), ""))
        return {str(place): code for place, code in enumerate(styles) if code}

    def _string_lengths(self) -> list[int]:
        strings = re.split(rb"<(?:\w+:)?si\b", self._parts.get("xl/sharedstrings.xml", b""))
        return [len(string) for string in strings[1:]]


class _Sheet:
    def __init__(self, styles: Mapping[str, str], lengths: list[int]) -> None:
        self._styles, self._lengths = styles, lengths
        self._row = self._column = -1
        self._cell: Attributes = {}
        self._shared = False
        self.formats: dict[tuple[int, int], str] = {}
        self.last_row = self.last_column = self.copied = 0

    def start(self, tag: str, attributes: Attributes) -> None:
        tag, self._shared = _local(tag), False
        if tag == "c":
            self._cell = attributes
            self._column += 1
            if "r" in attributes:
                self._row, self._column = _position(attributes["r"])
        elif tag in ("v", "is"):
            self._filled(self._cell.get("t", "n"))
        elif tag == "row":
            self._row, self._column = int(attributes.get("r", self._row + 2)) - 1, -1

    def text(self, content: str) -> None:
        if self._shared and content.strip():
            self.copied += self._lengths[int(content)]
            self._shared = False

    def _filled(self, kind: str) -> None:
        self.last_row = max(self.last_row, self._row)
        self.last_column = max(self.last_column, self._column)
        self._shared = kind == "s"
        if kind == "e":
            self.formats[self._row, self._column] = ERROR
        elif kind in ("n", "d") and (code := self._styles.get(self._cell.get("s", "0"))):
            self.formats[self._row, self._column] = code


def _parse(
    xml: bytes, start: Callable[[str, Attributes], None], text: Callable[[str], None] | None = None
) -> None:
    def refuse(*_: object) -> None:
        raise DeckError("this workbook declares XML entities, which can expand without bound")

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = refuse
    parser.StartElementHandler, parser.CharacterDataHandler = start, text
    parser.Parse(xml, True)


def _position(reference: str) -> tuple[int, int]:
    """`B3` is row 2, column 1."""
    letters, column = reference.rstrip("0123456789"), 0
    for letter in letters[:8].upper():
        column = column * 26 + ord(letter) - ord("@")
    return int(reference[len(letters) :]) - 1, column - 1


def _local(name: str) -> str:
    return name.rpartition(":")[2]


def _link(sheet: Attributes) -> str:
    return {_local(name): value for name, value in sheet.items()}["id"]
