"""Playing on from a moment of a replay, and trying a review's mistake again."""

from typing import Any

from textual.app import App
from textual.content import Content

from engine import Refused
from netplay import Recording
from tui.practice.match import PracticeMatch
from tui.practice.play_on import check_play_on, start_play_on
from tui.presentation.commentary import tell_result
from tui.reviews import Mistake, RetryVerdict, judge_retry
from tui.screens.base import sentence
from tui.screens.practice import GuidedScreen, PracticeScreen
from tui.widgets.dialogs import Tell
from tui.widgets.form import Row
from tui.widgets.keys import Key
from tui.widgets.list_dialogs import Pick
from tui.widgets.seats import symbol


class PlayOnScreen(PracticeScreen[None]):
    """A practice match in which a move can be taken back."""

    def headline(self) -> Content:
        if self.scene.position.finished and self.board.frame is None:
            return Content.styled(tell_result(self.match.recording), "bold $accent")
        return super().headline()

    def lasting_keys(self) -> list[Key]:
        label = "" if self.match.find_last_choice() is None else "Take back"
        return [Key("u ctrl+z", self.take_back, label), *super().lasting_keys()]

    def take_back(self) -> None:
        self.match.take_back()
        self.commentary.rewind(self.match.position.n)
        self.catch_up()


class TryAgainScreen(GuidedScreen[None], PlayOnScreen):
    """Asks for a better command than a mistake. Once it is found, the match goes on from there."""

    DEFAULT_CSS = "TryAgainScreen #words { height: 2; }"

    def __init__(self, match: PracticeMatch, recording: Recording, mistake: Mistake) -> None:
        super().__init__(match)
        self._recording, self._mistake = recording, mistake
        self._asked_at = match.position.commands
        self._verdict = ""

    @property
    def trying(self) -> bool:
        return self.match.position.commands == self._asked_at

    def play(self, command: str) -> None:
        if not self.trying:
            super().play(command)
            return
        retry = judge_retry(self._recording, self._mistake, command)
        if retry.verdict is RetryVerdict.FOUND:
            self._verdict = ""
            super().play(command)
            words = Content.styled(f"{retry.text} Play on from here.", "bold $success")
            self.commentary.remark(self.match.position.n, words)
        else:
            self._verdict = retry.text
            self.ask_again()

    def remark(self, text: str) -> None:
        if self.trying:
            self._verdict = text
        else:
            super().remark(text)

    def keys(self) -> list[Key]:
        show = [Key("i", self._show_best, "Show me")] if self.trying else []
        return [*show, *super().keys()]

    def make_words(self) -> Content | None:
        if not self.trying:
            return None
        mistake = self._mistake
        played = f"{self._recording.header.names[mistake.seat]} chose to {mistake.played_words}."
        first = (self._verdict, "$warning") if self._verdict else played
        return Content.assemble(first, " ", ("Find a better move.", "bold $accent"))

    def _show_best(self) -> None:
        self._verdict = f"The review would {self._mistake.best_words}."
        self.board.point_at(self.scene.game.parse(self._mistake.best))


def open_play_on(app: App[Any], recording: Recording, n: int) -> None:
    """Ask for a seat, and play on from entry n."""

    def start(seat: str | None) -> None:
        if seat:
            app.push_screen(PlayOnScreen(start_play_on(recording, n, int(seat))))

    if _allows_play_on(app, recording):
        names, actor = recording.header.names, recording.moments[n].position.actor
        rows = [
            Row(str(seat), f"{symbol(seat)} {name}", "to act" * (seat == actor))
            for seat, name in enumerate(names)
        ]
        pointed = str(actor) if isinstance(actor, int) else ""
        app.push_screen(
            Pick("Play on from here against bots, in whose seat?", rows, pointed), start
        )


def open_try_again(app: App[Any], recording: Recording, mistake: Mistake) -> None:
    if _allows_play_on(app, recording):
        match = start_play_on(recording, mistake.entry - 1, mistake.seat)
        app.push_screen(TryAgainScreen(match, recording, mistake))


def _allows_play_on(app: App[Any], recording: Recording) -> bool:
    """Say whether the user may play on, and tell them why if not."""
    try:
        check_play_on(recording)
    except Refused as refusal:
        app.push_screen(Tell("You cannot play on", sentence(refusal)))
        return False
    return True
