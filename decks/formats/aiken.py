"""Moodle's Aiken: a question, `A. choice` and so on, then `ANSWER: B`."""

import re
from collections.abc import Iterator
from string import ascii_uppercase

from attrs import Factory, define

from decks.deck import BadCard, quote
from decks.hints import Hints
from decks.limits import check_rows
from decks.questions.drafts import Draft, Finding, draft_each, draft_from_choices
from decks.spreadsheet.answer_key import find_readings
from decks.text.lines import number_lines

_LABEL = r"(?:\.(?![A-Za-z]\.)|\))"  # Not the initials of `A.J. Foyt`.
_CHOICE = re.compile(rf"\(?([A-Za-z]){_LABEL}\s*(.*)")
_KEY_WORD = r"(?:(?:correct |right )?answer|ans|correct)"
_KEY = re.compile(rf"{_KEY_WORD}(?:\s*[:=]\s*|\s+(?:- )?(?=[A-Z]$))(.*)", re.IGNORECASE)
_NOTE = re.compile(r"(?:explanation|feedback|note|rationale)\s*:\s*(.*)", re.IGNORECASE)
_SECOND_COLUMN = re.compile(r"(?:\t|  )\(?[B-H][.)] ")


@define
class _Record:
    line: int
    question: list[str] = Factory(list)
    letters: str = ""
    choices: list[str] = Factory(list)
    key: str | None = None
    note: str = ""


def recognise(opening: str) -> bool:
    patterns = (rf"\(?A{_LABEL}", rf"\(?B{_LABEL}", rf"{_KEY_WORD}( *[:=]| +(- )?[A-Z] *$)")
    return all(re.search(rf"(?mi)^[ \t]*{pattern}", opening) for pattern in patterns)


def read(text: str, hints: Hints) -> Iterator[Finding]:
    check_rows(text.count("\nANSWER:"))
    return draft_each(((record.line, record) for record in _split_records(text)), _draft)


def _split_records(text: str) -> Iterator[_Record]:
    record, previous = None, ""
    for number, line in number_lines(text):
        if line and not (record and _take(record, line, after_gap=not previous)):
            yield from filter(None, [record])
            record = _Record(number, [line])  # Even `A. J. Foyt won what?` opens a question.
        previous = line
    yield from filter(None, [record])


def _take(record: _Record, line: str, after_gap: bool) -> bool:
    """Add the line to the record, unless it opens the next."""
    if record.key is not None:
        note = _NOTE.fullmatch(line)
        record.note += f" {note[1]}" if note else ""
        return bool(note)
    if key := _KEY.fullmatch(line):
        record.key = key[1]
    elif choice := _CHOICE.fullmatch(line):
        record.letters += choice[1].upper()
        record.choices.append(choice[2])
    elif record.choices or after_gap:
        return False
    else:
        record.question.append(line)
    return True


def _draft(record: _Record) -> Draft:
    if not record.key:
        raise BadCard("there is no 'ANSWER:' line with the right letter")
    if len(record.letters) < 2 or not ascii_uppercase.startswith(record.letters):
        raise BadCard("the choices must be lettered A, B and so on, one to a line")
    if any(map(_SECOND_COLUMN.search, record.choices)):
        raise BadCard("the choices must stand one to a line")
    draft = draft_from_choices(
        " ".join(record.question), record.choices, _find_right(record, record.key)
    )
    return draft._replace(note=record.note)


def _find_right(record: _Record, key: str) -> tuple[int, ...]:
    """Find the choice that `B`, `B. Ruth` or `Ruth` names."""
    letter = key.upper().strip("().")
    if letter in list(record.letters):
        return (record.letters.index(letter),)
    places = find_readings(key, record.choices).get("text", ())
    if len(places) != 1:
        raise BadCard(f"the answer {quote(key)} is not the letter of one choice")
    return places
