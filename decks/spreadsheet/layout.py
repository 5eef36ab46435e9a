"""Work out a table's layout: its titles, its header, and the role of each column.

The roles come from the player's flags, else from the header, else from the cells.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise, takewhile

from attrs import Factory, frozen

from decks.deck import Ambiguous, BadCard, DeckError, Skipped, quote
from decks.hints import AnswerAs, Hints
from decks.questions.choices import remove_marks
from decks.questions.drafts import Remark
from decks.spreadsheet.answer_key import find_readings
from decks.spreadsheet.cells import Choices, parse_flag, split_list
from decks.spreadsheet.headers import (
    HEADER_SEARCH_ROWS,
    MAX_COLUMNS,
    Role,
    count_headings,
    find_header,
    find_key_style,
    find_label,
    find_label_role,
    find_roles,
    names_media,
    names_the_kind,
    names_the_number,
    says_right,
    split_heading,
)
from decks.spreadsheet.infer_columns import close_gaps, infer_roles, line_up_last_cells
from decks.spreadsheet.rows import SAMPLE_ROWS, Row, measure_share
from engine.text import listed
from engine.trivia.cards import MOST_WRONG

_ABOUT_THE_FILE = r"(?i)(title|author|date|(export|creat|generat)ed( on| by| at)?|source):?$"

Roles = list[Role | None]
"""None stands for a column whose heading is not known."""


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
    kind: int | None = None
    """The column that has each question's kind, such as multiple choice."""
    unread: Sequence[int] = ()
    """The columns of unknown use, any of which may link to a picture."""
    pictures: Collection[int] = ()
    """Those of them whose headings are such as `Image`."""
    number: int | None = None
    """The column that numbers the questions."""


def find_layouts(rows: Sequence[Row], hints: Hints) -> Iterator[Layout]:
    """Yield a layout for each header: tables get pasted one under another. Raises `DeckError`."""
    place = None if hints.header is False else find_header(rows)
    if place is None and hints.header:
        place = next((place for place, row in enumerate(rows) if row.width > 1), 0)
    if place is None:
        yield _lay_out_without_header(rows, hints)
        return
    above = rows[:place]
    rounds = [row for row in above if row.find_round()]
    remarks = [_report_row_above(row) for row in above if _has_cells(row) and row not in rounds]
    for header, body in _split_tables(rows[place], [*rounds[-1:], *rows[place + 1 :]]):
        yield _lay_out_by_header(header, body, remarks, hints)
        remarks = []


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
            heading = [body.pop()] if body and body[-1].find_round() else []
            yield header, body
            header, body = row, heading
    yield header, body


def _lay_out_by_header(
    header: Row, body: list[Row], remarks: list[Remark | Skipped], hints: Hints
) -> Layout:
    if hints.columns:
        return Layout(parse_roles(hints.columns), body, remarks)
    sample = [row for row in body[:SAMPLE_ROWS] if row.filled > 1]
    named = _spread_headings(header.cells, find_roles(header.cells[:MAX_COLUMNS]), sample)
    if Role.QUESTION not in named:
        return _lay_out_without_header(body, hints)
    header = header._replace(cells=[header.cell(place) for place in range(len(named))])
    lists = _find_marks(header, named, sample) or _find_listed_choices(header, named, sample)
    roles = [role or Role.SKIP for role in named]
    if Role.ANSWER in roles or not _has_marked_choices(roles, sample):
        _check_roles(roles, f"the header on line {header.line}")
    _check_choices_are_named(header, named, sample)
    plurals = [place for place in range(len(roles)) if _is_plural(header.cells, named, place)]
    choices, wrong = (_find_labels(header, roles, role) for role in (Role.CHOICE, Role.WRONG))
    kinds = (place for place, cell in enumerate(header.cells) if names_the_kind(cell))
    unread = [place for place, role in enumerate(named) if role is None]
    return Layout(
        roles,
        body,
        [*remarks, *_report_unused(header, roles, body)],
        "index" if "0" in choices.values() else _find_key_style(header, roles),
        [*plurals, *lists],
        choices | wrong,
        next(kinds, None),
        unread,
        [place for place in unread if names_media(header.cells[place])],
        next((n for n, cell in enumerate(header.cells) if names_the_number(cell)), None),
    )


