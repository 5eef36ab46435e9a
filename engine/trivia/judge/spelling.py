"""Whether two texts say the same words, but for slips of spelling.

Case, accents, punctuation, articles, abbreviations and the way a number is written do not count.
A number never slips into another, nor does one real word into another.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, pairwise, product
from math import inf

from engine.trivia.judge.numerals import NUMERAL, Term, terms
from engine.trivia.judge.vocabulary import ABBREVIATIONS, GIVEN_NAMES, REAL_WORDS

MAX_SLIPS = 2
ARTICLES = frozenset({"a", "an", "the"})

_WORD = re.compile(rf"{NUMERAL}|[^\W\d_]+[+#]*(?![+#])")
_SIGNS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
    | {"&": " and ", "%": " percent ", "⁄": "/", "−": "-", "–": "-", "—": "-"}
    | {"$": " dollars ", "£": " pounds ", "€": " euros "}
)
_ABBREVIATED = re.compile(rf"\b({'|'.join(sorted(ABBREVIATIONS, key=len, reverse=True))})\b")
_SEASON = re.compile(r"\b(1[89]|20)(\d\d) ?[-/] ?(\d\d)\b(?![-/.]\d)")
_LIKE_SOUNDS = ("aeiouy", "ckq", "csz", "gj", "fv", "vw", "mn", "dt", "bp", "ijy")
_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_CONFUSED = {frozenset(pair) for group in _LIKE_SOUNDS for pair in product(group, group)} | {
    frozenset(pair) for row in _KEY_ROWS for pair in pairwise(row)
}
"""Letters that get written for each other: they sound alike, or their keys are side by side."""


def count_slips(typed: str, answer: str) -> float:
    """Count the slips that turn the answer into what was typed: infinite if it is another thing."""
    said, wanted = words(typed), words(answer)
    if not said or not wanted:
        return inf
    ours, theirs = _readings(said), _readings(wanted)
    if all(isinstance(term, str) for reading in ours for term in reading):
        theirs |= {_without_articles(wanted)}  # A slip may hide a number: `seventen`.
    return min(_slips(*pair) for pair in product(ours, theirs))


def has_number(text: str) -> bool:
    """Tell whether the text holds a number, in figures or in words."""
    return not all(isinstance(term, str) for term in terms(words(text[:100]), spoken=False))


@lru_cache(maxsize=1024)
def words(text: str) -> tuple[str, ...]:
    """Split text into words and numerals, in lower case and without accents."""
    text = re.sub("(?=[¼-¾⅐-⅞])", " ", text)  # Or else 1½ would unfold to 11/2.
    text = unicodedata.normalize("NFKD", text.replace("´", "'")).casefold().translate(_SIGNS)
    text = re.sub("[\u0300-\u036f]", "", text)
    text = re.sub(r"(?<=\d)(st|nd|rd|th)\b|(?<!\d)['’`]|(?<=\b[a-z])\.(?=[a-z]\b)", "", text)
    # The marks of other scripts are their vowels, and `\w` does not match them.
    text = "".join(_letter(c) if unicodedata.category(c)[0] == "M" else c for c in text)
    return tuple(_WORD.findall(_SEASON.sub(_both_years, text)))


@lru_cache(maxsize=1024)
def plain(text: str) -> str:
    """Write text as the vocabulary does: bare words, no abbreviations and no leading article."""
    return _spelled_out(words(text)).removeprefix("the ")


def main_terms(text: str) -> set[Term]:
    """Collect the words of a text, without articles, and the values of its numbers."""
    return set(terms(words(text), spoken=False)) - ARTICLES


def _spelled_out(said: Sequence[str]) -> str:
    return _ABBREVIATED.sub(lambda found: ABBREVIATIONS[found[0]], " ".join(said))


def _both_years(season: re.Match[str]) -> str:
    """Write `1999-00` as `1999 2000`."""
    century, start, end = map(int, season.groups())
    return f"{century}{start:02} {century + (end < start)}{end:02}"


def _letter(mark: str) -> str:
    """A letter that stands for this mark, from a block that holds only letters."""
    return chr(0x20000 + ord(mark) % 0xA000)


@lru_cache(maxsize=1024)
def _readings(said: tuple[str, ...]) -> frozenset[tuple[Term, ...]]:
    spellings = {said, tuple(_spelled_out(said).split())}
    whole = {terms(each, spoken=spoken) for each in spellings for spoken in (False, True)}
    return frozenset(whole | set(map(_without_articles, whole)))


def _without_articles(reading: Sequence[Term]) -> tuple[Term, ...]:
    """A last word is no article: `Serie A`."""
    return (*(term for term in reading[:-1] if term not in ARTICLES), *reading[-1:])


def _slips(said: Sequence[Term], wanted: Sequence[Term]) -> float:
    if _run_together(said) == _run_together(wanted):
        return 0
    if len(said) != len(wanted):
        return inf
    alone = len(_without_articles(wanted)) == 1
    slips = sum(_word_slips(*pair, alone) for pair in zip(said, wanted, strict=True))
    return slips if slips <= MAX_SLIPS else inf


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
    if _is_another_word(said, wanted, alone):
        return inf
    swapped = sorted(said) == sorted(wanted)
    length = max(len(said), len(wanted))
    if length < (5 if alone and not swapped else 4) or (said[0] != wanted[0] and not swapped):
        return inf
    slips = OSA.distance(said, wanted)
    if slips == 1 and len(said) == len(wanted) and not swapped:
        letters = next({*pair} for pair in zip(said, wanted, strict=True) if pair[0] != pair[1])
        if length < 8 and (letters not in _CONFUSED or (alone and length < 6)):
            return inf  # Maris is not Marin, and Hagen is not Hogan.
    return slips if slips <= (2 if min(len(said), len(wanted)) >= 9 else 1) else inf


def _is_another_word(said: str, wanted: str, alone: bool) -> bool:
    """Ireland is no slip for Iceland. Beside a surname, Jon may be one for John."""
    if said in GIVEN_NAMES and not alone:
        return False
    if said.removesuffix("s") == wanted.removesuffix("s"):
        return False
    return said in REAL_WORDS and wanted in REAL_WORDS
