"""Trivia, as the match report and a replay see it."""

from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve

from engine import GAMES, Event
from engine.trivia import events
from engine.trivia import state as phases
from engine.trivia.cards import Card
from engine.trivia.commands import LETTERS
from engine.trivia.judge import suggest
from engine.trivia.questions import choice_at
from engine.trivia.state import State
from engine.trivia.track import CHALLENGE_SPACES
from netplay import Moment
from tui.presentation.commentary import format_count
from tui.presentation.presenter import Names
from tui.presentation.reporter import Guess, Mark, OpenQuestion, Reporter


class TriviaReporter(Reporter[State]):
    has_questions = True
    clear_lead = 6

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

    def find_outcome(self, steps: Iterator[Moment]) -> int | None:
        """A challenge or a dare is settled by its answer, or by a Safe card."""
        first = next(steps)
        if not any(isinstance(e, events.Challenged | events.Dared) for e in first.events):
            return first.n
        settled = (s for s in steps if isinstance(s.state.phase, phases.ToRoll | phases.Over))
        return next((step.n for step in settled), None)

    def dice(self, event: Event) -> Sequence[tuple[int, int]]:
        return [(event.seat, event.roll)] if isinstance(event, events.Rolled) else ()

    def measure_progress(self, state: State) -> float:
        return min(1, max(state.pawns) / state.rules.track.finish)

    def in_suspense(self, state: State) -> bool:
        return isinstance(state.phase, phases.Asking)

    def open_question(self, state: State) -> State | None:
        """Pose the question as a choice or to be typed, however the match itself answers it."""
        if not isinstance(phase := state.phase, phases.Asking):
            return None
        question = evolve(phase.question, key=None)
        posed = phases.Choosing if question.choices else phases.Typing
        return state.then(posed(phase.stake, question))

    def find_answer(self, later: Iterable[Event]) -> Card | None:
        ends = (event for event in later if isinstance(event, events.Judged | events.Withdrawn))
        end = next(ends, None)
        return end.question.card if isinstance(end, events.Judged) else None

    def grade(self, posed: State, command: str, answer: Card) -> Guess:
        return self.grade_guess(posed, GAMES["trivia"].parse(command).text, answer)

    def invite_guesses(self, state: State) -> OpenQuestion | None:
        phase = state.phase
        if not isinstance(phase, phases.Choosing | phases.Typing | phases.Listening):
            return None
        readers = (phase.reader,) if isinstance(phase, phases.Listening) else ()
        text, choices = phase.question.text, phase.question.choices
        letters = tuple(LETTERS[: len(choices)])
        return OpenQuestion(text, choices, letters, (phase.stake.seat, *readers))

    def read_guess(self, posed: State, typed: str) -> str:
        phase = posed.phase
        return choice_at(phase.question, typed) if isinstance(phase, phases.Choosing) else typed

    def grade_guess(self, posed: State, typed: str, answer: Card) -> Guess:
        said, chose = self.read_guess(posed, typed), isinstance(posed.phase, phases.Choosing)
        return Guess(said, said == answer.answer if chose else suggest(answer, said), answer.answer)


REPORTER = TriviaReporter()