def _find_marks(header: Row, roles: Roles, rows: Sequence[Row]) -> list[int]:
    """Correct the roles if there is a row for each choice, and return the choices' column."""
    questions = [row.cell(roles.index(Role.QUESTION)) for row in rows]
    if measure_share(pairwise(questions), lambda pair: pair[1] in ("", pair[0])) < 0.3:
        return []
    alone = [find_roles([heading])[0] for heading in header.cells]
    places = [place for place, role in enumerate(alone) if role in (Role.ANSWER, Role.CHOICE)]
    others = {n: sum(parse_flag(row.cell(n)) is None for row in rows) for n in places}
    flags = [place for place in places if others[place] < len(rows) / 10]
    if not flags or not (texts := [place for place in places if place not in flags]):
        return []
    for place in places:
        roles[place] = None
    choice = max(texts, key=lambda place: sum(len(row.cell(place)) for row in rows))
    mark = max(flags, key=lambda place: says_right(header.cells[place]))
    roles[choice], roles[mark] = Role.CHOICE, Role.MARK
    return [choice]


def _find_listed_choices(header: Row, roles: Roles, rows: Sequence[Row]) -> list[int]:
    """Correct the roles if some column lists the choices that the key names, and return it."""
    keys = [place for place, role in enumerate(roles) if role is Role.ANSWER]
    if not keys or Role.CHOICE in roles or Role.WRONG in roles:
        return []
    key = max(keys, key=lambda place: (says_right(header.cells[place]), place))
    for place, role in enumerate(roles):
        if place != key and role in (None, Role.ANSWER, Role.ACCEPT):
            lists = (
                (row.cell(key).strip("['\"]"), _split_choices(row.cell(place)).texts)
                for row in rows
            )
            readings = [find_readings(*pair).keys() if pair[1][1:] else set() for pair in lists]
            telling = {"letter"} if role is Role.ACCEPT else {"letter", "text", "number", "index"}
            if measure_share(readings, telling.intersection) > 0.6:
                roles[place] = Role.CHOICE
                return [place]
    return []


def _split_choices(cell: str) -> Choices:
    try:
        return split_list(cell, is_plural=True)
    except BadCard:
        return Choices([])


def _has_marked_choices(roles: Sequence[Role], rows: Sequence[Row]) -> bool:
    """Whether the choices themselves show which is right, so that no answer column is needed."""
    places = [place for place, role in enumerate(roles) if role is Role.CHOICE]

    def is_marked(row: Row) -> bool:
        cells = [row.cell(place) for place in places]
        texts, right, _ = _split_choices(cells[0]) if len(cells) == 1 else Choices(cells)
        return bool(right or remove_marks(texts)[1])

    return roles.count(Role.QUESTION) == 1 and measure_share(rows, is_marked) > 0.5


def _find_labels(header: Row, roles: Sequence[Role], wanted: Role) -> dict[int, str]:
    labels = {n: find_label(header.cells[n]) for n, role in enumerate(roles) if role is wanted}
    return labels if all(labels.values()) else {}


def _lay_out_without_header(rows: Sequence[Row], hints: Hints) -> Layout:
    titles = [] if hints.header is not None else find_titles(rows)
    rounds = [row for row in rows[: len(titles)] if row.find_round()]
    skipped = [title for title in titles if title.line not in [row.line for row in rounds]]
    rows = [*rounds, *rows[len(titles) :]]
    if hints.columns:
        return Layout(parse_roles(hints.columns), rows, skipped)
    if hints.header is None:
        _check_no_header_lacks_a_question(rows)
    rows = line_up_last_cells(close_gaps(rows))
    roles = infer_roles(rows)
    unread = [place for place, role in enumerate(roles) if role is Role.SKIP]
    return Layout(roles, rows, [*skipped, remark_on_guess(roles)], unread=unread)


def _check_no_header_lacks_a_question(rows: Sequence[Row]) -> None:
    for row in takewhile(lambda row: not row.asks, rows[:HEADER_SEARCH_ROWS]):
        roles = find_roles(row.cells[:MAX_COLUMNS])
        choices = roles.count(Role.CHOICE) + roles.count(Role.WRONG)
        is_all_known = row is rows[0] and row.filled > 1 and all(map(find_label_role, row.cells))
        if Role.ANSWER in roles and Role.QUESTION not in roles and (choices > 1 or is_all_known):
            advice = "add one headed 'Question'"
            if unknown := [place for place, role in enumerate(roles) if role is None]:
                sizes = {n: sum(len(r.cell(n)) for r in rows[:SAMPLE_ROWS]) for n in unknown}
                roles[max(unknown, key=sizes.__getitem__)] = Role.QUESTION
                advice = f"head one with 'Question', or use --header {_write_columns(roles)}"
            doubt = f"the header on line {row.line} names no question column"
            raise Ambiguous(doubt, advice, "columns")


def _write_columns(roles: Sequence[Role | None]) -> str:
    return "--columns " + ",".join(role or Role.SKIP for role in roles)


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
    for role in (Role.QUESTION, Role.CHOICE if Role.MARK in roles else Role.ANSWER):
        if roles.count(role) != 1:
            raise Ambiguous(
                f"{source} must name one {role} column, and names {roles.count(role)}",
                f"say what each column holds, as in {_write_columns(_mend_roles(roles))}",
                "columns",
            )
    return roles


