"""Finds a recording's steps, turns, highlights and clips, for reports and replays."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence

from netplay import CameBack, CarriedOn, Hinted, Left, Moment, Recording
from tui.presentation.commentary import name_holders, tell_event, tell_result
from tui.presentation.registry import reporter
from tui.presentation.reporter import Mark
from tui.reports.clips import Clip, Highlight, pick_headline

MAX_BEST = 3
MIN_BEST_DRAMA = 1.5
"""That of a shot at even odds which misses. A booking or half-time has less."""


class Outline:
    """A recording's steps, turns, highlights and clips, in order.

    `steps` and `turns` hold entry numbers. A step is an entry that has events.
    """

    def __init__(self, recording: Recording) -> None:
        self.recording, self.reporter = recording, reporter(recording.game.name)
        self._last: Moment
        self._clips: list[Clip] | None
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
            self._last, self._clips = moment, None

    @property
    def clips(self) -> list[Clip]:
        """A clip for each outcome that has highlights. One that is still open ends with the log."""
        if self._clips is None:
            by_end = defaultdict(list)
            for highlight in self.highlights:
                by_end[self._find_end(highlight.n)].append(highlight)
            self._clips = [self._make_clip(by_end[end], end) for end in sorted(by_end)]
        return self._clips

    @property
    def reel(self) -> list[Clip]:
        """The clips to play in a row: all but people's comings and goings."""
        return [clip for clip in self.clips if clip.is_play]

    def cut_reel(self, start: int, end: int) -> list[Clip]:
        """List the clips of the reel that come out from entry `start` to entry `end`."""
        return [clip for clip in self.reel if start <= clip.end <= end]

    @property
    def best(self) -> list[Clip]:
        """The few clips that could stand beside other matches' best, the best first."""
        good = (clip for clip in self.reel if clip.drama >= MIN_BEST_DRAMA)
        return sorted(good, key=lambda clip: -clip.drama)[:MAX_BEST]

    def find_clip(self, highlight: Highlight) -> Clip:
        end = self._find_end(highlight.n)
        return next(clip for clip in self.clips if clip.end == end)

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
        self._clips = None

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

    def _find_end(self, n: int) -> int:
        later = (self.recording.moments[step] for step in self.steps[bisect_left(self.steps, n) :])
        return self.reporter.find_outcome(later) or self.steps[-1]

    def _make_clip(self, highlights: Sequence[Highlight], end: int) -> Clip:
        top, moments = pick_headline(highlights), self.recording.moments
        first = highlights[0].n
        start = first - 1 if top.mark is Mark.TABLE else self.reporter.find_start(moments, first)
        odds, swing = self.reporter.odds(moments[end].events), self._measure_swing(end)
        seats = self._find_credit(moments[start], moments[end])
        return Clip(start, end, top.when, top.mark, top.text, odds, swing, seats)

    def _find_credit(self, start: Moment, end: Moment) -> tuple[int, ...]:
        levels = zip(*map(self.reporter.levels, (start.state, end.state)), strict=True)
        risen = {side for side, (before, after) in enumerate(levels) if after > before}
        gambles = filter(None, map(self.reporter.gamble, end.events))
        risen |= {gamble.side for gamble in gambles if gamble.came_off}
        sides = self.recording.game.sides(end.state)
        return tuple(seat for side in sorted(risen) for seat in sides[side])

    def _measure_swing(self, n: int) -> float:
        """Rate how far step n decided the match.

        A step that changes who leads, or scores to end the match, counts for more the later it
        comes. It counts double if whoever then leads is never caught.
        """
        moments, levels = self.recording.moments, self.reporter.levels
        before, after = levels(moments[n - 1].state), levels(moments[n].state)
        leader, ends = _find_leader(after), moments[n].position.finished
        if leader == _find_leader(before) and not (ends and before != after):
            return 0.0
        later = (levels(moments[step].state) for step in self.steps if step > n)
        for_good = leader is not None and all(_find_leader(each) == leader for each in later)
        return (1 + 3 * n / self._last.n) / 4 * (1 if for_good else 0.5)


def _find_leader(levels: Sequence[int]) -> int | None:
    return levels.index(max(levels)) if levels.count(max(levels)) == 1 else None
