"""The TV without its picture: a feed of every table, and the director's choice among them."""

import asyncio
from collections.abc import Callable, Coroutine
from time import monotonic
from typing import Any

from attrs import evolve

from engine import Holder
from netplay import Listing
from tui.launch.requests import TV_NAME
from tui.presentation.registry import presenter
from tui.presentation.reporter import Mark
from tui.reports import Clip, Outline, pace_clip
from tui.storage.paths import party_matches
from tui.tournament.overview import Phase
from tui.watching import director
from tui.watching.breaks import BREAKS, TOURNAMENT
from tui.watching.director import (
    LIVE,
    REPLAY,
    RESULT,
    TILES,
    WELCOME,
    Cue,
    Evening,
    Prospect,
    Segment,
)
from tui.watching.feeds import Feed, Feeds
from tui.watching.guide import Guide, Listed
from tui.watching.ticker import Ticker

TICK_S = 0.25
RESULT_S = 9.0
UNLISTED_S = 8.0
"""How long a table is kept after it leaves the list: its last entries may still be coming."""
FINAL_MOVE_S = 2.0
"""How long the winning move stays in view before its result."""
CUT_AHEAD_S = 2 * TICK_S
"""An outcome is over this long before a bot would act, so that there is a moment to cut in."""
STORED_EVERY_S = 60.0
CHAMPION_S = 120.0
"""How long a tournament stays the featured break once it is over."""
_BOTS_ONLY = 0.3
"""What a match between bots is worth, beside one between people."""
_TOURNAMENT = 2.0
"""What a tournament's match is worth, beside a friendly."""


