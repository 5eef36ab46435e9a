"""Group the lines of a typed quiz into questions, each under its round's heading."""

import re
from collections import Counter
from itertools import pairwise

from decks.formats.plain_text.answer_sheet import give_out_answers, parse_entries
from decks.formats.plain_text.lines import SAMPLE_LINES, Kind, Line, Question
from decks.limits import check_rows
from decks.questions.drafts import Finding, Remark, parse_round
from decks.spreadsheet.answer_key import find_readings
from decks.spreadsheet.headers import Role
from decks.spreadsheet.rows import measure_share

_MAX_LINES_PER_QUESTION = 100
_MAX_WAITING = 200
"""Questions that one answer sheet may pass over, for a later one to answer."""
_TITLE_WORD = re.compile(r"(?i)\b(?:quiz+(?:es)?|trivia|questions|(?:test|exam)$)\b")
_STARTS_ASKING = re.compile(
    r"(?:Wh(?:o|om|ose|at|ich|ere|en|y)|How|In|On|At|For|From|To|Is|Are|Was|Were|Do|Does|Did|Can"
    r"|Name|Give|Complete|True)\b"
)
_END = Line(0, Kind.HEADING, "", follows_gap=True)


class Gatherer:
    """Walks through the lines once. Each either joins the current question or opens the next."""

    def __init__(self, lines: list[Line]) -> None:
        self._lines = lines = _mark_sheets_on_one_line(lines)
        self._place = 0
        self._questions: list[Question] = []
        self._unanswered: list[Question] = []
        """Those to which the next answer sheet may refer."""
        self._current: Question | None = None
        self._heading = ""
        self._levels = Counter(line.label for line in lines if line.kind is Kind.HEADING)
        self.findings: list[Finding] = []
        self._unheaded_sheet = _find_unheaded_sheet(lines)
        sheets = (place for place, line in enumerate(lines) if line.kind is Kind.SHEET)
        self.has_sheet = bool(self._unheaded_sheet) or any(map(self._opens_a_sheet, sheets))
        sample = lines[:SAMPLE_LINES]
        has_keys = self.has_sheet or any(
            line.kind is Kind.KEY or line.label == "b" for line in sample
        )
        texts = [line.text.rstrip("?\"”')* ") for line in sample if line.kind is not Kind.HEADING]
        self._has_one_line_each = not has_keys and measure_share(texts, lambda t: "?" in t) > 0.4
        self._alternates = not has_keys and 0.35 < measure_share(sample, lambda x: x.asks) < 0.6

    def gather(self) -> list[Question]:
        while self._place < len(self._lines):
            if self._opens_a_sheet(self._place):
                self._read_sheet()
                continue
            line = self._peek()
            self._place += 1
            if line.kind is Kind.HEADING and self._only_looks_like_a_heading(line):
                self._current = None if line.label else self._current
                line = line._replace(kind=Kind.PLAIN)
            if line.kind is Kind.HEADING:
                self._set_heading(line, is_title=self._levels[line.label] == 1)
            elif not (self._current and self._attach(self._current, line)):
                self._open(line)
        return self._questions

    def _peek(self, ahead: int = 0) -> Line:
        place = self._place + ahead
        return self._lines[place] if place < len(self._lines) else _END

    def _only_looks_like_a_heading(self, line: Line) -> bool:
        """Whether it is a question set as a Markdown heading, or an answer such as `Round 8`."""
        following, question = self._peek(), self._current
        if line.label:
            is_long = len(line.text.split()) > 6 or line.text.endswith(".")
            is_choice = following.label == "a" or following.text.startswith(("[ ]", "[x]"))
            is_answered = following.kind is Kind.KEY or (is_choice and "?" not in following.text)
            return is_answered or (is_long and not parse_round(line.text) and bool(self._questions))
        if not question or line.follows_gap or self.has_sheet or self._has_one_line_each:
            return False
        is_among_choices = following.kind in (Kind.PLAIN, Kind.HEADING) and not following.asks
        return question.is_open or bool(question.below[0 if is_among_choices else 1 :])

    def _set_heading(self, line: Line, *, is_title: bool) -> None:
        self._current = None
        name = re.sub(r"(?i)^((?:\S+ ){0,2}\S+) questions$", r"\1", line.text.rstrip(":"))
        if parse_round(name) or not (is_title or _TITLE_WORD.search(name)):
            self._heading = name

    def _open(self, line: Line) -> None:
        """Start a question with this line, unless it is a title or a heading."""
        if line.kind is Kind.FIELD and line.label == Role.CATEGORY:
            self._current, self._heading = None, line.text
        elif line.kind is Kind.FIELD and not self._questions:
            self.findings.append(Remark(f"line {line.number} was taken for a title"))
        elif self._is_heading(line, self._peek()):
            later = pairwise(self._lines[self._place : self._place + SAMPLE_LINES])
            is_title = not self._questions and not any(self._is_heading(*pair) for pair in later)
            self._set_heading(line, is_title=is_title)
        else:
            text = (
                line.text if line.kind in (Kind.NUMBERED, Kind.BULLET, Kind.PLAIN) else line.whole
            )
            self._current = Question(line, text, self._heading, line.asks)
            if line.kind in (Kind.KEY, Kind.FIELD, Kind.SHEET):
                self._current.fault = "it belongs to no question"
            self._questions.append(self._current)
            self._unanswered.append(self._current)
            check_rows(len(self._questions))

    def _is_heading(self, line: Line, following: Line) -> bool:
        """Whether a plain line that no question has taken is a title or a round's name."""
        text, is_first = line.text, self._place <= 2 and line in self._lines[:2]
        if line.kind is not Kind.PLAIN or line.asks or "?" in text or following.kind is Kind.KEY:
            return False
        if is_first and _TITLE_WORD.search(text):
            return True
        is_above_a_question = (
            following.kind in (Kind.NUMBERED, Kind.HEADING)
            or (
                following.asks
                and bool(following.follows_gap or _STARTS_ASKING.match(following.text))
            )
            or (self._has_one_line_each and "?" in following.text)
        )
        is_apart = line.follows_gap or is_first or text.isupper()
        is_sentence = text.endswith((".", ",", "!", ";", ")")) or (" - " in text and not is_first)
        is_brief = len(text.split()) <= 4 or text.istitle() or text.isupper() or is_first
        return is_above_a_question and is_apart and is_brief and not is_sentence

    def _attach(self, question: Question, line: Line) -> bool:
        """Add the line to the question, unless it opens the next."""
        length = len(question.below) + len(question.choices) + len(question.fields)
        if length > _MAX_LINES_PER_QUESTION:
            return False
        match line.kind:
            case Kind.KEY if question.key:
                question.fault = "it is followed by two answers"
            case Kind.KEY:
                question.key = line.text
            case Kind.FIELD if line.label != Role.CATEGORY or self._is_own_category(question, line):
                question.fields.append(line)
            case Kind.SHEET:
                pass  # `Answers:`, above this question's choices.
            case Kind.LETTERED:
                return self._attach_lettered(question, line)
            case Kind.BULLET:
                return self._attach_bullet(question, line)
            case Kind.NUMBERED:
                return self._attach_numbered(question, line)
            case Kind.PLAIN:
                return self._attach_plain(question, line)
            case _:
                return False
        return True

    def _is_own_category(self, question: Question, line: Line) -> bool:
        """Whether a `Category:` line belongs to the question above it, and not to those below."""
        following = self._peek()
        leads_on = following.kind in (Kind.NUMBERED, Kind.PLAIN) and not following.follows_gap
        return not line.follows_gap and not (leads_on and self._heading and question.key)

    def _attach_lettered(self, question: Question, line: Line) -> bool:
        if question.key == "":
            question.key = line.whole
        elif question.key is not None and (question.choices or line.asks):
            return False
        elif line.label == "a" and question.choices and line.asks:
            return False  # `A. J. Foyt won what?`
        elif (
            line.label == "a"
            and question.choices
            and line.style == ":" != question.choices[0].style
        ):
            question.key = line.text  # `A: B`, under `A) Ott` and `B) Els`.
        else:
            question.choices.append(line)
        return True

    def _attach_bullet(self, question: Question, line: Line) -> bool:
        first = question.first
        is_sibling = first.kind is Kind.BULLET and line.indent <= first.indent
        is_under_prose = first.kind is Kind.PLAIN and not question.asks and "?" in line.text
        is_too_late = bool(question.key) and bool(question.choices or line.follows_gap)
        if is_sibling or is_under_prose or is_too_late:
            return False
        if question.key == "":
            question.key = line.text
        else:
            question.choices.append(line)
        return True

    def _attach_numbered(self, question: Question, line: Line) -> bool:
        """Take a numbered line as a choice, or as an answer such as `7 - 3` or `1. FC Köln`."""
        if question.key or line.asks or "?" in line.text or not line.label:
            return False
        following, first = self._peek(), next(iter(question.choices), None)
        if first:
            is_alike = (first.kind, first.style, first.indent) == (
                line.kind,
                line.style,
                line.indent,
            )
            is_choice = is_alike and line.label == str(len(question.choices) + 1)
        else:
            is_pair = (line.label, following.label) == ("1", "2")
            is_choice = (
                is_pair and question.asks and not following.asks and "?" not in following.text
            )
        if is_choice:
            question.choices.append(line)
            return True
        number = question.first.label
        is_next = number.isdecimal() and int(line.label) == int(number) + 1
        is_alike = line.style == question.first.style and question.first.kind is Kind.NUMBERED
        if (is_next and is_alike) or line.follows_gap or self.has_sheet or self._has_one_line_each:
            return False
        plain = line._replace(kind=Kind.PLAIN, text=line.whole)
        return (
            question.asks
            and not question.below
            and not first
            and self._attach_plain(question, plain)
        )

    def _attach_plain(self, question: Question, line: Line) -> bool:
        runs_on = line.text[:1].islower() and not line.follows_gap
        if not question.text:  # `Question 4` stood alone on its line.
            question.text, question.asks = line.text, line.asks
        elif question.key == "" and not line.asks:
            question.key = line.text
        elif question.fields and question.fields[-1].number == line.number - 1 and runs_on:
            last = question.fields[-1]
            question.fields[-1] = last._replace(number=line.number, text=f"{last.text} {line.text}")
        elif question.key is not None:
            if not runs_on or line.asks or question.choices:
                return False
            question.key += f" {line.text}"
        elif question.choices:
            return self._attach_after_choices(question, line)
        elif self._continues_the_question(question, line, runs_on):
            question.text = " ".join([question.text, *(b.text for b in question.below), line.text])
            question.asks, question.below = question.asks or line.asks, []
        elif self._may_stand_below(question, line):
            question.below.append(line)
        else:
            return False
        return True

    def _continues_the_question(self, question: Question, line: Line, runs_on: bool) -> bool:
        if line.follows_gap:
            return False
        is_numbered, is_asked = question.first.kind is not Kind.PLAIN, "?" in question.text
        if self._has_one_line_each:
            return (runs_on and "?" not in line.text) or (not is_asked and (runs_on or is_numbered))
        if "?" not in line.text and not line.asks:
            is_last = self._peek().follows_gap and not self.has_sheet  # Then it is the answer.
            is_unfinished = question.is_open and not question.text.endswith((*"?.:_!*",))
            return runs_on and is_unfinished and not is_last
        if question.below:
            return is_numbered and not is_asked
        return is_numbered or not is_asked or self._peek().label == "a"

    def _may_stand_below(self, question: Question, line: Line) -> bool:
        if self._has_one_line_each or "?" in line.text or line.asks:
            return False
        if line.follows_gap:
            return question.is_open and question.asks and not self.has_sheet
        return not (question.below and self._alternates and len(line.text.split()) > 3)

    def _attach_after_choices(self, question: Question, line: Line) -> bool:
        """Take a plain line as a key with no label, or as the rest of a long choice."""
        last, texts = question.choices[-1], [choice.text for choice in question.choices]
        following = self._peek()
        is_between = following.kind in (Kind.KEY, last.kind) and following.label not in ("a", "1")
        if line.asks:
            return False
        if texts[1:] and find_readings(line.text, texts).keys() & {"text", "letter"}:
            question.key = line.text
        elif not line.follows_gap and (is_between or line.text[:1].islower()):
            more = f" {line.text}"
            question.choices[-1] = last._replace(text=last.text + more, whole=last.whole + more)
        else:
            return False
        return True

    def _opens_a_sheet(self, place: int) -> bool:
        line = self._lines[place]
        if line.kind is not Kind.SHEET:
            return place == self._unheaded_sheet
        following = self._lines[place + 1] if place + 1 < len(self._lines) else _END
        lists_choices = following.kind in (Kind.LETTERED, Kind.BULLET) and not line.follows_gap
        return bool(line.text) or not lists_choices

    def _read_sheet(self) -> None:
        """Read an answer sheet, up to the next question, and give its answers out."""
        entries, heading, end = list[Question](), "", self._place + 1
        while (line := self._peek()) is not _END:
            is_question = (line.asks or "?" in line.text) and len(line.text.split()) > 3
            is_heading = line.kind is Kind.HEADING or (
                line.kind is Kind.PLAIN and line.follows_gap and self._peek(1).label == "1"
            )
            is_full = len(entries) >= len(self._unanswered) and (is_heading or line.follows_gap)
            if line.kind is not Kind.SHEET and (is_question or (is_full and entries)):
                break
            self._place += 1
            if is_heading:
                heading = line.text.rstrip(":")
            else:
                heading = line.label if line.kind is Kind.SHEET else heading
                entries += parse_entries(line, heading)
                end = self._place
        self._place, self._current = end, None  # A last heading is that of the next questions.
        if entries:
            questions = [q for q in self._unanswered if q.asks or q.first.kind is not Kind.PLAIN]
            self.findings += give_out_answers(questions, entries)
            given = {question.heading for question in questions if question.key is not None}
            waiting = [q for q in questions if q.heading not in given and not q.fault]
            self._unanswered = waiting[-_MAX_WAITING:]


