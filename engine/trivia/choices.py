"""Which cards make no sense without their choices, and which choices cannot be shuffled.

Play depends on both, so a change to either needs a new revision of the game.
"""

import re

from engine.trivia.cards import Card

_CHOICES = "(answer|choice|option|statement|alternative)s?"
_ARE_RIGHT = "( (is|are) (correct|right|true|false|wrong|incorrect)| appl(y|ies))?"

# Both patterns match a whole choice, once it is in lower case and has no punctuation.
_NAMES_OTHERS = re.compile(
    "((both|either|neither|only|all of) )?("
    f"({_CHOICES} )?([a-f] )+(and|or|nor|but not) ({_CHOICES} )?[a-f]"
    f"|{_CHOICES} ([1-6] )+(and|or|nor) [1-6]"
    f"|(the )?(first|last|top) (two|three) ({_CHOICES}|above)"
    f"|(the )?(first|second) (and|or|nor) (the )?(second|third|last) {_CHOICES}"
    f")( only| above)?{_ARE_RIGHT}"
)
_SUMS_UP = re.compile(
    "(all( three| four)?|both|either|any|each|(more than one|two)(?= of)|neither|none)"
    "( one)?( of)?( the)?"
    f"( (these|those|them|above|below|others?|following|previous|preceding|listed|{_CHOICES}))*"
    rf"((?<=these) \w+|(?<=above) \w+|(?<=listed) \w+| mentioned| given)?{_ARE_RIGHT}"
    "|(an)?other|something else|(someone|somebody) else|not listed( .*)?"
)

_POINTS_AT_CHOICES = re.compile(
    r"\b("
    r"(which|who|whom|what|one|two|three|all|none|each)( one| ones)? (out )?(of|among|from) "
    r"(these|those|the (following|listed|above|below|given))"
    r"|(which|what) (following|listed)|(among|out of) (these|the following)"
    rf"|(listed|given|shown|named) (below|here)|(the|these) (choices|options)|from (the|this) list"
    rf"|(which|what|the true|the false|the correct|the incorrect) ({_CHOICES}|sentence|fact)"
    r"|(which|what)( one)? (is|are) (not )?(true|false|correct|incorrect)"
    r"|odd (one|man) out|(not|doesnt|dont) (belong|fit)"
    r")\b"
)
_ASKS_FOR_AN_EXCEPTION = re.compile(
    r"\b(which|who|whom|what)( (?!when|if|that|who|because|but|and|after)\w+){0,7}"
    r" (not|never|cannot|(is|are|was|were|does|do|did|has|have|ca)nt)\b(?! only)"
    r"|\ball\b.*\bexcept\b|\bexcept$"
)
_TWO_WAY = ({"true", "false"}, {"yes", "no"}, {"t", "f"}, {"right", "wrong"}, {"fact", "fiction"})


def needs_choices(card: Card) -> bool:
    """Tell whether a card makes no sense unless its choices are shown.

    A card that has no choices never needs them. In doubt the answer is yes: showing choices only
    makes a card easier, and hiding them can make it impossible. Which choice is right makes no
    difference, or showing them would give that away.
    """
    if not card.wrong:
        return False
    if {_plain(choice) for choice in (card.answer, *card.wrong)} in _TWO_WAY:
        return True
    # `None` alone is also an answer in its own right, to `How many…?`
    if any(stays_last(text) and _plain(text) != "none" for text in (card.answer, *card.wrong)):
        return True
    if _POINTS_AT_CHOICES.search(_plain(card.question)):
        return True
    last_sentence = re.split(r"(?<=[a-z]{3}[.!?]) (?=[A-Z])", card.question)[-1]
    return bool(_ASKS_FOR_AN_EXCEPTION.search(_plain(last_sentence)))


def stays_last(choice: str) -> bool:
    """Tell whether a choice speaks of the others, as `All of the above` and `A and C` do."""
    text = _plain(choice)
    return bool(_SUMS_UP.fullmatch(text) or _NAMES_OTHERS.fullmatch(text))


def names_others(choice: str) -> bool:
    """Tell whether a choice names others by letter or place, as `A and C` does."""
    return bool(_NAMES_OTHERS.fullmatch(_plain(choice)))


def split_choices(card: Card) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Split a card's choices into ordinary ones, in the card's order, and those that stay last.

    The order of the last choices never shows which one is right.
    """
    choices = (card.answer, *card.wrong)
    free = tuple(choice for choice in choices if not stays_last(choice))
    return free, tuple(sorted(filter(stays_last, choices), key=_rank))


def _rank(choice: str) -> tuple[int, str]:
    """Sort `A and B` before `All of the above`, and that before `None of the above`."""
    text = _plain(choice)
    if _NAMES_OTHERS.fullmatch(text):
        return 0, choice
    return (1 if text.startswith(("all", "both", "either", "any", "each")) else 2), choice


def _plain(text: str) -> str:
    """Put text in lower case, with one space between words and no punctuation."""
    text = re.sub("['’]", "", text.casefold()).replace("&", " and ")
    return " ".join(re.findall(r"\w+", text))
