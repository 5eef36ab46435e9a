"""The verdict on a typed answer.

What was typed is measured against the card's answer and against each wrong choice, in the same
way, and is right only if the answer is nearer. So a short form that two choices share is wrong.
"""

import re
from collections.abc import Iterator, Sequence
from math import inf

from engine.trivia.cards import LONGEST_ANSWER, Card
from engine.trivia.judge.dates import same_date
from engine.trivia.judge.names import initials, is_person, shorten_name, shorten_typed_name
from engine.trivia.judge.quantities import is_quantity, same_quantity
from engine.trivia.judge.question import Question
from engine.trivia.judge.spelling import (
    MAX_SLIPS,
    count_slips,
    has_number,
    main_terms,
    plain,
    words,
)
from engine.trivia.judge.vocabulary import PLACES, SPORTS

_SHORTENED = 0.5
"""What a short form adds to the distance: more than the answer in full, and less than a slip."""
_MAX_ITEMS = 12
_MAX_ALTERNATIVE_WORDS = 4

_BRACKET = re.compile(r"\s*[(\[]([^()\[\]]*)[)\]]")
_ALSO = re.compile(r"(?i)(or|aka|a\.k\.a\.|also known as|also|accept|now|formerly)[ :]+")
_OR = re.compile(r"(?i),? or |, | / |(?<=[a-z]{3})/(?=[a-z]{3})")
_AND = re.compile(r"(?i),? (?:and|vs?\.?|versus) |\s*[&;]\s*|,(?!\d{3}\b)(?! [js]r\b)\s*")
_NO_ALTERNATIVE = {"more", "less", "fewer", "so", "over", "under", "later", "earlier", "not"}
_IN_ORDER = "order|respectively|sequence|rank|(top|left|first) to (bottom|right|last)"
_NUMBERS_IN_ORDER = "score|down|count|record|margin|result"


def is_exact(card: Card, typed: str) -> bool:
    """Tell whether the card's answer or an accepted spelling was typed, but for case and spaces.

    Play may depend on this, so a change to it needs a new revision of the game.
    """
    right = (card.answer, *card.accept)
    if typed.strip() in right:
        return True
    said = _folded(typed)
    return said in map(_folded, right) and said not in map(_folded, card.wrong)


def suggest(card: Card, typed: str) -> bool:
    """Tell whether a fair quizmaster would take the typed answer. A reader may overrule it."""
    if is_exact(card, typed):
        return True
    if len(typed) > 2 * LONGEST_ANSWER or _folded(typed) in map(_folded, card.wrong):
        return False
    typed, question = " ".join(typed.split()), Question.read(card.question)
    right = _nearest(typed, (card.answer, *card.accept), question)
    if right == 0:  # Only a wrong choice in full could be as near.
        return all(count_slips(typed, wrong) for wrong in card.wrong)
    return right < inf and right < _nearest(typed, card.wrong, question)


def _folded(text: str) -> list[str]:
    return text.casefold().split()


def _nearest(typed: str, answers: Sequence[str], question: Question) -> float:
    """Measure how far the nearest answer is: infinite if something else was typed."""
    slips = min((count_slips(typed, answer) for answer in answers), default=inf)
    if slips == 0:
        return 0
    forms = [form for answer in _fullest(answers) for form in _alternatives(answer, question)]
    as_item = (_item_distance(typed, form, question) for form in forms)
    as_list = (_list_distance(typed, form, question) for form in forms)
    return min(slips, _SHORTENED + min((*as_item, *as_list), default=inf))


def _fullest(answers: Sequence[str]) -> Iterator[str]:
    """Skip a lone word of a fuller spelling, or `accept: 12` would let `12 feet` be `12 yards`."""
    contents = [main_terms(answer) for answer in answers]
    for answer, content in zip(answers, contents, strict=True):
        if len(content) > 1 or not any(content < other for other in contents):
            yield answer


def _alternatives(answer: str, question: Question) -> Iterator[str]:
    """Yield the answer, itself without its brackets, and each side of an `or`."""
    answer = answer.removesuffix(".")
    yield answer
    bare = _BRACKET.sub("", answer).strip()
    if bare != answer and not question.gives_away(bare):
        yield bare
    for inside in _BRACKET.findall(answer):
        if also := _ALSO.match(inside):
            yield inside[also.end() :]
        elif _is_another_name(inside, bare, question):
            yield inside
    sides = _OR.split(re.sub("(?i)^either ", "", bare))
    short = all(len(side.split()) <= _MAX_ALTERNATIVE_WORDS for side in sides)
    if short and len(sides) > 1 and re.search("(?i) or |/", bare):
        yield from (side for side in sides if plain(side) not in _NO_ALTERNATIVE)
        yield " or ".join(reversed(sides))


def _is_another_name(inside: str, outside: str, question: Question) -> bool:
    """Tell `Pool (billiards)`, whose bracket is an answer too, from `Usain Bolt (Jamaica)`."""
    both = (inside, outside)
    return (
        plain(inside) in initials(outside)
        or plain(outside) in initials(inside)
        or all(plain(text) in SPORTS for text in both)
        or all(is_quantity(text) for text in both)
        or all(is_person(text, question) for text in both)
    )


def _item_distance(typed: str, answer: str, question: Question) -> float:
    """Measure against one thing: a quantity, a date, or a name in any of its lengths."""
    if same_quantity(typed, answer, question) or same_date(typed, answer, question):
        return 0
    shorter = (count_slips(typed, name) for name in (answer, *shorten_name(answer, question)))
    fuller = (count_slips(name, answer) for name in shorten_typed_name(typed, answer, question))
    return min(*shorter, *fuller, inf)


def _list_distance(typed: str, answer: str, question: Question) -> float:
    """Measure against a list: every item and no other, in any order unless one is asked for."""
    items = _items(answer)
    if not 2 <= len(items) <= _MAX_ITEMS:
        return inf
    said = _items(typed)
    if len(said) != len(items):
        said = [word for word in words(typed) if word != "and"]
    if len(said) != len(items):
        return inf
    in_order = question.says(_IN_ORDER) or (
        all(map(has_number, items)) and question.says(_NUMBERS_IN_ORDER)
    )
    slips = 0.0
    for item in items:
        distances = [
            _item_distance(each, item, question) for each in said[: 1 if in_order else None]
        ]
        slips += min(distances)
        del said[distances.index(min(distances))]
    return slips if slips <= MAX_SLIPS else inf


def _items(text: str) -> list[str]:
    """Split a list. A dash or a slash parts only places, as in `Argentina-Nigeria`."""
    places = re.split("[-–/]", text)
    if len(places) > 1 and all(plain(place) in PLACES for place in places):
        return places
    return [item for item in _AND.split(text) if words(item)]
