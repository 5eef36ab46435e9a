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
from decks.questions.drafts import Draft, Found, drafted
from decks.spreadsheet.broken_rows import with_strays_marked
from decks.spreadsheet.headers import Role, columns_named
from decks.spreadsheet.layout import assumed, titles
from decks.spreadsheet.rows import Row, parted, share
from decks.spreadsheet.separators import bare, common_signs, find_separator, rank_separators
from decks.spreadsheet.table import read_table
from decks.text.lines import opening

_MOST = 0.7
_ASKED = re.compile(r"(?:Q\d*[:.)]|Question ?\d*:|\d+[.)] )\s*", re.IGNORECASE)
_ANSWERED = re.compile(r"(?:A\d*[:.)]|Ans(?:wer)? ?\d*:)\s*", re.IGNORECASE)


class _Separators(NamedTuple):
    card: str
    side: str


def recognises(opening: str) -> bool:
    return _guess(opening, NO_HINTS) is not None


def read(text: str, hints: Hints) -> Iterator[Found]:
    guessed = _guess(opening(text), hints)
    if guessed and not hints.separator and not hints.card_separator:
        guessed = _right_way_round(text, guessed)
    card, side = guessed or (
        hints.card_separator or "\n",
        hints.separator or find_separator(text.replace(hints.card_separator or "\n", "\n")),
    )
    check_rows(min(text.count(card), text.count(side)))
    rows = list(_rows(text, card, side))
    if hints.columns or (hints.header is not False and rows and _is_header(rows[0])):
        yield from read_table(rows, hints, typed=True)
        return
    rows = list(with_strays_marked(rows, 2)) if card == "\n" else rows
    skipped = titles(rows) if hints.header is None else []
    yield from skipped
    if card == "\n" and not hints.header:
        yield assumed([Role.QUESTION, Role.ANSWER])
    yield from drafted(
        ((row.line, row) for row in rows[len(skipped) or bool(hints.header) :]), _draft
    )


def _is_header(row: Row) -> bool:
    return bool(columns_named(row)) and not _ANSWERED.match(row.cell(1))


def _guess(start: str, hints: Hints) -> _Separators | None:
    """The separators, if they make better cards than lines of CSV would."""
    start = start.strip("\n")
    signs = common_signs(start)
    cards = [hints.card_separator] if hints.card_separator else _card_signs(start, signs)
    sides = [hints.separator] if hints.separator else [*signs, "\n"]
    if not hints.separator and re.search(rf"(?i)\n{_ANSWERED.pattern}", start):
        sides.insert(0, "\n")  # So that the colon of `Answer:` does not win a tie.
    pairs = [_Separators(*pair) for pair in product(cards, sides) if _are_distinct(*pair)]
    # A rare sign can cut the text into two perfect cards, so the number of cards counts as well.
    fitting = (pair for pair in pairs if _paired(start, pair) >= _MOST)
    best = max(
        fitting,
        key=lambda pair: (min(map(start.count, pair)) > 5, _paired(start, pair)),
        default=None,
    )
    ranked = rank_separators(start) if "\n" in start else []
    by_line = ranked[0][0].regularity if ranked else 0
    if best:
        ends_lines = best.card.strip() and best.card.endswith("\n")
        if hints.card_separator or ends_lines or _paired(start, best) > by_line:
            return best
    if ranked and not hints.card_separator and not hints.separator:
        lines = _Separators("\n", ranked[0][1])
        if _has_loose_punctuation(start, lines):
            return lines
    return None


def _right_way_round(text: str, guessed: _Separators) -> _Separators:
    """Two separators that take turns fit either way round, but for the first card and the last."""
    if "\n" in guessed.card + guessed.side:
        return guessed

    def fit(separators: _Separators) -> tuple[bool, int, bool]:
        head, tail = (list(_rows(end, *separators)) for end in (text[:5000], text.rstrip()[-5000:]))
        whole_ends = sum(map(_has_two_sides, head[:1] + tail[-1:]))
        return separators.side == "\t", whole_ends, separators.side == ","

    return max(guessed, _Separators(guessed.side, guessed.card), key=fit)


def _card_signs(start: str, signs: list[str]) -> list[str]:
    lines = [line for line in start.split("\n") if line]
    endings = [sign for sign in signs if all(line.endswith(sign) for line in lines[:-1])]
    # A sign that opens the text or is rarer than the line ends is only part of some cards.
    within = [s for s in signs if 2 * start.count(s) >= len(lines) and not start.startswith(s)]
    return [*(f"{sign}\n" for sign in endings if len(lines) > 1), "\n\n", *within]


def _are_distinct(card: str, side: str) -> bool:
    return card == "\n\n" if side == "\n" else side not in card


def _paired(start: str, separators: _Separators) -> float:
    """The share of the cards that have just two sides."""
    rows = list(_rows(start, *separators))
    return share(rows, _has_two_sides) if len(rows) > 1 else 0


def _has_two_sides(row: Row) -> bool:
    return len(row.cells) == 2 and all(row.cells)


def _has_loose_punctuation(start: str, separators: _Separators) -> bool:
    """Whether cards such as `In 1927, who?,Ruth` have two sides, and quotes are only words."""
    side, lines = separators.side, list(filter(None, start.split("\n")))
    if side not in (",", ";"):
        return False
    quoted = sum(1 for line in lines if re.search(rf'^"|{side} *"', line))
    loose = sum(1 for line in lines if f"{side} " in line and '"' not in line)
    two_sided = share(lines, lambda line: len(bare(side).findall(line)) == 1)
    return loose > 5 * quoted and two_sided >= _MOST


def _rows(text: str, card: str, side: str) -> Iterator[Row]:
    line, between = 1, bare(side)
    ending = card.rstrip("\n") if card.strip() and card.endswith("\n") else ""
    for piece in bare(card).split(text.rstrip().removesuffix(ending)):
        if body := piece.strip(" \n"):
            cells = between.split(body)
            cells = cells if len(cells) > 1 else parted(body, side)
            blank_lines = piece.count("\n", 0, len(piece) - len(piece.lstrip(" \n")))
            yield Row(line + blank_lines, [cell.strip() for cell in cells])
        line += piece.count("\n") + card.count("\n")


def _draft(row: Row) -> Draft:
    row.check()
    if row.width > 2:
        raise BadCard("the separator stands in it more than once, so its two sides are not clear")
    question, answer = row.cell(0), row.cell(1)
    asked, answered = _ASKED.match(question), _ANSWERED.match(answer)
    if answered and (":" in answered[0] or (asked and asked[0][0] in "Qq")):
        return Draft(question[asked.end() if asked else 0 :], answer[answered.end() :])
    return Draft(question, answer)
