"""Hurdles, as the match report and a replay's timeline see it."""

from collections.abc import Sequence

from engine import Event
from tests.fourth_game.game import FALL, Rolled, State
from tui.presentation.presenter import Names
from tui.presentation.reporter import Mark, Reporter


class HurdlesReporter(Reporter[State]):
    def measure(self, state: State) -> str:
        return "Metres run"

    def levels(self, state: State) -> Sequence[int]:
        return state.metres

    def begins_turn(self, told: Sequence[Event], state: State, before: State) -> bool:
        return state.turn != before.turn

    def highlight(self, event: Event, state: State, names: Names) -> tuple[Mark, str] | None:
        if isinstance(event, Rolled) and event.pips == FALL:
            return Mark.BLOW, f"{names[event.seat]} hits a hurdle"
        return None

    def dice(self, event: Event) -> Sequence[tuple[int, int]]:
        return [(event.seat, event.pips)] if isinstance(event, Rolled) else ()


REPORTER = HurdlesReporter()
