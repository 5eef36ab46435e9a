"""One clip of a countdown such as Best of the night, with its place, its match and its caption."""

from typing import Any

from textual.app import ComposeResult
from textual.content import Content

from engine.text import listed
from netplay import Recording
from tui.presentation.commentary import tell_event
from tui.presentation.registry import presenter
from tui.reports import Clip
from tui.widgets.big_text import large
from tui.widgets.canvas import MUTED, Canvas, fit
from tui.widgets.canvas_widget import CanvasWidget
from tui.widgets.clip_player import ClipView
from tui.widgets.flat import FlatContainer
from tui.widgets.marks import STAR, format_caption
from tui.widgets.scene import Scene
from tui.widgets.seats import embolden_names

MIN_ROOMY_HEIGHT = 28


class Caption(CanvasWidget):
    """The clip's place and its match, over the commentary. At the outcome, what it showed."""

    DEFAULT_CSS = "Caption { height: 2; background: $surface; }"
    place = 0
    clip: Clip | None = None
    told: Scene[Any] | None = None
    starred = False

    def paint(self, canvas: Canvas) -> None:
        if not (self.clip and (told := self.told)):
            return
        number = large(str(self.place)) if canvas.height > 2 else ["No.", str(self.place)]
        x, top = max(map(len, number)) + 4, (canvas.height - 2) // 2
        plate = canvas.part(0, 0, x, canvas.height, "bold $accent reverse")
        for y, row in enumerate(number, (canvas.height - len(number)) // 2):
            plate.centre(y, row)
        match = Content.assemble(
            STAR + " " if self.starred else "",
            (f"{presenter(told.game.name).title} · {self.clip.when} · ", MUTED),
            embolden_names(listed([*told.names], "and"), told.names),
        )
        words = format_caption(self.clip) if told.n >= self.clip.end else self._tell(told)
        canvas.write(x + 2, top, fit(match, canvas.width - x - 3))
        canvas.write(x + 2, top + 1, fit(words, canvas.width - x - 3))

    def _tell(self, told: Scene[Any]) -> Content:
        lines = [line for event in told.moment.events for line in tell_event(event, told.moment)]
        is_under_way = self.clip and told.n > self.clip.start
        return embolden_names(" ".join(lines) if is_under_way else "", told.names)


class ReelView(FlatContainer):
    def __init__(self) -> None:
        super().__init__()
        self.view, self.caption = ClipView(lambda: self.app.animation_level != "none"), Caption()

    def compose(self) -> ComposeResult:
        yield self.view
        yield self.caption

    async def play(self, recording: Recording, clip: Clip, place: int) -> None:
        """Play the clip that is in this place, where 1 is the best, to the end of its rest."""
        self.caption.place, self.caption.clip, self.caption.told = place, clip, None
        await self.view.play(recording, clip)

    def on_clip_view_advanced(self, event: ClipView.Advanced) -> None:
        self.caption.told = event.told
        self.caption.redraw()

    def on_resize(self) -> None:
        self.caption.styles.height = 4 if self.size.height >= MIN_ROOMY_HEIGHT else 2
