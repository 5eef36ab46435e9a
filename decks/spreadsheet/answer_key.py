"""Work out which choice an answer cell names: by its text, its letter or its number.

`2` beside the choices 4, 3, 2 and 1 could mean either, so the file's other rows decide.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeAlias

from decks.deck import Ambiguous, BadCard, quote
from decks.hints import AnswerAs
from decks.questions.drafts import find_places
from engine.trivia.judge import has_number

Readings: TypeAlias = dict[AnswerAs, tuple[int, ...]]

_NAME = re.compile(r"\b(?:option|answer|choice|and)[\s_]*")
_LETTERS = re.compile(r"\(?[a-h](?:[\s,;/&|]+[a-h])*[.)]?")
_NUMBERS = re.compile(r"#?[0-9](?:[\s,;/&|.]+[0-9])*[.)]?")
_LABELLED = re.compile(r"\(?([A-Ha-h])[.):]\s+(.+)")


def find_readings(key: str, choices: Sequence[str]) -> Readings:
    """Return the choices that the key would name, for each way of reading it that fits."""
    found: Readings = {}
    if key and (places := find_places(key, choices) or _find_labelled_place(key, choices)):
        found["text"] = places
    for way, places in _parse_positions(key if len(key) < 30 else "").items():
        if all(0 <= place < len(choices) and choices[place] for place in places):
            found[way] = places
    return found


def _find_labelled_place(key: str, choices: Sequence[str]) -> tuple[int, ...]:
    """Find the choice that a key such as `B) Ruth` names, if its letter and text agree."""
    if not (labelled := _LABELLED.fullmatch(key)):
        return ()
    places = find_places(labelled[2], choices)
    return places if places == _parse_positions(labelled[1])["letter"] else ()


@lru_cache(maxsize=256)
def _parse_positions(key: str) -> Readings:
    """Parse a key such as `B`, `Option 2` or `1,3` into positions."""
    signs = _NAME.sub("", key.lower()).strip().removesuffix(".0")
    named = dict.fromkeys(filter(str.isalnum, signs))
    if _LETTERS.fullmatch(signs):
        return {"letter": tuple(ord(sign) - ord("a") for sign in named)}
    if _NUMBERS.fullmatch(signs):
        return {"index": tuple(map(int, named)), "number": tuple(int(sign) - 1 for sign in named)}
    return {}


def remove_labels(choices: list[str]) -> list[str]:
    """Take `A)`, `B)` and so on off the choices, if every one has its own."""
    if not choices or not _LABELLED.match(choices[0]):
        return choices
    labels = [_LABELLED.fullmatch(choice) for choice in choices if choice]
    letters = "".join(label[1].lower() if label else "-" for label in labels)
    if len(letters) < 2 or not "abcdefgh".startswith(letters):
        return choices
    return [_LABELLED.sub(r"\2", choice) for choice in choices]


def find_trusted_ways(
    rows: Iterable[tuple[str, Sequence[str]]], headed: AnswerAs | None
) -> set[AnswerAs]:
    """Decide how a table's keys name choices. Raises `Ambiguous`.

    The result has the ways that explain most rows, and any that some row clearly uses. `headed` is
    the way that the header suggests.
    """
    counts: Counter[AnswerAs] = Counter()
    clear: set[AnswerAs] = set()
    zeros = lasts = 0  # The rows that only counting from 0 explains, and only counting from 1.
    for key, choices in rows:
        ways = set(find_readings(key, choices))
        counts.update(ways - {"index"})
        zeros, lasts = zeros + (ways == {"index"}), lasts + (ways == {"number"})
        if len(ways := ways - {"index"}) == 1 and not ways <= clear:
            clear |= {way for way in ways if not _look_like_keys(choices, way)}
    most = max(counts.values(), default=0)
    if headed and counts[headed] == most > 0:
        return {headed}
    trusted = clear | {way for way, count in counts.items() if count == most}
    may_count_from_zero = (zeros or headed == "index") and zeros >= lasts
    if not may_count_from_zero or (trusted and "number" not in trusted):
        return trusted
    if zeros and headed == "index":
        return trusted - {"number"} | {"index"}
    raise Ambiguous(
        "the answers may count the choices from 0 or from 1",
        "say which with --answer-as index (from 0) or --answer-as number (from 1)",
        "answer_as",
    )


def find_right_places(key: str, choices: Sequence[str], trusted: set[AnswerAs]) -> tuple[int, ...]:
    """Return the positions of the right choices. Raises `BadCard` unless the key is clear."""
    found = {way: places for way, places in find_readings(key, choices).items() if way in trusted}
    if not found:
        raise BadCard(f"the right answer, {quote(key)}, is not one of the choices")
    way = next((way for way in found if way != "text"), None)
    mistyped = way and "text" in trusted - found.keys() and _look_like_keys(choices, way)
    if mistyped or len(set(found.values())) > 1:
        raise BadCard(
            f"{quote(key)} may be the answer itself or its {way}: "
            f"say which with --answer-as text or --answer-as {way}"
        )
    return next(iter(found.values()))


def _look_like_keys(choices: Sequence[str], way: AnswerAs) -> bool:
    """Whether the choices are themselves letters or numbers, as keys of this kind are."""
    if way == "letter":
        return any(len(choice) == 1 and choice.isalpha() for choice in choices)
    return way != "text" and any(map(has_number, choices))
