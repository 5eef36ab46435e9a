"""The screen of a replay."""

from contextlib import suppress
from functools import partial

from textual.app import ComposeResult
from textual.content import Content

from engine import Refused
from netplay import Recording
from tui.presentation.commentary import add_full_stop, tell_result
from tui.reports.report import tell_dice_trust, tell_early_end, tell_verification
from tui.screens.base import OpenReport
from tui.screens.board_screen import BoardScreen
from tui.screens.replay.play_along import PlayAlong
from tui.screens.replay.playback import Playback
from tui.screens.replay.timeline import Timeline, make_past_clock
from tui.widgets.board import Board
from tui.widgets.field import Field
from tui.widgets.keys import Key, beside
from tui.widgets.scene import Scene

MAX_NOTE_WIDTH = 78
"""A closing note that is longer takes a row from the board, on the smallest terminal."""


class ReplayScreen(BoardScreen[None]):
    """Replays a recording, starting at entry `at`."""

    DEFAULT_CLASSES = "-with-timeline"

    def __init__(self, recording: Recording, at: int = 0) -> None:
        self.recording = recording
        self.playback = Playback(
            self, recording, self._show_moment, blocked=lambda: self.awaits_guess
        )
        self.playback.at = max(0, at) if at < recording.entries else None
        super().__init__(Scene(recording, self.playback.moment))
        self.timeline, self.play_along = Timeline(self.playback), PlayAlong(self.playback.outline)
        self._trust = _make_trust_badge(recording)

    def below(self) -> ComposeResult:
        yield self.timeline

    @property
    def awaits_guess(self) -> bool:
        """Whether the viewer is playing along and has a question to answer."""
        return self.scene.to_act is not None

    def go_to(self, n: int) -> None:
        self.playback.go_to(n)

    def badges(self) -> list[Content]:
        clocks = [] if self.awaits_guess else make_past_clock(self.scene)
        return [*clocks, self._trust]

    def headline(self) -> Content:
        if self.awaits_guess:
            return Content.styled("Your guess?", "bold $accent")
        if self.scene.position.finished and self.board.frame is None:
            return Content.styled(tell_result(self.recording), "bold $accent")
        return super().headline()

    def redraw(self) -> None:
        words = self._make_closing_note()
        self.commentary.close_with(words)
        self.set_class(bool(words and words.cell_length > MAX_NOTE_WIDTH), "-long-note")
        self.timeline.show(self._play_along_keys())
        super().redraw()

    def keys(self) -> list[Key]:
        moving, along = self.playback.keys(), _strip_labels(self._play_along_keys())
        if not self.awaits_guess:
            return [*beside(moving, super().keys()), *along]
        back = Key("left h", partial(self.playback.step, -1))
        return [back, *super().keys(), self._pass_key(), *_strip_labels(moving), *along]

    def field_keys(self, field: Field) -> list[Key]:
        return [*super().field_keys(field), self._pass_key()]

    def lasting_keys(self) -> list[Key]:
        report = Key("m", lambda: self.post_message(OpenReport(self.recording)), "Report")
        return [report, *super().lasting_keys(), Key("escape q", self.finish, "Back")]

    def on_board_gave(self, event: Board.Gave) -> None:
        if event.at == self.scene.position.commands:
            self._guess(event.command)

    def on_screen_suspend(self) -> None:
        if self.playback.playing:
            self.playback.hold()

    def _show_moment(self) -> None:
        moment = self.playback.moment
        scene = self.play_along.make_question_scene(moment) or Scene(self.recording, moment)
        self.show(scene, animate=self.playback.animates)

    def _make_closing_note(self) -> Content | None:
        """Return the commentary's last line: why the log ends here, or the verdict on a guess."""
        if self.playback.at is None and (why := tell_early_end(self.recording)):
            return Content.styled(add_full_stop(why), "bold $warning")
        return self.play_along.tell_verdict(self.scene.n)

    def _play_along_keys(self) -> list[Key]:
        if not self.playback.outline.reporter.has_questions:
            return []
        label = f"You: {self.play_along.tally}".ljust(10) if self.play_along.on else "Play along"
        return [Key("g", self._toggle_play_along, label)]

    def _pass_key(self) -> Key:
        return Key("tab", partial(self._guess, None), "Pass")

    def _toggle_play_along(self) -> None:
        self.play_along.on = not self.play_along.on
        self.go_to(self.playback.n)

    def _guess(self, command: str | None) -> None:
        if self.awaits_guess:
            with suppress(Refused):
                self.play_along.guess(self.scene, command)
                self.board.field.close()
                self._show_moment()
                self.playback.play_on()


def _strip_labels(keys: list[Key]) -> list[Key]:
    return [Key(key.names, key.run) for key in keys]


def _make_trust_badge(recording: Recording) -> Content:
    sign, style = ("!", "bold $warning") if recording.damage else ("✓", "$success")
    verdict = f"{sign} {tell_verification(recording)}"
    return Content.assemble((verdict, style), (f", {tell_dice_trust(recording)}", "$text-muted"))
