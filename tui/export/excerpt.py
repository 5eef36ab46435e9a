"""The part of a match that is exported, and the order and pace in which a board shows it."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve, frozen

from netplay import Recording
from tui.presentation.registry import presenter
from tui.reports import Clip, Outline
from tui.reports.clips import REST_S
from tui.widgets.board import Board, make_board
from tui.widgets.clip_player import step_through
from tui.widgets.scene import Scene


@frozen
class Excerpt:
    """Some `clips` of a match. With a `stretch` of entries, all that lies between them too."""

    recording: Recording
    clips: tuple[Clip, ...]
    stretch: range | None
    label: str
    """What part this is, in a few words. Empty for the whole match."""

    @property
    def entries(self) -> int:
        """How many entries are shown. One that two clips of a reel share counts twice."""
        return len(self.stretch or ()) or sum(clip.end - clip.start + 1 for clip in self.clips)


@frozen
class Shot:
    """The picture that is now on `board`, to be shown for so long, and the clip that it is of."""

    board: Board[Any]
    seconds: float
    clip: Clip | None = None


def pick_stretch(outline: Outline, start: int = 0, end: int | None = None) -> Excerpt:
    """Pick every entry from `start` to `end`, which by default is the whole match."""
    last = outline.recording.entries
    end = last if end is None else end
    clips = tuple(clip for clip in outline.clips if start < clip.end <= end)
    label = "" if (start, end) == (0, last) else f"Entries {start} to {end}"
    return Excerpt(outline.recording, clips, range(start, end + 1), label)


def pick_highlights(outline: Outline, start: int = 0, end: int | None = None) -> Excerpt:
    """Pick the highlights that come out from entry `start` to `end`. There may be none."""
    clips = outline.cut_reel(start, outline.recording.entries if end is None else end)
    return Excerpt(outline.recording, tuple(clips), None, "Highlights")


def pick_clip(outline: Outline, clip: Clip) -> Excerpt:
    return Excerpt(outline.recording, (clip,), None, f"{clip.when}: {clip.text}")


def list_shots(excerpt: Excerpt) -> Iterator[Shot]:
    """Put each picture of the excerpt on a board in turn. A shot is good until the next is made."""
    recording, stretch = excerpt.recording, excerpt.stretch
    board = make_board(Scene(recording, recording.moments[0]))
    if stretch is None:
        for clip in excerpt.clips:
            yield from (Shot(board, s, clip) for s in step_through(board, recording, clip))
        return
    spare, n = make_board(board.scene), stretch.start
    for clip in excerpt.clips:
        start = max(n, clip.start)
        yield from _list_stills(board, recording, range(n, start))
        n = start
        for seconds in step_through(board, recording, evolve(clip, start=start)):
            # A clip passes over some entries. Each gets a frame that takes no time, to seek to.
            for still in _list_stills(spare, recording, range(n, board.scene.n)):
                yield Shot(still.board, 0, clip)
            n = board.scene.n + (board.frame is None)
            yield Shot(board, seconds, clip)
        n = clip.end
    rests_on_outcome = excerpt.clips and n == stretch[-1] and n != recording.entries
    if not rests_on_outcome:
        yield from _list_stills(board, recording, range(n, stretch[-1]))
        _show_at_rest(board, Scene(recording, recording.moments[stretch[-1]]))
        yield Shot(board, REST_S)


def _list_stills(board: Board[Any], recording: Recording, entries: range) -> Iterator[Shot]:
    """Show each entry at rest, for as long as a replay does. One that is no step takes no time."""
    pace = presenter(recording.game.name).pace
    for n in entries:
        scene, following = (Scene[Any](recording, recording.moments[at]) for at in (n, n + 1))
        is_step = (scene.events or not n) and not following.completes(scene)
        _show_at_rest(board, scene)
        yield Shot(board, pace(scene.state, scene.events) if is_step else 0)


def _show_at_rest(board: Board[Any], scene: Scene[Any]) -> None:
    board.hold(None)
    board.show(scene)
