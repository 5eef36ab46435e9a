"""What the TV shows: a pure function of the matches' states and the time.

In order, it keeps a pinned view; lets a timed segment end; never cuts away from a match in
suspense; shows each result and goal; takes a break for the standings and the like now and then;
and otherwise follows the match where most is at stake.
"""

from collections.abc import Mapping
from math import inf

from attrs import evolve, field, frozen

LIVE, REPLAY, RESULT, TILES, WELCOME = "live", "replay", "result", "tiles", "welcome"
BEST = "best"
FILLERS = WELCOME, BEST
"""The breaks that are shown only while nothing is on."""

MIN_LIVE_S = 20.0
"""The least time on one match before another may take its place."""
BEFORE_NEWS_S = 8.0
"""The least time on a match before news from another interrupts it."""
CLEARLY_MORE = 1.2
"""How many times as much must be at stake elsewhere, so that the TV does not flit."""
REPLAY_EXPIRES_S = 45.0
MIN_RESULT_S = 2.0
BETWEEN_BREAKS_S = 180.0
BETWEEN_BREAKS_AFTER_RESULT_S = 45.0


@frozen
class Segment:
    """Something to show. One with no `seconds` stays until there is a reason to cut."""

    kind: str
    table: str = ""
    entry: int = 0
    """The decisive entry of a replay."""
    seconds: float = field(default=0.0, eq=False)


@frozen
class Prospect:
    """An unfinished match, as far as the director cares."""

    table: str
    stake: float
    suspense: bool = False
    """Whether a roll, a shot or a question is under way, or its outcome is still sinking in."""
    stalled: bool = False
    """Whether it is paused, or waits for somebody who is away."""


@frozen
class Cue:
    """A goal or a result, and when it came."""

    segment: Segment
    at: float


@frozen(kw_only=True)
class Evening:
    matches: tuple[Prospect, ...] = ()
    cues: tuple[Cue, ...] = ()
    breaks: tuple[Segment, ...] = ()
    """What there is to show besides matches, such as the standings."""
    featured: str = ""
    """The kind of break that follows a result, and otherwise takes every other turn."""
    breaking: bool = False
    """Whether that break has news, such as a champion, which comes before all but the cues."""
    tables: frozenset[str] = frozenset()
    """Every table that can be shown, finished or not."""
    playing_out: bool = False
    """Whether what is on screen is in the middle of an animation."""


@frozen(kw_only=True)
class Schedule:
    segment: Segment = Segment(WELCOME)
    since: float = 0.0
    pinned: bool = False
    aired: Mapping[Segment, float] = field(factory=dict)
    """When each current cue and break was last cut to."""
    break_at: float = 0.0
    """When the last break began."""


def direct(schedule: Schedule, evening: Evening, now: float) -> Schedule:
    """Return the schedule as of now: the same one, or one that has cut to another segment."""
    segment = _choose(schedule, evening, now)
    return schedule if segment == schedule.segment else cut(schedule, segment, evening, now)


def cut(schedule: Schedule, segment: Segment, evening: Evening, now: float) -> Schedule:
    """Go to this segment now, unpinned."""
    current = {*evening.breaks, *(cue.segment for cue in evening.cues)}
    aired = {one: at for one, at in {**schedule.aired, segment: now}.items() if one in current}
    break_at = now if segment in evening.breaks else schedule.break_at
    return evolve(
        schedule, segment=segment, since=now, pinned=False, aired=aired, break_at=break_at
    )


def list_waiting(schedule: Schedule, evening: Evening, now: float) -> list[Segment]:
    """List the cues yet to be shown: those of the table on show, then results, then goals."""
    cues = [
        cue
        for cue in evening.cues
        if cue.segment not in schedule.aired and cue.segment.table in evening.tables
        if cue.segment.kind != REPLAY or now - cue.at < REPLAY_EXPIRES_S
    ]

    def rank(cue: Cue) -> tuple[int, float]:
        elsewhere = 1 if cue.segment.kind == RESULT else 2
        return 0 if cue.segment.table == schedule.segment.table else elsewhere, cue.at

    return [cue.segment for cue in sorted(cues, key=rank)]


def _choose(schedule: Schedule, evening: Evening, now: float) -> Segment:
    segment, on_air_s = schedule.segment, now - schedule.since
    match = next((one for one in evening.matches if Segment(LIVE, one.table) == segment), None)
    moving = match is not None and not match.stalled
    best = max(evening.matches, key=lambda one: (not one.stalled, one.stake), default=None)
    waiting = list_waiting(schedule, evening, now)
    waiting += [one for one in evening.breaks if evening.breaking and one.kind == evening.featured]

    if not segment.table or segment.table in evening.tables:
        gives_way = segment.kind in FILLERS and (waiting or (best and not best.stalled))
        has_content = segment.table or any(one.kind == segment.kind for one in evening.breaks)
        running = on_air_s < _allot_s(segment, waiting) and has_content and not gives_way
        if (
            schedule.pinned
            or running
            or (evening.playing_out and not (evening.breaking and gives_way))
            or (match and moving and match.suspense)
        ):
            return segment

    if waiting:
        too_soon = moving and waiting[0].table != segment.table and on_air_s < BEFORE_NEWS_S
        return segment if too_soon else waiting[0]
    if best is None or best.stalled:
        if match and on_air_s < MIN_LIVE_S:
            return segment
        if best and segment.kind == WELCOME:
            return Segment(LIVE, best.table)
        return _choose_break(schedule, evening)
    if match and moving and on_air_s < MIN_LIVE_S:
        return segment
    gap_s = BETWEEN_BREAKS_AFTER_RESULT_S if segment.kind == RESULT else BETWEEN_BREAKS_S
    breaks = evolve(evening, breaks=tuple(one for one in evening.breaks if one.kind not in FILLERS))
    if breaks.breaks and segment not in evening.breaks and now - schedule.break_at >= gap_s:
        return _choose_break(schedule, breaks)
    if match and moving and best.stake < CLEARLY_MORE * match.stake:
        return segment
    return Segment(LIVE, best.table)


def _allot_s(segment: Segment, waiting: list[Segment]) -> float:
    """A result shares its time with those that wait, so that the TV keeps up with a full room."""
    if segment.kind != RESULT:
        return segment.seconds
    share_s = segment.seconds / (1 + sum(one.kind == RESULT for one in waiting))
    return min(segment.seconds, max(MIN_RESULT_S, share_s))


def _choose_break(schedule: Schedule, evening: Evening) -> Segment:
    """Pick the break that was shown longest ago. How to join comes between any two others."""
    welcome = next((one for one in evening.breaks if one.kind == WELCOME), None)
    others = [one for one in evening.breaks if one.kind != WELCOME]
    if not others or (welcome and schedule.segment in others):
        return welcome or Segment(WELCOME)
    others.sort(key=lambda one: schedule.aired.get(one, -inf))
    featured = next((one for one in others if one.kind == evening.featured), None)
    had_last_turn = featured in schedule.aired and featured == others[-1]
    if featured and (schedule.segment.kind == RESULT or not had_last_turn):
        return featured
    return others[0]
