"""The verdict suggested for a typed answer.

It forgives case, accents, punctuation, articles, small slips and numbers spelled out. It never
forgives a different number, a list of guesses, or one of the card's wrong choices.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import groupby, product
from math import inf

from engine.trivia.cards import LONGEST_ANSWER, Card
from engine.trivia.judge.numerals import NUMERAL, Term, terms

_WORD = re.compile(rf"{NUMERAL}|[^\W\d_]+[+#]*(?![+#])")
_SIGNS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
    | {"&": " and ", "%": " percent ", "⁄": "/", "−": "-", "–": "-", "—": "-"}
)
_ARTICLES = {"a", "an", "the"}
_MOST_SLIPS = 2


def suggest(card: Card, typed: str) -> bool:
    """Whether the typed answer looks right. Only the reader's verdict decides."""
    right = (card.answer, *card.accept)
    if typed.strip() in right:
        return True
    if len(typed) > 2 * LONGEST_ANSWER:
        return False
    return _nearest(typed, right) < _nearest(typed, card.wrong)


def has_number(text: str) -> bool:
    """Whether the text holds a number, in figures or in words."""
    return not all(isinstance(term, str) for term in terms(_words(text[:100]), spoken=False))


def _nearest(typed: str, answers: Iterable[str]) -> float:
    return min((_distance(typed, answer) for answer in answers), default=inf)


def _distance(typed: str, answer: str) -> float:
    """How many slips make the answer into what was typed; infinite if it is something else."""
    if typed.casefold().split() == answer.casefold().split():
        return -1
    said, wanted = _words(typed), _words(answer)
    if not said or not wanted:
        return inf
    ours, theirs = _readings(said), _readings(wanted)
    if all(isinstance(term, str) for reading in ours for term in reading):
        theirs.add(_without_articles(wanted))  # A slip may hide a number: `seventen`.
    return min(_slips(*pair) for pair in product(ours, theirs))


def _words(text: str) -> list[str]:
    text = re.sub("(?=[¼-¾⅐-⅞])", " ", text)  # Or else 1½ would unfold to 11/2.
    text = unicodedata.normalize("NFKD", text.replace("´", "'")).casefold().translate(_SIGNS)
    text = re.sub("[\u0300-\u036f]", "", text)
    text = re.sub(r"(?<=\d)(st|nd|rd|th)\b|(?<!\d)['’`]|(?<=\b[a-z])\.(?=[a-z]\b)", "", text)
    # The marks of other scripts are their vowels, and `\w` does not match them.
    text = "".join(_letter(c) if unicodedata.category(c)[0] == "M" else c for c in text)
    return _WORD.findall(text)


def _letter(mark: str) -> str:
    """A letter that stands for this mark, from a block that holds only letters."""
    return chr(0x20000 + ord(mark) % 0xA000)


def _readings(words: Sequence[str]) -> set[tuple[Term, ...]]:
    whole = {terms(words, spoken=spoken) for spoken in (False, True)}
    return whole | set(map(_without_articles, whole))


def _without_articles(reading: Sequence[Term]) -> tuple[Term, ...]:
    """A last word is no article: `Serie A`."""
    return (*(term for term in reading[:-1] if term not in _ARTICLES), *reading[-1:])


def _slips(said: Sequence[Term], wanted: Sequence[Term]) -> float:
    if _run_together(said) == _run_together(wanted):
        return 0
    if len(said) != len(wanted):
        return inf
    alone = len(_without_articles(wanted)) == 1
    slips = sum(_word_slips(*pair, alone) for pair in zip(said, wanted, strict=True))
    return slips if slips <= _MOST_SLIPS else inf


def _run_together(reading: Sequence[Term]) -> list[object]:
    """Words are joined, so that `hat trick` is `hattrick`. Numbers never are."""
    runs = groupby(reading, lambda term: isinstance(term, str))
    return ["".join(map(str, run)) if is_text else list(run) for is_text, run in runs]


def _word_slips(said: Term, wanted: Term, alone: bool) -> float:
    """A short word has little room for a slip, and a first letter none: Mets are not Jets."""
    from rapidfuzz.distance import OSA

    if said == wanted:
        return 0
    if not isinstance(said, str) or not isinstance(wanted, str):
        return inf
    swapped = sorted(said) == sorted(wanted)
    length = max(len(said), len(wanted))
    if length < (5 if alone and not swapped else 4) or (said[0] != wanted[0] and not swapped):
        return inf
    slips = OSA.distance(said, wanted)
    return slips if slips <= (2 if min(len(said), len(wanted)) >= 9 else 1) else inf
