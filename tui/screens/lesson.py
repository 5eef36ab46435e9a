"""The screen of a lesson: a practice match, under the words of the step that it has reached."""

from functools import partial

from textual.content import Content

from tui.practice.tutor import Tutor
from tui.presentation.lesson import Step
from tui.screens.practice import GuidedScreen
from tui.widgets.dialogs import Confirm
from tui.widgets.keys import Key

READING_S = 2.0
"""The coach's wait before each command."""


class LessonScreen(GuidedScreen[bool]):
    """A lesson. It closes with True if the player has finished it, and wants a real match."""

    DEFAULT_CSS = """
    LessonScreen {
        #words { height: 3; }
        &.-tall #words { height: 5; border: round $accent; background: $background; }
    }
    """

    def __init__(self, tutor: Tutor) -> None:
        super().__init__(tutor.match)
        self.tutor = tutor
        self._correction = ""

    @property
    def step(self) -> Step | None:
        """The step to tell of. The next one waits until the board has shown how this one went."""
        return self.tutor.find_step(self.board.told.position.commands)

    def play(self, command: str) -> None:
        self._correction = self.tutor.try_command(command) or ""
        if self._correction:
            self.ask_again()

    def remark(self, text: str) -> None:
        self._correction = text

    def choose_pause_s(self) -> float:
        return READING_S

    def headline(self) -> Content:
        title = self.tutor.format_title(self.step) if self.step else "Well played"
        return Content.assemble(f"Learn {self.presenter.title.lower()}  ", (title, "bold $accent"))

    def keys(self) -> list[Key]:
        if self.step is None:
            accept = Key("y", partial(self.finish, result=True), "Play a match")
            return [accept, Key("n escape", self.finish, "Not now")]
        show = [] if self.scene.to_act is None else [Key("i", self._point_at_wanted, "Show me")]
        return [*show, *super().keys(), Key("escape", self._ask_to_leave)]

    def _ask_to_leave(self) -> None:
        """Ask first, since Escape also puts a piece down, and may have been pressed twice."""
        question = Confirm("Leave the lesson?", "It starts afresh next time.", "Leave", "Stay")
        self.app.push_screen(question, lambda yes: self.finish() if yes else None)

    def _point_at_wanted(self) -> None:
        self.board.point_at(self.tutor.wanted)

    def make_words(self) -> Content:
        step = self.step
        if step is None:
            offer = "Ready for a real match against a bot? "
            keys = "Press y, or n for not now."
            return _join(Content(self.tutor.lesson.closing), offer, keys)
        if self.board.told.actor not in self.match.seats:
            return Content(step.meanwhile)
        if self._correction:
            correction = Content.styled(self._correction, "$warning")
            return _join(correction, f"{step.task} ", "Press i to be shown, then Enter.")
        return _join(Content(step.idea), f"{step.task} ", step.keys)


def _join(idea: Content, task: str, keys: str) -> Content:
    return Content.assemble(idea, "\n", (task, "bold $accent"), (keys, "bold"))
