"""Playing along: at each question the board asks the viewer, and the answer waits for them."""

from bisect import bisect_right
from typing import Any

from attrs import evolve
from textual.content import Content

from netplay import Moment
from tui.presentation.reporter import Guess
from tui.reports import Story
from tui.widgets.scene import Scene


class PlayAlong:
    def __init__(self, story: Story) -> None:
        self._story = story
        self.on = False
        self._guesses: dict[int, Guess | None] = {}
        """By the step that asked. None is a pass."""
        self._asking: Scene[Any] | None = None

    @property
    def tally(self) -> str:
        made = [guess for guess in self._guesses.values() if guess]
        return f"{sum(guess.right for guess in made)}/{len(made)}"

    def asking(self, moment: Moment) -> Scene[Any] | None:
        """The scene that puts this moment's question to the viewer, if it is still to guess."""
        if not self.on or self._asked_at(moment.n) in self._guesses:
            return None
        if self._asking is None or self._asking.n != moment.n:
            self._asking = self._posed(moment)
        return self._asking

    def guess(self, scene: Scene[Any], command: str | None) -> None:
        """Raises `engine.Refused` for an answer that a player could not have given either."""
        made = None if command is None else self._story.reporter.grade(scene.state, command)
        self._guesses[self._asked_at(scene.n)] = made

    def verdict(self, n: int) -> Content | None:
        """Shown on the step after the question."""
        guess = self._guesses.get(self._asked_at(self._step_at(n) - 1)) if self.on else None
        if guess is None or self._is_open(n):
            return None
        sign, style = ("✓", "bold $success") if guess.right else ("✗", "bold $error")
        call = f"{sign} You were {'right' if guess.right else 'wrong'}"
        return Content.assemble((call, style), f" with “{guess.said}”.")

    def _posed(self, moment: Moment) -> Scene[Any] | None:
        recording, state = self._story.recording, self._story.reporter.open_question(moment.state)
        seat = None if state is None else recording.game.actor(state)
        if not isinstance(seat, int):
            return None
        posed = evolve(moment, position=evolve(moment.position, state=state, actor=seat))
        return Scene(recording, posed, (), seat)

    def _is_open(self, n: int) -> bool:
        return (
            self._story.reporter.open_question(self._story.recording.moments[n].state) is not None
        )

    def _step_at(self, n: int) -> int:
        steps = self._story.steps
        return steps[at - 1] if (at := bisect_right(steps, n)) else 0

    def _asked_at(self, n: int) -> int:
        """A question stays the same one while seats change hands round it."""
        while n > 0 and self._is_open(n) and self._is_open(n - 1):
            n -= 1
        return n
