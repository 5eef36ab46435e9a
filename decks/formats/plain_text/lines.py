"""Say what each line of a typed quiz is, from its number, letter, label or Markdown."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from attrs import Factory, define

from decks.formats.plain_text.respelling import respell_labels
from decks.questions.choices import MARK_BEFORE
from decks.questions.drafts import parse_round
from decks.spreadsheet.headers import Role, find_label_role

SAMPLE_LINES = 2000
"""Enough to learn a file's habits from."""
_MAX_LINE_LENGTH = 3000
"""A longer line fits on no card, so it is not worth parsing."""

_ORDER = re.compile(r"(?:Name|Give|List|Complete|Finish|Identify|Spell|True or [Ff]alse)\b.{6}")
_RULE = re.compile(r"(?:[-*_=~–—] ?){3,}|(?i:</?details>|```\w*|page \d+(?: of \d+)?|<!--.*-->)")
_POINTS = re.compile(r"(?i) ?[(\[](?:\d+|one|two|three) ?(?:point|pt|mark)s?\b[^()\[\]]*[)\]]")
_EXTRA = re.compile(r"(?i)(?:bonus|tie[- ]?break(?:er)?)(?: question)?(?::| [-–—]) +(?=.*\?)")

_MAY_BE_MARKDOWN = re.compile(r"[*_<>\\|#=]|^-{3}")
_WRAPPING = re.compile(r"(?i)</?(?:details|summary|p)>|<br ?/?>$|\|\||^(?:> ?)+!?|!<$|\\(?=\W|$)")
_SUMMARY = re.compile(r"(?i)<summary>(?:<\w+>)?[\w ]{0,20}answer:?(?:</\w+>)?\W*</summary>")
_HEADING = re.compile(r"(#{1,6}) +(.*[^ #])[ #]*|(={2,}+|-{3,}+|\*{3,}+) *(\w.*?) *\3")
_BOLD_LABEL = re.compile(r"([-*+] +)?(\*\*|__|\*|_)([^*_]{1,24}?)([:.)]?)\2([:.)]?)(?=\s|$)")
_BOLD = re.compile(r"(\*\*|__)([^*_]+)\1")

_BULLET = re.compile(r"([-*+•●○◦▪–])\s+")
_LEAD = re.compile(
    rf"""(?P<mark>(?:{MARK_BEFORE}|\+(?=[a-hA-H1-8][.)][ ])|\[[ ]?\]))?+[ ]?(?:
        (?:(?:Q\.?|[Qq]uestion|QUESTION|No\.)[ ]?)?[\#(]?
            (?:\d\d?\.(?=\d\d?[.)]?[ ][A-Z][^?]*\?))?                 # The round, as in `2.7 Who?`
            (?P<number>\d{{1,6}})(?P<after_number>\.?\)|[.:](?!\d)|[ ][-–—][ ]|\t)
        | (?:Q[ ]?|[Qq]uestion[ ]|QUESTION[ ]|\#)(?P<named>\d{{1,6}})(?=[ ][^a-z]|$)
        | Q(?:[:.)]|[ ][-–][ ])
        | [(\[]?(?P<letter>[A-Za-z])
            (?P<after_letter>[)\]]|\.(?![A-Za-z]\.)|:(?=\s|$)|[ ][-–][ ]|\t)   # Not `A.J. Foyt`
    )\s*""",
    re.VERBOSE,
)
_YEAR = re.compile(r"(?:\[.\] |\*)?[12]\d{3}\.\W*")
_KEY_WORD = r"(?i:(?:the )?(?:correct |right )?answer|correct (?:option|choice)|ans|correct)"
KEY_LABEL = re.compile(
    rf"(?:[✓✔✅]\ufe0f? ?)?(?:{_KEY_WORD}(?: is\b:?| ?\d* ?(?::-(?!\d)|[:=])| [-–—] |[.-](?= ))"
    r"|(?i:ans(?:wer)?)(?= [^a-z]|$| \w$)|(?i:correct)(?= \w$)"
    r"|A\d{1,4}(?:[:.)]| [-–—] )|[-=]+>|[→⇒➔]|=(?= ))\s*"
)
_KEY_AT_THE_END = re.compile(
    r"(?<=\S)(?: [-–—]|[,;|])?\s++[*_]*+(?P<open>[(\[])?[*_]*+"
    r"(?:(?i:(?:correct )?answer|ans)[*_]* ?(?::-(?!\d)|[:=])|(?i:ans)\.|A:(?!.* B:))"
    r"[*_]*+\s*+(?P<key>.+?)(?(open)[)\]])[*_]*$"
)
_ROUND_WITH_ANSWERS = re.compile(r"((?i:round) \w+)(?::| [-–—]) +(\d+[.)] (?=.* \d+[.)] )[^?]*)")
_LABEL = re.compile(r"([^\W\d][\w ]{1,24}?) ?:\s*")
_SHEET_WORD = r"answers|solutions|answer ?(?:key|sheet)|^key|antworten|lösungen|réponses|respuestas"
_MAY_BE_A_SHEET = re.compile(_SHEET_WORD, re.IGNORECASE)
_SHEET = re.compile(
    rf"(?:(?P<before>[\w&' :–—-]{{1,40}}?)[ :(–—-]+)??(?:the |correct )?(?:{_SHEET_WORD})"
    r"(?: below)?\)?(?:(?: to| for| ?[:(–—-]) *(?P<after>[^\d\s][^?]{0,40}?)\)?)??"
    r"[ :.!]*(?P<entries>Q?\d{1,4}[-.):= ]*\w.*)?",
    re.IGNORECASE,
)


