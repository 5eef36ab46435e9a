"""Find the rows that look like questions and are not: cells that have slipped, and footers."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from decks.spreadsheet.headers import Role
from decks.spreadsheet.rows import SAMPLE_ROWS, Row, is_question, measure_share

_ANSWERS = (Role.ANSWER, Role.CHOICE, Role.WRONG)
_CARRIES_ON = re.compile(r"[-•*] |\(|[A-Ha-h][.)] ")
_QUOTED = re.compile(r'"[^"]*"')
_CUT_NUMBER = re.compile(r"(?<![\w.])([1-9]\d{0,2}),(?=(\d{3})(?![\d-]))")
_OWN_NUMBER = re.compile(r"(?!\d{3}\b)\d")
"""The start of a cell that cannot be the rest of a number."""
_TOTAL = re.compile(
    r"(?i)(?:grand |round |sub-?)?totals?(?: \w+){0,2}:?|(?:number of |no\. of )questions:?"
    r"|(?:max(?:imum|\.)?|your|team) (?:score|points):?"
)
_CREDIT = re.compile(
    r"(?i)(?:(?:(?:quiz|questions) )?"
    r"(?:quiz|questions|compiled|written|created|made|set|prepared|generated|exported|printed)"
    r" (?:by|on|at)|(?:sources?|author|quiz ?master|team name)(?=:?$)"
    r"|last (?:updated|edited)|page \d|end of (?:the )?(?:quiz|round)|copyright"
    r"|thanks? (?:you )?for)\b.*|©.*"
)
_STRAY_COMMA = "a comma may be part of a cell: put quotes round it, or respace it"

Faults = Iterator[tuple[int, str]]


def mark_broken_rows(rows: Sequence[Row], roles: Sequence[Role], *, typed: bool) -> Sequence[Row]:
    """Put a fault on each row that cannot be trusted. Only `typed` rows, from text, can slip."""
    faults = dict(_find_footers(rows))
    if typed and len(roles) == 2:
        faults.update(_find_stray_line_ends(rows))
    elif typed:
        faults.update(_find_missing_cells(rows, roles))
        faults.update(_find_stray_commas(rows, roles))
        faults.update(_find_cut_numbers(rows, roles))
    return [row._replace(fault=faults[row.line]) if row.line in faults else row for row in rows]


def _find_footers(rows: Sequence[Row]) -> Faults:
    """Find totals anywhere, and credits or other brief rows that stand apart at the end."""
    reason = "it looks like a footer: if it is a question, end it with '?'"
    others_ask = measure_share(rows[: min(SAMPLE_ROWS, len(rows) - 1)], lambda r: r.asks) >= 0.5
    is_apart = False
    for place, row in enumerate(rows):
        is_late = place > 0 and place >= len(rows) - 5
        if (not is_late and "otal" not in "".join(row.cells[:2]).lower()) or row.asks:
            is_apart = False
            continue
        first, *rest = [cell for cell in row.cells if cell] or [""]
        is_apart = is_late and others_ask and (is_apart or _ends_the_questions(rows, place))
        is_total = _TOTAL.fullmatch(first) and all(re.match(r"[\d=/_]", cell) for cell in rest)
        is_credit = is_late and others_ask and _CREDIT.fullmatch(first)
        is_brief = len(rest) == 1 and len(first.split()) < 3 and first == row.cells[0]
        if is_total or is_credit or (is_apart and is_brief and not _asks_below(rows, place)):
            yield row.line, reason


def _ends_the_questions(rows: Sequence[Row], place: int) -> bool:
    """Whether a gap comes before this row, after rows that all ask and have none between them."""
    above = rows[max(0, place - 10) : place]
    is_close = above[-1].line - above[0].line < 1.5 * len(above) - 1
    return is_close and all(row.asks for row in above) and rows[place].line > above[-1].line + 1


def _asks_below(rows: Sequence[Row], place: int) -> bool:
    return any(row.asks for row in rows[place:])


def _find_missing_cells(rows: Sequence[Row], roles: Sequence[Role]) -> Faults:
    """Find the short rows, in a table of full ones, whose cells may stand one column too early."""
    short = [row for row in rows if 1 < len(row.cells) < len(roles)]
    if not short or Role.ANSWER not in roles:
        return
    full = [row for row in rows if len(row.cells) >= len(roles)]
    question, answer = roles.index(Role.QUESTION), roles.index(Role.ANSWER)
    for place, role in enumerate(roles):
        if role in (*_ANSWERS, Role.QUESTION, Role.ACCEPT, Role.MARK):
            continue
        known = Counter(row.cell(place).casefold() for row in full)
        is_closed = len(known) <= len(full) / 2
        is_numeric = all(map(str.isdecimal, known))
        is_always_filled = len(full) >= max(2, 2 * len(short)) and "" not in known
        again = Counter(row.cell(place).casefold() for row in short)
        for row in short:
            cell, last = row.cell(place).casefold(), row.cells[-1].casefold()
            if place < question:
                slipped = not is_question(row.cell(question)) and is_question(cell)
            elif place < answer:
                fits = cell in known or again[cell] > 1 or (is_numeric and cell.isdecimal())
                is_pair = {*map(str.lower, row.cells[-2:])} in ({"true", "false"}, {"yes", "no"})
                slipped = len(full) >= len(short) and not (fits or not cell or is_pair)
            elif place >= len(row.cells) and is_always_filled:
                is_in_a_list = roles[len(row.cells) - 1] in (Role.WRONG, Role.CHOICE)
                slipped = last in known or (is_in_a_list and not is_closed)
            else:
                slipped = False
            if slipped:
                counts = f"{len(row.cells)} cells for {len(roles)} columns"
                yield row.line, f"it has {counts}: add the missing one, even if it is empty"


def _find_stray_commas(rows: Sequence[Row], roles: Sequence[Role]) -> Faults:
    """Find commas that belong in a cell, as in `Omaha, Nebraska`, and fill a spare column."""
    sample = rows[:SAMPLE_ROWS]
    if measure_share(sample, has_uneven_commas) > 0.5:
        return
    is_ragged = any(1 < len(row.cells) < len(roles) for row in sample)
    quotes_commas = any("," in cell for row in sample for cell in row.cells)
    for row in filter(has_uneven_commas, rows):
        cells = row.source.split(",")
        is_in_an_answer = any(
            re.fullmatch(r" \S(.*\S)?", cell) and before in _ANSWERS and role in _ANSWERS
            for cell, (before, role) in zip(cells[1:], pairwise(roles), strict=False)
        )
        if len(cells) <= len(roles) and (is_ragged or (is_in_an_answer and not quotes_commas)):
            yield row.line, _STRAY_COMMA


def has_uneven_commas(row: Row) -> bool:
    """Whether some of a row's unquoted commas look like punctuation, and others like separators."""
    if ", " not in row.source or '"' in row.source:
        return False
    return bool(re.search(r"[^?], +[^ ,]", row.source) and re.search(",[^ ,]", row.source))


