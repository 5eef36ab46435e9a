"""Plain text and Markdown, as people type a pub quiz. Moodle's Aiken format is one such style.

`respelling` evens out the labels, `lines` says what each line is, `gathering` groups the lines into
questions, `answer_sheet` gives them the answers listed at the end, and `drafting` makes a draft of
each. Where a line could mean two things, the habits of the rest of the file decide.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from decks.formats.plain_text.drafting import draft_questions
from decks.formats.plain_text.gathering import Gatherer
from decks.formats.plain_text.lines import Kind, Line, parse_lines
from decks.hints import Hints
from decks.limits import check_rows
from decks.questions.choices import split_off_choices
from decks.questions.drafts import Finding, parse_round
from decks.spreadsheet.rows import DASHES, measure_share
from decks.spreadsheet.separators import rank_separators

_TABULAR = re.compile(
    r"""\?["”]?\s*[,;|\t](?!\s+(?i:answer|ans|a)\b *[:.])|[^\s.):]\t+\S|[;|]$|(?:\?[^?]*){4}"""
    r"|\?\*\w"  # As trivia bots keep their questions.
)
_RED_QUESTION = re.compile(r"""\?["']?:(?: *$| +[\[&*])""")
_YAML_ANCHOR = re.compile(r"(?m): &\w+\n *- ")
_STRESSED_END = re.compile(r" (\*\*?)[^*]+\1$")
_MARKED_LIST = re.compile(r"\? [(\[](?=[^*]*\*[^*]*$)[^/,]*+[/,].*[)\]]$")
_LIST_NUMBER = re.compile(r"\d+[.)] ")
_AIKEN = (r"\(?A[.)]", r"\(?B[.)]", r"ANSWER *:")


def recognise(opening: str) -> bool:
    """Recognise a typed quiz, and leave lines with a separator to the readers of tables."""
    texts = [text for text in opening.split("\n") if text]
    if measure_share(texts, _TABULAR.search) > 0.3 or _YAML_ANCHOR.search(opening):
        return False
    lines = list(parse_lines(opening))
    if _has_labels(lines) or measure_share(texts, _has_choices_on_it) > 0.3:
        return True
    has_rounds = any(line.kind is Kind.HEADING and parse_round(line.text) for line in lines)
    if measure_share(texts, _RED_QUESTION.search) > 0.1 or (not has_rounds and _is_parted(opening)):
        return False
    numbered = measure_share(lines, lambda line: line.kind is Kind.NUMBERED)
    asked = measure_share(lines, lambda line: "?" in line.text or line.asks)
    return (numbered > 1 / 8 and bool(lines[1:] or asked)) or (asked > 1 / 8 and len(lines) > 1)


def _has_labels(lines: Sequence[Line]) -> bool:
    """Whether enough lines are such as `Answer: Els` or `a) Els`, under another kind of line."""
    below = [line for above, line in pairwise(lines) if above.kind is not line.kind]
    labelled = sum(
        line.kind is Kind.KEY or (line.label == "a" and bool(line.text)) for line in below
    )
    is_asked = any(line.kind is Kind.NUMBERED or "?" in line.text for line in lines)
    return labelled > max(len(lines) / 20, 0 if is_asked else 1)


def _has_choices_on_it(text: str) -> bool:
    return all(split_off_choices(text)) or bool(_MARKED_LIST.search(text))


def _is_parted(opening: str) -> bool:
    """Whether most lines have a separator between two sides, or are a key over a YAML list."""
    texts = [text for text in opening.split("\n") if text]
    if measure_share(texts, _STRESSED_END.search) > 0.8 and "\t" not in opening:
        return False
    is_listed = measure_share(texts, _LIST_NUMBER.match) > 0.4
    best = [(fit, sign) for fit, sign in rank_separators(opening) if "**" not in sign][:1]
    keys = re.findall(r"(?m)^[^\s-].*:\n *- [^?\n]*$", opening)
    is_yaml = 2 * len(keys) > len(re.findall(r"(?m)^[^\s#-]", opening))
    return is_yaml or any(
        fit.regularity > 0.8 and not (is_listed and sign in DASHES) for fit, sign in best
    )


def is_aiken(opening: str) -> bool:
    return all(re.search(rf"(?mi)^[ \t]*{pattern}", opening) for pattern in _AIKEN)


def read(text: str, hints: Hints) -> Iterator[Finding]:
    check_rows(max(text.count("\nANSWER:"), text.count("?\n")))
    gatherer = Gatherer(list(parse_lines(text)))
    questions = gatherer.gather()
    yield from gatherer.findings
    yield from draft_questions(questions, hints.answer_as, has_sheet=gatherer.has_sheet)