class Kind(Enum):
    PLAIN = auto()
    NUMBERED = auto()
    """`3.`, `Q3` or `Question:`. It is a question, a choice, or an entry of an answer sheet."""
    LETTERED = auto()
    BULLET = auto()
    KEY = auto()
    """`Answer: Els`."""
    FIELD = auto()
    """Any other known label, such as `Explanation:`."""
    HEADING = auto()
    SHEET = auto()
    """The heading of an answer sheet."""


class Line(NamedTuple):
    number: int
    kind: Kind
    text: str
    """What follows its label. A choice keeps any mark of being right."""
    label: str = ""
    """Its number, its letter, a field's role, a heading's level, or the round of a sheet."""
    style: str = ""
    """The sign after its label, or a field's label as it was typed."""
    whole: str = ""
    """All of it, for when what looks like a label is none."""
    indent: int = 0
    follows_gap: bool = False

    @property
    def asks(self) -> bool:
        """Whether it reads as a question, with nothing after it."""
        text = self.text
        return (
            text.rstrip("\"”')*").endswith(("?", "？")) or "___" in text or bool(_ORDER.match(text))
        )


@define
class Question:
    """The lines of one question, before it is known what each is for."""

    first: Line
    text: str
    heading: str = ""
    asks: bool = False
    below: list[Line] = Factory(list)
    """The plain lines under it: its answer, its choices, or more of the question."""
    choices: list[Line] = Factory(list)
    key: str | None = None
    fields: list[Line] = Factory(list)
    fault: str = ""

    @property
    def is_open(self) -> bool:
        """Whether no answer or choice has followed it."""
        return self.key is None and not self.below and not self.choices


_Parsed = tuple[Kind, str, str, str]
"""A line's kind, text, label and style."""


def parse_lines(text: str) -> Iterator[Line]:
    """Yield the lines that hold something. One that ends in `Answer: Els` is yielded as two."""
    follows_gap = True
    for number, source in _split_lines(text):
        whole, level, key = source.strip(), "", None
        if len(whole) > _MAX_LINE_LENGTH:
            yield Line(number, Kind.PLAIN, whole, whole=whole, follows_gap=follows_gap)
            continue
        if not whole or _RULE.fullmatch(whole):
            follows_gap = True
            continue
        if _MAY_BE_MARKDOWN.search(whole):
            whole, level = _remove_markdown(whole)
        if (":" in whole[8:] or "ns." in whole) and not KEY_LABEL.match(whole.lstrip("-*+ ")):
            key = _KEY_AT_THE_END.search(whole)
        if whole := whole[: key.start()] if key else whole:
            indent = len(source) - len(source.lstrip())
            yield Line(number, *_parse_line(whole, level), whole, indent, follows_gap)
            follows_gap = False
        if key:
            yield Line(number, Kind.KEY, key["key"], whole=key[0].strip())


def _split_lines(text: str) -> Iterator[tuple[int, str]]:
    """Number the lines. One that holds several questions, or a round and its answers, is split."""
    for number, line in enumerate(respell_labels(text).split("\n"), 1):
        if line.startswith("Q:") and " Q: " in line:
            yield from ((number, piece) for piece in re.split(" (?=Q: )", line))
        elif answered := _ROUND_WITH_ANSWERS.fullmatch(line):
            yield from ((number, answered[1]), (number, answered[2]))
        else:
            yield number, line


