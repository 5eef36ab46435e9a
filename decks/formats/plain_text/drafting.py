"""Draft a typed question from its lines: find its choices, and its answer wherever that stands."""

import re
from collections.abc import Iterator, Sequence

from decks.deck import BadCard, Skipped, quote
from decks.formats.plain_text.lines import SAMPLE_LINES, Kind, Line, Question
from decks.hints import AnswerAs
from decks.questions.choices import (
    draft_from_choices,
    is_lettered,
    remove_marks,
    split_at_labels,
    split_off_choices,
)
from decks.questions.drafts import Draft, Finding, Remark, name_question, parse_round
from decks.questions.validation import is_level
from decks.spreadsheet.answer_key import find_readings, find_right_places
from decks.spreadsheet.cells import split_list
from decks.spreadsheet.headers import Role
from decks.spreadsheet.rows import measure_share
from decks.spreadsheet.table import UNREAD_LEVEL
from decks.text.markup import strip_markdown

_MAX_UNMARKED_WORDS = 6
"""More words after a full stop are likelier to be the question's than an answer."""
_SECOND_COLUMN = re.compile(r"(?:\t|  )\(?[B-Hb-h][.)] | \(?[C-Fc-f]\) ")
_EXPLAINED = re.compile(r"(.{3,}?) [-–—] (.+)")
_INSTRUCTION = re.compile(r"(?i)(?:true or false|complete|finish|fill in)[^:?]{0,25}?(?::| -)")
_QUESTION_MARK = re.compile(r""".*[?？](?:["”']|\*\*(?=\s|$)| \([^()]*\)(?= \w))?""")
_SIGNS = {
    "-": re.compile(r" (?:--?|[–—]) |(?<=\?)[-–—] |—|\t+|\.{4,}|…{2,}"),
    ":": re.compile(r"(?<!:): "),
    "=": re.compile(r" (?:[-=]+>|=|→|::|\|) "),
    "(": re.compile(r" (?=(?:\([^()]+\)|\[[^\[\]]+\]|\*\*[^*]+\*\*)\.?$)"),
    ".": re.compile(r"(?<=[a-z\d]{3}\.) (?![-–—])"),
}
"""What may part a question from an answer on the same line, besides its question mark."""
_ROOM_TO_WRITE = re.compile(r"(?<=\?) *[_.…]{4,}$")
_KEY_AFTER_THE_QUESTION = re.compile(r"(.*\?) [(\[]([A-Ha-h])[)\]]")
_ALSO_ACCEPTED = re.compile(r"(?i)(.+?) [(\[](?:also )?(?:accept|allow):? ([^()\[\]]+)[)\]]\.?")
_ROUND_AN_ANSWER = re.compile(r"^(?:[-–—:=>→.…]+\s+|[–—:→])|^\((.*)\)\.?$|^\[(.*)\]\.?$")


def draft_questions(
    questions: list[Question], answer_as: AnswerAs | None, *, has_sheet: bool
) -> Iterator[Finding]:
    questions = _merge_restated(questions)
    drafter = _Drafter(questions[:SAMPLE_LINES], answer_as, has_sheet)
    for question in questions:
        try:
            yield question.first.number, drafter.draft(question)
        except BadCard as fault:
            yield Skipped(question.first.number, name_question(question.text, str(fault)))
    yield from drafter.remarks


def _merge_restated(questions: list[Question]) -> list[Question]:
    """Join the two copies of a question, where the answers come later with their questions."""
    unanswered: dict[str, Question] = {}
    kept = []
    for question in questions:
        stem, rest = (question.text, "")
        if unanswered and question.key is None:
            stem, rest = _split_line(question.text, "?") or (stem, rest)
        key = question.key or rest or "".join(line.text for line in question.below[:1])
        if key and stem in unanswered and not question.choices:
            unanswered.pop(stem).key = key
            continue
        if not key:
            unanswered[stem] = question
        kept.append(question)
    return kept


