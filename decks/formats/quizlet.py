"""Quizlet's text export: terms and definitions, unquoted, with the separators that a player chose.

With one card a line and no separator inside a card, that is just CSV, and is read as such.
"""

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from decks.deck import BadCard
from decks.hints import NO_HINTS, Hints
from decks.limits import check_rows
from decks.questions.drafts import Draft, Finding, draft_each
from decks.spreadsheet.broken_rows import mark_broken_rows
from decks.spreadsheet.headers import Role, count_headings
from decks.spreadsheet.layout import find_titles, remark_on_guess
from decks.spreadsheet.rows import Row, measure_share, split_cells
from decks.spreadsheet.separators import (
    compile_separator,
    find_common_signs,
    find_separator,
    rank_separators,
)
from decks.spreadsheet.table import read_table
from decks.text.lines import take_opening

_MAJORITY = 0.7
_SIDES = (Role.QUESTION, Role.ANSWER)


class _Separators(NamedTuple):
    card: str
    side: str


def recognise(opening: str) -> bool:
    return _infer_separators(opening, NO_HINTS) is not None


def read(text: str, hints: Hints) -> Iterator[Finding]:
    guessed = _infer_separators(take_opening(text), hints)
    if guessed and not hints.separator and not hints.card_separator:
        guessed = _orient(text, guessed)
    card, side = guessed or (
        hints.card_separator or "\n",
        hints.separator or find_separator(text.replace(hints.card_separator or "\n", "\n")),
    )
    check_rows(min(text.count(card), text.count(side)))
    rows = list(_split_cards(text, card, side))
    if hints.columns or (hints.header is not False and rows and count_headings(rows[0])):
        yield from read_table(rows, hints, typed=True)
        return
    rows = list(mark_broken_rows(rows, _SIDES, typed=True)) if card == "\n" else rows
    skipped = find_titles(rows) if hints.header is None else []
    yield from skipped
    if card == "\n" and not hints.header:
        yield remark_on_guess(_SIDES)
    yield from draft_each(
        ((row.line, row) for row in rows[len(skipped) or bool(hints.header) :]), _draft
    )


def _infer_separators(start: str, hints: Hints) -> _Separators | None:
    """Infer the two separators, if they make better cards than lines of CSV would."""
    start = start.strip("\n")
    signs = find_common_signs(start)
    cards = [hints.card_separator] if hints.card_separator else _list_card_separators(start, signs)
    sides = [hints.separator] if hints.separator else [*signs, "\n"]
    pairs = [_Separators(*pair) for pair in product(cards, sides) if _are_distinct(*pair)]
    # A rare sign can cut the text into two perfect cards, so the number of cards counts as well.
    fitting = (pair for pair in pairs if _measure_pairing(start, pair) >= _MAJORITY)
    best = max(
        fitting,
        key=lambda pair: (min(map(start.count, pair)) > 5, _measure_pairing(start, pair)),
        default=None,
    )
    ranked = rank_separators(start) if "\n" in start else []
    by_line = ranked[0][0].regularity if ranked else 0
    if best and not (best.side == "\n" and ranked and ranked[0][0].follows_questions > 0.5):
        ends_lines = best.card.strip() and best.card.endswith("\n")
        if hints.card_separator or ends_lines or _measure_pairing(start, best) > by_line:
            return best
    if ranked and not hints.card_separator and not hints.separator:
        lines = _Separators("\n", ranked[0][1])
        if _has_loose_punctuation(start, lines):
            return lines
    return None


def _orient(text: str, guessed: _Separators) -> _Separators:
    """Decide which of two alternating separators parts the cards, by the first and last card."""
    if "\n" in guessed.card + guessed.side:
        return guessed

    def fit(separators: _Separators) -> tuple[bool, int, bool]:
        head, tail = (
            list(_split_cards(end, *separators)) for end in (text[:5000], text.rstrip()[-5000:])
        )
        whole_ends = sum(map(_has_two_sides, head[:1] + tail[-1:]))
        return separators.side == "\t", whole_ends, separators.side == ","

    return max(guessed, _Separators(guessed.side, guessed.card), key=fit)


def _list_card_separators(start: str, signs: list[str]) -> list[str]:
    lines = [line for line in start.split("\n") if line]
    signs = [sign for sign in signs if sign not in ("<", ">", "</")]  # Those of HTML.
    endings = [sign for sign in signs if all(line.endswith(sign) for line in lines[:-1])]
    # A sign that opens the text or is rarer than the line ends is only part of some cards.
    within = [s for s in signs if 2 * start.count(s) >= len(lines) and not start.startswith(s)]
    return [*(f"{sign}\n" for sign in endings if len(lines) > 1), "\n\n", *within]


def _are_distinct(card: str, side: str) -> bool:
    return card == "\n\n" if side == "\n" else side not in card


def _measure_pairing(start: str, separators: _Separators) -> float:
    """Return the share of the cards that have just two sides."""
    rows = list(_split_cards(start, *separators))
    return measure_share(rows, _has_two_sides) if len(rows) > 1 else 0


def _has_two_sides(row: Row) -> bool:
    return len(row.cells) == 2 and all(row.cells)


def _has_loose_punctuation(start: str, separators: _Separators) -> bool:
    """Whether cards such as `In 1927, who?,Ruth` have two sides, and quotes are only words."""
    side, lines = separators.side, list(filter(None, start.split("\n")))
    if side not in (",", ";"):
        return False
    quoted = sum(1 for line in lines if re.search(rf'^"|{side} *"', line))
    loose = sum(1 for line in lines if f"{side} " in line and '"' not in line)
    two_sided = measure_share(lines, lambda line: len(compile_separator(side).findall(line)) == 1)
    return loose > 5 * quoted and two_sided >= _MAJORITY


def _split_cards(text: str, card: str, side: str) -> Iterator[Row]:
    line, between = 1, compile_separator(side)
    ending = card.rstrip("\n") if card.strip() and card.endswith("\n") else ""
    for piece in compile_separator(card).split(text.rstrip().removesuffix(ending)):
        if body := piece.strip(" \n"):
            cells = between.split(body)
            cells = cells if len(cells) > 1 else split_cells(body, side)
            blank_lines = piece.count("\n", 0, len(piece) - len(piece.lstrip(" \n")))
            yield Row(line + blank_lines, [cell.strip() for cell in cells])
        line += piece.count("\n") + card.count("\n")


def _draft(row: Row) -> Draft:
    row.check()
    if row.width > 2:
        raise BadCard("the separator stands in it more than once, so its two sides are not clear")
    return Draft(row.cell(0), row.cell(1))
