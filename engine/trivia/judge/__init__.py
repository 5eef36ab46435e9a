"""The judge of typed answers.

Its verdict reaches a log only as an entry, so it can improve without changing how a log replays.
`is_exact` is the exception, and says so.
"""

from engine.trivia.judge.spelling import has_number
from engine.trivia.judge.verdict import is_exact, suggest

__all__ = ["has_number", "is_exact", "suggest"]
