"""How a match stands, in a line: the score and the clock that a list of tables shows."""

from bisect import bisect_right

from netplay import Recording, Score
from tui.presentation.commentary import name_holders, tell_result
from tui.presentation.reporter import Mark
from tui.reports.highlights import Outline


class Scorer:
    """A `Manner.score`. It reads each entry of a growing recording only once."""

    def __init__(self) -> None:
        self._outline: Outline | None = None

    def __call__(self, recording: Recording) -> Score:
        if self._outline is None or self._outline.recording is not recording:
            self._outline = Outline(recording)
        self._outline.catch_up()
        return make_score(self._outline, recording.entries)


def make_score(outline: Outline, n: int) -> Score:
    """Say how the match stood after entry n."""
    moment, reporter = outline.recording.moments[n], outline.reporter
    sides = tuple(reporter.sides(moment.state, name_holders(moment)))
    points = tuple(reporter.levels(moment.state))
    if moment.position.finished:
        return Score(sides, points, "Over", tell_result(outline.recording), n, over=True)
    goals = (one for one in reversed(outline.highlights) if one.mark is Mark.SCORE and one.n <= n)
    goal = next(goals, None) if reporter.scores_are_news else None
    news = (goal.text, goal.n) if goal else ("", 0)
    clock = reporter.match_clock(moment.state)
    turn = f"Turn {max(1, bisect_right(outline.turns, n))}"
    return Score(sides, points, clock[1] if clock else turn, *news)
