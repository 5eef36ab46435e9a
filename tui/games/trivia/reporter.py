"""Trivia, as the match report and a replay see it."""

from collections.abc import Sequence

from engine import GAMES, Event
from engine.trivia import events
from engine.trivia import state as phases
from engine.trivia.commands import Answer
from engine.trivia.judge import suggest
from engine.trivia.state import State
from engine.trivia.track import CHALLENGE_SPACES
from tui.presentation.commentary import format_count
from tui.presentation.presenter import Names
from tui.presentation.reporter import Guess, Mark, Reporter


class TriviaReporter(Reporter[State]):
    has_questions = True

    def measure(self, state: State) -> str:
        return f"The race to space {state.rules.track.finish}"

    def levels(self, state: State) -> Sequence[int]:
        return state.pawns

    def begins_turn(self, told: Sequence[Event], state: State, before: State) -> bool:
        passed_on = state.turn != before.turn or isinstance(before.phase, phases.Opening)
        return passed_on and isinstance(state.phase, phases.ToRoll)

    def highlight(self, event: Event, state: State, names: Names) -> tuple[Mark, str] | None:
        match event:
            case events.Trumped(seat, victim, spaces):
                back = format_count(spaces, "space")
                return Mark.BLOW, f"{names[seat]} trumps {names[victim]}, by {back}"
            case events.Challenged(seat, target):
                return Mark.CAUTION, f"{names[seat]} challenges {names[target]}"
            case events.Dared(seat):
                return Mark.CAUTION, f"{names[seat]} stakes {CHALLENGE_SPACES} spaces on a question"
            case events.SafePlayed(seat):
                return Mark.CAUTION, f"{names[seat]} plays a Safe card"
            case _:
                return None

    def dice(self, event: Event) -> Sequence[tuple[int, int]]:
        return [(event.seat, event.roll)] if isinstance(event, events.Rolled) else ()

    def open_question(self, state: State) -> State | None:
        """A spoken question becomes a typed one, since its own phase would ask the reader."""
        if isinstance(phase := state.phase, phases.Listening):
            return state.then(phases.Typing(phase.stake, phase.card))
        return state if isinstance(phase, phases.Choosing | phases.Typing) else None

    def grade(self, posed: State, command: str) -> Guess:
        game = GAMES["trivia"]
        answer: Answer = game.parse(command)
        if isinstance(posed.phase, phases.Typing):
            return Guess(answer.text, suggest(posed.phase.card, answer.text))
        judged = next(e for e in game.apply(posed, answer)[1] if isinstance(e, events.Judged))
        return Guess(judged.given or "", judged.right)


REPORTER = TriviaReporter()
