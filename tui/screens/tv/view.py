"""The base of the TV's views, and lettering that is as large as its room allows."""

from collections.abc import Collection

from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content
from textual.message import Message

from tui.watching.station import Station
from tui.widgets.big_text import can_draw, huge, large
from tui.widgets.canvas import Canvas
from tui.widgets.live_board import Picture


class View(Container):
    """Shows the segment that the station had when it was made.

    Define `paint`, or else `compose`. It is redrawn each second, and when the station changes.
    """

    class Changed(Message):
        """Its `headline` may be different."""

    def __init__(self, station: Station) -> None:
        super().__init__()
        self.station, self.segment = station, station.segment
        self.bulletin = station.guide.bulletin

    def compose(self) -> ComposeResult:
        yield Picture(self.paint)

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def redraw(self) -> None:
        self.bulletin = self.station.guide.bulletin
        for picture in self.query(Picture):
            picture.redraw()

    def headline(self) -> Content | None:
        """Give the top bar's title, if it is not the usual one."""
        return None

    def list_tables(self) -> Collection[str]:
        """List the tables that it shows. Their news is left to it, and kept out of the ticker."""
        return [self.segment.table]

    @property
    def is_playing_out(self) -> bool:
        """Whether it is in the middle of something that the TV must not cut away from."""
        return False


def letter(text: str, width: int, height: int, *, keep_case: bool = False) -> list[str]:
    """Set text in the largest letters that fit: five rows, three, or one of ordinary text."""
    sizes = [size(text, keep_case=keep_case) for size in (huge, large)] if can_draw(text) else []
    return next((rows for rows in sizes if len(rows) <= height and len(rows[0]) <= width), [text])


def draw_centred(canvas: Canvas, y: int, rows: list[str], style: str) -> int:
    """Draw lettering in the middle of the width, and return the row under it."""
    for at, row in enumerate(rows, y):
        canvas.centre(at, row, f"bold {style}" if len(rows) == 1 else style)
    return y + len(rows)
