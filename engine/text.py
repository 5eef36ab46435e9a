"""Text from other people stays text: one line, with nothing that a terminal would obey."""

import re

# C0 and C1 controls, line and paragraph separators, direction overrides, the byte-order mark,
# and lone surrogates. Spelled out, so that the answer does not depend on Python's Unicode tables.
_CONTROLS = re.compile(
    "[\x00-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff\ud800-\udfff]"
)
_SPACES = re.compile("[ \t\n\v\f\r\x85\u2028\u2029]+")


def plain(text: str) -> str:
    """The text on one line, with single spaces and no control characters."""
    if text.isprintable() and "  " not in text:
        return text.strip(" ")
    visible = _CONTROLS.sub("", _SPACES.sub(" ", text))
    return _SPACES.sub(" ", visible).strip(" ")


def is_plain(text: str, longest: int) -> bool:
    """Whether the text is 1 to `longest` characters that `plain` would leave alone."""
    return 0 < len(text) <= longest and plain(text) == text


def listed(words: list[str], joint: str = "or") -> str:
    """Join words as a list in a sentence: 'a', 'a or b', 'a, b or c'."""
    return f" {joint} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
