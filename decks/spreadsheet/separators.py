"""Detect the separator between a row's cells, from the first rows."""

import re
from collections import Counter
from typing import NamedTuple

from decks.deck import Ambiguous
from decks.spreadsheet.headers import find_header
from decks.spreadsheet.rows import DASHES, is_question, measure_share, split_rows
from decks.text.lines import take_opening

USUAL = ("\t", ",", ";", "|")
_SIGNS = re.compile(r"\t| ?[^\w\s?.!'\"’“”()\[\]]{1,8} ?| _+ ")


class Fit(NamedTuple):
    """The evidence for a separator, weightiest first."""

    has_header: bool
    is_tab: bool
    follows_questions: float
    is_bare: bool
    regularity: float
    is_usual: bool


def find_separator(text: str) -> str:
    """Return the likeliest separator. Raises `Ambiguous` if none fits, or two fit as well."""
    ranked = rank_separators(text)
    if not ranked:
        raise Ambiguous(
            "this is in no format that Sideline knows",
            "if each line has a question and its answer, say what parts them with --separator",
            "separator",
        )
    (best, separator), *others = ranked
    if others and others[0][0] == best and not _are_alike(separator, others[0][1]):
        doubt = f"either {separator!r} or {others[0][1]!r} may part the cells"
        raise Ambiguous(doubt, "choose with --separator", "separator")
    return separator


def _are_alike(separator: str, other: str) -> bool:
    return other.strip() in separator or {separator, other} <= {*DASHES}


def rank_separators(text: str) -> list[tuple[Fit, str]]:
    """List the separators that could be meant, likeliest first."""
    start = take_opening(text)
    fits = (
        (_measure_fit(start, sign), sign)
        for sign in dict.fromkeys([*USUAL, *find_common_signs(start)])
    )
    ranked = [(fit, sign) for fit, sign in fits if fit]
    return sorted(ranked, key=lambda pair: (pair[0], len(pair[1])), reverse=True)


def has_header(start: str) -> bool:
    """Whether a usual separator makes a header of one of these lines, with more below it."""
    tables = (list(split_rows(start, sign)) for sign in USUAL)
    return "\n" in start.strip() and any(find_header(rows) is not None for rows in tables)


def find_common_signs(start: str) -> list[str]:
    """List the commonest runs of punctuation, any of which a player may have chosen."""
    runs = Counter(run if run[0] == " " else run.rstrip(" ") for run in _SIGNS.findall(start))
    # The `$` of `Prize?,$100` opens a cell.
    return [run[0] if re.match(r"[,;][^,;]", run) else run for run, _ in runs.most_common(6)]


def compile_separator(separator: str) -> re.Pattern[str]:
    """Make a pattern for the separator. It passes over punctuation, which a space follows."""
    is_punctuation = separator in (",", ";", ":")
    return re.compile(re.escape(separator) + ("(?! )" if is_punctuation else ""))


def _measure_fit(start: str, separator: str) -> Fit | None:
    rows = list(split_rows(start, separator))
    split = [row for row in rows if row.filled > 1]
    headed = find_header(rows) is not None
    if not headed and (not split or len(split) < (len(rows) - 3) / 2):
        return None
    asked = sum(any(map(is_question, row.cells[:-1])) for row in split) / len(rows)
    lines = [line for line in start.split("\n") if line.strip()]
    is_bare = (
        measure_share(lines, compile_separator(separator).search) >= len(split) / len(lines) / 2
    )
    regularity = max(Counter(row.width for row in split).values(), default=0) / len(rows)
    is_usual = separator in USUAL
    if not (headed or asked or (is_bare and regularity > (0.3 if is_usual else 0.7))):
        return None
    is_tab = separator == "\t" and len(split) >= len(rows) / 2
    return Fit(headed, is_tab, asked, is_bare, regularity, is_usual)