def _find_cut_numbers(rows: Sequence[Row], roles: Sequence[Role]) -> Faults:
    """Find a number such as `10,000` that stands unquoted, and so has become two cells."""
    sample = rows[:SAMPLE_ROWS]
    wordy = {
        place
        for place, role in enumerate(roles)
        if role in (Role.CATEGORY, Role.NOTE, Role.LEVEL, Role.QUESTION)
        and sum(bool(_OWN_NUMBER.match(r.cell(place))) for r in sample) <= max(1, len(sample) / 20)
    }
    for row in rows:
        if len(row.cells) > len(roles) or not _CUT_NUMBER.search(row.source):
            continue
        line = _QUOTED.sub("x", row.source)
        for cut in _CUT_NUMBER.finditer(line):
            place = line.count(",", 0, cut.end())
            if place >= len(row.cells) or roles[place - 1] in (Role.SKIP, Role.CATEGORY):
                continue
            if cut[2][0] == "0" or place in wordy or _are_others_larger(row, roles, place):
                reason = f"{cut[1]},{cut[2]} may be one number with a comma"
                yield row.line, f"{reason}: put quotes round it, or round each of its two cells"


def _are_others_larger(row: Row, roles: Sequence[Role], place: int) -> bool:
    """Whether the row's other choices all run to thousands, unlike the two cells at this place."""
    others = [
        cell
        for other, cell in enumerate(row.cells)
        if roles[other] in _ANSWERS and other not in (place - 1, place) and len(cell) > 1
    ]
    return bool(others) and all(re.search(r"\d,?\d{3}", cell) for cell in others)


def _find_stray_line_ends(rows: Sequence[Row]) -> Faults:
    """Find cards that run over several lines, which Quizlet exports without quotes."""
    if measure_share(rows[:SAMPLE_ROWS], lambda row: row.cell(0)[:1].islower()) > 0.7:
        return
    reason = "a card seems to run over several lines: join them, or part the cards by blank lines"
    for row, below in pairwise(rows):
        if 1 in (len(row.cells), len(below.cells)) and below.line == row.line + 1:
            start = below.cell(0)
            if (start[:1].islower() and not row.asks) or _CARRIES_ON.match(start):
                yield from ((row.line, reason), (below.line, reason))