class _Drafter:
    """An answer that has no label counts as one only where most questions have theirs so."""

    def __init__(self, sample: list[Question], answer_as: AnswerAs | None, has_sheet: bool) -> None:
        self._answer_as, self._has_sheet = answer_as, has_sheet
        self.remarks: dict[Remark, None] = {}
        sample = [q for q in sample if not _is_prose(q)] or sample
        self._sign = _find_usual_sign(sample)
        self._has_answers_below = measure_share(sample, lambda q: len(q.below) == 1) >= 0.5
        self._has_bare_choices = measure_share(sample, lambda q: q.below[1:]) > 0.3
        self._has_choices = measure_share(sample, lambda q: q.choices[1:]) > 0.3
        self._labels_with_a = measure_share(sample, lambda q: len(q.choices) == 1) >= 0.5
        self._is_numbered = measure_share(sample, lambda q: q.first.kind is Kind.NUMBERED) > 0.5
        self._numbers_answers = sum(map(_repeats_its_number, sample)) > max(1, len(sample) / 2)
        self._title = None
        if measure_share(sample[1:], lambda q: q.asks) > 0.8 and not sample[0].asks:
            self._title = sample[0] if sample[0].first.kind is Kind.PLAIN else None

    def draft(self, question: Question) -> Draft:
        """Raises `BadCard`."""
        if question.fault:
            raise BadCard(question.fault)
        if self._is_numbered and _is_aside(question):
            raise BadCard("it is no question: if it is one, give it a number as the others have")
        draft = self._add_answer(self._read_fields(question), question)
        draft = draft._replace(question=_ROOM_TO_WRITE.sub("", draft.question))
        if also := _ALSO_ACCEPTED.fullmatch(draft.answer):
            spellings = re.split(" or |, | / ", also[2].replace('"', ""))
            draft = draft.with_answers([also[1], *spellings])
        texts = "".join([draft.question, draft.answer, draft.note, draft.category, *draft.wrong])
        return draft.map_texts(strip_markdown) if "*" in texts or "_" in texts else draft

    def _add_answer(self, draft: Draft, question: Question) -> Draft:
        key, below = question.key, [line.text for line in question.below]
        text = " ".join([question.text, *below])
        choices, way = _read_choices(question)
        if len(choices) == 1 and question.choices and key is None and not below:
            return draft._replace(answer=self._read_lone_choice(question.choices[0]))
        if choices:
            if not key and (keyed := _KEY_AFTER_THE_QUESTION.fullmatch(text)):
                text, key = keyed.groups()
            return self._choose(draft._replace(question=text), key, choices, way)
        stem, choices = split_off_choices(question.text)
        if choices:
            way = "number" if "1)" in question.text[len(stem) : len(stem) + 5] else "letter"
            return self._choose(draft._replace(question=stem), key or " ".join(below), choices, way)
        choices = (
            split_list(below[0], is_plural=" / " in below[0]).texts if len(below) == 1 else below
        )
        if choices[1:] and (
            remove_marks(choices)[1] or "text" in find_readings(key or "", choices)
        ):
            return self._choose(draft, key, choices, "text")
        if key is None and below:
            text, key = question.text, self._read_answer_below(question)
        elif key is None:
            if not self._sign or not (parts := _split_line(text, self._sign)):
                raise BadCard("it has no answer: put one on the next line, after 'Answer:'")
            text, key = parts
            if len(listed := re.split(" ?/ ?|, ", key)) > 1 and _are_choices(listed, question.text):
                return self._choose(draft._replace(question=text), None, listed, "text")
        if self._has_choices and re.fullmatch(r"\(?[A-Ea-e](?:[.)]|\) .+)?", key):
            raise BadCard("the answer names a choice, and there are none")
        return draft._replace(question=text, answer=key)

    def _read_fields(self, question: Question) -> Draft:
        category = question.heading and (parse_round(question.heading) or question.heading)
        if not question.fields:
            return Draft(question.text, "", category=category)
        found = {role: [x.text for x in question.fields if x.label == role] for role in Role}
        for line in question.fields:
            if line.label == Role.SKIP:
                self.remarks[Remark(f"the label {quote(line.style)} was not read")] = None
        if not is_level(level := "".join(found[Role.LEVEL])):
            self.remarks[UNREAD_LEVEL], level = None, ""
        wrong, accept = _read_listed(question, Role.WRONG), _read_listed(question, Role.ACCEPT)
        category = [category, *found[Role.CATEGORY]][-1]
        return Draft(question.text, "", wrong, accept, category, level, " ".join(found[Role.NOTE]))

    def _read_lone_choice(self, line: Line) -> str:
        """Read `A: Ott` or `- Ott` as the answer, and `C. Young` as a name."""
        if line.kind is Kind.BULLET or (line.label == "a" and line.style == ":"):
            return line.text
        if line.label == "a" and self._labels_with_a:
            return line.text
        if line.style != "." or self._has_choices or self._has_bare_choices:
            raise BadCard("it has only one choice")
        return line.whole

    def _read_answer_below(self, question: Question) -> str:
        line, *others = question.below
        if others:
            raise BadCard("several lines follow it: mark the right one with '*', or add 'Answer:'")
        is_unusual = self._has_sheet or self._sign or self._has_bare_choices
        is_sure = question.asks and not line.follows_gap and not is_unusual
        if question is self._title or not (self._has_answers_below or is_sure):
            raise BadCard("if the line below it is its answer, put 'Answer:' before that")
        if self._numbers_answers and _repeats_its_number(question):
            return line.text.partition(" ")[2]
        return _ROUND_AN_ANSWER.sub(r"\1\2", line.text)

    def _choose(self, draft: Draft, key: str | None, choices: list[str], way: AnswerAs) -> Draft:
        """Find the right choice. `way` is how their labels would have a key name one."""
        texts, marked = remove_marks(choices)
        if not key:
            if not marked:
                raise BadCard("no choice is marked with '*', and no 'ANSWER:' line names one")
            return draft_from_choices(draft, texts, marked)
        if marked and all(re.search(r"\d\*$", choices[place]) for place in marked):
            texts, marked = choices, ()  # A cricketer's 400*.
        key = strip_markdown(key)
        if not find_readings(key, texts) and (explained := _EXPLAINED.fullmatch(key)):
            key, draft = explained[1], draft._replace(note=f"{explained[2]} {draft.note}")
        readings = find_readings(key, texts)
        ways: set[AnswerAs] = {"text", "letter", way}
        if self._answer_as:
            ways = {self._answer_as}
        elif way in readings and (way == "letter" or "text" not in readings):
            ways = {way}
        right = find_right_places(key, texts, readings, ways)
        if marked and marked != right:
            raise BadCard(f"one choice is marked, and the answer {quote(key)} names another")
        return draft_from_choices(draft, texts, right)


