"""Soccer, as the screens and plain mode see it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import ClassVar

from engine import Event
from engine.soccer import events as happened
from engine.soccer import phases
from engine.soccer.state import Kick, State
from tui.games.soccer import commentary, prompts
from tui.games.soccer.figures import count_numbers, describe_numbers, figures
from tui.presentation.presenter import Figures, Names, Presenter, Statistic

BEAT_S = 0.6
PLACING_S = 0.15
_TO_TAKE_IN_S: dict[type, float] = {
    happened.Goal: 3.0,
    happened.PeriodEnded: 3.0,
    happened.Foul: 2.0,
    happened.Spun: 2.4,
    happened.Offside: 1.6,
    happened.CrossedHalfway: 1.6,
    happened.TimedOut: 1.6,
    happened.Battled: 1.2,
    happened.Tossed: 1.2,
}
_TOPICS: dict[type, str] = {
    phases.Toss: "Kick-off",
    phases.LiningUp: "Kick-off",
    phases.RollingBall: "Moving the ball",
    phases.Kicking: "Moving the ball",
    phases.Battle: "Battles and cards",
    phases.Dismissing: "Battles and cards",
    phases.Shooting: "Shots",
    phases.Placing: "Restarts",
    phases.ShootOut: "Time",
    phases.Over: "Time",
}


class SoccerPresenter(Presenter[State]):
    title = "Soccer"
    tagline = "Eleven pawns, one die, and a plan"
    quick_options: ClassVar[Mapping[str, str]] = {"half_minutes": "10", "move_seconds": "0"}
    screen_options: ClassVar[Mapping[str, str]] = {"half_minutes": "10"}
    level_options: ClassVar[Mapping[str, str]] = {"even_clock": "on"}
    knockout_options: ClassVar[Mapping[str, str]] = {"tiebreak": "on"}

    def tell(self, event: Event, state: State, names: Names) -> Sequence[str]:
        return commentary.tell(event, state, names)

    def spell_out(self, event: Event, state: State, names: Names) -> Sequence[str]:
        return commentary.spell_out(event, state, names)

    def prompt(self, state: State, names: Names) -> Sequence[str]:
        return prompts.prompt(state, names)

    def picture(self, state: State, names: Names) -> Sequence[str]:
        return prompts.picture(state, names)

    def result(self, state: State, names: Names) -> str:
        assert isinstance(state.phase, phases.Over)
        ended = happened.Ended(state.phase.winner, state.score, state.phase.ending)
        return commentary.result(ended, names)

    def figures(self, events: Sequence[Event], state: State, names: Names) -> Sequence[Figures]:
        return [figures(events, names)]

    def count_numbers(self, events: Sequence[Event], seat: int) -> Mapping[str, int]:
        return count_numbers(events, seat)

    def describe_numbers(self, totals: Counter[str], matches: int) -> Sequence[Statistic]:
        return describe_numbers(totals, matches)

    def offers_hints(self, options: Mapping[str, str]) -> bool:
        return True

    def topic(self, state: State) -> str:
        if isinstance(state.phase, phases.Kicking) and state.restart:
            return "Kick-off" if state.restart.kick is Kick.KICK_OFF else "Restarts"
        return _TOPICS.get(type(state.phase), "Moving a pawn")

    def estimate_minutes(self, options: Mapping[str, str], people: int, bots: int) -> float:
        """Two halves, and a tenth more for line-ups and celebrations. Extra time is left out."""
        return 2.2 * int(options["half_minutes"])

    def pace(self, state: State, events: Sequence[Event]) -> float:
        """A bot waits while a goal or a card sinks in, and does not dawdle over a line-up."""
        usual = PLACING_S if isinstance(state.phase, phases.LiningUp) else BEAT_S
        return max(usual, _to_take_in_s(events))


def _to_take_in_s(events: Sequence[Event]) -> float:
    return max((_TO_TAKE_IN_S.get(type(event), 0.0) for event in events), default=0.0)
