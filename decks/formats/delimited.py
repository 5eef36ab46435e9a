"""CSV and TSV with any separator, Blooket's template and Blackboard's upload among them."""

import re
from collections.abc import Iterator, Sequence
from operator import methodcaller

from decks.deck import BadCard, quote
from decks.hints import Hints
from decks.questions.choices import draft_from_choices
from decks.questions.drafts import Draft, Finding, draft_each
from decks.spreadsheet.cells import remove_guard
from decks.spreadsheet.rows import SAMPLE_ROWS, Row, measure_share, split_rows
from decks.spreadsheet.separators import find_separator
from decks.spreadsheet.table import read_table
from decks.text.lines import take_opening

_EXCEL_SEPARATOR = re.compile(r'"?sep=(.)"?[,; \t]*(?=\n)', re.IGNORECASE)
_KIND = re.compile("(?i)MC|MA|TF|ESS|ORD|MAT|FIB|FIB_PLUS|FIL|NUM|SR|OP")
_FLAGS = {"correct": True, "incorrect": False}


def read(text: str, hints: Hints) -> Iterator[Finding]:
    separator = hints.separator
    if declared := _EXCEL_SEPARATOR.match(text):
        separator, text = separator or declared[1], text[declared.end() :]
    separator = separator or find_separator(text)
    rows = list(split_rows(_remove_padding(text, separator), separator))
    if '="' in text:
        rows = [row._replace(cells=list(map(remove_guard, row.cells))) for row in rows]
    if not hints.columns and not hints.header and _is_blackboards(rows[:SAMPLE_ROWS]):
        return draft_each(((row.line, row) for row in rows), _draft_blackboards)
    return read_table(rows, hints, typed=True)


def _is_blackboards(rows: Sequence[Row]) -> bool:
    """Whether each row opens with its kind, as in `MC,Who?,Ott,incorrect,Els,correct`."""
    has_flags = any(row.cell(3).lower() in _FLAGS for row in rows)
    return has_flags and measure_share(rows, lambda row: _KIND.fullmatch(row.cell(0))) > 0.8


def _draft_blackboards(row: Row) -> Draft:
    row.check()
    kind, draft, rest = row.cell(0).upper(), Draft(row.cell(1), ""), row.cells[2 : row.width]
    if kind == "FIB" or (kind == "NUM" and not "".join(rest[1:]).strip("0.")):
        return draft.with_answers(rest if kind == "FIB" else rest[:1])
    if kind == "TF" and (truth := "".join(rest).capitalize()) in ("True", "False"):
        return draft._replace(answer=truth, wrong=["False" if truth == "True" else "True"])
    if kind not in ("MC", "MA"):
        raise BadCard(f"a question of the type {quote(kind)} has no one right answer")
    flags = [_FLAGS.get(flag.lower()) for flag in rest[1::2]]
    if len(rest) % 2 or None in flags or not any(flags):
        raise BadCard("each choice needs 'correct' or 'incorrect' after it, and one must be right")
    return draft_from_choices(draft, rest[::2], [n for n, flag in enumerate(flags) if flag])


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
