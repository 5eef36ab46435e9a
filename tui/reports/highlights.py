"""The places in a recording that are worth going to: its steps, its turns and its highlights."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from attrs import frozen

from netplay import CameBack, CarriedOn, Left, Moment, Recording
from tui.presentation.commentary import tell_event, tell_result
from tui.presentation.registry import reporter
from tui.presentation.reporter import Mark


@frozen
class Highlight:
    n: int
    time: int
    when: str
    mark: Mark
    text: str


class Story:
    """`steps` and `turns` are entry numbers, rising. A step is an entry with events."""

    def __init__(self, recording: Recording) -> None:
        self.recording, self.reporter = recording, reporter(recording.game.name)
        self._last: Moment
        self._start()
        self.catch_up()

    def catch_up(self) -> None:
        """Read what a live recording has gained. If it has lost anything, read it all again."""
        moments, last = self.recording.moments, self._last
        if last.n >= len(moments) or moments[last.n] is not last:
            self._start()
        for moment in moments[self._last.n + 1 :]:
            if moment.events:
                self._read(moment, self._last)
            self._last = moment

    def time_at(self, n: int) -> tuple[int, str]:
        """Where entry n lies along the chart, and what that time is called."""
        turn = bisect_left(self.turns, n)
        return self.reporter.match_clock(self.recording.moments[n].state) or (turn, f"Turn {turn}")

    def _start(self) -> None:
        self.steps: list[int] = []
        self.turns: list[int] = []
        self.highlights: list[Highlight] = []
        self._last = self.recording.moments[0]
        self._leader: int | None = None

    def _read(self, moment: Moment, before: Moment) -> None:
        self.steps.append(moment.n)
        if self.reporter.begins_turn(moment.events, moment.state, before.state):
            self.turns.append(moment.n)
        for mark, text in self._worth_seeing(moment):
            self.highlights.append(Highlight(moment.n, *self.time_at(moment.n), mark, text))

    def _worth_seeing(self, moment: Moment) -> Iterator[tuple[Mark, str]]:
        names = moment.position.header.names
        for event in moment.events:
            if isinstance(event, CarriedOn | CameBack | Left):
                yield Mark.TABLE, " ".join(tell_event(event, moment)).removesuffix(".")
            elif found := self.reporter.highlight(event, moment.state, names):
                yield found
        before, leader = self._leader, _leader(self.reporter.levels(moment.state))
        self._leader = before if leader is None else leader
        if leader is not None and before not in (None, leader):
            side = self.reporter.sides(moment.state, names)[leader]
            yield Mark.LEAD, f"The lead passes to {side}"
        if moment.position.finished:
            yield Mark.BREAK, tell_result(self.recording)


def _leader(levels: Sequence[int]) -> int | None:
    return levels.index(max(levels)) if levels.count(max(levels)) == 1 else None
