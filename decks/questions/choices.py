"""Read choices as people write them: lettered, on one line, and with the right one marked."""

import re
from collections.abc import Sequence

from decks.deck import BadCard, quote
from decks.questions.drafts import Draft
from decks.text.lines import fold
from engine.trivia.choices import stays_last

LETTERS = "abcdefghijklmnopqrstuvwxyz"
MARK_BEFORE = r"\*(?!\*)|[✓✔✅☑]\ufe0f?|\[[xX✓]\]|\([xX✓*]\)"
_RIGHT = r"(?i:(?:correct|right)(?: answer)?)"
_MARK_AFTER = (
    rf"(?<!\*)\*|[✓✔✅☑√]\ufe0f?|[(\[](?:{_RIGHT}|[Aa]nswer|[xX*✓])[)\]]"
    rf"|(?:<[-=]+|←) ?(?:{_RIGHT})?|[-–—] (?i:correct)(?: answer)?"
)
_MARKED = re.compile(rf"(?:{MARK_BEFORE}) ?(.+?)\*?|(.+?) ?[*_]{{0,2}}(?:{_MARK_AFTER})[*_]{{0,2}}")
_STRESSED = re.compile(r"(\*\*|__)([^*_]+)\1")
_CROSSED = re.compile(r"^\[ ?\] ?|^\( \) ?|^[❌✗✘] ?| ?[❌✗✘]$| ?\((?i:wrong|incorrect)\)$")
_MAY_BE_MARKED = re.compile(r"[*✓✔✅☑√❌✗✘←<\[(]|__|(?i:correct)")
_LABELLED = re.compile(r"\(?([A-Ha-h1-8])(?:\)\s*|\.\s+|(?<!\d)(?::| [-–])\s+)(.+)", re.DOTALL)
_AS_LETTERS = str.maketrans("12345678", LETTERS[:8])
_INLINE_NUMBER = re.compile(r"(?<=\s)(\*?\(?)([1-8])(?=\) )")
_INLINE_LABEL = re.compile(
    rf"(?:^|(?<=[\s,;|?]))({MARK_BEFORE}|\*\*)? ?(\(?)([A-Ha-h])(\)|[.:](?=\s))"
)
_LETTER_NAMED = re.compile(r"\b[A-F]\b|(?<!^)\b[a-f]\b|^[a-f](?=,| and| &)")


def draft_from_choices(draft: Draft, choices: Sequence[str], right: Sequence[int]) -> Draft:
    """Complete a draft, given the positions of its right choices. Raises `BadCard`.

    The first right choice is the answer, and any other is accepted when typed.
    """
    answer, *accept = [choices[place] for place in right]
    _check_letters(answer, choices, right)
    wrong = [choice for place, choice in enumerate(choices) if place not in right]
    question, _, more_wrong, more_accepted, category, level, note, *_ = draft
    wrong += more_wrong
    accept += more_accepted
    return Draft(question, answer, wrong, accept, category, level, note, where=draft.where)


def _check_letters(answer: str, choices: Sequence[str], right: Sequence[int]) -> None:
    """Refuse an answer such as `A and C` unless those choices keep their letters in a match."""
    if (named := _LETTER_NAMED.findall(answer)) and stays_last(answer):
        last = max(LETTERS.index(letter.lower()) for letter in named)
        if last >= min(right) or any(map(stays_last, choices[: last + 1])):
            raise BadCard(f"{quote(answer)} names other choices, so it must come after them")


def find_places(answer: str, choices: Sequence[str]) -> tuple[int, ...]:
    """Find the answer among the choices: exactly, or else ignoring case and a full stop."""
    if answer in choices:
        return (choices.index(answer),)
    wanted = fold(answer).rstrip(".")
    places = tuple([n for n, choice in enumerate(choices) if fold(choice).rstrip(".") == wanted])
    return places if len(places) == 1 else ()


def remove_marks(choices: Sequence[str]) -> tuple[list[str], tuple[int, ...]]:
    """Take stars, ticks and bold type off choices. Return them, and which were marked as right."""
    if not _MAY_BE_MARKED.search("".join(choices)):
        return list(choices), ()
    texts, marked, stressed = [], [], []
    for place, choice in enumerate(choices):
        choice = _CROSSED.sub("", choice[:1000])
        if bold := _STRESSED.fullmatch(choice):
            choice = bold[2]
            stressed.append(place)
        if mark := _MARKED.fullmatch(choice):
            choice = mark[1] or mark[2]
            marked.append(place)
        texts.append(_STRESSED.sub(r"\2", choice).strip())
    right = marked or stressed
    return texts, tuple(right) if len(right) < sum(map(bool, choices)) else ()


def remove_labels(choices: Sequence[str], *, in_any_order: bool = False) -> Sequence[str]:
    """Take `A)`, `B)` or `1.`, `2.` and so on off the choices, if every one has its own."""
    if not choices or not _LABELLED.match(choices[0]):
        return choices
    labels = [_LABELLED.fullmatch(choice) for choice in choices if choice]
    letters = [label[1].lower().translate(_AS_LETTERS) if label else "-" for label in labels]
    if len(letters) < 2 or not is_lettered(sorted(letters) if in_any_order else letters):
        return choices
    texts = [_LABELLED.sub(r"\2", choice) for choice in choices]
    return texts if len({*texts}) == len({*choices}) else choices  # `1. Liga` and `2. Liga`


def is_lettered(letters: Sequence[str]) -> bool:
    """Whether these are a, b and so on, with none left out."""
    return LETTERS.startswith("".join(letters))


def split_at_labels(text: str) -> tuple[str, list[tuple[str, str]]]:
    """Split `Who? a) Ott *b) Els` into what comes first, and each letter with its marked choice.

    Labels count only in the style of the last one, so that `a) A. Rod b) C. Young` has two.
    """
    labels = list(_INLINE_LABEL.finditer(text))
    if not labels:
        return text, []
    style = next((label for label in reversed(labels) if label[4] == ")"), labels[-1])
    labels = [label for label in labels if _get_style(label) == _get_style(style)]
    ends = [*(label.start() for label in labels[1:]), len(text)]
    return text[: labels[0].start()].strip(), [
        (label[3].lower(), (label[1] or "") + text[label.end() : end].strip(" \t\n,;|/"))
        for label, end in zip(labels, ends, strict=True)
    ]


def _get_style(label: re.Match[str]) -> tuple[str, bool, str]:
    return label[2], label[3].isupper(), label[4]


def split_off_choices(text: str) -> tuple[str, list[str]]:
    """Split text into what comes first, and the choices that follow it from `A` or `1)`, if any."""
    before, labelled = split_at_labels(text)
    if not labelled and re.search(r"[?:] +\*?\(?1\) ", text):
        lettered = _INLINE_NUMBER.sub(lambda label: label[0].translate(_AS_LETTERS), text)
        before, labelled = split_at_labels(lettered)
    if len(labelled) > 1 and is_lettered([letter for letter, _ in labelled]):
        return before, [choice for _, choice in labelled]
    return text, []
