"""Take a player through a lesson. The screens and plain mode both do it through a `Tutor`."""

from engine import Command, Level, Seat
from tui.practice.match import PracticeMatch, make_first_moment
from tui.presentation.lesson import Step
from tui.presentation.registry import load_lesson

COACH, OTHER_COACH = "Coach", "Trainer"


class Tutor:
    """A lesson's match, with its set dice and replies. Where it stands follows from the match."""

    def __init__(self, game: str, name: str) -> None:
        self.lesson = lesson = load_lesson(game)
        self._script = [
            (step, command) for step in lesson.steps for command in (*step.commands, *step.replies)
        ]
        outcomes = [outcome for step in lesson.steps for outcome in step.outcomes]
        seats = Seat(name), Seat(OTHER_COACH if name == COACH else COACH, Level.EASY)
        self.match = PracticeMatch(
            [make_first_moment(game, lesson.options, seats, lesson.arrange)],
            dice=lambda position: outcomes[position.outcomes],
            bot=lambda position: self._script[position.commands][1],
        )

    @property
    def wanted(self) -> Command:
        """The command that the lesson asks for now."""
        position = self.match.position
        command: Command = position.game.parse(self._script[position.commands][1])
        return command

    def find_step(self, commands: int) -> Step | None:
        """Find the step that is on after so many commands. There is none after the last."""
        return self._script[commands][0] if commands < len(self._script) else None

    def format_title(self, step: Step) -> str:
        steps = self.lesson.steps
        return f"Step {steps.index(step) + 1} of {len(steps)}: {step.title}"

    def try_command(self, text: str) -> str | None:
        """Play the command if it is the one wanted, or else say why to try again.

        Raises `Refused` if the rules forbid it.
        """
        position = self.match.position
        command = position.game.parse(text)
        if command == self.wanted:
            self.match.play(text)
            return None
        position.game.apply(position.state, command)
        step, _ = self._script[position.commands]
        return f"That would be fine in a match. {step.why} Have another go."
