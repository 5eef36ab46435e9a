"""Anki's text export: notes as rows, under `#key:value` lines that describe them."""

import re
from collections.abc import Iterator, Sequence

from decks.deck import Ambiguous, BadCard
from decks.hints import Hints, named_separator
from decks.questions.drafts import Draft, Finding, Remark, draft_each
from decks.spreadsheet.broken_rows import mark_broken_rows
from decks.spreadsheet.cells import FAILED_FORMULA, is_error
from decks.spreadsheet.headers import MAX_COLUMNS, Role, count_headings, find_roles
from decks.spreadsheet.layout import parse_roles
from decks.spreadsheet.rows import SAMPLE_ROWS, Row, measure_share, split_rows
from decks.spreadsheet.separators import find_separator, rank_separators
from decks.text.markup import refuse_media, remove_media, strip_html

_KEYS = "separator|html|tags|columns|notetype|deck|if matches|(?:notetype|deck|tags|guid) column"
_SETTING = re.compile(rf"\s*#({_KEYS}) *:(.*)", re.IGNORECASE)
_COMMENT = re.compile(r"\s*|#(?:[ #]|[a-z ]+:|$)[^\t]*\t*")
_SIDES = (Role.QUESTION, Role.ANSWER)
_FRONT_AGAIN = re.compile(r"""<hr id=["']?answer["']?>""")
"""In an export of cards, the back repeats the front above this rule."""
_MARKUP = re.compile(r"<(?:br|div|img|/b|/i|/span)\b[^<>]*>|&nbsp;|\[sound:|\{\{c\d+::")
_CLOZE = re.compile(r"\{\{c\d+::((?:(?!::)[^{}])*+)(?:::[^{}]*+)?\}\}")


def recognise(opening: str) -> bool:
    return any(map(_SETTING.match, opening.split("\n")[:5]))


def recognise_old(opening: str) -> bool:
    """Recognise an export from an older Anki, which wrote no settings, by its tabs and HTML."""
    return "\t" in opening.partition("\n")[0] and bool(_MARKUP.search(opening))


def read(text: str, hints: Hints) -> Iterator[Finding]:
    for first_line, settings, body in _split_exports(text):
        separator = hints.separator or _choose_separator(settings, body)
        notes = _Notes(settings, separator, guessed_html=bool(_MARKUP.search(body)))
        rows = notes.without_header(list(split_rows(body, separator)), hints)
        rows = list(mark_broken_rows(rows, _SIDES, typed=False))
        yield from draft_each(((first_line + row.line - 1, row) for row in rows), notes.draft)
        if notes.has_more_fields and not hints.columns:
            yield Remark("only two fields of each note were read: to choose them, use --columns")


def _choose_separator(settings: dict[str, str], body: str) -> str:
    """Use the `#separator` setting, unless a spreadsheet has saved the file with another."""
    named = named_separator(settings.get("separator", ""))
    return named if named and (named in body or not rank_separators(body)) else find_separator(body)


def _split_exports(text: str) -> Iterator[tuple[int, dict[str, str], str]]:
    """Yield the first line, settings and notes of each export: several may share a file."""
    start, settings, lines = 1, dict[str, str](), list[str]()
    for number, line in enumerate(text.split("\n"), 1):
        if setting := _SETTING.match(line):
            if lines:
                yield start, settings, "\n".join(lines)
                settings, lines = {}, []
            # A spreadsheet pads these lines with separators, as it does every row.
            settings[setting[1].lower()] = setting[2].strip("\t ,;") or setting[2][:1]
        elif lines or not _COMMENT.fullmatch(line):
            start = start if lines else number
            lines.append(line)
    if lines:
        yield start, settings, "\n".join(lines)


class _Notes:
    def __init__(self, settings: dict[str, str], separator: str, guessed_html: bool) -> None:
        self._html = settings.get("html", str(guessed_html)).lower() == "true"
        self._deck = settings.get("deck", "")
        self._places = {
            key.removesuffix(" column"): int(value) - 1
            for key, value in settings.items()
            if key.endswith(" column") and re.fullmatch("[0-9]{1,4}", value)
        }
        self._roles = _find_sides(settings.get("columns", "").split(separator))
        self.has_more_fields = False

    def without_header(self, rows: list[Row], hints: Hints) -> list[Row]:
        """Drop any header row, and settle which fields are the two sides. Raises `DeckError`."""
        if rows and hints.header is not False and (hints.header or count_headings(rows[0])):
            self._roles, rows = _find_sides(rows[0].cells) or self._roles, rows[1:]
        if hints.columns:
            self._roles = parse_roles(hints.columns)
        if not self._roles and measure_share(rows[:SAMPLE_ROWS], self._opens_with_a_serial) > 0.9:
            raise Ambiguous(
                "the first field of each note may be its number and not its question",
                "say what each column holds, as in --columns skip,question,answer",
                "columns",
            )
        return rows

    def draft(self, row: Row) -> Draft:
        row.check()
        front, back, *more = [*self._order_fields(row), "", ""]
        self.has_more_fields |= any(more)
        refuse_media(front)
        if is_error(back):
            raise BadCard(FAILED_FORMULA)
        back = _FRONT_AGAIN.split(back)[-1]
        texts = _read_cloze(front, back) if "{{c" in front else (front, back, "")
        question, answer, note = map(strip_html if self._html else remove_media, texts)
        deck = row.cell(self._places["deck"]) if "deck" in self._places else self._deck
        return Draft(question, answer, category=deck.rpartition("::")[2], note=note)

    def _order_fields(self, row: Row) -> list[str]:
        """Return a note's fields: the question, the answer and then the rest."""
        sides = [self._roles.index(role) for role in _SIDES] if self._roles else []
        taken = [*sides, *self._places.values()]
        return [*map(row.cell, sides), *(c for n, c in enumerate(row.cells) if n not in taken)]

    def _opens_with_a_serial(self, row: Row) -> bool:
        fields = self._order_fields(row)
        return len(fields) > 2 and fields[0].isdecimal() and bool(fields[2])


def _find_sides(headings: list[str]) -> Sequence[Role | None]:
    """Return the columns' roles if these headings name both sides, and else nothing."""
    roles = find_roles(headings[:MAX_COLUMNS])
    return roles if all(side in roles for side in _SIDES) else []


def _read_cloze(text: str, extra: str) -> tuple[str, str, str]:
    if "::image-occlusion:" in text:
        raise BadCard("it needs a picture, which a card cannot show")
    gaps = _CLOZE.findall(text)
    if len(gaps) != 1 or text.count("{{c") != 1:
        raise BadCard("a cloze note can be played only if it has one gap")
    return _CLOZE.sub("_____", text), gaps[0], extra
