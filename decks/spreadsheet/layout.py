"""Work out a table's layout: its titles, its header, and the role of each column.

The roles come from the player's flags, else from the header, else from the cells.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise, takewhile

from attrs import Factory, frozen

from decks.deck import Ambiguous, DeckError, Skipped, quote
from decks.hints import AnswerAs, Hints
from decks.questions.drafts import Remark
from decks.spreadsheet.answer_key import find_readings
from decks.spreadsheet.headers import (
    HEADER_SEARCH_ROWS,
    MAX_COLUMNS,
    Role,
    count_headings,
    find_header,
    find_label,
    find_roles,
    split_heading,
)
from decks.spreadsheet.infer_columns import infer_roles
from decks.spreadsheet.rows import SAMPLE_ROWS, Row, measure_share
from engine.text import listed

_ABOUT_THE_FILE = r"(?i)(title|author|date|(export|creat|generat)ed( on| by| at)?|source):?$"
_EXAMPLE = "--columns question,answer,wrong,wrong"


@frozen
class Layout:
    """The role of each column, the rows of questions, and what to say about the rest."""

    roles: Sequence[Role]
    rows: Sequence[Row]
    remarks: Sequence[Remark | Skipped] = ()
    answer_as: AnswerAs | None = None
    """What the header says of the answer column."""
    plurals: Collection[int] = ()
    """The columns whose headings are such as `Wrong answers`."""
    labels: Mapping[int, str] = Factory(dict)
    """The letter or number that heads each column of choices, if they all have one."""


def find_layouts(rows: Sequence[Row], hints: Hints) -> Iterator[Layout]:
    """Yield a layout for each header: tables get pasted one under another. Raises `DeckError`."""
    place = None if hints.header is False else find_header(rows)
    if place is None and hints.header:
        place = next((place for place, row in enumerate(rows) if row.width > 1), 0)
    if place is None:
        yield _lay_out_without_header(rows, hints)
        return
    above = rows[:place]
    for header, body in _split_tables(rows[place], rows[place + 1 :]):
        yield _lay_out_by_header(
            header, body, list(map(_report_row_above, filter(_has_cells, above))), hints
        )
        above = []


def _split_tables(header: Row, rows: Sequence[Row]) -> Iterator[tuple[Row, list[Row]]]:
    """Yield each header with its rows. A later header shares a heading with the first."""
    headings = {cell.casefold() for cell in header.cells if len(cell) > 2}
    body: list[Row] = []
    for row in rows:
        if row.cells == header.cells:
            continue
        if headings.isdisjoint(map(str.casefold, row.cells)) or row.asks or not count_headings(row):
            body.append(row)
        else:
            yield header, body
            header, body = row, []
    yield header, body


def _lay_out_by_header(
    header: Row, body: list[Row], remarks: list[Remark | Skipped], hints: Hints
) -> Layout:
    if hints.columns:
        return Layout(parse_roles(hints.columns), body, remarks)
    named = _spread_headings(header.cells, find_roles(header.cells[:MAX_COLUMNS]))
    if Role.QUESTION not in named:
        return _lay_out_without_header(body, hints)
    remarks += _report_unread(header, named, body)
    roles = _check_roles([role or Role.SKIP for role in named], f"the header on line {header.line}")
    _check_choices_are_named(header, named, body[:SAMPLE_ROWS])
    plurals = [place for place in range(len(roles)) if _is_plural(header.cells, named, place)]
    choices, wrong = (_find_labels(header, roles, role) for role in (Role.CHOICE, Role.WRONG))
    answer_as = "index" if "0" in choices.values() else _find_key_style(header, roles)
    return Layout(roles, body, remarks, answer_as, plurals, choices | wrong)


def _find_labels(header: Row, roles: Sequence[Role], wanted: Role) -> dict[int, str]:
    labels = {n: find_label(header.cells[n]) for n, role in enumerate(roles) if role is wanted}
    return labels if all(labels.values()) else {}


def _lay_out_without_header(rows: Sequence[Row], hints: Hints) -> Layout:
    skipped = [] if hints.header is not None else find_titles(rows)
    rows = rows[len(skipped) :]
    if hints.columns:
        return Layout(parse_roles(hints.columns), rows, skipped)
    if hints.header is None:
        _check_no_header_lacks_a_question(rows)
    roles = infer_roles(rows)
    return Layout(roles, rows, [*skipped, remark_on_guess(roles)])


def _check_no_header_lacks_a_question(rows: Sequence[Row]) -> None:
    for row in rows[:HEADER_SEARCH_ROWS]:
        roles = find_roles(row.cells[:MAX_COLUMNS])
        if Role.ANSWER in roles and roles.count(Role.CHOICE) + roles.count(Role.WRONG) > 1:
            raise Ambiguous(
                f"the header on line {row.line} names no question column",
                "head one with 'Question', or use --header and --columns",
                "columns",
            )
        if row.asks:
            return


def remark_on_guess(roles: Sequence[Role]) -> Remark:
    return Remark(
        f"there is no header, so the columns were taken as {','.join(roles)}: "
        "if that is wrong, name them with --columns"
    )


def parse_roles(names: Sequence[str]) -> list[Role]:
    """Parse the names that `--columns` gives. Raises `DeckError`."""
    for name in names:
        if name not in list(Role):
            raise DeckError(f"--columns takes {listed(list(Role))}, not {quote(name)}")
    return _check_roles([Role(name) for name in names], "--columns")


def _check_roles(roles: list[Role], source: str) -> list[Role]:
    for role in (Role.QUESTION, Role.ANSWER):
        if roles.count(role) != 1:
            raise Ambiguous(
                f"{source} must name one {role} column, and names {roles.count(role)}",
                f"say what each column holds, as in {_EXAMPLE}",
                "columns",
            )
    return roles


def _check_choices_are_named(
    header: Row, roles: Sequence[Role | None], rows: Sequence[Row]
) -> None:
    """Refuse answers such as `B` beside unknown headings, which are likely to be choices."""
    unknown = [place for place, role in enumerate(roles) if role is None]
    if len(unknown) < 2 or Role.CHOICE in roles or Role.WRONG in roles:
        return
    key = roles.index(Role.ANSWER)
    keyed = ((row.cell(key), [row.cell(n) for n in unknown]) for row in rows if row.cell(key))
    if measure_share(keyed, lambda row: find_readings(*row).keys() - {"text"}) > 0.8:
        raise Ambiguous(
            f"the answers may name choices, but the header on line {header.line} shows none",
            "say what each column holds, as in --columns question,choice,choice,answer",
            "columns",
        )


def _spread_headings(headings: Sequence[str], roles: list[Role | None]) -> list[Role | None]:
    """Spread a plural heading over the blank ones after it, and cut other blanks off the end."""
    for place in range(1, len(roles)):
        if not headings[place] and _is_plural(headings, roles, place - 1):
            roles[place] = roles[place - 1]
    while roles and roles[-1] is None and not headings[len(roles) - 1]:
        roles.pop()
    return roles


def _is_plural(headings: Sequence[str], roles: list[Role | None], place: int) -> bool:
    is_list = roles[place] in (Role.WRONG, Role.CHOICE, Role.ACCEPT)
    return is_list and headings[place].lower()[-1:] in ("s", "")


def _has_cells(row: Row) -> bool:
    """Whether a row above the header may be a question. A title of one cell needs no mention."""
    return bool(row.fault) or sum(map(bool, row.cells)) > 1


def _report_row_above(row: Row) -> Remark | Skipped:
    if row.asks:
        return Skipped(
            row.line, "it stands above the header: if that is no header, use --no-header"
        )
    return Remark(f"line {row.line} stands above the header, and was taken for a title")


def _report_unread(header: Row, roles: Sequence[Role | None], rows: Sequence[Row]) -> list[Remark]:
    unknown = [place for place, role in enumerate(roles) if role is None]
    names = [
        quote(header.cells[place]) if header.cells[place] else f"column {place + 1}"
        for place in unknown
        if any(row.cell(place) and not row.cell(place).isdecimal() for row in rows)
    ]
    text = f"not read: {listed(names, 'and')}; to use a column, say what it holds with --columns"
    return [Remark(text)] if names else []


def _find_key_style(header: Row, roles: list[Role]) -> AnswerAs | None:
    """Return how the header says that answers name choices, if it does.

    Kahoot's and Blooket's templates, known by their time limit, number the right answers.
    """
    heading = header.cells[roles.index(Role.ANSWER)].lower()
    if "index" in heading:
        return "index"
    is_template = any(
        split_heading(cell)[:2] == ["time", "limit"] for cell in header.cells[: len(roles)]
    )
    if is_template or re.search(r"number|#|\b1 ?- ?\d", heading):
        return "number"
    return "letter" if re.search(r"letter|\ba ?- ?[b-h]\b", heading) else None


def find_titles(rows: Sequence[Row]) -> list[Skipped]:
    """Skip the first rows of a table with no header, if they look like a title or a header."""
    sample = rows[:SAMPLE_ROWS]
    first = _find_preamble(sample) or list(takewhile(lambda row: _is_title(row, sample), rows[:5]))
    reason = "it looks like a title or a header: if it is a question, use --no-header"
    return [Skipped(row.line, reason) for row in first] if len(first) < len(rows) else []


def _find_preamble(rows: Sequence[Row]) -> Sequence[Row]:
    """Return the rows above an early gap, if only those below it are wide or are questions."""
    gaps = (n for n, (row, below) in enumerate(pairwise(rows[:10]), 1) if below.line > row.line + 1)
    gap = next(gaps, 0)
    above, below = rows[:gap], rows[gap:]
    if not above or any(row.fault or row.asks for row in above):
        return []
    if all(re.match(_ABOUT_THE_FILE, row.cells[0]) for row in above):
        return above
    widest = max(row.width for row in above)
    is_apart = len(above) > 1 and measure_share(below, lambda row: row.asks) > 0.9
    return (
        above
        if is_apart or (widest < 3 and measure_share(below, lambda r: r.width > widest) > 0.9)
        else []
    )


def _is_title(row: Row, rows: Sequence[Row]) -> bool:
    if row.fault or row.asks:
        return False
    if row.cells[0].startswith("# ") or row.cells[0].lower() == "question":
        return True
    later = [other for other in rows if other.line > row.line and other.width > 1]
    is_brief = all(len(cell.split()) <= 2 for cell in row.cells)
    return is_brief and len(later) > 1 and measure_share(later, lambda other: other.asks) > 0.9
