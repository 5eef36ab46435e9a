"""Trivia, as the screens and plain mode see it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import ClassVar

from engine import Event
from engine.trivia import state as phases
from engine.trivia.cards import Card
from engine.trivia.events import Asked, Judged, Moved, OpeningRoll, SafePlayed
from engine.trivia.state import State
from engine.trivia.track import Track
from tui.games.trivia import commentary, prompts
from tui.games.trivia.figures import count_numbers, describe_numbers, figures
from tui.presentation.commentary import format_count
from tui.presentation.presenter import Figures, Names, Presenter, Secret, Statistic

BEAT_S = 1.0
MAX_PAUSE_S = 8.0
CHARACTERS_A_SECOND = 35
"""A brisk reader's."""
_WATCH_S: dict[type, float] = {OpeningRoll: 1.0, Moved: 0.5, SafePlayed: 1.5}
"""The time that it takes to see these happen on the board."""

_TOPICS: dict[type, str] = {
    phases.Opening: "Starting",
    phases.Choosing: "Answering",
    phases.Typing: "Answering",
    phases.Listening: "Answering",
    phases.Guessing: "Answering",
    phases.Judging: "Answering",
    phases.Dealing: "Who holds the cards",
    phases.Revealing: "Who holds the cards",
    phases.Trumping: "Trumping",
    phases.OnChallenge: "Challenge spaces",
    phases.Naming: "Challenge spaces",
    phases.Defending: "Safe cards",
    phases.Over: "Winning",
}


class TriviaPresenter(Presenter[State]):
    title = "Trivia"
    tagline = "Race to FINISH on what you know about sport"
    quick_options: ClassVar[Mapping[str, str]] = {"board": "short"}
    has_heats = True

    def tell(self, event: Event, state: State, names: Names) -> Sequence[str]:
        return commentary.tell(event, state, names)

    def spell_out(self, event: Event, state: State, names: Names) -> Sequence[str]:
        return prompts.lettered(event.question.choices) if isinstance(event, Asked) else ()

    def prompt(self, state: State, names: Names) -> Sequence[str]:
        return prompts.prompt(state, names)

    def secret(self, state: State, names: Names) -> Secret | None:
        return prompts.secret(state)

    def picture(self, state: State, names: Names) -> Sequence[str]:
        return prompts.picture(state, names)

    def result(self, state: State, names: Names) -> str:
        assert isinstance(state.phase, phases.Over)
        winner, finish = state.phase.winner, state.rules.track.finish
        if state.pawns[winner] != finish:
            return f"{names[winner]} wins, as {names[1 - winner]} concedes"
        margin = finish - max(space for seat, space in enumerate(state.pawns) if seat != winner)
        return f"{names[winner]} wins by {format_count(margin, 'space')}"

    def figures(self, events: Sequence[Event], state: State, names: Names) -> Sequence[Figures]:
        return figures(events, state, names)

    def count_numbers(self, events: Sequence[Event], seat: int) -> Mapping[str, int]:
        return count_numbers(events, seat)

    def describe_numbers(self, totals: Counter[str], matches: int) -> Sequence[Statistic]:
        return describe_numbers(totals)

    def topic(self, state: State) -> str:
        return _TOPICS.get(type(state.phase), "A turn")

    def estimate_minutes(self, options: Mapping[str, str], people: int, bots: int) -> float:
        person_s = 20 if options["answers"] == "choice" else 30
        return estimate_questions_each(options) * (people * person_s + bots * 10) / 60

    def pace(self, state: State, events: Sequence[Event]) -> float:
        """A bot lets everybody read its question first, and then the answer and the note."""
        watching = sum(_WATCH_S.get(type(event), 0) for event in events)
        reading = sum(map(_to_read, events)) / CHARACTERS_A_SECOND
        return min(BEAT_S + watching + reading, MAX_PAUSE_S)

    def seen(self, event: Event) -> Sequence[Card]:
        card = event.question.card if isinstance(event, Judged) else None
        return (card,) if card else ()


def estimate_questions_each(options: Mapping[str, str]) -> float:
    """A match asks each player about one question for every two spaces of the track."""
    return Track.lay(options["board"], 1).finish / 2


def _to_read(event: Event) -> int:
    match event:
        case Asked(question=question):
            return len(question.text) + sum(map(len, question.choices))
        case Judged(question=question) if question.key:
            return len(question.key.answer) + len(question.key.note)
        case _:
            return 0
