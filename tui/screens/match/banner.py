"""A box over the foot of the board, for news of the table that the player must not miss."""

from collections.abc import Sequence

from attrs import frozen
from textual.content import Content

from tui.widgets.canvas import HEAVY, Canvas, Text, wrap
from tui.widgets.canvas_widget import CanvasWidget
from tui.widgets.keys import Key, draw_keys


@frozen
class News:
    title: str
    lines: Sequence[Text]
    keys: Sequence[Key] = ()
    edge: str = "$warning"


class Banner(CanvasWidget):
    DEFAULT_CSS = "Banner { layer: over; dock: bottom; display: none; background: $surface; }"
    news: News | None = None

    def show(self, news: News | None, width: int) -> None:
        """`width` is the board's, which a hidden banner cannot know."""
        self.news, self.display = news, news is not None
        if news:
            self.styles.height = len(_rows(news, width)) + 2 + 2 * bool(news.keys)
            self.redraw()

    def paint(self, canvas: Canvas) -> None:
        if news := self.news:
            inside = canvas.box(news.edge, HEAVY, Content.styled(news.title, f"bold {news.edge}"))
            for y, row in enumerate(_rows(news, canvas.width)):
                inside.write(1, y, row)
            draw_keys(inside, 1, inside.height - 1, news.keys)


def _rows(news: News, width: int) -> list[Content]:
    return [row for line in news.lines for row in wrap(line, width - 4)]
