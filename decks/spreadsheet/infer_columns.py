"""Infer the roles of the columns of a table with no header, from what stands in them."""

import re
from collections import Counter
from collections.abc import Sequence

from decks.deck import Ambiguous, DeckError
from decks.spreadsheet.answer_key import find_readings
from decks.spreadsheet.broken_rows import has_uneven_commas
from decks.spreadsheet.headers import Role
from decks.spreadsheet.rows import SAMPLE_ROWS, Row, is_question, measure_share
from engine.trivia.cards import MOST_WRONG

_MAJORITY = 0.6
"""The share of rows that makes a rule, so that a few faulty ones do not hide it."""
_MAX_WIDTH = 30
_MAX_RAGGED_WIDTH = 4 + MOST_WRONG


def close_gaps(rows: Sequence[Row]) -> Sequence[Row]:
    """Drop the empty cells between questions and answers that were lined up with extra tabs."""
    sample = [row for row in rows[:SAMPLE_ROWS] if row.filled > 1]
    is_two_sided = all(row.filled == 2 and row.cells[0] and not row.doubts for row in sample)
    if not is_two_sided or len({row.width for row in sample}) < 2:
        return rows
    return [
        row._replace(cells=[*filter(None, row.cells)]) if row.cell(0) and not row.doubts else row
        for row in rows
    ]


def line_up_last_cells(rows: Sequence[Row]) -> Sequence[Row]:
    """Pad rows of varying length before their last cell, if that is a key or a category."""
    sample = _sample_ragged_rows(rows)
    if not sample:
        return rows
    ends = [(row.cells[row.width - 1], row.cells[1 : row.width - 1]) for row in sample]
    is_key = measure_share(ends, lambda pair: find_readings(*pair)) > _MAJORITY
    if not is_key and not _is_category([last for last, _ in ends]):
        return rows
    width = max(row.width for row in sample)
    return [_pad(row, width) if 2 < row.width < width else row for row in rows]


def _pad(row: Row, width: int) -> Row:
    *cells, last = row.cells[: row.width]
    return row._replace(cells=[*cells, *[""] * (width - row.width), last])


def _sample_ragged_rows(rows: Sequence[Row]) -> list[Row]:
    """Return a sample of the rows if their lengths vary too much for that to be a slip."""
    sample = [row for row in rows[:SAMPLE_ROWS] if row.filled > 1 and not has_uneven_commas(row)]
    sample = [row for row in sample if row.width <= _MAX_RAGGED_WIDTH]
    widths = Counter(row.width for row in sample)
    unusual = len(sample) - max(widths.values(), default=0)
    return sample if max(widths, default=0) > 3 and unusual >= len(sample) / 5 else []


def infer_roles(rows: Sequence[Row]) -> list[Role]:
    """Return the role of each column. Raises `DeckError` if that is not clear."""
    table = _sample_usual_rows(rows)
    columns = dict(enumerate(zip(*table, strict=True)))
    roles = dict.fromkeys(columns, Role.SKIP)
    used = [place for place, cells in columns.items() if any(cells)]
    if len(used) > 2 and all(re.fullmatch(r"(?:Q?\d+[.)]?)?", cell) for cell in columns[used[0]]):
        del used[0]
    question = next(
        (place for place in used if measure_share(columns[place], is_question) > 0.4), used[0]
    )
    roles[question] = Role.QUESTION
    used.remove(question)
    if len(used) > 1 and used[0] < question:
        if used[1] < question or max(map(len, columns[used[0]])) < 2:
            after = [place for place in used if place > question]
            example = _guess_roles(table, roles, after or used)
            raise _make_refusal("what the columns before the question hold", example)
        roles[used.pop(0)] = Role.CATEGORY
    elif len(used) > 1 and _is_category(columns[used[-1]]):
        roles[used.pop()] = Role.CATEGORY
    return list((roles | _infer_answer_roles(table, roles, used)).values())


def _guess_roles(
    table: list[list[str]], roles: dict[int, Role], places: list[int]
) -> dict[int, Role]:
    """Make the likeliest roles, as an example for a refusal."""
    for key in reversed(roles):
        choices = [place for place in places if place != key]
        if (
            roles[key] is Role.SKIP
            and choices[1:]
            and _measure_keys(table, key, choices) > _MAJORITY
        ):
            return roles | dict.fromkeys(choices, Role.CHOICE) | {key: Role.ANSWER}
    return roles | dict.fromkeys(places[: 1 + MOST_WRONG], Role.WRONG) | {places[0]: Role.ANSWER}


def _measure_keys(table: list[list[str]], key: int, choices: list[int]) -> float:
    return measure_share(table, lambda row: find_readings(row[key], [row[n] for n in choices]))


def _sample_usual_rows(rows: Sequence[Row]) -> list[list[str]]:
    """Return a sample of the rows that have the commonest width, or ragged ones padded out."""
    if ragged := _sample_ragged_rows(rows):
        width = max(row.width for row in ragged)
        return [[row.cell(place) for place in range(width)] for row in ragged]
    sample = [row for row in rows[:SAMPLE_ROWS] if row.filled > 1]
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


def _infer_answer_roles(
    table: list[list[str]], roles: dict[int, Role], places: list[int]
) -> dict[int, Role]:
    if len(places) == 1:
        return {places[0]: Role.ANSWER}
    if len(places) > 2:
        for key in (places[-1], places[0], *places[-2:2:-1]):
            choices = [place for place in places if place < key] or places[1:]
            if _is_key(table, key, choices):
                if _may_be_a_choice(table, key, choices):
                    what = f"whether column {key + 1} is a choice or numbers one"
                    raise _make_refusal(what, _guess_roles(table, roles, places))
                if _holds_numbers(table, choices[-1]) and not _holds_numbers(table, choices[0]):
                    del choices[-1]  # A time limit, as in the templates.
                return dict.fromkeys(choices, Role.CHOICE) | {key: Role.ANSWER}
    is_pair = all({row[place].lower() for place in places} == {"true", "false"} for row in table)
    if not is_pair and not 2 < len(places) <= 1 + MOST_WRONG:
        raise _make_refusal(
            "what the columns after the question hold", _guess_roles(table, roles, places)
        )
    return dict.fromkeys(places, Role.WRONG) | {places[0]: Role.ANSWER}


def _holds_numbers(table: list[list[str]], place: int) -> bool:
    return all(row[place].isdecimal() for row in table)


def _is_key(table: list[list[str]], key: int, choices: list[int]) -> bool:
    """Whether the column `key` names one of the columns `choices`."""
    if _measure_keys(table, key, choices) >= _MAJORITY:
        return True
    # A letter or a digit among words is a key, even if it names no choice.
    lengths = [(len(row[key]), min(len(row[place]) for place in choices)) for row in table]
    return measure_share(lengths, lambda pair: pair[0] == 1 and pair[1] > 2) >= _MAJORITY


def _may_be_a_choice(table: list[list[str]], key: int, choices: list[int]) -> bool:
    """Whether the key and the choices are all numbers, and the key never repeats a choice."""
    is_numeric = all(_holds_numbers(table, place) for place in [key, *choices])
    return is_numeric and not any(row[key] == row[place] for row in table for place in choices)


def _make_refusal(what: str, example: dict[int, Role]) -> Ambiguous:
    return Ambiguous(
        f"there is no header to say {what}",
        f"add one, or name the columns, as in --columns {','.join(example.values())}",
        "columns",
    )
