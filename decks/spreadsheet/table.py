"""Draft the questions of a table, once its layout is known."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from decks.deck import BadCard
from decks.hints import Hints
from decks.questions.choices import remove_labels, remove_marks
from decks.questions.drafts import Draft, Finding, Remark, draft_each, parse_round
from decks.questions.validation import is_level
from decks.spreadsheet.answer_key import attach_choices, resolve_keys, take_answers
from decks.spreadsheet.broken_rows import mark_broken_rows
from decks.spreadsheet.cells import (
    FAILED_FORMULA,
    Choices,
    check_not_converted,
    is_error,
    parse_flag,
    parse_nested,
    read_choices,
    split_list,
)
from decks.spreadsheet.headers import Role
from decks.spreadsheet.layout import Layout, find_layouts
from decks.spreadsheet.rows import SAMPLE_ROWS, Row, is_question, measure_share
from decks.text.markup import refuse_media_link

UNREAD_LEVEL = Remark("a level other than pro or college was not read")
_RULED = re.compile(r"\d*|:?-{3,}:?")
_MAY_BE_CONVERTED = re.compile(r"\d[-/.+月]|[-+]\d|\d [A-Z]|\b[A-Z][a-z]{2} \d|\d{5}")


def read_table(rows: Sequence[Row], hints: Hints, *, typed: bool) -> Iterator[Finding]:
    """Read the rows. `typed` means that they were text, where a stray separator shifts cells."""
    for layout in find_layouts(rows, hints) if rows else ():
        table = _Table(layout, typed)
        yield from layout.remarks
        drafts = table.read(mark_broken_rows(layout.rows, layout.roles, typed=typed))
        yield from resolve_keys(drafts, hints.answer_as, layout.answer_as)
        yield from table.remarks


class _Table:
    def __init__(self, layout: Layout, typed: bool) -> None:
        self._places = {role: list[int]() for role in Role}
        for place, role in enumerate(layout.roles):
            self._places[role].append(place)
        for places in self._places.values():
            places.sort(key=lambda place: layout.labels.get(place, ""))
        self._used = [place for place, role in enumerate(layout.roles) if role is not Role.SKIP]
        self._layout, self._width, self._typed = layout, len(layout.roles), typed
        sample = layout.rows[:SAMPLE_ROWS]
        self._answers_ask = measure_share(sample, self._runs_on) > 0.5
        self._is_starred = measure_share(sample, self._has_starred_answer) > 0.8
        self._round = ""
        self.remarks: dict[Remark, None] = {}

    def read(self, rows: Iterable[Row]) -> Iterator[Finding]:
        """Draft the questions. Their keys are still to be resolved."""
        rows = self._follow_rounds([row for row in rows if self._uses(row)])
        if self._places[Role.MARK]:
            return draft_each(self._group_by_question(rows), self._draft_group)
        return draft_each(((row.line, row) for row in rows), self._draft)

    def _uses(self, row: Row) -> bool:
        """Whether a row is meant as a question: not a template's spare row, or a rule of dashes."""
        if row.fault or not all(map(_RULED.fullmatch, row.cells)):
            return True
        return any(row.cell(place).isdecimal() for place in self._used)

    def _follow_rounds(self, rows: Sequence[Row]) -> Iterator[Row]:
        """Yield the rows that are no headings, with `_round` set to the round of each."""
        names = [self._read_one(row, Role.CATEGORY) for row in rows]
        is_named_once = _are_named_once(names)
        has_titles = not any(names) and _has_titled_rounds(rows)
        for row, name in zip(rows, names, strict=True):
            if name and (is_named_once or (row.filled == 1 and not row.fault)):
                self._round = name
            if name and row.filled == 1:
                continue
            if not name and (heading := row.find_round() or (has_titles and _read_title(row))):
                self._round = heading
            else:
                yield row

    def _group_by_question(
        self, rows: Iterable[Row]
    ) -> Iterator[tuple[int, tuple[str, list[Row]]]]:
        """Gather the rows of each question, with its round, where a row holds one choice."""
        group, asked, round_, number = list[Row](), "", "", self._layout.number
        for row in rows:
            question = self._read_one(row, Role.QUESTION)
            is_next = (
                group and number is not None and row.cell(number) not in ("", group[0].cell(number))
            )
            if group and (is_next or question not in ("", asked)):
                yield group[0].line, (round_, group)
                group = []
            if not group:
                asked, round_ = question, self._round
            group.append(row)
        if group:
            yield group[0].line, (round_, group)

    def _draft_group(self, placed: tuple[str, list[Row]]) -> Draft:
        round_, rows = placed
        for row in rows:
            self._check(row)
        flags = [parse_flag(self._read_one(row, Role.MARK)) for row in rows]
        if None in flags or not any(flags):
            raise BadCard("none of its rows is clearly marked as the right choice")
        texts = [self._read_one(row, Role.CHOICE) for row in rows]
        right = tuple(place for place, flag in enumerate(flags) if flag)
        return attach_choices(
            self._read_fields(rows[0], round_), Choices([*remove_labels(texts)], right)
        )

    def _draft(self, row: Row) -> Draft:
        self._check(row)
        draft = self._read_fields(row, self._round)
        key = draft.answer
        if self._typed and self._runs_on(row) and not (self._answers_ask and key[0].isupper()):
            raise BadCard("the question runs on into the next cell: put quotes round it")
        if self._is_starred:
            texts, right = remove_marks([key, *draft.wrong])
            if len(right) != 1:
                raise BadCard("the other rows mark one choice as right, and this one does not")
            return attach_choices(draft._replace(wrong=()), Choices(texts, right))
        if nested := parse_nested(key):
            if not self._places[Role.CHOICE]:
                return take_answers(draft, nested, is_sure=bool(draft.wrong))
            draft = draft._replace(answer="|".join(read_choices(nested).texts))
        return self._add_choices(draft, row)

    def _add_choices(self, draft: Draft, row: Row) -> Draft:
        if not self._places[Role.CHOICE]:
            return draft
        texts, right, names = self._read_list(row, Role.CHOICE)
        if len(self._places[Role.CHOICE]) == len(texts) == 1 and texts[0] not in ("", draft.answer):
            raise BadCard("its choices share a cell, and cannot be told apart: part them with '|'")
        if not draft.answer and not right:
            texts, right = remove_marks(texts)
        kind = "" if self._layout.kind is None else row.cell(self._layout.kind)
        return attach_choices(draft, Choices([*remove_labels(texts)], right, names), kind)

    def _read_fields(self, row: Row, round_: str) -> Draft:
        if not is_level(level := self._read_one(row, Role.LEVEL)):
            self.remarks[UNREAD_LEVEL], level = None, ""
        return Draft(
            self._read_one(row, Role.QUESTION),
            self._read_one(row, Role.ANSWER),
            self._read_list(row, Role.WRONG).texts,
            self._read_list(row, Role.ACCEPT).texts,
            self._read_one(row, Role.CATEGORY) or round_,
            level,
            " ".join(map(row.cell, self._places[Role.NOTE])),
        )

    def _has_starred_answer(self, row: Row) -> bool:
        """Whether one of the answer and wrong columns is marked as right, as in `Cobb,*Ruth`."""
        places = [*self._places[Role.ANSWER], *self._places[Role.WRONG]]
        return len(remove_marks([row.cell(place) for place in places])[1]) == 1

    def _runs_on(self, row: Row) -> bool:
        """Whether the question mark stands in the answer's cell."""
        question, key = self._read_one(row, Role.QUESTION), self._read_one(row, Role.ANSWER)
        return len(row.cells) > 2 and is_question(key) and not is_question(question)

    def _check(self, row: Row) -> None:
        row.check()
        for place, doubt in row.doubts.items():
            if place in self._used:
                raise BadCard(doubt)
        for place in self._layout.unread:
            refuse_media_link(row.cell(place), is_expected=place in self._layout.pictures)
        for place, cell in enumerate(row.cells):
            if cell[:1] == "#" and self._typed and is_error(cell) and place in self._used:
                raise BadCard(FAILED_FORMULA)
        if _MAY_BE_CONVERTED.search(" ".join(row.cells)):
            for role in (Role.ANSWER, Role.CHOICE, Role.WRONG):
                for place in self._places[role]:
                    check_not_converted(row.cell(place), self._read_one(row, Role.QUESTION))
        if len(row.cells) > self._width and row.width > self._width:
            if self._typed:
                raise BadCard(
                    f"it has {row.width} cells for {self._width} columns: "
                    "put quotes round text that holds the separator, or use --columns"
                )
            beyond = Remark(f"cells beyond column {self._width} were not read: see --columns")
            self.remarks[beyond] = None

    def _read_one(self, row: Row, role: Role) -> str:
        places = self._places[role]
        return row.cell(places[0]) if places else ""

    def _read_list(self, row: Row, role: Role) -> Choices:
        """Read a role's columns. A lone column may hold a list."""
        places = self._places[role]
        if len(places) == 1:
            return split_list(row.cell(places[0]), is_plural=places[0] in self._layout.plurals)
        return Choices([row.cell(place) for place in places])


def _are_named_once(names: Sequence[str]) -> bool:
    """Whether a column names each round on its first row only, and does not just have gaps."""
    named = [name for name in names if name]
    if not any(names[:1]) or any(name == following for name, following in pairwise(named)):
        return False
    is_counted = all(name.isdecimal() or parse_round(name) for name in named)
    return is_counted or len(named) <= 0.6 * len(names)


def _has_titled_rounds(rows: Sequence[Row]) -> bool:
    """Whether the table opens with a row such as `Golf`, has another, and asks in the rest."""
    if not rows or not _read_title(rows[0]):
        return False
    others = [row for row in rows if not _read_title(row)]
    return len(rows) - len(others) > 1 and measure_share(others, lambda row: row.asks) > 0.7


def _read_title(row: Row) -> str:
    text = " ".join(filter(None, row.cells))
    is_title = row.filled == 1 and not row.fault and len(text.split()) < 4 and text[-1] not in "?."
    return text.rstrip(":") if is_title and not text.isdecimal() else ""
