"""The base of the TV's views."""

from collections.abc import Collection

from textual.app import ComposeResult
from textual.content import Content
from textual.message import Message

from tui.watching.station import Station
from tui.widgets.canvas import Canvas
from tui.widgets.flat import FlatContainer
from tui.widgets.live_board import Picture


class View(FlatContainer):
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

    def format_aside(self) -> Content | None:
        """Give what the top bar adds on its right, if it has the room."""
        return None

    def list_tables(self) -> Collection[str]:
        """List the tables that it shows. Their news is left to it, and kept out of the ticker."""
        return [self.segment.table]

    @property
    def is_playing_out(self) -> bool:
        """Whether it is in the middle of something that the TV must not cut away from."""
        return False
