"""Paints an excerpt frame by frame, and notes its timing, commentary and highlights."""

from collections.abc import Callable, Sequence
from itertools import groupby, takewhile
from typing import Any, TypeAlias

from attrs import define, field, frozen
from textual.content import Content

from netplay import Recording
from tui.export.excerpt import Excerpt, Shot, list_shots
from tui.export.footage import Footage
from tui.presentation.commentary import tell_event, tell_result
from tui.reports import Clip
from tui.reports.report import tell_verification
from tui.widgets.board import Board
from tui.widgets.canvas import MUTED, Canvas, Cell
from tui.widgets.commentary import STRIP, Commentary
from tui.widgets.top_line import TopLine

SIZE = 100, 30

Progress: TypeAlias = Callable[[float], object]
"""Called after every frame with the share of the work that is done. It may raise, to stop."""


@frozen
class Chapter:
    """A clip's place in a film: its first and last frames, and the one that shows its outcome."""

    clip: Clip
    first: int
    outcome: int
    last: int


@frozen
class Comment:
    """What the commentary says of one entry, from this frame on."""

    frame: int
    text: str


@define
class Film:
    """The same frames in one or more sizes. `entries` and `durations_ms` have an item for each."""

    excerpt: Excerpt
    footages: Sequence[Footage]
    entries: list[int] = field(factory=list)
    durations_ms: list[int] = field(factory=list)
    comments: list[Comment] = field(factory=list)
    chapters: list[Chapter] = field(factory=list)


def make_film(
    excerpt: Excerpt, sizes: Sequence[tuple[int, int]], progress: Progress, *, captions: bool
) -> Film:
    """Film an excerpt at each size. With `captions`, a frame's last rows have the commentary."""
    film = Film(excerpt, [Footage(*size) for size in sizes])
    camera, done, told = _Camera(excerpt.recording, captions=captions), 0, 0
    for clip, shots in groupby(list_shots(excerpt), lambda shot: shot.clip):
        first, outcome = len(film.entries), None
        for frame, shot in enumerate(shots, first):
            board = shot.board
            if frame == (0 if excerpt.stretch else first):  # The film starts, or cuts to a clip.
                told = board.told.n - 1
            film.comments += [Comment(frame, text) for text in _list_comments(board, told)]
            done, told = done + max(0, board.told.n - told), max(told, board.told.n)
            if clip and told == clip.end:
                outcome = outcome or frame
            _add_frame(film, camera, shot)
            progress(done / excerpt.entries)
        if clip:
            film.chapters.append(Chapter(clip, first, outcome or frame, frame))
    return film


def _add_frame(film: Film, camera: "_Camera", shot: Shot) -> None:
    film.entries.append(shot.board.scene.n)
    film.durations_ms.append(round(1000 * shot.seconds))
    for footage in film.footages:
        footage.add_frame(camera.paint(shot.board, footage.width, footage.height))


def _list_comments(board: Board[Any], since: int) -> list[str]:
    """Word each entry after `since` that the board has shown the outcome of."""
    moments = reversed([*takewhile(lambda moment: moment.n > since, board.told.past())])
    lines = ([line for e in moment.events for line in tell_event(e, moment)] for moment in moments)
    return [" ".join(told) for told in lines if told]


class _Camera:
    """Paints a board between the top line and the commentary, as a replay's screen has it."""

    def __init__(self, recording: Recording, *, captions: bool) -> None:
        self._recording, self._captions = recording, captions
        self._top_line = TopLine()
        self._badge = Content.styled(f"Sideline, {tell_verification(recording)}", MUTED)
        self._commentary: Commentary | None = None

    def paint(self, board: Board[Any], width: int, height: int) -> list[list[Cell]]:
        strip = STRIP if self._captions else 0
        top, middle, bottom = (Canvas(width, rows) for rows in (1, height - 1 - strip, strip))
        is_over = board.scene.position.finished and board.frame is None
        result = Content.styled(tell_result(self._recording), "bold $accent") if is_over else None
        self._top_line.show(result or board.headline(), [self._badge] if self._captions else [])
        self._top_line.paint(top.part(0, 0, width, 1, "on $panel"))
        board.paint(middle)
        if self._captions:
            self._commentary = self._commentary or Commentary(board.told, board.in_brief)
            self._commentary.show(board.told)
            self._commentary.paint(bottom)
        return [*top.rows, *middle.rows, *bottom.rows]
