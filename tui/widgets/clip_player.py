"""Shows a clip on a board: frame by frame for any driver, or in real time in a widget."""

from asyncio import shield, sleep
from collections.abc import Callable, Iterator
from time import perf_counter
from typing import Any

from textual.message import Message

from netplay import Recording
from tui.reports import Clip, pace_clip
from tui.widgets.board import FRAME_S, Board, make_board
from tui.widgets.flat import FlatContainer
from tui.widgets.scene import Scene


def step_through(
    board: Board[Any], recording: Recording, clip: Clip, *, animate: bool = True
) -> Iterator[float]:
    """Put each picture of a clip on the board in turn, and yield the seconds that it should stay.

    It starts no timer. The last picture is the outcome, and the board is left resting on it.
    """
    beats, shown = pace_clip(recording, clip), 0
    scenes = [Scene[Any](recording, recording.moments[beat.n]) for beat in beats]
    for beat, scene, following in zip(beats, scenes, [*scenes[1:], None], strict=True):
        board.hold(None)
        board.show(scene)
        last = None if following else board.climax_frame()
        frames = board.frames() if last is None else last
        moving = range(shown, frames) if animate and beat.stretch else range(0)
        for frame in moving:
            board.hold(frame)
            yield FRAME_S * (beat.stretch if frame < board.outcome_frame() else 1)
        if following and following.completes(scene) and beat.stretch:
            shown = frames  # A deal's frames begin with those of the step that called for it.
            continue
        shown = 0
        board.hold(last)
        yield max(FRAME_S, beat.seconds - FRAME_S * len(moving)) if following else beat.seconds


async def play_clip(
    board: Board[Any], recording: Recording, clip: Clip, *, animate: bool = True
) -> None:
    """Play a clip in real time, to the end of its rest. Frames that are overdue are not painted.

    The board posts `Changed` whenever `board.told` does.
    """
    due, told = perf_counter(), None
    for seconds in step_through(board, recording, clip, animate=animate):
        if board.told != told:
            told = board.told
            board.changed()
        due = max(due + seconds, perf_counter() + seconds - FRAME_S)
        await sleep(due - perf_counter())


class ClipView(FlatContainer):
    """A board of whichever game it is given, which plays clips or shows their outcomes."""

    DEFAULT_CSS = "ClipView { width: 1fr; height: 1fr; }"

    class Advanced(Message):
        """The clip has moved on: `told` is the scene that a caption or a score may tell of."""

        def __init__(self, told: Scene[Any]) -> None:
            super().__init__()
            self.told = told

    def __init__(self, animate: Callable[[], bool] = lambda: True) -> None:
        super().__init__()
        self.board: Board[Any] | None = None
        self._animate_clips = animate
        self._recording: Recording | None = None

    async def play(self, recording: Recording, clip: Clip) -> None:
        """Play a clip and rest on its outcome. Run it in a worker, and cancel that to stop."""
        board = await self._load_board(recording)
        await play_clip(board, recording, clip, animate=self._animate_clips())

    async def show_outcome(self, recording: Recording, clip: Clip | None) -> None:
        """Show the picture on which a clip rests, or for None the recording's last position."""
        board = await self._load_board(recording)
        board.hold(None)
        board.show(Scene(recording, recording.moments[clip.end if clip else -1]))
        board.hold(board.climax_frame() if clip else None)

    async def clear(self) -> None:
        self.board = self._recording = None
        # A cancellation would otherwise reach the board's own task, and leave it half removed.
        await shield(self.remove_children())

    def on_board_changed(self, event: Board.Changed) -> None:
        event.stop()
        if self.board:
            self.post_message(self.Advanced(self.board.told))

    async def _load_board(self, recording: Recording) -> Board[Any]:
        if self.board is None or recording is not self._recording:
            board = make_board(Scene(recording, recording.moments[0]))
            async with self.batch():
                await self.clear()
                await self.mount(board)
            self.board, self._recording = board, recording
        return self.board