def _are_choices(listed: list[str], line: str) -> bool:
    """Whether what follows a question, such as `(Ott / Els / Cobb)`, is no answer but a choice."""
    if len(marked := remove_marks(listed)[1]) == 1 and not listed[marked[0]][:1].isdecimal():
        return True
    is_in_words = not any(text.isdecimal() for text in listed)  # `6/5/1954` is one answer.
    is_offered = is_in_words and line.endswith(")") and line.rpartition("(")[2].count("/") > 1
    return is_offered or "/".join(listed).lower() in ("true/false", "t/f", "yes/no")


def _is_aside(question: Question) -> bool:
    """Whether it has nothing that marks a question, as in `Half time - get a drink`."""
    is_bare = question.first.kind is Kind.PLAIN and question.key is None and not question.choices
    return is_bare and not question.asks and "?" not in question.text


def _repeats_its_number(question: Question) -> bool:
    return (
        any(
            x.text.startswith(f"{question.first.label}{question.first.style} ")
            for x in question.below
        )
        and question.first.label.isdecimal()
    )


def _is_prose(question: Question) -> bool:
    is_plain = question.first.kind is Kind.PLAIN and question.is_open
    return is_plain and not question.asks and not _split_line(question.text, "?")


def _read_listed(question: Question, role: Role) -> list[str]:
    lines = [line for line in question.fields if line.label == role and line.text]
    is_list = role is Role.WRONG and len(lines) == 1 and lines[0].text.count(", ") > 1
    return [
        text
        for line in lines
        for text in split_list(line.text, is_plural=is_list or line.style[-1] == "s").texts
    ]