class Station:
    """`listeners` are called when the segment, the guide or the news has changed."""

    def __init__(self, guide: Guide) -> None:
        self.guide, self.feeds, self.ticker = guide, Feeds(self._find_cues), Ticker()
        welcome, now = Segment(WELCOME, seconds=BREAKS[WELCOME].seconds), monotonic()
        self.schedule = director.Schedule(segment=welcome, since=now, break_at=now)
        self.listeners: list[Callable[[], object]] = []
        self.is_playing_out: Callable[[], bool] = lambda: False
        """Set by the screen: whether it is in the middle of an animation."""
        self._cues: list[Cue] = []
        self._read_to: dict[str, int] = {}
        """The entry up to which each feed has been looked through for cues."""
        self._at_party = asyncio.Event()
        self._stakes: dict[str, float] = {}
        self._listed_at: dict[str, float] = {}
        self._tournament_until = 0.0
        self._crowned = ""
        """The id of the last tournament whose champion has been shown."""
        self._breaks = self._list_breaks()

    @property
    def segment(self) -> Segment:
        return self.schedule.segment

    @property
    def feed(self) -> Feed | None:
        """The feed of the table on show."""
        return self.feeds.get(self.segment.table)

    async def run_during(self, showing: Coroutine[Any, Any, object]) -> None:
        """Follow the evening for as long as `showing` runs. Raises what the guide does."""
        self.guide.listeners.append(self._on_guide_change)
        jobs = showing, self.guide.run(), self._tick(), self._read_stored()
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            self._on_guide_change()
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            self.guide.listeners.remove(self._on_guide_change)
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            await self.feeds.close()

    def list_live(self) -> list[Feed]:
        """List the feeds of unfinished matches, those with most at stake first."""
        live = [feed for feed in self.feeds if not feed.listing.score.over]
        return sorted(live, key=lambda feed: -self._weigh(feed))

    def find_listing(self, listed: Listed) -> Listing:
        """Return a table's listing, with the score from its feed if it has one."""
        return feed.listing if (feed := self.feeds.get(listed.id)) else listed.listing

    def find_clip(self, segment: Segment) -> Clip | None:
        feed = self.feeds.get(segment.table)
        clips = feed.outline.clips if feed and feed.outline else ()
        return next((clip for clip in reversed(clips) if clip.end == segment.entry), None)

    def toggle_pin(self) -> None:
        self.schedule = evolve(self.schedule, pinned=not self.schedule.pinned)
        self._notify()

    def pin(self, segment: Segment) -> None:
        now = monotonic()
        self.schedule = director.cut(self.schedule, segment, self._look(now), now)
        self.toggle_pin()

    def pin_next(self, step: int = 1) -> None:
        """Pin the next view, or with -1 the last: each live match, and then each break."""
        matches = [Segment(LIVE, one.table) for one in self._look(monotonic()).matches]
        views = [*matches, *self._breaks]
        here = Segment(LIVE, self.segment.table) if self.segment.table else self.segment
        at = views.index(here) if here in views else -max(step, 0)
        self.pin(views[(at + step) % len(views)])

    async def _tick(self) -> None:
        while True:
            now, before = monotonic(), self.schedule
            self._follow(now)
            tournament = self.guide.bulletin.tournament
            if tournament and tournament.phase is not Phase.OVER:
                self._tournament_until = now + CHAMPION_S
            if self._has_new_champion() and tournament and self.segment.kind == TOURNAMENT:
                self._crowned = tournament.id
                self.schedule = before = evolve(before, since=now)  # The trophy gets its full time.
            self.schedule = director.direct(before, self._look(now), now)
            if self.schedule is not before:
                self._notify()
            await asyncio.sleep(TICK_S)

    async def _read_stored(self) -> None:
        """At a party whose logs are on this machine, add those that ended unseen to the reel."""
        await self._at_party.wait()
        while True:
            await self.guide.reel.add_stored(party_matches())
            self._breaks = self._list_breaks()
            await asyncio.sleep(STORED_EVERY_S)

    def _on_guide_change(self) -> None:
        if self.guide.bulletin.ssh:
            self._at_party.set()
        self._breaks = self._list_breaks()
        self._follow(monotonic())
        self._notify()

    def _list_breaks(self) -> tuple[Segment, ...]:
        kinds = ((kind, one) for kind, one in BREAKS.items() if one.tell(self.guide))
        return tuple(Segment(kind, seconds=one.seconds) for kind, one in kinds)

    def _follow(self, now: float) -> None:
        """Link to the listed matches, and keep an unlisted one while it has something to show."""
        listed = [_name_as_tv(one) for one in self.guide.tables if one.watchable]
        self._listed_at |= {one.id: now for one in listed}
        self._listed_at = {key: at for key, at in self._listed_at.items() if now - at < UNLISTED_S}
        waiting = director.list_waiting(self.schedule, self._look(now), now)
        needed = {*self._listed_at, *(segment.table for segment in waiting)}
        if self.segment.kind != LIVE:
            needed.add(self.segment.table)
        self.feeds.follow([*(feed.listed for feed in self.feeds if feed.id in needed), *listed])
        self._cues = [cue for cue in self._cues if self.feeds.get(cue.segment.table)]
        self._read_to = {key: n for key, n in self._read_to.items() if self.feeds.get(key)}
        self._stakes = {key: self._stakes[key] for key in self._read_to}

    def _has_new_champion(self) -> bool:
        cup = self.guide.bulletin.tournament
        return bool(cup and cup.champions and cup.id != self._crowned)

    def _weigh(self, feed: Feed) -> float:
        cup = self.guide.bulletin.tournament
        in_cup = cup is not None and any(one.table == feed.id for one in cup.fixtures)
        return self._stakes.get(feed.id, 0) * (_TOURNAMENT if in_cup else 1)

    def _look(self, now: float) -> Evening:
        linked = [(feed, feed.outline) for feed in self.feeds if feed.outline]
        on_show = self.feed
        matches = tuple(
            Prospect(
                feed.id,
                self._weigh(feed),
                feed is on_show and is_in_suspense(outline, now - feed.moved_at),
                feed.trouble is not None,
            )
            for feed, outline in linked
            if not outline.recording.finished
        )
        just_ended = (
            self.segment.kind == LIVE
            and on_show is not None
            and all(one.table != on_show.id for one in matches)
            and now - on_show.moved_at < FINAL_MOVE_S
        )
        return Evening(
            matches=matches,
            cues=tuple(self._cues),
            breaks=self._breaks,
            featured=TOURNAMENT if now < self._tournament_until else "",
            breaking=self._has_new_champion(),
            tables=frozenset(feed.id for feed, _ in linked),
            playing_out=just_ended or self.is_playing_out(),
        )

    def _find_cues(self, feed: Feed) -> None:
        """Cue the goals that a feed has had since it caught up, and its result."""
        if (outline := feed.outline) is None:
            return
        recording, now, first = outline.recording, monotonic(), feed.id not in self._read_to
        known = self._read_to.get(feed.id, recording.entries)
        if known == recording.entries and not first:
            return
        self._read_to[feed.id] = recording.entries
        self._stakes[feed.id] = measure_stake(outline)
        if outline.reporter.scores_are_news:
            for goal in (one for one in outline.highlights if one.n > known):
                if goal.mark is Mark.SCORE and (clip := outline.find_clip(goal)):
                    seconds = sum(beat.seconds for beat in pace_clip(recording, clip))
                    self._cues.append(Cue(Segment(REPLAY, feed.id, clip.end, seconds), now))
        if recording.finished:
            self._cues.append(Cue(Segment(RESULT, feed.id, seconds=RESULT_S), now))
            self.guide.reel.add(outline)
            self._breaks = self._list_breaks()
        if first or recording.finished or (outline.highlights and outline.highlights[-1].n > known):
            self.ticker.read((one.listing for one in self.feeds if one.outline), now)
            self._notify()

    def _notify(self) -> None:
        self.ticker.forget(self.segment.table)
        if self.segment.kind != TILES:
            self.feeds.set_watched([self.segment.table])
        for listener in [*self.listeners]:
            listener()


def _name_as_tv(listed: Listed) -> Listed:
    return evolve(listed, flags=evolve(listed.flags, name=TV_NAME))


def measure_stake(outline: Outline) -> float:
    """Score a match by how close it is, how near its end, and how many people are in it."""
    position, reporter = outline.recording.position, outline.reporter
    people = position.holders.count(Holder.PERSON)
    company = (_BOTS_ONLY, 0.7, 1.0)[min(people, 2)]
    lateness = 0.25 + 0.75 * reporter.measure_progress(position.state)
    return company * lateness * reporter.measure_closeness(position.state)


def is_in_suspense(outline: Outline, since_step_s: float) -> bool:
    """Say whether a roll, a shot or a question is under way, or has only just come out."""
    recording, reporter = outline.recording, outline.reporter
    if not isinstance(recording.position.actor, int) or reporter.in_suspense(
        recording.position.state
    ):
        return True
    last = recording.moments[outline.steps[-1]] if outline.steps else recording.moments[0]
    pace_s = presenter(recording.game.name).pace(last.state, last.events)
    return since_step_s < pace_s - CUT_AHEAD_S
