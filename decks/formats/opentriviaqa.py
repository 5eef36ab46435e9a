"""OpenTriviaQA's text: `#Q question`, then `^ answer`, then `A choice` and so on."""

import re
from collections.abc import Iterator

from decks.deck import BadCard, quote
from decks.hints import Hints
from decks.limits import check_rows
from decks.questions.choices import draft_from_choices, find_places
from decks.questions.drafts import Draft, Finding, draft_each
from decks.text.lines import number_lines

_OPENING = re.compile(r"#Q|# ?[Qq]\s")
_COMMENT = re.compile(r"#(?!\d)")  # A question may run on to a line such as `#1 pick?`.
_CHOICE = re.compile(r"[A-Z][.)]?(?:\s+(.*))?")


def recognise(opening: str) -> bool:
    return bool(re.search(r"(?m)^ *#Q\s", opening) and re.search(r"(?m)^ *(\^|A )", opening))


def read(text: str, hints: Hints) -> Iterator[Finding]:
    check_rows(text.count("\n#Q "))
    return draft_each(_split_records(text), _draft)


def _split_records(text: str) -> Iterator[tuple[int, list[str]]]:
    start, lines = 0, list[str]()
    for number, line in number_lines(text):
        opens = _OPENING.match(line)
        if lines and opens:
            yield start, lines
            lines = []
        if opens or (line and not _COMMENT.match(line)):
            start = start if lines else number
            lines.append(line)
    if lines:
        yield start, lines


def _draft(lines: list[str]) -> Draft:
    if not (opening := _OPENING.match(lines[0])):
        raise BadCard("there is no '#Q' line before this")
    marks = [place for place, line in enumerate(lines) if line.startswith("^")]
    if len(marks) != 1:
        raise BadCard(f"there must be one right answer, on a '^' line, and there are {len(marks)}")
    question = " ".join(lines[: marks[0]])[opening.end() :]
    answer = lines[marks[0]][1:].strip()
    choices = [_parse_choice(line, place) for place, line in enumerate(lines[marks[0] + 1 :])]
    if not choices or not answer:
        return Draft(question, answer)
    if not (right := find_places(answer, choices)):
        raise BadCard(f"the right answer, {quote(answer)}, is not one of the choices")
    return draft_from_choices(Draft(question, answer), choices, right)


def _parse_choice(line: str, place: int) -> str:
    if not (choice := _CHOICE.fullmatch(line)) or ord(line[0]) != ord("A") + place:
        raise BadCard(f"{quote(line)} is not the next lettered choice")
    return choice[1] or ""