def _mark_sheets_on_one_line(lines: list[Line]) -> list[Line]:
    """Spread out `Answers: Els, Iron`, if it follows several questions that have no answer."""
    marked = list[Line]()
    for line in lines:
        is_plural = line.kind is Kind.KEY and line.style.lower() == "answers" and bool(line.text)
        if is_plural and marked[1:] and all(x.asks or x.kind is Kind.NUMBERED for x in marked[-2:]):
            answers = re.split("; " if "; " in line.text else ", ", line.text)
            marked.append(Line(line.number, Kind.SHEET, ""))
            marked += [Line(line.number, Kind.KEY, text, whole=text) for text in answers]
        else:
            marked.append(line)
    return marked


def _find_unheaded_sheet(lines: list[Line]) -> int | None:
    """Find short answers that end the file with no heading, numbered as its questions are."""
    numbered = [line for line in lines if line.kind is Kind.NUMBERED]
    count = len(numbered) // 2
    questions, answers = numbered[:count], numbered[count:]
    is_sheet = (
        count > 1
        and answers == lines[-count:]
        and answers[0].follows_gap
        and [line.label for line in questions] == [line.label for line in answers]
        and measure_share(questions, lambda line: line.asks) > 0.7
        and not any(line.kind is Kind.SHEET for line in lines)
        and not any(line.asks or "?" in line.text for line in answers)
    )
    return len(lines) - count if is_sheet else None
