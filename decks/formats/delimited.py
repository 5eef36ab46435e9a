"""CSV and TSV with any separator, which takes in Blooket's template."""

import re
from collections.abc import Iterator
from operator import methodcaller

from decks.hints import Hints
from decks.questions.drafts import Found
from decks.spreadsheet.cells import unguarded
from decks.spreadsheet.rows import share, split_rows
from decks.spreadsheet.separators import find_separator
from decks.spreadsheet.table import read_table
from decks.text.lines import opening

_EXCEL_SEPARATOR = re.compile(r'"?sep=(.)"?[,; \t]*(?=\n)', re.IGNORECASE)


def read(text: str, hints: Hints) -> Iterator[Found]:
    separator = hints.separator
    if declared := _EXCEL_SEPARATOR.match(text):
        separator, text = separator or declared[1], text[declared.end() :]
    separator = separator or find_separator(text)
    rows = list(split_rows(_unpadded(text, separator), separator))
    if '="' in text:
        rows = [row._replace(cells=list(map(unguarded, row.cells))) for row in rows]
    return read_table(rows, hints, typed=True)


def _unpadded(text: str, separator: str) -> str:
    """A spreadsheet that expected another separator ends every line with its own."""
    for sign in {",", ";"} - {separator}:
        if share(filter(None, opening(text).split("\n")), methodcaller("endswith", sign)) > 0.8:
            return "\n".join(line.rstrip(sign) for line in text.split("\n"))
    return text
