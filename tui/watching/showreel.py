"""The TV's Best of the night: the best clips of the matches that have ended this evening."""

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from attrs import frozen

from engine.text import listed
from netplay import BadLog, Recording, read_log
from tui.library import Catalogue
from tui.library.best import find_night, pick_best_of, rank_clips
from tui.library.standings import BREAK
from tui.reports import Clip, Outline
from tui.system.priority import run_in_background


@frozen
class Featured:
    """A clip in the reel. `place` is 1 for the best."""

    place: int
    recording: Recording
    clip: Clip


class Showreel:
    """The evening's best clips. A match's recording is kept only while it has one of them."""

    def __init__(self) -> None:
        self.featured: list[Featured] = []
        """The best first."""
        self._seen: set[str] = set()
        self._added_at = datetime.now(UTC)
        self._last_place = 1

    def add(self, outline: Outline, now: datetime | None = None) -> None:
        """Rank a finished match's clips among the rest. After a `BREAK`, a new evening starts."""
        recording, now = outline.recording, now or datetime.now(UTC)
        if recording.id in self._seen or not recording.finished:
            return
        kept = self.featured if now - self._added_at <= BREAK else []
        self._seen.add(recording.id)
        self._added_at = now
        recordings = {one.recording.id: one.recording for one in kept} | {recording.id: recording}
        clips = {key: [one.clip for one in kept if one.recording.id == key] for key in recordings}
        ranked = rank_clips((clips | {recording.id: outline.best}).items())
        self.featured = [
            Featured(place, recordings[key], clip) for place, (key, clip) in enumerate(ranked, 1)
        ]

    async def add_stored(self, folder: Path) -> None:
        """Add tonight's best from a folder's index, for matches that the TV did not see end."""
        for log in await run_in_background(self._list_unseen, folder):
            with suppress(BadLog):
                self.add(await run_in_background(_read_outline, log))

    def take_next(self) -> Featured:
        """Count down by one place, and after the best start again. There must be a clip."""
        self._last_place = min(self._last_place - 1, len(self.featured)) or len(self.featured)
        return self.featured[self._last_place - 1]

    def tell(self) -> list[str]:
        """Give a line for each clip, for plain mode."""
        return [_tell_one(one) for one in self.featured]

    def _list_unseen(self, folder: Path) -> list[Path]:
        catalogue, now = Catalogue([folder]), datetime.now(UTC)
        catalogue.scan()
        matches = [match for match in catalogue.matches() if match.summary.result]
        recent = next((match for match in matches if abs(now - match.when) <= BREAK), None)
        night = find_night(matches, recent) if recent else []
        best = {one.log for one in pick_best_of(night)}
        return [m.log for m in night if m.log in best and m.summary.match not in self._seen]


def _read_outline(log: Path) -> Outline:
    return Outline(read_log(log))


def _tell_one(one: Featured) -> str:
    odds = f", {one.clip.long_odds}" if one.clip.long_odds else ""
    names = listed([*one.recording.header.names], "and")
    return f"{one.place}. {one.clip.text}{odds} ({names}, {one.clip.when})"
