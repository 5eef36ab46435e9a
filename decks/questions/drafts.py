"""What a reader of questions yields: a `Draft` of a card, a `Skipped` line or a `Remark`."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias, TypeVar

from attrs import frozen

from decks.deck import BadCard, Skipped, quote

T = TypeVar("T")
_ROUND = re.compile(
    r"(?i:round|runde|ronde|ronda|manche|section|part) ?#?"
    r"(?:\d{1,2}|(?i:one|two|three|four|five|six|seven|eight|nine|ten)|[IVX]{1,4}|[A-H])\b"
    r"(?:\s*[-–—:.)(]+\s*([^?]{0,60}?)\)?|((?: [^\s?]+){1,3}))?"
    r"|(?:[\w&'’]+ ){1,3}(?:Round|ROUND)"
)
_EMOJI = re.compile(r"^[^\w\x00-\x7f]+ *")


class Draft(NamedTuple):
    """A question as a reader found it, not yet cleaned or checked."""

    question: str
    answer: str
    wrong: Sequence[str] = ()
    accept: Sequence[str] = ()
    category: str = ""
    level: str = ""
    note: str = ""
    choices: Sequence[str] = ()
    """Choices of which `answer` names one, until `answer_key.resolve_keys` has found which."""
    where: str = ""
    """Where it stands, such as its sheet, if its line alone would not find it."""
    is_exact: bool = False
    """Whether its format leaves no doubt about its texts, so that none is to be cleaned."""
    is_plain: bool = False
    """Whether its format declares its markup, so that only labels are left to take off."""

    def with_answers(self, answers: Sequence[str]) -> "Draft":
        """Take the first of these as the answer, and accept the others when typed."""
        answer, *accept = [answer for answer in answers if answer.strip()] or [""]
        return self._replace(answer=answer, accept=[*accept, *self.accept])

    def map_texts(self, change: Callable[[str], str]) -> "Draft":
        return Draft(
            change(self.question),
            change(self.answer),
            [*map(change, self.wrong)],
            [*map(change, self.accept)],
            change(self.category),
            self.level,
            change(self.note),
            [*map(change, self.choices)],
            self.where,
            self.is_exact,
            self.is_plain,
        )


@frozen
class Remark:
    """A warning about the whole file."""

    text: str


Finding: TypeAlias = tuple[int, Draft] | Skipped | Remark
"""What a reader yields: a draft with its line, or the reason why a line gave none."""


def draft_each(items: Iterable[tuple[int, T]], draft: Callable[[T], Draft]) -> Iterator[Finding]:
    """Draft each numbered item. One whose drafting raises `BadCard` is yielded as skipped."""
    for line, item in items:
        try:
            yield line, draft(item)
        except BadCard as fault:
            yield Skipped(line, str(fault))


def skip_draft(line: int, draft: Draft, fault: object) -> Skipped:
    return Skipped(line, name_question(draft.question, f"{draft.where}{fault}"))


def name_question(question: str, reason: str) -> str:
    """Add the question to a reason: a line number is no help in a file that is all one line."""
    return f"{reason} ({quote(question)})" if question.strip() else reason


def parse_round(heading: str) -> str | None:
    """Return the category that a heading such as `Round 2: Golf` names, or None for other text."""
    found = _ROUND.fullmatch(_EMOJI.sub("", heading).rstrip(":"))
    return (found[1] or found[2] or found[0]).strip() if found else None
