"""The TV in plain mode: a line for each cut, and the commentary of the match that it follows."""

import asyncio
from collections.abc import Sequence
from time import monotonic

from attrs import evolve

from tui.launch.listings import format_details, format_title
from tui.plain import log_text
from tui.plain.console import Console
from tui.plain.output import BOARD
from tui.presentation.commentary import tell_result
from tui.reports.room import RoomAnswer, tell_share
from tui.watching.breaks import BREAKS
from tui.watching.director import LIVE, REPLAY, RESULT, Segment
from tui.watching.feeds import Feed
from tui.watching.guide import Guide
from tui.watching.station import Station

_HELP = "Type pin, next, tables or quit."


async def show_tv(guide: Guide, console: Console) -> None:
    """Follow the evening until `quit`. It outlasts its input. Raises what the guide does."""
    station = Station(guide)
    await station.run_during(_PlainTv(station, console).take_commands())


class _PlainTv:
    def __init__(self, station: Station, console: Console) -> None:
        self._station, self._input, self._out = station, console.input, console.out
        self._segment: Segment | None = None
        self._feed: Feed | None = None
        """The feed of the live match that is being told."""
        self._told_to = 0
        self._room: RoomAnswer | None = None
        self._breaks: dict[str, Sequence[str]] = {}
        """What each break last said. A quiet evening does not repeat itself."""
        self._problem: str | None = None
        self._headlines: set[object] = set()
        station.listeners.append(self._on_change)

    async def take_commands(self) -> None:
        station = self._station
        self._out.tell(_HELP)
        while (line := await self._input.read_line()) != "quit":
            match line:
                case None:
                    await asyncio.Event().wait()
                case "pin" | "next":
                    self._breaks.clear()
                    station.toggle_pin() if line == "pin" else station.pin_next()
                    self._out.announce("pinned", "yes" if station.schedule.pinned else "no")
                case "tables":
                    tables = (station.find_listing(one) for one in station.guide.tables)
                    lines = [f"{format_title(one)}: {format_details(one)}" for one in tables]
                    self._out.show(BOARD, lines or ["There are no tables yet."])
                case "":
                    pass
                case _:
                    self._out.announce("illegal", _HELP)

    def _on_change(self) -> None:
        station, kind = self._station, self._station.segment.kind
        if station.guide.problem not in (None, self._problem):
            self._out.announce("warning", station.guide.problem)
        self._problem = station.guide.problem
        fresh = station.ticker.list_fresh(monotonic())
        for headline in reversed(fresh):
            if headline not in self._headlines and headline.table != station.segment.table:
                self._out.announce("elsewhere", headline.text)
        self._headlines = {*fresh}
        feed = station.feed
        relinked = self._feed and feed and feed is not self._feed and feed.outline
        if station.segment != self._segment or relinked:
            self._cut()
        self._tell_room()
        if kind in BREAKS and (lines := BREAKS[kind].tell(station.guide)) != self._breaks.get(kind):
            self._breaks[kind] = lines
            self._out.announce("showing", BREAKS[kind].title)
            self._out.show(BOARD, lines)

    def _cut(self) -> None:
        station, out = self._station, self._out
        if self._feed:
            self._tell_moves()
            self._feed.listeners.remove(self._tell_moves)
        self._segment, self._feed, feed = station.segment, None, station.feed
        if not (feed and (recording := feed.recording)):
            return
        self._breaks.clear()
        if station.segment.kind == LIVE:
            table = evolve(feed.listing, watching=0, watchers=())
            out.announce("live", f"{format_title(table)}: {format_details(table)}")
            log_text.show_board(out, recording.moments[-1])
            self._feed, self._told_to = feed, recording.entries
            feed.listeners.append(self._tell_moves)
        elif station.segment.kind == RESULT:
            out.announce("result", tell_result(recording))
        elif station.segment.kind == REPLAY and (clip := station.find_clip(station.segment)):
            out.announce("again", f"{clip.text}, {clip.when}")
            for moment in recording.moments[clip.start + 1 : clip.end + 1]:
                log_text.tell_moment(out, moment)

    def _tell_moves(self) -> None:
        if self._feed and (recording := self._feed.recording):
            for moment in recording.moments[self._told_to + 1 :]:
                log_text.tell_moment(self._out, moment)
            self._told_to = recording.entries
            self._tell_room()

    def _tell_room(self) -> None:
        recording = self._feed.recording if self._feed else None
        answer = self._station.guide.bulletin.room.find_answer(recording.id) if recording else None
        if answer and answer != self._room and answer.entry <= self._told_to:
            self._room = answer
            self._out.announce("room", tell_share(answer))