def _read_choices(question: Question) -> tuple[list[str], AnswerAs]:
    """Return the choices with any marks, and the way in which a key would name one."""
    lines = question.choices
    if not lines:
        return _read_listed(question, Role.CHOICE), "text"
    if all(line.kind is Kind.LETTERED for line in lines):
        return _read_lettered(lines), "letter"
    if all(line.kind is Kind.NUMBERED for line in lines):
        return [line.text for line in lines], "number"
    if not all(line.kind is Kind.BULLET for line in lines):
        raise BadCard("its choices are not all labelled alike")
    has_dashes = any(line.style == "-" for line in lines)  # Among them, `*` and `+` are marks.
    return ["*" * (has_dashes and line.style in "*+") + line.text for line in lines], "text"


def _read_lettered(lines: Sequence[Line]) -> list[str]:
    """Read choices that stand one to a line, or several, across or down."""
    is_listed = len(lines) > 1 and is_lettered([line.label for line in lines])
    if not is_listed or (len(lines) < 4 and any(_SECOND_COLUMN.search(x.whole) for x in lines)):
        labelled = sorted(pair for line in lines for pair in split_at_labels(line.whole)[1])
        if labelled[1:] and is_lettered([letter for letter, _ in labelled]):
            return [text for _, text in labelled]
        if lines[1:]:
            raise BadCard("the choices must be lettered A, B and so on")
    return [line.text for line in lines]


def _find_usual_sign(sample: Sequence[Question]) -> str:
    """Return the sign after which most questions have their answer on the same line, if they do."""
    texts = [question.text for question in sample if question.is_open]
    for sign in _SIGNS:
        if sum(bool(_split_at_sign(text, sign)) for text in texts) > len(sample) / 2:
            return sign
    return "?" if sum(bool(_split_line(text, "?")) for text in texts) > len(sample) / 2 else ""


def _split_line(text: str, usual: str) -> tuple[str, str] | None:
    """Split a line into question and answer: at the usual sign, a question mark, or any sign."""
    if usual in _SIGNS and (parts := _split_at_sign(text, usual, is_usual=True)):
        return parts
    if asked := _QUESTION_MARK.match(text):
        rest = text[asked.end() :].strip()
        is_quoted = asked[0][-1] in "\"”'" and rest[:1].islower()  # `Who sang "Why?" in 1990`
        return (asked[0], _ROUND_AN_ANSWER.sub(r"\1\2", rest)) if rest and not is_quoted else None
    splits = {*filter(None, (_split_at_sign(text, sign) for sign in "-=:."))}
    if len(splits) != 1:
        return None
    question, answer = splits.pop()
    is_clear = len(answer.split()) <= _MAX_UNMARKED_WORDS and not re.search(r"\w\w[.!] ", answer)
    return (question, answer) if is_clear else None


def _split_at_sign(text: str, sign: str, *, is_usual: bool = False) -> tuple[str, str] | None:
    """Split a line at this sign, if it follows the question mark or else stands only once."""
    asked = _QUESTION_MARK.match(text)
    opening = asked or _INSTRUCTION.match(text)
    start = opening.end() if opening else 0
    found = list(_SIGNS[sign].finditer(text, start))
    if not found:
        return None
    may_be_later = not asked or asked[0][-1] in "\"”'" or (is_usual and sign != ".")
    if not (asked and found[0].start() == start) and (found[1:] or not may_be_later):
        return None
    answer = text[found[0].end() :].strip()
    return text[: found[0].start()], _ROUND_AN_ANSWER.sub(r"\1\2", answer)
