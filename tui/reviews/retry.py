"""Try again: judge a player's second answer to a marked decision."""

from enum import Enum

from attrs import frozen

from engine.analysis import judge
from netplay import Recording
from tui.presentation.commentary import name_holders
from tui.presentation.registry import load_explainer
from tui.reviews.chances import make_evaluator
from tui.reviews.review import Mistake
from tui.reviews.wording import format_amount

NEAR_ENOUGH = 0.25
"""A command counts as the best if it loses at most this share of what the mistake lost."""


class RetryVerdict(Enum):
    FOUND = "found"
    """The best command, or one about as good."""
    BETTER = "better"
    NO_BETTER = "no better"


@frozen
class Retry:
    """`text` gives the verdict in a sentence. It names no better command than the one tried."""

    verdict: RetryVerdict
    loss: float
    text: str


def judge_retry(recording: Recording, mistake: Mistake, text: str) -> Retry:
    """Judge a command that is given in the moment before the mistake. Raises `Refused`."""
    moments, game = recording.moments[: mistake.entry], recording.game
    state, command, evaluator = moments[-1].state, game.parse(text), make_evaluator(moments)
    game.apply(state, command)
    tried = judge(evaluator, mistake.entry, state, command)
    assert tried
    words = load_explainer(game.name).describe(state, command, name_holders(moments[-1]))
    loss, was = (format_amount(one, evaluator.unit) for one in (tried.loss, mistake.loss))
    if tried.best == command:
        return Retry(RetryVerdict.FOUND, 0, f"That's it: {words}.")
    if tried.loss <= min(NEAR_ENOUGH * mistake.loss, evaluator.marks[0]):
        return Retry(RetryVerdict.FOUND, tried.loss, f"That's about as good as the best: {words}.")
    if str(command) == mistake.played:
        return Retry(
            RetryVerdict.NO_BETTER, tried.loss, f"That is what was played. It costs {was}."
        )
    if tried.loss < (1 - NEAR_ENOUGH) * mistake.loss:
        return Retry(RetryVerdict.BETTER, tried.loss, f"Better, but it still costs {loss}.")
    return Retry(RetryVerdict.NO_BETTER, tried.loss, f"No better: that costs {loss}.")
