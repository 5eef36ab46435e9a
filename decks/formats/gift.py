"""Moodle's GIFT: multiple choice, true or false, short answers, missing words, exact numbers."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from decks.deck import BadCard
from decks.hints import Hints
from decks.limits import check_rows
from decks.questions.drafts import Draft, Finding, draft_each
from decks.text.lines import number_lines, tidy
from decks.text.markup import refuse_media, strip_html, strip_markdown

# An escaped sign is hidden as a lone surrogate, which no decoded text holds, until parsing is done.
_ESCAPE = re.compile(r"\\([~=#{}:\\n])")
_HIDDEN = {sign: chr(0xD800 + ord(sign)) for sign in "~=#{}:\\"} | {"n": " "}
_REVEALED = {ord(hidden): sign for sign, hidden in _HIDDEN.items() if sign != "n"}
_ANSWERS = re.compile(r"\{\s*(?:[=~#}]|(?:T|F|TRUE|FALSE)\s*[#}])", re.IGNORECASE)
_QUESTION = re.compile(r"(?:::(.*?)::)?+([^{}]*+)\{([^{}]*+)\}([^{}]*+)", re.DOTALL)
_MARKUP = re.compile(r"^\s*\[(html|moodle|plain|markdown)\]")
_CHOICE = re.compile(r"([=~])\s*(?:%(-?\d+(?:[.,]\d+)?)%)?([^=~#]*)[^=~]*")
_COMMENT = re.compile(r"(?<=\})\s*//.*|(?<=\s)// .*")
_WHOLE = re.compile(r"[^{]*[?.:!>]\s*\{")
_NUMBER = re.compile(r"[-+]?[\d.,]+(?:[eE][-+]?\d+)?")
_WILDCARD = re.compile(r"(?<![\\\d])\*|(?<=\d)\*(?!\d)")
_GAP_IN_A_WORD = re.compile(r"[^\W\d]\*+[a-z]")
_TRUTHS = {"T": "True", "TRUE": "True", "F": "False", "FALSE": "False"}


class _Choice(NamedTuple):
    sign: str
    credit: float
    text: str


def recognise(opening: str) -> bool:
    blocks = [block for _, (block, _) in _split_blocks(opening)]
    answered = sum(1 for block in blocks if _ANSWERS.search(block))
    tabbed = len(re.findall(r"(?m)^[^\t\n{]*[^\s{]\t[^\s{=~#]", opening))
    return answered > tabbed and 3 * answered >= len(blocks)


def read(text: str, hints: Hints) -> Iterator[Finding]:
    check_rows(text.count("{") - text.count("\\{"))
    return draft_each(_split_blocks(text), _draft)


def _split_blocks(text: str) -> Iterator[tuple[int, tuple[str, str]]]:
    """Yield each question with its category."""
    start, lines, category, parted = 0, list[str](), "", False
    for number, line in number_lines(text):
        if line.startswith("//"):
            continue
        is_category = line.upper().startswith("$CATEGORY:")
        if "//" in line and (line[0] in "=~}" or re.search(r"\}\s*//", line)):
            line = _COMMENT.sub("", line).rstrip()
        if lines and (is_category or _is_complete(lines, line, parted)):
            yield start, ("\n".join(lines), category)
            lines = []
        if is_category:
            category = parse_category(line.partition(":")[2])
        elif line:
            start = start if lines else number
            lines.append(line)
        parted = not line
    if lines:
        yield start, ("\n".join(lines), category)


def _is_complete(lines: list[str], following: str, parted: bool) -> bool:
    """Whether these lines are all of a question. People leave out the blank line after one."""
    if following[:1] in "=~#{}":
        return False
    if parted or following[0].islower():
        return parted
    is_closed = lines[-1].endswith("}") and not lines[-1].endswith("\\}")
    return is_closed and bool(_WHOLE.match(" ".join(lines[:20])))


def parse_category(path: str) -> str:
    """Return the last name in a path of Moodle's, in which `//` is a slash within a name."""
    name = re.split("(?<!/)/(?!/)", path)[-1].replace("//", "/").strip()
    return "" if name == "top" or name.startswith(("$", "Default for ")) else name


