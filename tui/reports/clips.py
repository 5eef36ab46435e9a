"""A clip: the stretch of a match that leads to a highlight, how good it is, and how it is paced."""

from collections.abc import Sequence
from math import log2

from attrs import frozen

from netplay import Recording
from tui.presentation.registry import presenter
from tui.presentation.reporter import Mark

CLOSE_STEPS = 10
"""So many steps before the decisive one are animated. A longer build-up starts with stills."""
STILL_S = 0.3
MAX_STILLS_S = 5.0
OPENING_S = 0.6
SLOW_MOTION = 2.5
"""How many times as long the decisive step takes, until its outcome shows."""
REST_S = 2.5
"""The least time for which an outcome is shown before another clip starts."""

_DRAMA = {Mark.SCORE: 2.0, Mark.BLOW: 2.0, Mark.LEAD: 0.5, Mark.CAUTION: 0.5, Mark.MISS: 0.5}
_DRAMA_OF_DECIDING = 3.0
_LONGEST_ODDS = 1 / 32


@frozen
class Highlight:
    """A notable event at entry `n`. `time` is its place along the chart, and `when` labels that."""

    n: int
    time: int
    when: str
    mark: Mark
    text: str


@frozen
class Clip:
    """The match from its position after entry `start` to entry `end`, the decisive step.

    Highlights that have one outcome, such as a foul and its penalty, share a clip. `when`, `mark`
    and `text` are those of the most important.
    """

    start: int
    end: int
    when: str
    mark: Mark
    text: str
    odds: float | None = None
    """The chance that it would come out as it did, if the game knows that."""
    swing: float = 0.0
    """How decisive it was, from 0 for no change of leader to 1 for a winner at the very end."""
    seats: tuple[int, ...] = ()
    """Who can be proud of it: those who scored, or whose gamble came off."""

    @property
    def is_play(self) -> bool:
        """Whether it shows the game, and not somebody coming or going."""
        return self.mark is not Mark.TABLE

    @property
    def long_odds(self) -> str:
        """Its odds in words, such as "a 17% chance", if they were against it. Otherwise empty."""
        if self.odds is None or self.odds >= 0.5:
            return ""
        percent = max(1, round(100 * self.odds))
        return f"{'an' if percent in (8, 11, 18) else 'a'} {percent}% chance"

    @property
    def drama(self) -> float:
        """A score to rank clips by: for the kind of event, long odds, and deciding the match."""
        surprise = -log2(max(self.odds or 1, _LONGEST_ODDS))
        return _DRAMA.get(self.mark, 0.0) + surprise + _DRAMA_OF_DECIDING * self.swing


@frozen
class Beat:
    """One step of a clip, which is on show for at least `seconds`.

    Its animation takes `stretch` times as long as in a match. With 0 it is a still.
    """

    n: int
    stretch: float
    seconds: float


def pace_clip(recording: Recording, clip: Clip) -> list[Beat]:
    """List a clip's beats: its opening position, the build-up, and the decisive step, slowed."""
    pace = presenter(recording.game.name).pace
    *build_up, last = (m for m in recording.moments[clip.start + 1 : clip.end + 1] if m.events)
    early, close = build_up[:-CLOSE_STEPS], build_up[-CLOSE_STEPS:]
    return [
        Beat(clip.start, 0, OPENING_S),
        *(Beat(moment.n, 0, min(STILL_S, MAX_STILLS_S / len(early))) for moment in early),
        *(Beat(moment.n, 1, pace(moment.state, moment.events)) for moment in close),
        Beat(last.n, SLOW_MOTION, max(REST_S, pace(last.state, last.events))),
    ]


def pick_headline(highlights: Sequence[Highlight]) -> Highlight:
    """Pick the most important highlight. Of equals it is the last, which has the latest score."""
    return min(reversed(highlights), key=lambda highlight: list(Mark).index(highlight.mark))
