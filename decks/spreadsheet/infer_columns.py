"""Infer the roles of the columns of a table with no header, from what stands in them."""

import re
from collections import Counter
from collections.abc import Sequence

from decks.deck import Ambiguous, DeckError
from decks.spreadsheet.answer_key import find_readings
from decks.spreadsheet.headers import Role
from decks.spreadsheet.rows import SAMPLE_ROWS, Row, is_question, measure_share
from engine.trivia.cards import MOST_WRONG

_MAJORITY = 0.6
"""The share of rows that makes a rule, so that a few faulty ones do not hide it."""
_MAX_WIDTH = 30


def infer_roles(rows: Sequence[Row]) -> list[Role]:
    """Return the role of each column. Raises `DeckError` if that is not clear."""
    table = _sample_usual_rows(rows)
    columns = dict(enumerate(zip(*table, strict=True)))
    roles = dict.fromkeys(columns, Role.SKIP)
    used = [place for place, cells in columns.items() if any(cells)]
    if len(used) > 2 and all(re.fullmatch(r"Q?\d+[.)]?", cell) for cell in columns[used[0]]):
        del used[0]
    question = next(
        (place for place in used if measure_share(columns[place], is_question) > 0.4), used[0]
    )
    roles[question] = Role.QUESTION
    used.remove(question)
    if len(used) > 1 and used[0] < question:
        if used[1] < question or max(map(len, columns[used[0]])) < 2:
            raise _make_refusal("what the columns before the question hold", "answer,wrong")
        roles[used.pop(0)] = Role.CATEGORY
    elif len(used) > 1 and _is_category(columns[used[-1]]):
        roles[used.pop()] = Role.CATEGORY
    roles |= _infer_answer_roles(table, used)
    return list(roles.values())


def _sample_usual_rows(rows: Sequence[Row]) -> list[list[str]]:
    """Return a sample of the rows that have the commonest width, cut to that width."""
    sample = [row for row in rows[:SAMPLE_ROWS] if sum(map(bool, row.cells)) > 1]
    widths = Counter(row.width for row in sample)
    if not widths or min(widths) > _MAX_WIDTH:
        raise DeckError("no row has just a question and its answers")
    width = max(widths, key=lambda n: (n <= _MAX_WIDTH, widths[n], n == 2, n))
    return [row.cells[:width] for row in sample if row.width == width]


def _is_category(cells: Sequence[str]) -> bool:
    """Whether a column holds a few names, each many times over."""
    names = {cell.casefold() for cell in cells} - {"true", "false", "yes", "no"}
    is_named = all(len(name) > 2 and not re.search(r"\d", name) for name in names)
    return is_named and len(cells) > 3 and 0 < len(names) <= len(cells) / 2


def _infer_answer_roles(table: list[list[str]], places: list[int]) -> dict[int, Role]:
    if len(places) == 1:
        return {places[0]: Role.ANSWER}
    if len(places) > 2:
        for key in (places[-1], places[0], *places[-2:2:-1]):
            choices = [place for place in places if place < key] or places[1:]
            if _is_key(table, key, choices):
                if _holds_numbers(table, choices[-1]) and not _holds_numbers(table, choices[0]):
                    del choices[-1]  # A time limit, as in the templates.
                return dict.fromkeys(choices, Role.CHOICE) | {key: Role.ANSWER}
    is_pair = all({row[place].lower() for place in places} == {"true", "false"} for row in table)
    if not is_pair and not 2 < len(places) <= 1 + MOST_WRONG:
        raise _make_refusal("what the columns after the question hold", "answer,wrong")
    return dict.fromkeys(places, Role.WRONG) | {places[0]: Role.ANSWER}


def _holds_numbers(table: list[list[str]], place: int) -> bool:
    return all(row[place].isdecimal() for row in table)


def _is_key(table: list[list[str]], key: int, choices: list[int]) -> bool:
    """Whether the column `key` names one of the columns `choices`."""
    rows = [(row[key], [row[place] for place in choices]) for row in table]
    if measure_share(rows, lambda row: find_readings(*row)) < _MAJORITY:
        # A letter or a digit among words is a key, even if it names no choice.
        return (
            measure_share(rows, lambda row: len(row[0]) == 1 and min(map(len, row[1])) > 2)
            >= _MAJORITY
        )
    is_numeric = all(_holds_numbers(table, place) for place in [key, *choices])
    if is_numeric and not any(cell in cells for cell, cells in rows):
        raise _make_refusal(
            f"whether column {key + 1} is a choice or numbers one", "choice,choice,answer"
        )
    return True


def _make_refusal(what: str, example: str) -> Ambiguous:
    return Ambiguous(
        f"there is no header to say {what}",
        f"add one, or name the columns, as in --columns question,{example}",
        "columns",
    )
