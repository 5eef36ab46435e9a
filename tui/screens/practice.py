"""The screen of a practice match: any game's board, with no table behind it."""

from typing import Any, TypeVar

from textual.app import ComposeResult
from textual.content import Content
from textual.timer import Timer
from textual.widgets import Static

from engine import Refused
from tui.practice.match import PracticeMatch
from tui.screens.base import sentence
from tui.screens.board_screen import BoardScreen
from tui.widgets.board import Board
from tui.widgets.keys import Key
from tui.widgets.scene import Scene

R = TypeVar("R")


class PracticeScreen(BoardScreen[R]):
    """Plays the board's commands and the bots' replies. It keeps nothing."""

    def __init__(self, match: PracticeMatch) -> None:
        self.match = match
        self._bot_timer: Timer | None = None
        super().__init__(self._make_scene())

    def play(self, command: str) -> None:
        """Play a command from the board. Raises `Refused`."""
        self.match.play(command)

    def remark(self, text: str) -> None:
        self.commentary.remark(self.scene.n, Content.styled(text, "bold $warning"))

    def choose_pause_s(self) -> float:
        """Choose how long a bot waits before its next command."""
        return self.presenter.pace(self.scene.state, self.scene.events)

    def badges(self) -> list[Content]:
        return [Content.styled("practice", "$text-muted")]

    def lasting_keys(self) -> list[Key]:
        return [Key("q escape", self.finish, "Leave"), *super().lasting_keys()]

    def on_board_gave(self, event: Board.Gave) -> None:
        if event.at == self.match.position.commands:
            try:
                self.play(event.command)
            except Refused as refusal:
                self.remark(sentence(refusal))
            self.catch_up()

    def on_board_hint_wanted(self) -> None:
        self.match.take_hint()
        self.catch_up()

    def on_screen_resume(self) -> None:
        self.board.settle()
        self.catch_up()

    def catch_up(self) -> None:
        """Show the match's latest moment, and have a bot reply if it is one's turn."""
        self.show(self._make_scene())
        if self.match.awaits_bot and self._bot_timer is None:
            self._bot_timer = self.set_timer(self.choose_pause_s(), self._play_bot)

    def _play_bot(self) -> None:
        """Play a bot's command, unless the rules are open: it then waits until they close."""
        self._bot_timer = None
        if self.is_active and self.match.awaits_bot:
            self.match.play_bot()
            self.catch_up()

    def _make_scene(self) -> Scene[Any]:
        match = self.match
        return Scene(match.recording, match.recording.moments[-1], match.seats, match.to_act)


class GuidedScreen(PracticeScreen[R]):
    """A practice match under a panel of words, which ask for one command and may turn it down."""

    DEFAULT_CSS = """
    GuidedScreen {
        #words { padding: 0 1; background: $surface; }
        &.-guiding.-narrow #middle > Commentary { display: none; }
        &.-guiding.-narrow #middle > #stage { margin-bottom: 0; }
    }
    """

    def __init__(self, match: PracticeMatch) -> None:
        super().__init__(match)
        self._words = Static(id="words")

    def make_words(self) -> Content | None:
        """Word the panel, or return None to hide it."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        top_line, *rest = super().compose()
        yield from (top_line, self._words, *rest)

    def redraw(self) -> None:
        super().redraw()
        words = self.make_words()
        self._words.display = words is not None
        self.set_class(words is not None, "-guiding")
        if words is not None and words != self._words.content:
            self._words.update(words, layout=False)

    def ask_again(self) -> None:
        """Put the board's pointer back, after a command that was not played."""
        self.board.reset()
        self.board.settle()
        self.board.redraw()
