"""Soccer, as the match report and a replay see it."""

from collections.abc import Sequence
from math import ceil

from attrs import evolve

from engine import Event
from engine.soccer import clock, events, phases, spinner
from engine.soccer.pitch import SIDES
from engine.soccer.spinner import Sector
from engine.soccer.state import Period, State
from netplay import Moment
from tui.games.soccer.commentary import BREAKS
from tui.games.soccer.naming import scoreline, team, whose
from tui.presentation.presenter import Names
from tui.presentation.reporter import Gamble, Mark, Reporter

MIN_BUILD_UP = 4
"""The fewest steps that lead to a highlight, unless play restarted more recently."""
_MINUTE_MS = 60_000


class SoccerReporter(Reporter[State]):
    gambles = "Shots"
    scores_are_news = True

    def measure(self, state: State) -> str:
        return "The score"

    def levels(self, state: State) -> Sequence[int]:
        return state.score

    def sides(self, state: State, names: Names) -> Sequence[str]:
        return [team(side, names) for side in SIDES]

    def begins_turn(self, told: Sequence[Event], state: State, before: State) -> bool:
        return state.time.decisions != before.time.decisions

    def highlight(self, event: Event, state: State, names: Names) -> tuple[Mark, str] | None:
        match event:
            case events.Goal(scorer, _, score):
                return Mark.SCORE, f"Goal for {whose(scorer, names)}: {score[0]}-{score[1]}"
            case events.Spun(shooter=shooter, sector=sector) if sector is not Sector.GOAL:
                return Mark.MISS, f"{whose(shooter, names)} shoots, and misses"
            case events.Foul(pawn, red=True):
                return Mark.BLOW, f"Red card for {whose(pawn, names)}"
            case events.Foul(pawn):
                return Mark.CAUTION, f"Yellow card for {whose(pawn, names)}"
            case events.PeriodEnded(period, score) if state.time.period is not period:
                return Mark.BREAK, f"{BREAKS[period]}: {scoreline(score, names)}"
            case events.ShootOutSpun(side, _, scored, (home, away)):
                mark, verb = (Mark.SCORE, "scored") if scored else (Mark.MISS, "missed")
                return mark, f"Penalty {verb} by {team(side, names)}: {home}-{away}"
            case _:
                return None

    def name_feat(self, event: Event) -> str | None:
        return "Penalty" if isinstance(event, events.PenaltyAwarded) else None

    def find_start(self, moments: Sequence[Moment], n: int) -> int:
        """Start a shot just before its side won the ball, or at a restart since then."""
        shot = next((e for e in moments[n].events if isinstance(e, events.Spun)), None)
        earlier = (moment for moment in reversed(moments[:n]) if moment.events)
        for steps, moment in enumerate(earlier):
            state: State = moment.state
            awarded = any(isinstance(event, events.Awarded) for event in moment.events)
            if awarded or isinstance(state.phase, phases.LiningUp):
                return moment.n
            if steps >= MIN_BUILD_UP and not (shot and state.owner == shot.shooter.side):
                return moment.n
        return 0

    def dice(self, event: Event) -> Sequence[tuple[int, int]]:
        if isinstance(event, events.Rolled) and event.die is not events.Die.TOSS:
            return [(event.seat, event.pips)]
        return ()

    def gamble(self, event: Event) -> Gamble | None:
        if not isinstance(event, events.Spun):
            return None
        sectors = spinner.sectors(event.shot)
        odds = sectors.count(Sector.GOAL) / len(sectors)
        return Gamble(event.shooter.side, odds, event.sector is Sector.GOAL)

    def measure_progress(self, state: State) -> float:
        return min(1, self.match_clock(state)[0] / (2 * state.rules.half_ms))

    def in_suspense(self, state: State) -> bool:
        """A ball that has been rolled for may be about to be shot."""
        return isinstance(state.phase, phases.Kicking | phases.ShootOut)

    def match_clock(self, state: State) -> tuple[int, str]:
        """The minute, as a commentator gives it: 23', or 45+1' once the time is up."""
        time = state.time
        earlier = (state.at(evolve(time, period=period)) for period in Period)
        start_ms = sum(clock.length_ms(then) for then in earlier if then.time.period < time.period)
        if time.period is Period.SHOOT_OUT:
            return start_ms, "Pens"
        added_ms = max(0, time.played_ms - clock.length_ms(state))
        played_ms = start_ms + time.played_ms - added_ms
        added = f"+{ceil(added_ms / _MINUTE_MS)}" if added_ms else ""
        return played_ms, f"{ceil(played_ms / _MINUTE_MS)}{added}'"


REPORTER = SoccerReporter()
