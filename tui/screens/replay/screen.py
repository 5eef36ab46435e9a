"""The screen of a replay."""

from contextlib import suppress
from functools import partial

from textual.app import ComposeResult
from textual.content import Content

from engine import Refused
from netplay import Recording
from tui.presentation.commentary import add_full_stop, tell_result
from tui.reports import trust
from tui.screens.board_screen import BoardScreen
from tui.screens.replay import badges
from tui.screens.replay.play_along import PlayAlong
from tui.screens.replay.playback import Playback
from tui.screens.replay.timeline import Timeline
from tui.widgets.board import Board
from tui.widgets.field import Field
from tui.widgets.keys import Key, beside
from tui.widgets.scene import Scene

LINE = 78
"""Last words that are longer take a row from the board, on the smallest terminal."""


class ReplayScreen(BoardScreen[None]):
    """`at` is the entry to start from. Opened `over_report`, it gets to the report by closing."""

    DEFAULT_CLASSES = "-with-timeline"

    def __init__(self, recording: Recording, at: int = 0, *, over_report: bool = False) -> None:
        self.recording, self._over_report = recording, over_report
        self.playback = Playback(self, recording, self._follow, held=lambda: self.asks)
        self.playback.at = max(0, at) if at < recording.entries else None
        super().__init__(Scene(recording, self.playback.moment))
        self.timeline, self.guessing = Timeline(self.playback), PlayAlong(self.playback.story)
        self._trust = badges.trust_badge(recording)

    def below(self) -> ComposeResult:
        yield self.timeline

    @property
    def asks(self) -> bool:
        """Whether the viewer is playing along, and has a question before them."""
        return self.scene.to_act is not None

    def go_to(self, n: int) -> None:
        self.playback.go_to(n)

    def badges(self) -> list[Content]:
        clocks = [] if self.asks else badges.clock_badges(self.scene)
        return [*clocks, self._trust]

    def headline(self) -> Content:
        if self.asks:
            return Content.styled("Your guess?", "bold $accent")
        if self.scene.position.finished and self.board.frame is None:
            return Content.styled(tell_result(self.recording), "bold $accent")
        return super().headline()

    def redraw(self) -> None:
        words = self._last_words()
        self.commentary.close_with(words)
        self.commentary.set_class(bool(words and words.cell_length > LINE), "-two-lines")
        self.timeline.show(self._along_keys())
        super().redraw()

    def keys(self) -> list[Key]:
        moving, along = self.playback.keys(), _unlabelled(self._along_keys())
        if not self.asks:
            return [*beside(moving, super().keys()), *along]
        back = Key("left h", partial(self.playback.step, -1))
        return [back, *super().keys(), self._pass_key(), *_unlabelled(moving), *along]

    def field_keys(self, field: Field) -> list[Key]:
        return [*super().field_keys(field), self._pass_key()]

    def lasting_keys(self) -> list[Key]:
        report = Key("m", self.finish if self._over_report else self._open_report, "Report")
        return [report, *super().lasting_keys(), Key("escape q", self.finish, "Back")]

    def on_board_gave(self, event: Board.Gave) -> None:
        if event.at == self.scene.position.commands:
            self._guess(event.command)

    def on_screen_suspend(self) -> None:
        if self.playback.playing:
            self.playback.hold()

    def _follow(self) -> None:
        moment = self.playback.moment
        scene = self.guessing.asking(moment) or Scene(self.recording, moment)
        self.show(scene, animate=self.playback.animates)

    def _last_words(self) -> Content | None:
        if self.playback.at is None and (why := trust.stops_short(self.recording)):
            return Content.styled(add_full_stop(why), "bold $warning")
        return self.guessing.verdict(self.scene.n)

    def _along_keys(self) -> list[Key]:
        if not self.playback.story.reporter.has_questions:
            return []
        label = f"You: {self.guessing.tally}".ljust(10) if self.guessing.on else "Play along"
        return [Key("g", self._play_along, label)]

    def _pass_key(self) -> Key:
        return Key("tab", partial(self._guess, None), "Pass")

    def _play_along(self) -> None:
        self.guessing.on = not self.guessing.on
        self.go_to(self.playback.n)

    def _guess(self, command: str | None) -> None:
        if self.asks:
            with suppress(Refused):
                self.guessing.guess(self.scene, command)
                self.board.field.close()
                self._follow()
                self.playback.play_on()

    def _open_report(self) -> None:
        from tui.screens.report.screen import ReportScreen

        report = ReportScreen(self.recording, over_replay=True)
        self.app.push_screen(report, lambda n: None if n is None else self.go_to(n))


def _unlabelled(keys: list[Key]) -> list[Key]:
    return [Key(key.names, key.run) for key in keys]