def _mend_roles(roles: Sequence[Role]) -> list[Role]:
    """Make the nearest roles that have one question and one answer, as an example to follow."""
    mended: list[Role] = [Role.SKIP if role is Role.MARK else role for role in roles]
    if Role.ANSWER not in mended:
        mended = [Role.WRONG if role is Role.CHOICE else role for role in mended]
    for wanted in (Role.QUESTION, Role.ANSWER):
        places = [
            n for role in (wanted, Role.WRONG, Role.SKIP) for n, r in enumerate(mended) if r is role
        ]
        mended = [Role.SKIP if role is wanted else role for role in mended]
        place = places[0] if places else len(mended)
        mended[place : place + 1] = [wanted]
    return mended


def _check_choices_are_named(header: Row, roles: Roles, rows: Sequence[Row]) -> None:
    """Refuse answers such as `B` beside unknown headings, which are likely to be choices."""
    unknown = [place for place, role in enumerate(roles) if role is None]
    if len(unknown) < 2 or Role.CHOICE in roles or Role.WRONG in roles:
        return
    key = roles.index(Role.ANSWER)
    keyed = ((row.cell(key), [row.cell(n) for n in unknown]) for row in rows if row.cell(key))
    if measure_share(keyed, lambda row: find_readings(*row).keys() - {"text"}) > 0.8:
        example = _write_columns([role or Role.CHOICE for role in roles])
        raise Ambiguous(
            f"the answers may name choices, but the header on line {header.line} shows none",
            f"say what each column holds, as in {example}",
            "columns",
        )


def _spread_headings(headings: Sequence[str], roles: Roles, rows: Sequence[Row]) -> Roles:
    """Spread a plural heading over the blank ones after it, and cut other blanks off the end.

    Wrong answers may also run on past the last heading, if it is plural or most rows do so.
    """
    while roles and roles[-1] is None and not headings[len(roles) - 1]:
        roles.pop()
    for place in range(1, len(roles)):
        if not headings[place] and _is_plural(headings, roles, place - 1):
            roles[place] = roles[place - 1]
    wider = [row.width for row in rows if 0 < row.width - len(roles) <= MOST_WRONG]
    is_plural = bool(roles) and _is_plural(headings, roles, len(roles) - 1)
    is_usual = bool(roles) and len(wider) > len(rows) / 2
    if wider and (is_plural or (is_usual and roles[-1] in (Role.WRONG, Role.CHOICE))):
        # Where the lists stand in one cell, a few wider rows have slipped.
        has_lists = any(_split_choices(row.cell(len(roles) - 1)).texts[1:] for row in rows)
        if is_usual or not has_lists:
            roles += roles[-1:] * (max(wider) - len(roles))
    return roles


def _is_plural(headings: Sequence[str], roles: Roles, place: int) -> bool:
    is_list = roles[place] in (Role.WRONG, Role.CHOICE, Role.ACCEPT)
    return is_list and headings[place].lower()[-1:] in ("s", "")


def _has_cells(row: Row) -> bool:
    """Whether a row above the header may be a question. A title of one cell needs no mention."""
    return bool(row.fault) or row.filled > 1


def _report_row_above(row: Row) -> Remark | Skipped:
    if row.asks:
        return Skipped(
            row.line, "it stands above the header: if that is no header, use --no-header"
        )
    return Remark(f"line {row.line} stands above the header, and was taken for a title")


def _report_unused(header: Row, roles: Sequence[Role], rows: Sequence[Row]) -> list[Remark]:
    """Name the columns that hold something and are not read, but for a template's own."""
    headings = header.cells
    names = [
        quote(headings[place]) if headings[place] else f"column {place + 1}"
        for place, role in enumerate(roles)
        if role is Role.SKIP
        and any(row.cell(place) and row.filled > 1 for row in rows)
        and not (_is_template(header) and (place == 0 or "limit" in headings[place].lower()))
    ]
    text = f"not read: {listed(names, 'and')}; to use a column, say what it holds with --columns"
    return [Remark(text)] if names else []


def _is_template(header: Row) -> bool:
    """Whether this is Kahoot's or Blooket's template, which both number the rows and answers."""
    return any(split_heading(cell)[:2] == ["time", "limit"] for cell in header.cells)


def _find_key_style(header: Row, roles: list[Role]) -> AnswerAs | None:
    style = find_key_style(header.cells[roles.index(Role.ANSWER)]) if Role.ANSWER in roles else None
    return "number" if style != "index" and _is_template(header) else style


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
