"""Playing along with a replay: the viewer guesses each question before its answer shows.

An answer is taken from the log's own verdict. So a question that is still open in an unfinished
match cannot be tried out here, even if the log holds its card.
"""

from bisect import bisect_right
from itertools import islice
from typing import Any

from attrs import evolve
from textual.content import Content

from netplay import Moment
from tui.presentation.reporter import Guess
from tui.reports import Outline
from tui.widgets.scene import Scene


class PlayAlong:
    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self.on = False
        self._guesses: dict[int, Guess | None] = {}
        """The viewer's guesses, by the entry that asked the question. None is a pass."""
        self._asking: Scene[Any] | None = None

    @property
    def tally(self) -> str:
        made = [guess for guess in self._guesses.values() if guess]
        return f"{sum(guess.right for guess in made)}/{len(made)}"

    def make_question_scene(self, moment: Moment) -> Scene[Any] | None:
        """Return a scene that asks the viewer this moment's question, if it is not yet guessed."""
        if not self.on or self._asked_at(moment.n) in self._guesses:
            return None
        if self._asking is None or self._asking.n != moment.n:
            self._asking = self._open_question(moment)
        return self._asking

    def guess(self, scene: Scene[Any], command: str | None) -> None:
        """Record a guess, or a pass for None. Raise `engine.Refused` if it is no legal answer."""
        grade, answer = self._outline.reporter.grade, self._find_answer(scene.n)
        made = None if command is None else grade(scene.state, command, answer)
        self._guesses[self._asked_at(scene.n)] = made

    def tell_verdict(self, n: int) -> Content | None:
        """Say whether the viewer was right, if entry n is a step after a guessed question."""
        guess = self._guesses.get(self._asked_at(self._step_at(n) - 1)) if self.on else None
        if guess is None:
            return None
        sign, style = ("✓", "bold $success") if guess.right else ("✗", "bold $error")
        call = f"{sign} You were {'right' if guess.right else 'wrong'}"
        return Content.assemble((call, style), f" with “{guess.said}”.")

    def _open_question(self, moment: Moment) -> Scene[Any] | None:
        recording, state = (
            self._outline.recording,
            self._outline.reporter.open_question(moment.state),
        )
        seat = None if state is None else recording.game.actor(state)
        if not isinstance(seat, int) or self._find_answer(moment.n) is None:
            return None
        posed = evolve(moment, position=evolve(moment.position, state=state, actor=seat))
        return Scene(recording, posed, (), seat)

    def _find_answer(self, n: int) -> Any:
        later = islice(self._outline.recording.moments, n + 1, None)
        return self._outline.reporter.find_answer(e for moment in later for e in moment.events)

    def _is_open(self, n: int) -> bool:
        return (
            self._outline.reporter.open_question(self._outline.recording.moments[n].state)
            is not None
        )

    def _step_at(self, n: int) -> int:
        steps = self._outline.steps
        return steps[at - 1] if (at := bisect_right(steps, n)) else 0

    def _asked_at(self, n: int) -> int:
        """Return the entry that opened the question, which stays open as seats change hands."""
        while n > 0 and self._is_open(n) and self._is_open(n - 1):
            n -= 1
        return n
