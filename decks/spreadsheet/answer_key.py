"""Work out which choice a key names: by its text, its letter or its number.

`2` beside the choices 4, 3, 2 and 1 could mean either, so the file's other questions decide.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import TypeAlias

from decks.deck import Ambiguous, BadCard, quote
from decks.hints import AnswerAs
from decks.questions.choices import draft_from_choices, find_places, remove_labels, remove_marks
from decks.questions.drafts import Draft, Finding, Remark, skip_draft
from decks.spreadsheet.cells import (
    Choices,
    Record,
    Value,
    has_text,
    parse_flag,
    read_choices,
    read_text,
)
from decks.spreadsheet.headers import Role, find_roles
from engine.text import listed
from engine.trivia.judge import has_number

Readings: TypeAlias = dict[AnswerAs, tuple[int, ...]]

_NAME = re.compile(r"\b(?:option|opt|answer|ans|choice|and)[\s_]*")
_LETTERS = re.compile(r"[(\[]?[a-h](?:[\s,;/&|]+[a-h])*[.)\]]?")
_NUMBERS = re.compile(r"[#(]?[0-9](?:[\s,;/&|.]+[0-9])*[.)]?")
_LABELLED = re.compile(
    r"\(?(?P<label>[A-Ha-h1-8])(?:[.):,]\s*|\s+[-–—=]\s+|\s+)\(?(?P<text>.+?)\)?"
    r"|(?P<before>.+?) \((?P<after>[A-Ha-h])\)"
)
_NOT_ANSWERS = (
    *("poll", "survey", "essay", "draw", "match", "word cloud"),
    *("reorder", "order", "jumble", "puzzle", "sort", "rank"),
)
_COUNTS = {"both": 2, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_ASKS_FOR_SEVERAL = re.compile(
    rf"(?i)\b(?:name|list|give|which|(?:what|who) (?:are|were))(?: all)?(?: the)?(?: \w+['’]s)? "
    rf"({'|'.join(_COUNTS)})\b(?!-)"
)


def attach_choices(draft: Draft, choices: Choices, kind: str = "") -> Draft:
    """Give a draft its choices, and settle which is right if no other question is needed to tell.

    `kind` is what the file calls this kind of question. Raises `BadCard`.
    """
    texts, right, names = choices
    if kind := kind.lower():
        if kind.startswith(_NOT_ANSWERS):
            raise BadCard(f"a question of the type {quote(kind)} has no one right answer")
        if not draft.answer and not right and re.search("blank|short|typ(e|ed|ing)", kind):
            right = tuple(range(len(texts := list(filter(None, texts)))))  # As Quizizz has it.
    if not right and draft.answer in names and draft.answer not in texts:
        right = (names.index(draft.answer),)
    return draft_from_choices(draft, texts, right) if right else draft._replace(choices=texts)


def take_answers(draft: Draft, value: Value, *, is_sure: bool) -> Draft:
    """Complete a draft from an answer that may be a list: of marked choices, or of spellings.

    `is_sure` says that a list with no mark holds only right answers. Raises `BadCard`.
    """
    if isinstance(value, str | None):
        return draft._replace(answer=value or "")
    if isinstance(value, Record) and has_text(value):
        roles = zip(find_roles(value.keys), value.values, strict=True)
        more = [t for role, item in roles if role is Role.ACCEPT for t in read_choices(item).texts]
        return draft.with_answers([read_text(value, "answer"), *more])
    texts, right, names = read_choices(value)
    if not right and (marks := remove_marks(texts))[1]:
        texts, right = marks
    if right:
        return draft_from_choices(draft, remove_labels(texts), right)
    several = _ASKS_FOR_SEVERAL.search(draft.question)
    if several and _COUNTS[several[1].lower()] == len(texts) and not _are_alike(texts):
        return draft._replace(answer=listed(texts, "and"))
    if texts[1:] and (names or not (is_sure or _may_be_spellings(texts))):
        raise BadCard(
            "its answers may be choices or spellings: "
            "mark the right choice with '*', or list the other spellings under 'accept'"
        )
    return draft.with_answers(texts)


def _may_be_spellings(texts: Sequence[str]) -> bool:
    """Whether some answers may all be right: there are just two, or two of them are alike."""
    if len(texts) == 2:
        return {*map(str.casefold, texts)} not in ({"true", "false"}, {"yes", "no"})
    return _are_alike(texts)


def _are_alike(texts: Sequence[str]) -> bool:
    folded = [text.casefold() for text in texts[:20]]
    return any((a in b or b in a) and not (a + b).isdecimal() for a, b in combinations(folded, 2))


def resolve_keys(
    findings: Iterable[Finding],
    chosen: AnswerAs | None,
    headed: AnswerAs | None,
    *,
    by_program: bool = False,
) -> Iterator[Finding]:
    """Find the right choice of each draft that has `choices`. Raises `Ambiguous`.

    `chosen` is the way of naming it that the player gave, and `headed` one that the file suggests.
    A file that was written `by_program` is as likely to count from 0 as from 1.
    """
    findings = list(findings)
    keyed = [found[1] for found in findings if isinstance(found, tuple) and any(found[1].choices)]
    readings = [find_readings(draft.answer, draft.choices) for draft in keyed]
    ways = {chosen} if chosen else set[AnswerAs]()
    if not chosen:
        ways, doubt = _choose_ways(keyed, readings, headed, by_program)
        yield from map(Remark, filter(None, [doubt]))
    are_wrong = not ways and _are_all_wrong(keyed)
    if are_wrong:
        yield Remark("no answer is among the choices, so they were taken as wrong ones")
    remaining = iter(readings)
    for found in findings:
        if not isinstance(found, tuple):
            yield found
            continue
        line, draft = found
        reading = next(remaining) if any(draft.choices) else None
        try:
            if are_wrong:
                draft = draft._replace(wrong=[*draft.wrong, *draft.choices])
            elif reading is not None and draft.question and draft.answer:
                right = find_right_places(draft.answer, draft.choices, reading, ways)
                draft = draft_from_choices(draft, draft.choices, right)
            elif draft.choices and ways - {"text"} and re.fullmatch(r"\w", draft.answer):
                raise BadCard("the answer names a choice, and there are none")
            yield line, draft
        except BadCard as fault:
            yield skip_draft(line, draft, fault)


def _are_all_wrong(drafts: Sequence[Draft]) -> bool:
    """Whether the keys, none of which names a choice, are answers in their own right."""
    texts = [
        draft
        for draft in drafts
        if len(draft.answer) > 1
        and parse_flag(draft.answer) is None
        and (not draft.answer[0].isdecimal() or any(map(has_number, draft.choices)))
    ]
    return len(drafts) > 2 and len(texts) > len(drafts) / 2


def find_readings(key: str, choices: Sequence[str]) -> Readings:
    """Return the choices that the key would name, for each way of reading it that fits."""
    found: Readings = {}
    if key and (places := find_places(key, choices) or _find_spelled_places(key, choices)):
        found["text"] = places
    for way, places in _parse_positions(key if len(key) < 30 else "").items():
        if all(0 <= place < len(choices) and choices[place] for place in places):
            found[way] = places
    return found


def _find_spelled_places(key: str, choices: Sequence[str]) -> tuple[int, ...]:
    """Find the choices that `Ott|Els` names, or `B) Els` if its letter and text agree."""
    if "|" in key:
        each = [find_places(text.strip(), choices) for text in key.split("|")]
        return tuple(dict.fromkeys(places[0] for places in each)) if all(each) else ()
    if len(key) < 3 or not (labelled := _LABELLED.fullmatch(key[:300])):
        return ()
    text = labelled["text"] or labelled["before"]
    places = find_places(text, choices) or find_places(f"{text})", choices)
    named = _parse_positions(labelled["label"] or labelled["after"])
    return places if places == (named.get("letter") or named["number"]) else ()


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


def _choose_ways(
    drafts: Sequence[Draft], readings: Sequence[Readings], headed: AnswerAs | None, by_program: bool
) -> tuple[set[AnswerAs], str]:
    """Decide how a file's keys name choices, with a warning if that is a guess.

    The result has the ways that explain most keys, and any that some key clearly uses.
    """
    counts: Counter[AnswerAs] = Counter()
    clear: set[AnswerAs] = set()
    zeros = lasts = 0  # The keys that only counting from 0 explains, and only counting from 1.
    for draft, reading in zip(drafts, readings, strict=True):
        counts.update(reading.keys())
        zeros += "index" in reading and "number" not in reading and "text" not in reading
        lasts += "number" in reading and "index" not in reading and "text" not in reading
        if len(ways := reading.keys() - {"index"}) == 1 and not ways <= clear:
            clear |= {way for way in ways if not _look_like_keys(draft.choices, way)}
    indexes = counts.pop("index", 0)
    most = max(counts.values(), default=0)
    if headed and counts[headed] == most > 0:
        return {headed}, ""
    trusted = clear | {way for way, count in counts.items() if count == most}
    if (trusted and "number" not in trusted and indexes <= most) or lasts > zeros:
        return trusted, ""
    # A lone 0 in a long table may only mean that nobody has filled that key in.
    has_zeros = zeros > 0 and (by_program or 3 <= len(drafts) <= 20 * zeros)
    if (has_zeros and not lasts) or (zeros and headed == "index"):
        return {"index"} if indexes == len(drafts) else trusted - {"number"} | {"index"}, ""
    if not any(draft.answer.isdecimal() for draft in drafts) or not indexes:
        return trusted, ""
    guess = "no answer shows whether the choices count from 0 or from 1, so {} was assumed: "
    if not zeros and by_program and headed == "index":
        return {"index"}, guess.format(0) + "if the first card is wrong, use --answer-as number"
    if not zeros and not by_program and headed != "index":
        return trusted, guess.format(1) + "if the first card is wrong, use --answer-as index"
    raise Ambiguous(
        "the answers may count the choices from 0 or from 1",
        "say which with --answer-as index (from 0) or --answer-as number (from 1)",
        "answer_as",
    )


def find_right_places(
    key: str, choices: Sequence[str], readings: Readings, trusted: set[AnswerAs]
) -> tuple[int, ...]:
    """Return the positions of the right choices. Raises `BadCard` unless the key is clear."""
    found = {way: places for way, places in readings.items() if way in trusted}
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
