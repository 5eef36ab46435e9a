"""Finds a recording's steps, turns and highlights, for the report and for moving about a replay."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from attrs import frozen

from netplay import CameBack, CarriedOn, Hinted, Left, Moment, Recording
from tui.presentation.commentary import name_holders, tell_event, tell_result
from tui.presentation.registry import reporter
from tui.presentation.reporter import Mark


@frozen
class Highlight:
    """A notable event at entry `n`. `time` is its place along the chart, and `when` labels that."""

    n: int
    time: int
    when: str
    mark: Mark
    text: str


class Outline:
    """A recording's steps, turns and highlights, in order.

    `steps` and `turns` hold entry numbers. A step is an entry that has events.
    """

    def __init__(self, recording: Recording) -> None:
        self.recording, self.reporter = recording, reporter(recording.game.name)
        self._last: Moment
        self._reset()
        self.catch_up()

    def catch_up(self) -> None:
        """Read the entries that a live recording has gained, or all of them if it was cut back."""
        moments, last = self.recording.moments, self._last
        if last.n >= len(moments) or moments[last.n] is not last:
            self._reset()
        for moment in moments[self._last.n + 1 :]:
            if moment.events:
                self._read(moment, self._last)
            self._last = moment

    def time_at(self, n: int) -> tuple[int, str]:
        """Return entry n's place on the chart's time axis, and the label of that time."""
        turn = bisect_left(self.turns, n)
        return self.reporter.match_clock(self.recording.moments[n].state) or (turn, f"Turn {turn}")

    def _reset(self) -> None:
        self.steps: list[int] = []
        self.turns: list[int] = []
        self.highlights: list[Highlight] = []
        self._last = self.recording.moments[0]
        self._leader: int | None = None

    def _read(self, moment: Moment, before: Moment) -> None:
        self.steps.append(moment.n)
        if isinstance(moment.events[0], Hinted):
            return
        if self.reporter.begins_turn(moment.events, moment.state, before.state):
            self.turns.append(moment.n)
        for mark, text in self._find_highlights(moment):
            self.highlights.append(Highlight(moment.n, *self.time_at(moment.n), mark, text))

    def _find_highlights(self, moment: Moment) -> Iterator[tuple[Mark, str]]:
        names = name_holders(moment)
        for event in moment.events:
            if isinstance(event, CarriedOn | CameBack | Left):
                yield Mark.TABLE, " ".join(tell_event(event, moment)).removesuffix(".")
            elif found := self.reporter.highlight(event, moment.state, names):
                yield found
        before, leader = self._leader, _find_leader(self.reporter.levels(moment.state))
        self._leader = before if leader is None else leader
        if leader is not None and before not in (None, leader):
            side = self.reporter.sides(moment.state, names)[leader]
            yield Mark.LEAD, f"The lead passes to {side}"
        if moment.position.finished:
            yield Mark.BREAK, tell_result(self.recording)


def _find_leader(levels: Sequence[int]) -> int | None:
    return levels.index(max(levels)) if levels.count(max(levels)) == 1 else None
