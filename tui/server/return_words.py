"""Return words, such as `tamoki-42`: easy to say and to note down, and one of 27 million."""

import re
import secrets

_CONSONANTS, _VOWELS, _DIGITS = "bdfghklmnprstvz", "aeiou", "23456789"
_PATTERN = (*(_CONSONANTS, _VOWELS) * 3, "-", _DIGITS, _DIGITS)
_TYPED = re.compile(r"([a-z]{6})[- ]?([0-9]{2})")


def new_word() -> str:
    return "".join(map(secrets.choice, _PATTERN))


def read_word(typed: str) -> str | None:
    """The word that was meant, or None if this looks like a name.

    With its hyphen a mistyped word still counts as one, so that it never becomes a name.
    """
    found = _TYPED.fullmatch(typed.strip().lower())
    if found is None:
        return None
    word = f"{found[1]}-{found[2]}"
    possible = all(letter in choices for letter, choices in zip(word, _PATTERN, strict=True))
    return word if possible or "-" in typed else None
