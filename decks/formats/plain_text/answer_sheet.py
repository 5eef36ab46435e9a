"""Read the answers that a typed quiz lists after its questions, and match them to those."""

import re
from collections.abc import Iterator, Sequence

from decks.deck import Skipped, quote
from decks.formats.plain_text.lines import KEY_LABEL, Kind, Line, Question
from decks.questions.drafts import parse_round
from decks.text.lines import fold

_ENTRY = re.compile(
    r"(?:^|(?<=[\s,;|]))(?:Q|A|Answer )?(\d{1,6})(?:[.):=-]| [-–] | ?(?=[A-Ha-h]\b))\s*(?=\S)"
)
_LONE_ENTRY = re.compile(r"(?:A|Answer |Ans )(\d{1,4})[:.) ] *(.+)|(\d{1,4})[-=]? ?([A-Ha-h])")
_OUT_OF_STEP = "the answer sheet does not have one answer for each question of its round"

Run = Sequence[Question]
"""Questions, or a sheet's entries, between two places where the numbers start again."""


def parse_entries(line: Line, heading: str) -> list[Question]:
    """Return the answers on one line of a sheet. Each one's label is its number, if it has one."""
    text = line.text if line.kind is Kind.SHEET else line.whole
    starts = list(_ENTRY.finditer(text))
    in_step = starts[:1] if starts and starts[0].start() == 0 else []
    for start in starts[1:] if in_step else ():
        if int(start[1]) == int(in_step[-1][1]) + 1:
            in_step.append(start)
    if in_step[1:] or (in_step and line.kind is Kind.SHEET):
        ends = [*(start.start() for start in in_step[1:]), len(text)]
        pairs = zip(in_step, ends, strict=True)
        found = [(start[1], text[start.end() : end].strip(" \t,;|")) for start, end in pairs]
    elif lone := _LONE_ENTRY.fullmatch(text):
        found = [(lone[1] or lone[3], lone[2] or lone[4])]
    elif line.kind is Kind.NUMBERED:
        label = KEY_LABEL.match(line.text)
        found = [(line.label, line.text[label.end() if label else 0 :])]
    elif line.kind is Kind.FIELD or not text:
        found = []
    else:
        found = [("", line.text if line.kind in (Kind.BULLET, Kind.KEY) else text)]
    return [Question(line._replace(label=n.lstrip("0")), answer, heading) for n, answer in found]


def give_out_answers(questions: Run, entries: Run) -> Iterator[Skipped]:
    """Give each question its entry as its key, or a fault. Yield the entries that are left over.

    Questions of a round that the sheet does not name are left as they are.
    """
    if any(entry.first.label for entry in entries):
        yield from (_skip(entry) for entry in entries if not entry.first.label)
        entries = [entry for entry in entries if entry.first.label]
        questions = [question for question in questions if question.first.label] or questions
    if not questions:
        yield from map(_skip, entries)
    for run, answers in _pair_runs(questions, entries):
        numbers = {question.first.label: question for question in run}
        labels = [entry.first.label for entry in answers]
        is_by_number = len(numbers) == len(run) and len({*labels}) == len(labels) and all(labels)
        # If a sheet stops short, an editor may have closed a gap in its numbers.
        if run and is_by_number and labels[-1:] == [run[-1].first.label]:
            pairs = [(numbers.get(entry.first.label), entry) for entry in answers]
        elif len(run) == len(answers):
            pairs = list(zip(run, answers, strict=True))
        else:
            pairs = []
            for question in run:
                question.fault = "" if question.key else _OUT_OF_STEP
        for owner, entry in pairs:
            if owner is None:
                yield _skip(entry)
            elif owner.key is None:
                owner.key = entry.text


def _skip(entry: Question) -> Skipped:
    return Skipped(entry.first.number, f"{quote(entry.text)} is the answer to no question")


def _pair_runs(questions: Run, entries: Run) -> list[tuple[Run, Run]]:
    """Pair the sheet's runs with those of the questions: by their headings, or else in order."""
    asked, answered = _split_runs(questions, by_heading=True), _split_runs(entries, by_heading=True)
    owners: dict[str, list[int]] = {}
    for place, run in enumerate(asked):
        for name in _list_names(run[0].heading):
            owners.setdefault(name, []).append(place)
    named = [
        [n for name in _list_names(run[0].heading) for n in owners.get(name, [])[:2]]
        for run in answered
    ]
    if all(len({*places}) == 1 for places in named):
        return [(asked[places[0]], run) for places, run in zip(named, answered, strict=True)]
    asked, answered = _split_runs(questions), _split_runs(entries)
    if len(asked) == len(answered):
        return list(zip(asked, answered, strict=True))
    is_in_step = len(questions) == len(entries) and 1 in (len(asked), len(answered))
    unnumbered = [Question(entry.first._replace(label=""), entry.text) for entry in entries]
    return [(questions, unnumbered if is_in_step else [])]


def _list_names(heading: str) -> set[str]:
    """List what a sheet may call the round `Round 2: Golf`: `round 2` and `golf`."""
    name = parse_round(heading)
    start = " ".join(re.findall(r"[^\W\d]+|\d+", heading)[:2]) if name else ""
    return {fold(name or heading), fold(start)} - {""}


def _split_runs(questions: Run, *, by_heading: bool = False) -> list[Run]:
    runs, last = list[list[Question]](), 0
    for question in questions:
        number = int(question.first.label) if question.first.label.isdecimal() else last + 1
        if not runs or number <= last or (by_heading and question.heading != runs[-1][0].heading):
            runs.append([])
        runs[-1].append(question)
        last = number
    return [*runs]
