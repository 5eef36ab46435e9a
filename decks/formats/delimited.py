"""CSV and TSV with any separator, Blooket's template among them."""

import re
from collections.abc import Iterator
from operator import methodcaller

from decks.hints import Hints
from decks.questions.drafts import Finding
from decks.spreadsheet.cells import remove_guard
from decks.spreadsheet.rows import measure_share, split_rows
from decks.spreadsheet.separators import find_separator
from decks.spreadsheet.table import read_table
from decks.text.lines import take_opening

_EXCEL_SEPARATOR = re.compile(r'"?sep=(.)"?[,; \t]*(?=\n)', re.IGNORECASE)


def read(text: str, hints: Hints) -> Iterator[Finding]:
    separator = hints.separator
    if declared := _EXCEL_SEPARATOR.match(text):
        separator, text = separator or declared[1], text[declared.end() :]
    separator = separator or find_separator(text)
    rows = list(split_rows(_remove_padding(text, separator), separator))
    if '="' in text:
        rows = [row._replace(cells=list(map(remove_guard, row.cells))) for row in rows]
    return read_table(rows, hints, typed=True)


def _remove_padding(text: str, separator: str) -> str:
    """Strip the separators with which a spreadsheet that expected another sign ends each line."""
    for sign in {",", ";"} - {separator}:
        if (
            measure_share(
                filter(None, take_opening(text).split("\n")), methodcaller("endswith", sign)
            )
            > 0.8
        ):
            return "\n".join(line.rstrip(sign) for line in text.split("\n"))
    return text