def remove_wildcards(answers: Sequence[str]) -> list[str]:
    """Turn Moodle's short answers, in which `*` is any text, into spellings. Raises `BadCard`.

    Those with no wildcard come first. One with a wildcard inside a word spells nothing.
    """
    if not any(answers):
        raise BadCard("there is no right answer")
    exact = [text for text in answers if not _WILDCARD.search(text)]
    loose = [text for text in answers if text not in exact and not _GAP_IN_A_WORD.search(text)]
    spellings = [*exact, *(_WILDCARD.sub(" ", text).strip() for text in loose)]
    if not any(spellings):
        raise BadCard("a '*' in its answer stands for any letters: write the answer out")
    return [text.replace("\\*", "*") for text in spellings if text]


def find_right(shares: Sequence[float]) -> list[int]:
    """Return the places of the answers with full credit, or of several that share it."""
    right = [place for place, credit in enumerate(shares) if credit >= 100]
    if not right and sum(credit for credit in shares if credit > 0) > 99:
        right = [place for place, credit in enumerate(shares) if credit > 0]
    if not right:
        raise BadCard("no one choice is the right answer")
    return right


def _draft(block: tuple[str, str]) -> Draft:
    text, category = block
    parts = _QUESTION.fullmatch(_ESCAPE.sub(lambda escape: _HIDDEN[escape[1]], text))
    if not parts:
        raise BadCard("a question needs one pair of braces round its answers, then a blank line")
    title, before, inside, after = parts.groups("")
    refuse_media(parts[0])
    words = _choose_text_reader(before)
    answers, _, note = inside.partition("####")
    right, wrong = _parse_answers(answers.strip())
    right, wrong = list(map(words, right)), list(map(words, wrong))
    question = words(f"{before}_____{after}" if tidy(words(after)) else before).strip()
    answer, *accept = right if "~" in answers else remove_wildcards(right)
    question = question or words(title)
    return Draft(question, answer, wrong, accept, category, note=words(note), is_plain=True)


def _choose_text_reader(question: str) -> Callable[[str], str]:
    """Return what cleans this question's texts. Moodle takes them for HTML by default."""
    usual = _MARKUP.match(question)

    def words(text: str) -> str:
        markup = _MARKUP.match(text) or usual
        text = _MARKUP.sub("", text)
        text = text if text.isascii() else text.translate(_REVEALED)
        if markup and markup[1] == "plain":
            return text
        return strip_html(strip_markdown(text) if markup and markup[1] == "markdown" else text)

    return words


def _parse_answers(text: str) -> tuple[list[str], list[str]]:
    """Parse what is between the braces into the right answers and the wrong choices."""
    if not text:
        raise BadCard("an essay question has no right answer")
    if truth := _TRUTHS.get(text.partition("#")[0].strip().upper()):
        return [truth], ["False" if truth == "True" else "True"]
    is_numerical = text.startswith("#")
    if not is_numerical:
        _check_signs(text)
    choices = _parse_choices(text.removeprefix("#").strip())
    places = find_right([choice.credit for choice in choices])
    right = [choices[place].text for place in places]
    if is_numerical:
        return list(map(_parse_exact_number, right)), []
    if any(choice.sign == "~" for choice in choices):
        return right, [choice.text for place, choice in enumerate(choices) if place not in places]
    if "->" in text:
        raise BadCard("a matching question cannot be played")
    return right, []


def _check_signs(text: str) -> None:
    """Refuse an unescaped sign inside an answer, which would cut it short or split it in two."""
    if text[0] not in "=~" and "~" in text:
        raise BadCard("the first choice has neither '=' nor '~' before it")
    is_mixed = re.search(r"\s[=~]", text) and re.search(r"[^\s=~#]=", text)
    is_spaced = re.match(r"[=~]\S", text) and re.search(r"\S = \S", text) and text.count("=") > 1
    if (
        is_mixed
        or is_spaced
        or re.search(r"\d ?[+*×] ?\d+(?:=| = (?=\d))|[\s=~]#\d+\s*(?:[=~]|$)", text)
    ):
        raise BadCard("a sign seems to be part of an answer: write it as '\\=' or '\\#'")


def _parse_choices(text: str) -> list[_Choice]:
    found = _CHOICE.findall(text if text.startswith(("=", "~")) else f"={text}")
    return [
        _Choice(sign, float(credit.replace(",", ".")) if credit else 100 * (sign == "="), words)
        for sign, credit, words in found
    ]


def _parse_exact_number(number: str) -> str:
    value, _, tolerance = number.partition(":")
    if ".." in value or tolerance.strip(" 0.,"):
        raise BadCard("a question that takes a range of numbers cannot be played")
    if not _NUMBER.fullmatch(value.strip()):
        raise BadCard("a numerical question needs a number for its answer")
    return value
