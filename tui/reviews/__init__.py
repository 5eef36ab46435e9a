"""A match's review: the chances through it, each seat's luck and loss, and its mistakes."""

from tui.reviews.access import ReviewRefused, check_access
from tui.reviews.cache import find_review, load_review
from tui.reviews.chances import estimate_chances
from tui.reviews.example import play_with_middling_luck
from tui.reviews.retry import RetryVerdict, judge_retry
from tui.reviews.review import Mistake, Review, SeatReview, TurningPoint
from tui.reviews.wording import format_amount

__all__ = [
    "Mistake",
    "RetryVerdict",
    "Review",
    "ReviewRefused",
    "SeatReview",
    "TurningPoint",
    "check_access",
    "estimate_chances",
    "find_review",
    "format_amount",
    "judge_retry",
    "load_review",
    "play_with_middling_luck",
]
