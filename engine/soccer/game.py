"""Soccer behind the engine's interface: each phase is handed to the rule that governs it."""

from collections.abc import Mapping, Sequence
from random import Random

from engine.errors import IllegalCommand
from engine.game import DIE, Actor, Clock, Game, Setup, after
from engine.seats import Level
from engine.soccer import (
    battles,
    clock,
    commands,
    corner,
    fouls,
    kickoff,
    kicks,
    periods,
    phases,
    restarts,
    shots,
)
from engine.soccer.commands import Order
from engine.soccer.decisions import decide, refuse
from engine.soccer.events import Die, Rolled, TimedOut
from engine.soccer.legal import legal
from engine.soccer.options import OPTIONS, Rules
from engine.soccer.phases import Decision, Ending
from engine.soccer.pitch import BY_NAME, HOME, SIDES
from engine.soccer.referee import nearest
from engine.soccer.spinner import SPIN
from engine.soccer.state import Flags, Next, Sheet, State, Time
from engine.soccer.team import Team


class Soccer(Game[State, Order]):
    name = "soccer"
    revision = 1
    options = OPTIONS
    evaluator = "engine.soccer.evaluator:SoccerEvaluator"

    def seat_counts(self, options: Mapping[str, str]) -> Sequence[int]:
        return 2, 4

    def first_state(self, setup: Setup) -> State:
        rules, teams = Rules.of(len(setup.seats), setup.options), tuple(map(Team.lined_up, SIDES))
        sheets = tuple(Sheet(team.squares) for team in teams)
        return State(
            rules, phases.Toss(), teams, BY_NAME["d8"], HOME, None, Flags(), sheets, Time()
        )

    def actor(self, state: State) -> Actor:
        if isinstance(phase := state.phase, Decision):
            return state.seat(phase.side)
        if isinstance(phase, phases.Over):
            return None
        return SPIN if isinstance(phase, (phases.Shooting, phases.ShootOut)) else DIE

    def legal(self, state: State) -> Sequence[Order]:
        return legal(state)

    def parse(self, text: str) -> Order:
        return commands.parse(text)

    def apply(self, state: State, command: Order, elapsed_ms: int | None = None) -> Next:
        phase = state.phase
        if isinstance(phase, phases.LiningUp) and isinstance(command, commands.Place):
            state = clock.spend(state, elapsed_ms) if elapsed_ms else state
            return kickoff.place(state, phase.side, command.start, command.end)
        if not isinstance(phase, Decision):
            raise refuse(state)
        if isinstance(phase, phases.ToMove) and isinstance(command, commands.Roll):
            rolling = phases.Rolling(phase.side, phase.purpose)
            return clock.spend(state, elapsed_ms).then(rolling), ()
        state, decided = clock.charge(state, phase.side, elapsed_ms)
        return after(decided, then=periods.limit_overrun(decide(state, command)))

    def resolve(self, state: State, outcome: int) -> Next:
        return periods.limit_overrun(_resolve(state, outcome))

    def clock(self, state: State) -> Clock | None:
        return Clock(clock.left_ms(state)) if isinstance(state.phase, Decision) else None

    def time_out(self, state: State) -> Next:
        phase = state.phase
        if not (state.rules.move_ms and isinstance(phase, Decision)):
            return super().time_out(state)
        state, decided = clock.charge(state, phase.side, state.rules.move_ms)
        onward = periods.limit_overrun(_run_out(state, phase))
        return after(decided, TimedOut(decided.seat, phase.side), then=onward)

    def sides(self, state: State) -> tuple[tuple[int, ...], ...]:
        return tuple(tuple(range(side, state.rules.seats, 2)) for side in SIDES)

    def concede(self, state: State, seat: int) -> Next:
        return periods.end_match(state, 1 - seat % 2, Ending.CONCEDED)

    def winners(self, state: State) -> tuple[int, ...]:
        if isinstance(state.phase, phases.Over) and state.phase.winner is not None:
            return self.sides(state)[state.phase.winner]
        return ()

    def bot(self, state: State, level: Level, rng: Random) -> Order:
        from engine.soccer import bots  # Only a match with bots or hints pays for their tables.

        return bots.choose(state, level, rng)


def _resolve(state: State, outcome: int) -> Next:
    match phase := state.phase:
        case phases.Rolling(side, purpose):
            rolled = Rolled(state.seat(side), side, outcome + 1, Die.PAWN)
            return state.then(phases.Moving(side, purpose, outcome + 1)), (rolled,)
        case phases.RollingBall():
            return kicks.roll(state, phase, outcome + 1)
        case phases.Battle():
            return battles.roll(state, phase, outcome + 1)
        case phases.Shooting():
            return shots.spin(state, phase, outcome)
        case phases.Toss():
            return periods.toss(state, phase, outcome + 1)
        case phases.ShootOut():
            return periods.shoot_out(state, phase, outcome)
        case _:
            raise IllegalCommand("nothing is left to chance now")


def _run_out(state: State, phase: Decision) -> Next:
    """Apply a decision's time-out. It is an offence, except where play has stopped anyway."""
    match phase:
        case phases.LiningUp():
            return kickoff.ready(state, phase.side)
        case phases.Placing():
            return corner.skip(state, phase)
        case phases.Dismissing(side):
            square = nearest(side, state.ball, state.teams[side].field_mask)
            return fouls.dismiss(state, side, square)
        case _:
            return restarts.penalise(state, phase.side)
