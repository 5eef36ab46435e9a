"""A trivia match in numbers: a row for each player."""

from collections import Counter
from collections.abc import Sequence

from engine import Event
from engine.trivia.events import Challenged, Judged, Rolled, Trumped
from engine.trivia.state import State
from tui.presentation.presenter import Figures, Names


def figures(events: Sequence[Event], state: State, names: Names) -> Sequence[Figures]:
    return [_race(events, state, names), _by_category(events, state, names)]


def _race(events: Sequence[Event], state: State, names: Names) -> Figures:
    trumps = Counter(event.seat for event in events if isinstance(event, Trumped))
    challenges = Counter(event.seat for event in events if isinstance(event, Challenged))

    def row(seat: int) -> tuple[str, ...]:
        rolls = [e.roll for e in events if isinstance(e, Rolled) and e.seat == seat]
        average = f"{sum(rolls) / len(rolls):.1f}" if rolls else "-"
        counts = str(trumps[seat]), str(challenges[seat])
        return str(state.pawns[seat]), _score(_answers(events, seat)), *counts, average

    columns = ("Space", "Right", "Trumps", "Challenges", "Average roll")
    return Figures("The race", columns, tuple((names[s], row(s)) for s in _placings(state)))


def _by_category(events: Sequence[Event], state: State, names: Names) -> Figures:
    categories = state.rules.categories

    def row(seat: int) -> tuple[str, ...]:
        answers = _answers(events, seat)
        return tuple(
            _score([a for a in answers if a.question.category == c]) for c in range(len(categories))
        )

    return Figures("Right answers", categories, tuple((names[s], row(s)) for s in _placings(state)))


def _placings(state: State) -> list[int]:
    return sorted(range(len(state.pawns)), key=lambda seat: -state.pawns[seat])


def _answers(events: Sequence[Event], seat: int) -> list[Judged]:
    return [event for event in events if isinstance(event, Judged) and event.seat == seat]


def _score(answers: Sequence[Judged]) -> str:
    return f"{sum(answer.right for answer in answers)}/{len(answers)}" if answers else "-"
