"""Draft a question from each row of a table, once its layout is known."""

import re
from collections.abc import Iterator, Sequence

from decks.deck import BadCard
from decks.hints import AnswerAs, Hints
from decks.questions.drafts import Draft, Finding, Remark, draft_each, draft_from_choices
from decks.questions.validation import is_level
from decks.spreadsheet.answer_key import find_right_places, find_trusted_ways, remove_labels
from decks.spreadsheet.broken_rows import mark_broken_rows
from decks.spreadsheet.cells import FAILED_FORMULA, is_error, split_list
from decks.spreadsheet.headers import Role
from decks.spreadsheet.layout import Layout, find_layouts
from decks.spreadsheet.rows import SAMPLE_ROWS, Row, is_question, measure_share

_RULED = re.compile(r"\d*|:?-{3,}:?")


def read_table(rows: Sequence[Row], hints: Hints, *, typed: bool) -> Iterator[Finding]:
    """Read the rows. `typed` means that they were text, where a stray separator shifts cells."""
    for layout in find_layouts(rows, hints) if rows else ():
        table = _Table(layout, hints.answer_as, typed)
        body = mark_broken_rows(layout.rows, len(layout.roles)) if typed else layout.rows
        yield from layout.remarks
        yield from draft_each(((row.line, row) for row in body if table.uses(row)), table.draft)
        yield from map(Remark, table.remarks)


class _Table:
    def __init__(self, layout: Layout, answer_as: AnswerAs | None, typed: bool) -> None:
        self._places = {role: list[int]() for role in Role}
        for place, role in enumerate(layout.roles):
            self._places[role].append(place)
        for places in self._places.values():
            places.sort(key=lambda place: layout.labels.get(place, ""))
        self._used = [place for place, role in enumerate(layout.roles) if role is not Role.SKIP]
        self._width, self._typed = len(layout.roles), typed
        self._plurals = layout.plurals
        self._ways: set[AnswerAs] = {answer_as} if answer_as else self._find_ways(layout)
        self._answers_ask = measure_share(layout.rows[:100], self._runs_on) > 0.5
        self._is_starred = measure_share(layout.rows[:SAMPLE_ROWS], self._find_starred) > 0.8
        self.remarks: dict[str, None] = {}
        if not self._ways and len(self._places[Role.CHOICE]) > 1:
            self._take_choices_as_wrong(layout.rows)

    def uses(self, row: Row) -> bool:
        """Whether a row is meant as a question: not a template's spare row, or a rule of dashes."""
        if row.fault or not all(map(_RULED.fullmatch, row.cells)):
            return True
        return any(row.cell(place).isdecimal() for place in self._used)

    def draft(self, row: Row) -> Draft:
        self._check(row)
        question, key = self._read_one(row, Role.QUESTION), self._read_one(row, Role.ANSWER)
        if self._typed and self._runs_on(row) and not (self._answers_ask and key[0].isupper()):
            raise BadCard("the question runs on into the next cell: put quotes round it")
        wrong = self._read_list(row, Role.WRONG)
        if self._is_starred:
            if not (starred := self._find_starred(row)):
                raise BadCard("the other rows mark one choice with '*', and this one does not")
            key, wrong = starred.strip("* "), [text for text in (key, *wrong) if text != starred]
        base = self._resolve_answer(question, key, self._read_choices(row))
        return Draft(
            question,
            base.answer,
            [*base.wrong, *wrong],
            [*base.accept, *self._read_list(row, Role.ACCEPT)],
            self._read_one(row, Role.CATEGORY),
            self._read_level(row),
            " ".join(map(row.cell, self._places[Role.NOTE])),
        )

    def _find_ways(self, layout: Layout) -> set[AnswerAs]:
        if not self._places[Role.CHOICE]:
            return {"text"}
        keyed = ((self._read_one(row, Role.ANSWER), self._read_choices(row)) for row in layout.rows)
        return find_trusted_ways(keyed, layout.answer_as)

    def _take_choices_as_wrong(self, rows: Sequence[Row]) -> None:
        """Treat the choice columns as wrong answers, if no row's answer is among them."""
        if (
            len(rows) > 2
            and measure_share(rows, lambda row: len(self._read_one(row, Role.ANSWER)) > 1) > 0.5
        ):
            self._places[Role.WRONG] += self._places[Role.CHOICE]
            self._places[Role.CHOICE] = []
            self.remarks["no answer is among the choices, so they were taken as wrong ones"] = None

    def _find_starred(self, row: Row) -> str | None:
        """Find the one choice that is marked as right, as in `Cobb,*Ruth,Ott`."""
        choices = [self._read_one(row, Role.ANSWER), *self._read_list(row, Role.WRONG)]
        starred = [text for text in choices if "*" in (text[:1], text[-1:])]
        return starred[0] if len(starred) == 1 < len(choices) else None

    def _runs_on(self, row: Row) -> bool:
        """Whether the question mark stands in the answer's cell."""
        question, key = self._read_one(row, Role.QUESTION), self._read_one(row, Role.ANSWER)
        return len(row.cells) > 2 and is_question(key) and not is_question(question)

    def _check(self, row: Row) -> None:
        row.check()
        for place, doubt in row.doubts.items():
            if place in self._used:
                raise BadCard(doubt)
        for place, cell in enumerate(row.cells):
            if cell[:1] == "#" and self._typed and is_error(cell) and place in self._used:
                raise BadCard(FAILED_FORMULA)
        if len(row.cells) > self._width and row.width > self._width:
            if self._typed:
                raise BadCard(
                    f"it has {row.width} cells for {self._width} columns: "
                    "put quotes round text that holds the separator, or use --columns"
                )
            self.remarks[f"cells beyond column {self._width} were not read: see --columns"] = None

    def _resolve_answer(self, question: str, key: str, choices: list[str]) -> Draft:
        if not question or not key:
            return Draft(question, key)
        if len(self._places[Role.CHOICE]) == len(choices) == 1 and choices[0] not in ("", key):
            raise BadCard("its choices share a cell, and cannot be told apart: part them with '|'")
        if any(choices):
            return draft_from_choices(
                question, choices, find_right_places(key, choices, self._ways)
            )
        if self._places[Role.CHOICE] and self._ways - {"text"} and re.fullmatch(r"\w", key):
            raise BadCard("the answer names a choice, and there are none")
        return Draft(question, key)

    def _read_level(self, row: Row) -> str:
        if is_level(level := self._read_one(row, Role.LEVEL)):
            return level
        self.remarks["a level other than pro or college was not read"] = None
        return ""

    def _read_choices(self, row: Row) -> list[str]:
        return remove_labels(self._read_list(row, Role.CHOICE))

    def _read_one(self, row: Row, role: Role) -> str:
        places = self._places[role]
        return row.cell(places[0]) if places else ""

    def _read_list(self, row: Row, role: Role) -> list[str]:
        """Return the cells of a role's columns. A lone column may hold a list."""
        places = self._places[role]
        cells = [row.cell(place) for place in places]
        return (
            split_list(cells[0], is_plural=places[0] in self._plurals)
            if len(places) == 1
            else cells
        )
