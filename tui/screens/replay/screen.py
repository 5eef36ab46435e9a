"""The screen of a replay."""

from collections.abc import Container
from contextlib import suppress
from functools import partial

from attrs import evolve
from textual.app import ComposeResult
from textual.content import Content

from engine import Refused
from netplay import Recording
from tui.presentation.commentary import add_full_stop, tell_replay_end, tell_result
from tui.reports.report import tell_dice_trust, tell_early_end, tell_verification
from tui.reviews import find_review
from tui.screens.base import OpenReport, OpenReview, sentence
from tui.screens.board_screen import BoardScreen
from tui.screens.play_on import open_play_on
from tui.screens.replay.play_along import PlayAlong
from tui.screens.replay.playback import Playback
from tui.screens.replay.timeline import Timeline, make_clip_badge, make_past_clock
from tui.storage import stars
from tui.storage.paths import CannotStore
from tui.storage.stars import Star
from tui.widgets.board import Board
from tui.widgets.field import Field
from tui.widgets.keys import Key, beside, strip_labels
from tui.widgets.marks import STAR
from tui.widgets.scene import Scene

MAX_NOTE_WIDTH = 78
"""A closing note that is longer takes a row from the board, on the smallest terminal."""
_MINOR_LABELS = "Turn", "Highlights", "Rules"
"""These give up their place in a narrow footer to the report, the review and playing on."""


class ReplayScreen(BoardScreen[None]):
    """Replays a recording, from entry `at` to entry `to`."""

    DEFAULT_CLASSES = "-with-timeline"

    def __init__(self, recording: Recording, at: int = 0, to: int | None = None) -> None:
        self.recording = recording
        self.playback = Playback(
            self, recording, self._show_moment, blocked=lambda: self.awaits_guess
        )
        self.playback.to = to
        self.playback.at = max(0, at) if at < self.playback.last else None
        super().__init__(Scene(recording, self.playback.moment))
        self.timeline, self.play_along = Timeline(self.playback), PlayAlong(self.playback.outline)
        self._trust = _make_trust_badge(recording)
        self._stars = stars.load()
        self._first_clips: Container[int] = ()

    def below(self) -> ComposeResult:
        yield self.timeline

    @property
    def awaits_guess(self) -> bool:
        """Whether the viewer is playing along and has a question to answer."""
        return self.scene.to_act is not None

    def go_to(self, n: int) -> None:
        self.playback.go_to(n)

    def play_clips(self, ends: Container[int]) -> None:
        """Play the clips that end at these entries, even past `to`, once the board is there."""
        if not self.board.is_mounted:
            self._first_clips = ends
        elif reel := [clip for clip in self.playback.outline.clips if clip.end in ends]:
            if reel[-1].end > self.playback.last:
                self.playback.to = None
            self.playback.play_clips(reel)

    def badges(self) -> list[Content]:
        clocks = [] if self.awaits_guess else make_past_clock(self.scene)
        star = [STAR] if self._star in self._stars else []
        return [*clocks, self._trust, *star, *make_clip_badge(self.playback)]

    def headline(self) -> Content:
        if self.awaits_guess:
            return Content.styled("Your guess?", "bold $accent")
        if self.scene.position.finished and self.board.frame is None:
            return Content.styled(tell_result(self.recording), "bold $accent")
        return super().headline()

    def redraw(self) -> None:
        words = self._make_closing_note()
        self.commentary.close_with(self.playback.caption or words)
        self.set_class(bool(words and words.cell_length > MAX_NOTE_WIDTH), "-long-note")
        self.timeline.show(self._timeline_keys())
        super().redraw()

    def keys(self) -> list[Key]:
        moving, along = self.playback.keys(), strip_labels(self._timeline_keys())
        if not self.awaits_guess:
            return [*beside(_mark_minor(moving), super().keys()), *along]
        back = Key("left h", partial(self.playback.step, -1))
        return [back, *super().keys(), self._pass_key(), *strip_labels(moving), *along]

    def field_keys(self, field: Field) -> list[Key]:
        return [*super().field_keys(field), self._pass_key()]

    def lasting_keys(self) -> list[Key]:
        report = Key("m", lambda: self.post_message(OpenReport(self.recording)), "Report")
        review = Key("e", lambda: self.post_message(OpenReview(self.recording)), "Review")
        play_on = Key(
            "p", partial(open_play_on, self.app, self.recording, self.playback.n), "Play on"
        )
        practice = [] if self.scene.position.finished else [play_on]
        back = Key("escape q", self.finish, "Back")
        return [*_mark_minor(super().lasting_keys()), back, report, review, *practice]

    def on_board_gave(self, event: Board.Gave) -> None:
        if event.at == self.scene.position.commands:
            self._guess(event.command)

    def on_mount(self) -> None:
        self.play_clips(self._first_clips)

    def on_screen_resume(self) -> None:
        """Mark the mistakes on the timeline, once the match has been reviewed."""
        if review := find_review(self.recording):
            self.timeline.mistakes = review.mistakes
            self.timeline.redraw()

    def on_screen_suspend(self) -> None:
        if self.playback.playing:
            self.playback.hold()

    def _show_moment(self) -> None:
        moment = self.playback.moment
        asking = None if self.playback.clip else self.play_along.make_question_scene(moment)
        self.show(asking or Scene(self.recording, moment), animate=self.playback.animates)

    def _make_closing_note(self) -> Content | None:
        """Return the commentary's last line: why the log ends here, or the verdict on a guess."""
        playback, entries = self.playback, self.recording.entries
        if playback.at is None and playback.last < entries:
            return Content.styled(tell_replay_end(self.recording, playback.last), "bold")
        if playback.at is None and (why := tell_early_end(self.recording)):
            return Content.styled(add_full_stop(why), "bold $warning")
        return self.play_along.tell_verdict(self.scene.n)

    @property
    def _star(self) -> Star:
        """The star of the clip on show, or else of the match."""
        return Star(self.recording.id, self.playback.clip.end if self.playback.clip else None)

    def _toggle_star(self) -> None:
        try:
            self._stars = stars.toggle(self._star)
        except CannotStore as error:
            self.notify(sentence(error), severity="error", markup=False)

    def _timeline_keys(self) -> list[Key]:
        label = "Unstar" if self._star in self._stars else "Star".ljust(len("Unstar"))
        star = Key("asterisk", self._toggle_star, label, "*")
        return [star, Key("x", self._export, "Export"), *self._play_along_keys()]

    def _export(self) -> None:
        from tui.screens.export import run_export

        outline, n = self.playback.outline, self.playback.n
        here = next((clip for clip in outline.reel if clip.start < n <= clip.end), None)
        if not any(worker.name == "export" for worker in self.workers if not worker.is_finished):
            self.run_worker(run_export(self.app, outline, self.playback.clip or here), "export")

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
                self.playback.advance()


def _mark_minor(keys: list[Key]) -> list[Key]:
    return [evolve(key, minor=key.label in _MINOR_LABELS) for key in keys]


def _make_trust_badge(recording: Recording) -> Content:
    sign, style = ("!", "bold $warning") if recording.damage else ("✓", "$success")
    verdict = f"{sign} {tell_verification(recording)}"
    return Content.assemble((verdict, style), (f", {tell_dice_trust(recording)}", "$text-muted"))