def _remove_markdown(line: str) -> tuple[str, str]:
    """Return a line without what Markdown puts round it or its label, and its heading level."""
    line, level = _WRAPPING.sub("", _SUMMARY.sub("Answer: ", line)).strip(), ""
    if heading := _HEADING.fullmatch(line):
        line, level = heading[2] or heading[4], heading[1] or heading[3]
    if (label := _BOLD_LABEL.match(line)) and (label[4] or label[5]):
        rest = line[label.end() :]
        return f"{label[1] or ''}{label[3]}{label[4] or label[5]}{rest}", level
    if line[:1] + line[-1:] in ("**", "__") and KEY_LABEL.match(line.strip("*_")):
        return line.strip("*_").replace("**", ""), level
    if not (bold := _BOLD.match(line)):
        return line, level
    text, rest = bold[2], line[bold.end() :]
    lead = _LEAD.match(text)
    if lead and lead["letter"] and lead["after_letter"] != ":":
        return f"{lead[0]}**{text[lead.end() :]}**{rest}", level  # Bold type marks the right one.
    is_structure = lead or "?" in text or parse_round(text) or _SHEET.fullmatch(text)
    return text + rest if is_structure else line, level


def _parse_line(line: str, level: str) -> _Parsed:
    if bullet := _BULLET.match(line):
        return _parse_bullet(bullet[1], line[bullet.end() :])
    if (lead := _LEAD.match(line)) and not _YEAR.fullmatch(line):
        text = (lead["mark"] or "").replace("+", "*") + line[lead.end() :]
        if lead["letter"]:
            return Kind.LETTERED, text, lead["letter"].lower(), lead["after_letter"]
        if level and lead["number"] and "?" not in text and 0 < len(text.split()) < 4:
            return Kind.HEADING, text, level, ""  # `## 2. Golf`
        number = (lead["number"] or lead["named"] or "").lstrip("0")
        return Kind.NUMBERED, _POINTS.sub("", text), number, lead["after_number"] or ""
    if extra := _EXTRA.match(line):
        return Kind.NUMBERED, _POINTS.sub("", line[extra.end() :]), "", ":"
    if parsed := _parse_sheet_heading(line, level) or _parse_label(line):
        return parsed
    line = _POINTS.sub("", line)
    is_heading = level and "?" not in line and not _ORDER.match(line)
    if is_heading or (len(line) < 90 and parse_round(line)):
        return Kind.HEADING, _BOLD.sub(r"\2", line), level, ""
    return Kind.PLAIN, line, "", ""


def _parse_bullet(sign: str, rest: str) -> _Parsed:
    """Parse what follows a bullet, which may have a label of its own: `- b) Els`."""
    if not _BULLET.match(rest):
        kind, text, label, style = _parse_line(rest, "")
        if kind is Kind.LETTERED:
            return kind, text if sign not in "*+" else f"*{text}", label, style
        if kind is Kind.KEY or (kind is Kind.NUMBERED and style.strip() != "-"):
            return kind, text, label, style
    return Kind.BULLET, rest, "", sign


def _parse_sheet_heading(line: str, level: str) -> _Parsed | None:
    if "?" in line or not _MAY_BE_A_SHEET.search(line) or not (sheet := _SHEET.fullmatch(line)):
        return None
    name = sheet["before"] or sheet["after"] or ""
    if not parse_round(name):
        is_title = re.search(r"(?i)\b(?:and|with)$|&$", name) or len(name.split()) > 3
        is_one_answer = not level and sheet["after"] and re.match(r"(?i)(?:answers|key):", line)
        if is_title or is_one_answer:
            return None
    return Kind.SHEET, sheet["entries"] or "", name, ""


def _parse_label(line: str) -> _Parsed | None:
    if key := KEY_LABEL.match(line):
        return Kind.KEY, _BOLD.sub(r"\2", line[key.end() :]), "", ""
    if not (named := _LABEL.match(line)) or not (role := find_label_role(named[1])):
        return None
    text = line[named.end() :]
    if role is Role.QUESTION:
        return Kind.NUMBERED, text, "".join(re.findall(r"\d+", named[1])[:1]), ":"
    if role is Role.ANSWER:
        return Kind.KEY, text, "", named[1]
    is_question = "?" in text and role is not Role.NOTE and named[1].lower() != "hint"
    return None if is_question or parse_round(line) else (Kind.FIELD, text, role, named[1])
