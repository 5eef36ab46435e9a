"""A trivia match in numbers: a row for each player, and the totals of a player's page."""

from collections import Counter
from collections.abc import Sequence

from engine import Event
from engine.trivia.events import Challenged, Judged, Rolled, Trumped
from engine.trivia.state import State
from tui.presentation.presenter import Figures, Names, Statistic

_ASKED, _RIGHT = "asked ", "right "
"""Each is followed by a sport, in the name of a count."""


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


def count_numbers(events: Sequence[Event], seat: int) -> Counter[str]:
    counts: Counter[str] = Counter()
    for answer in _answers(events, seat):
        if answer.bot is None:
            counts[_ASKED + answer.question.subject] += 1
            counts[_RIGHT + answer.question.subject] += answer.right
    return counts


def describe_numbers(totals: Counter[str]) -> Sequence[Statistic]:
    """Give the share of right answers in all, and then by sport, the most asked first."""
    asked = {
        name.removeprefix(_ASKED): count
        for name, count in totals.most_common()
        if name.startswith(_ASKED)
    }
    right = {sport: totals[_RIGHT + sport] for sport in asked}
    return [
        Statistic.out_of("Right answers", sum(right.values()), sum(asked.values())),
        *(Statistic.out_of(sport, right[sport], asked[sport]) for sport in asked),
    ]
