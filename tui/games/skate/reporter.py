"""Skate, as the match report and a replay see it."""

from collections.abc import Sequence

from engine import Event
from engine.skate import events, phases
from engine.skate.dice import odds
from engine.skate.state import WORD, State
from netplay import Moment
from tui.games.skate.wording import spelled
from tui.presentation.commentary import format_count
from tui.presentation.presenter import Names
from tui.presentation.reporter import Gamble, Mark, Reporter

BIG_WIN = 2
"""A landing is a highlight if it wins so many cards, or if it was against the odds."""


class SkateReporter(Reporter[State]):
    gambles = "Attempts"
    clear_lead = 3

    def measure(self, state: State) -> str:
        return "Letters to spare" if state.rules.letters else "Cards won"

    def levels(self, state: State) -> Sequence[int]:
        if state.rules.letters:
            return [len(WORD) - len(skater.letters) for skater in state.skaters]
        return state.scores

    def begins_turn(self, told: Sequence[Event], state: State, before: State) -> bool:
        return any(isinstance(event, events.TurnBegan) for event in told)

    def highlight(self, event: Event, state: State, names: Names) -> tuple[Mark, str] | None:
        match event:
            case events.Landed(seat, trick, _, won) if won >= BIG_WIN or trick.odds() < 0.5:
                prize = f", for {format_count(won, 'card')}" if won else ""
                return Mark.SCORE, f"{names[seat]} lands {trick.phrase}{prize}"
            case events.Bailed(seat, trick) if trick.worth > BIG_WIN and not state.rules.letters:
                return Mark.MISS, f"{names[seat]} bails on {trick.phrase}"
            case events.GotLetter(seat, letters) if letters != WORD:
                return Mark.CAUTION, f"{names[seat]} has {spelled(letters)}"
            case events.KnockedOut(seat):
                return Mark.BLOW, f"{names[seat]} has {spelled(WORD)}, and is out"
            case events.FinalRound(seat):
                return Mark.BREAK, f"{names[seat]} sets off the final round"
            case _:
                return None

    def name_feat(self, event: Event) -> str | None:
        return event.trick.phrase if isinstance(event, events.Landed | events.Bailed) else None

    def find_start(self, moments: Sequence[Moment], n: int) -> int:
        """Start just before the trick's first card, or with the turn if the trick was locked."""
        for moment in reversed(moments[:n]):
            if any(isinstance(e, events.TurnBegan | events.Scrapped) for e in moment.events):
                return moment.n
        return 0

    def odds(self, told: Sequence[Event]) -> float | None:
        """Give the odds over all of a trick's attempts. A real skater's are not known."""
        match told:
            case [events.Rolled(), events.Landed(trick=trick), *_]:
                return float(trick.odds())
            case [events.Rolled(), events.Missed(), events.Bailed(trick=trick), *_]:
                return float(1 - trick.odds())
            case _:
                return None

    def measure_progress(self, state: State) -> float:
        if state.rules.letters:
            return 1 - sorted(self.levels(state))[-2:][0] / len(WORD)
        return min(1, max(state.scores) / state.rules.goal)

    def in_suspense(self, state: State) -> bool:
        return isinstance(state.phase, phases.Attempting)

    def dice(self, event: Event) -> Sequence[tuple[int, int]]:
        if not isinstance(event, events.Rolled):
            return ()
        return [(event.seat, pips) for pips in event.dice]

    def gamble(self, event: Event) -> Gamble | None:
        if not isinstance(event, events.Rolled):
            return None
        return Gamble(event.seat, float(odds(event.target)), sum(event.dice) >= event.target)


REPORTER = SkateReporter()
