"""The judge of typed answers."""

from engine.trivia.judge.spelling import has_number, suggest

__all__ = ["has_number", "suggest"]
