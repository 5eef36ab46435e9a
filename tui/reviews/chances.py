"""The chances of winning at one moment, for spectators."""

from collections.abc import Sequence

from engine.errors import NoOdds
from engine.evaluator import AnyEvaluator, Values, start_evaluator
from netplay import Moment


def estimate_chances(moments: Sequence[Moment]) -> Values | None:
    """Estimate each side's chance at the last of a match's moments; None if it has no odds.

    It takes milliseconds. The caller must keep it from the match's own players.
    """
    try:
        return make_evaluator(moments).estimate_chances(moments[-1].state)
    except NoOdds:
        return None


def make_evaluator(moments: Sequence[Moment]) -> AnyEvaluator:
    """Return the evaluator for the last of a match's moments. Raises `NoOdds`."""
    position = moments[0].position
    evaluator = start_evaluator(position.game, moments[0].state, position.header.setup.seats)
    return evaluator.learn([event for moment in moments for event in moment.events])
