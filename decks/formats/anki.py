"""Anki's text export: notes as rows, under `#key:value` lines that describe them."""

import re
from collections.abc import Iterator, Sequence

from decks.deck import Ambiguous, BadCard
from decks.hints import Hints, named_separator
from decks.questions.drafts import Draft, Found, Remark, drafted
from decks.spreadsheet.headers import MOST_COLUMNS, Role, columns_named, roles_of
from decks.spreadsheet.layout import given_roles
from decks.spreadsheet.rows import SAMPLE_ROWS, Row, share, split_rows
from decks.spreadsheet.separators import find_separator, rank_separators
from decks.text.markup import refuse_media, shown, without_media

_KEYS = "separator|html|tags|columns|notetype|deck|if matches|(?:notetype|deck|tags|guid) column"
_SETTING = re.compile(rf"\s*#({_KEYS}) *:(.*)", re.IGNORECASE)
_COMMENT = re.compile(r"\s*|#(?:[ #]|[a-z ]+:|$)[^\t]*\t*")
_SIDES = (Role.QUESTION, Role.ANSWER)
_FRONT_AGAIN = re.compile(r"""<hr id=["']?answer["']?>""")
"""In an export of cards, the back repeats the front above this rule."""
_MARKUP = re.compile(r"<(?:br|div|img|/b|/i|/span)\b[^<>]*>|&nbsp;|\[sound:|\{\{c\d+::")
_CLOZE = re.compile(r"\{\{c\d+::((?:(?!::)[^{}])*+)(?:::[^{}]*+)?\}\}")


def recognises(opening: str) -> bool:
    return any(map(_SETTING.match, opening.split("\n")[:5]))


def resembles(opening: str) -> bool:
    """Older versions wrote no settings, but their tabs and markup give them away."""
    return "\t" in opening.partition("\n")[0] and bool(_MARKUP.search(opening))


def read(text: str, hints: Hints) -> Iterator[Found]:
    for first_line, settings, body in _exports(text):
        separator = hints.separator or _separator(settings, body)
        notes = _Notes(settings, separator, guessed_html=bool(_MARKUP.search(body)))
        rows = notes.without_header(list(split_rows(body, separator)), hints)
        yield from drafted(((first_line + row.line - 1, row) for row in rows), notes.draft)
        if notes.has_more_fields and not hints.columns:
            yield Remark("only two fields of each note were read: to choose them, use --columns")


def _separator(settings: dict[str, str], body: str) -> str:
    """A spreadsheet that saves the file again changes the separator, but not the setting."""
    named = named_separator(settings.get("separator", ""))
    return named if named and (named in body or not rank_separators(body)) else find_separator(body)


def _exports(text: str) -> Iterator[tuple[int, dict[str, str], str]]:
    """The first line, settings and notes of each export, since several may share a file."""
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
        self._roles = _named(settings.get("columns", "").split(separator))
        self.has_more_fields = False

    def without_header(self, rows: list[Row], hints: Hints) -> list[Row]:
        """Also settles which fields are the two sides. Raises `DeckError`."""
        if rows and hints.header is not False and (hints.header or columns_named(rows[0])):
            self._roles, rows = _named(rows[0].cells) or self._roles, rows[1:]
        if hints.columns:
            self._roles = given_roles(hints.columns)
        if not self._roles and share(rows[:SAMPLE_ROWS], self._opens_with_a_serial) > 0.9:
            raise Ambiguous(
                "the first field of each note may be its number and not its question",
                "say what each column holds, as in --columns skip,question,answer",
                "columns",
            )
        return rows

    def draft(self, row: Row) -> Draft:
        row.check()
        front, back, *more = [*self._fields(row), "", ""]
        self.has_more_fields |= any(more)
        refuse_media(front)
        back = _FRONT_AGAIN.split(back)[-1]
        texts = _cloze(front, back) if "{{c" in front else (front, back, "")
        question, answer, note = map(shown if self._html else without_media, texts)
        deck = row.cell(self._places["deck"]) if "deck" in self._places else self._deck
        return Draft(question, answer, category=deck.rpartition("::")[2], note=note)

    def _fields(self, row: Row) -> list[str]:
        """The question, the answer and then the rest."""
        sides = [self._roles.index(role) for role in _SIDES] if self._roles else []
        taken = [*sides, *self._places.values()]
        return [*map(row.cell, sides), *(c for n, c in enumerate(row.cells) if n not in taken)]

    def _opens_with_a_serial(self, row: Row) -> bool:
        fields = self._fields(row)
        return len(fields) > 2 and fields[0].isdecimal() and bool(fields[2])


def _named(headings: list[str]) -> Sequence[Role | None]:
    """The roles of the columns, if these headings tell the two sides."""
    roles = roles_of(headings[:MOST_COLUMNS])
    return roles if all(side in roles for side in _SIDES) else []


def _cloze(text: str, extra: str) -> tuple[str, str, str]:
    if "::image-occlusion:" in text:
        raise BadCard("it needs a picture, which a card cannot show")
    gaps = _CLOZE.findall(text)
    if len(gaps) != 1 or text.count("{{c") != 1:
        raise BadCard("a cloze note can be played only if it has one gap")
    return _CLOZE.sub("_____", text), gaps[0], extra
