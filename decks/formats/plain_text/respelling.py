"""Rewrite the rarer ways of labelling a line as the usual ones. Every line keeps its number."""

import re
from collections.abc import Iterator

from decks.questions.choices import LETTERS

_SAMPLE_LENGTH = 30_000
_LABELS = {
    r"(?i)^([ *#]*question) (\d+)(?: of |/)\d+\b": r"\1 \2",
    r"(?i)^([ *#]*(?:question|answer)) ?(?:#|no\. ?)(?=\d)": r"\1 ",
    r"(?i)^([ *-]*)(?:option|choice) \(?([a-h])(?:[:.)]| [-–])(?= )": r"\1\2)",
    r"(?i)^( *)que?s?\.? ?(\d+)[.:)]? ": r"\1Q\2. ",
    r"(?i)^ *question *$": "Question:",
    r"^( *)(?:(?i:ans(?:wer)?)(?:\)|[.-](?=[A-Z]))|A = )": r"\1Answer: ",
    r" #(?:flash)?card$": "",  # The tag of Obsidian and Logseq.
    r"(?i)^ *(?:show|reveal|see) (?:the )?answer:? *$": "Answer:",
    r"^( *)\d+[.)] (?=\[[ xX]\] )": r"\1- ",  # A numbered task list.
    r"^( *\d+)(?:/ |\ufe0f?\u20e3 ?)": r"\1. ",  # `1/`, or the emoji of a key.
    r"^( *)🔟 ?": r"\g<1>10. ",
    r"^( *)[👉➡➜➤]\ufe0f?": r"\1→",
    r"^( *)☐ ?": r"\1- [ ] ",
    r"^( *)[☑☒]\ufe0f? ?(?![A-Ha-h][.)]|(?i:ans|correct))": r"\1- [x] ",
}
_REWRITES = [(re.compile(old, re.MULTILINE), new) for old, new in _LABELS.items()]

_BARE_LABEL = re.compile(r"(?im)^(question|answer) +(?!\d+\b[:.)]|[-–—=:]|key\b|sheet\b|is\b)")
_BARE_NUMBER = re.compile(r"(\d{1,4}) +(?=\S)")
_BARE_LETTERS = re.compile(r"(?m)^ *\*?A .+\n *\*?B .+(?:\n *\*?C .+(?:\n *\*?D .+)?)?")
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi")
_ROMAN_LIST = re.compile(r"(?m)^ *\*?\(?i[.)] .+\n *\*?\(?ii[.)] ")
_ROMAN_LABEL = re.compile(
    r"(?m)^( *\*?|(?i:(?:correct )?ans(?:wer)?): *)\(?(i{1,3}|iv|vi?)(?:[.)](?= |$)|$)"
)
_ANSWER_TABLE = re.compile(
    r"(?im)^\| *(?:#|no\.?|number|q#?|question)? *\| *(?:correct )?answers? *\| *\n\|[-:| ]+\n"
    r"((?:\| *Q?\d+\.? *\|[^|\n]+\| *(?:\n|\Z))+)"
)


def respell_labels(text: str) -> str:
    """Rewrite each style that the start of the text shows."""
    start = text[:_SAMPLE_LENGTH]
    for old, new in _REWRITES:
        text = old.sub(new, text) if old.search(start) else text
    if _BARE_LETTERS.search(start):
        text = _BARE_LETTERS.sub(lambda run: re.sub(r"(?m)^( *\*?\w)", r"\1)", run[0]), text)
    if re.search(r"(?m)^ *\[[Aa]\] .* \[[Bb]\] ", start):
        text = re.sub(r"(?<!\S)\[([A-Ha-h])\](?= )", r"\1)", text)
    if _ROMAN_LIST.search(start):
        text = _ROMAN_LABEL.sub(lambda x: f"{x[1]}{LETTERS[_ROMAN.index(x[2])]})", text)
    if re.search(r"(?m)^I[.)] [^?\n]*\?(?:.*\n){1,20}II[.)] ", start):
        text = re.sub(r"(?m)^[IVX]+[.)] (?=.*\?)", "Q: ", text)
    asking = re.findall(r"(?m)^(?:([a-z])[.)] )?.*\?", start)
    if asking[:2] == ["a", "b"] and all(asking):
        text = re.sub(r"(?m)^[a-z][.)] (?=.*\?)", "Q: ", text)
    return _punctuate(_ANSWER_TABLE.sub(_list_answers, text) if "|" in text else text)


def has_answer_table(opening: str) -> bool:
    """Whether a Markdown table holds only the answers to numbered questions above it."""
    table = _ANSWER_TABLE.search(opening)
    return bool(table and "?" in opening[: table.start()])


def _list_answers(table: re.Match[str]) -> str:
    return "Answers\n\n" + re.sub(r"(?m)^\| *Q?(\d+)\.? *\|(.*)\| *$", r"\1. \2", table[1])


def _punctuate(text: str) -> str:
    """Make `Question Who?` and `1 Who?` like other labels, if the file has that habit."""
    start = text[:_SAMPLE_LENGTH]
    bare = {label.lower() for label in _BARE_LABEL.findall(start)}
    if bare == {"question", "answer"} and not re.search(r"(?im)^answer ?:", start):
        return _BARE_LABEL.sub(r"\1: ", re.sub(r"(?im)^question (\d+)(?: |$)", r"Q\1: ", text))
    if all(re.search(rf"(?m)^{n} +[A-Z].*\?", start) for n in (1, 2)):
        return "\n".join(_punctuate_numbers(text))
    if sheet := re.search(r"(?im)^[^\w\n]*answer(?:s| key| sheet)\W*\n(?=1 +\w.*\n+2 +\w)", text):
        return text[: sheet.end()] + "\n".join(_punctuate_numbers(text[sheet.end() :]))
    return text


def _punctuate_numbers(text: str) -> Iterator[str]:
    count = 0
    for line in text.split("\n"):
        if (lead := _BARE_NUMBER.match(line)) and int(lead[1]) in (1, count + 1):
            count = int(lead[1])
            yield f"{count}. {line[lead.end() :]}"
        else:
            yield line
