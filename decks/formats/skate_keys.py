"""The keys of a skate card's stanza, and the fields of `Card` that they fill."""

VERSION = 1

TEXTS = {"how": "how", "say": "words", "replaces": "replaces", "needs": "needs", "rule": "rule"}
NUMBERS = ("target", "adds")
TAGS = {"is": "tags", "never with": "never_with"}
MARKS = ("beginner", "combo")
STAR_FLAGS = {"double": "double", "free refusal": "free_refusal"}
STAR_PILES = {"must draw": "must_draw", "must not draw": "must_not_draw"}
KEYS = (*NUMBERS, "marks", "place", *TAGS, "star", *TEXTS)
