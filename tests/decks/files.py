"""Small files for the readers' tests."""

import io
import zipfile
from xml.sax.saxutils import escape, quoteattr

from decks import Hints
from decks.formats.detection import read_deck


def read(content, **hints):
    return read_deck(content.encode() if isinstance(content, str) else content, Hints(**hints))


def pairs(deck):
    return [(card.question, card.answer) for card in deck.cards]


def answers(deck):
    return [card.answer for card in deck.cards]


def assert_skipped(deck, reasons):
    """Just these lines were skipped, each with a reason that holds those words."""
    assert [skip.line for skip in deck.skipped] == list(reasons)
    for skip in deck.skipped:
        assert reasons[skip.line] in skip.reason


def zipped(parts):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return packed.getvalue()


def workbook(*, hidden=(), after_rows="", replace=None, **sheets):
    """An xlsx file. A cell is text, a number, a boolean, or a number and its format's code."""
    strings, codes = {}, {}
    parts = {
        f"xl/worksheets/sheet{n}.xml": sheet(_rows(rows, strings, codes), after_rows)
        for n, rows in enumerate(sheets.values())
    }
    listed = "".join(
        f'<sheet name="{name}" sheetId="{n + 1}" r:id="r{n}" '
        f'state="{"hidden" if name in hidden else "visible"}"/>'
        for n, name in enumerate(sheets)
    )
    links = [(f"r{n}", "worksheet", f"worksheets/sheet{n}.xml") for n in range(len(sheets))]
    parts |= {
        "[Content_Types].xml": _CONTENT_TYPES,
        "_rels/.rels": _links([("book", "officeDocument", "xl/workbook.xml")]),
        "xl/_rels/workbook.xml.rels": _links(links),
        "xl/workbook.xml": f"<workbook {_MAIN} {_LINKS}><sheets>{listed}</sheets></workbook>",
        "xl/sharedStrings.xml": shared_strings(strings),
        "xl/styles.xml": _styles(codes),
    }
    return zipped(parts | (replace or {}))


def sheet(rows, after_rows=""):
    size = '<dimension ref="A1"/>'  # Some programs state this whatever the size is.
    return f"<worksheet {_MAIN}>{size}<sheetData>{rows}</sheetData>{after_rows}</worksheet>"


def shared_strings(strings):
    items = "".join(f"<si><t>{escape(text)}</t></si>" for text in strings)
    return f"<sst {_MAIN}>{items}</sst>"


_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_LINKS = f'xmlns:r="{_SCHEMAS}/officeDocument/2006/relationships"'
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_CONTENT_TYPES = (
    f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
    f'<Override PartName="/xl/workbook.xml" ContentType="{_TYPE}.sheet.main+xml"/>'
    f'<Override PartName="/xl/sharedStrings.xml" ContentType="{_TYPE}.sharedStrings+xml"/></Types>'
)


def _links(links):
    items = "".join(
        f'<Relationship Id="{name}" Target="{target}" '
        f'Type="{_SCHEMAS}/officeDocument/2006/relationships/{kind}"/>'
        for name, kind, target in links
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{items}</Relationships>'


def _rows(rows, strings, codes):
    return "".join(
        f'<row r="{number}">'
        + "".join(
            f'<c r="{chr(ord("A") + place)}{number}" {_cell(value, strings, codes)}</c>'
            for place, value in enumerate(row)
            if value != ""
        )
        + "</row>"
        for number, row in enumerate(rows, 1)
    )


def _cell(value, strings, codes):
    match value:
        case "#DIV/0!":
            return f't="e"><v>{value}</v>'
        case str():
            return f't="s"><v>{strings.setdefault(value, len(strings))}</v>'
        case bool():
            return f't="b"><v>{value:d}</v>'
        case (number, code):
            return f's="{codes.setdefault(code, len(codes) + 1)}"><v>{number}</v>'
    return f"><v>{value}</v>"


def _styles(codes):
    """A code is the text of a custom format, or the number of a built-in one."""
    numbers = {code: code if isinstance(code, int) else 164 + n for code, n in codes.items()}
    custom = "".join(
        f'<numFmt numFmtId="{number}" formatCode={quoteattr(code)}/>'
        for code, number in numbers.items()
        if isinstance(code, str)
    )
    styles = "".join(f'<xf numFmtId="{number}"/>' for number in [0, *numbers.values()])
    return (
        f"<styleSheet {_MAIN}><numFmts>{custom}</numFmts><cellXfs>{styles}</cellXfs></styleSheet>"
    )
