"""Skate behind the engine's interface."""

from collections.abc import Mapping, Sequence
from math import factorial
from random import Random

from attrs import evolve

from engine.errors import BadSetup, IllegalCommand
from engine.game import Actor, Chance, Game, Setup, Step, after
from engine.piles import Pile
from engine.seats import Holder, Level
from engine.skate import absence, attempts, bots, claims, commands, drawing, moves, phases, turns
from engine.skate.cards import KINDS, TRICK, Card
from engine.skate.commands import Move
from engine.skate.dice import TWO_DICE
from engine.skate.events import Conceded
from engine.skate.options import OPTIONS, Confirm, check_mix
from engine.skate.rules import Rules
from engine.skate.state import Skater, State, Turn


class Skate(Game[State, Move]):
    name = "skate"
    revision = 1
    options = OPTIONS
    card_type = Card
    evaluator = "engine.skate.evaluator:SkateEvaluator"

    def settle(self, given: Mapping[str, str]) -> dict[str, str]:
        options = super().settle(given)
        check_mix(options)
        return options

    def allows_bots(self, options: Mapping[str, str]) -> bool:
        return options["skating"] == "dice"

    def seat_counts(self, options: Mapping[str, str]) -> Sequence[int]:
        return range(3, 10) if options["confirm"] == Confirm.JUDGE else range(2, 9)

    def first_state(self, setup: Setup) -> State:
        rules = Rules.of(setup)
        if not rules.in_pile(TRICK):
            raise BadSetup(f"the deck needs a TRICK card{' with a B' if rules.beginner else ''}")
        piles = tuple(Pile.shuffled(rules.in_pile(kind), setup.met) for kind in KINDS)
        phase = phases.Ordering() if setup.options["order"] == "chance" else phases.ToDraw()
        seats = tuple(range(rules.players))
        return State(rules, phase, Turn(0), piles, (Skater(),) * rules.players, seats)

    def actor(self, state: State) -> Actor:
        match phase := state.phase:
            case phases.Drawing():
                return Chance(len(state.pile(phase.pile).top))
            case phases.Building() | phases.ToDraw() | phases.Attempting() | phases.Contradicted():
                return absence.whose_move(state, phase)
            case phases.Rolling():
                return TWO_DICE
            case phases.Voting():
                return claims.next_voter(state, phase)
            case phases.Ordering():
                return Chance(factorial(state.rules.players))
            case phases.Deserted():
                return absence.caretaker(state)
            case phases.Over():
                return None

    def legal(self, state: State) -> Sequence[Move]:
        return moves.legal(state)

    def parse(self, text: str) -> Move:
        return commands.parse(text)

    def apply(self, state: State, command: Move, elapsed_ms: int | None = None) -> Step[State]:
        step = moves.apply(state, command)
        return absence.carry_on(step) if state.absent else step

    def resolve(self, state: State, outcome: int) -> Step[State]:
        match phase := state.phase:
            case phases.Drawing():
                step = drawing.turn_over(state, phase, outcome)
            case phases.Rolling():
                step = attempts.roll(state, phase.attempt, outcome)
            case phases.Ordering():
                step = turns.draw_order(state, outcome)
            case _:
                raise IllegalCommand("nothing is left to chance now")
        return absence.carry_on(step) if state.absent else step

    def reseat(self, state: State, seat: int, holder: Holder) -> Step[State]:
        absent = {*state.absent, seat} if holder is Holder.NOBODY else {*state.absent} - {seat}
        return absence.carry_on((evolve(state, absent=tuple(sorted(absent))), ()))

    def sides(self, state: State) -> tuple[tuple[int, ...], ...]:
        return tuple((seat,) for seat in range(state.rules.players))

    def concede(self, state: State, seat: int) -> Step[State]:
        if seat == state.rules.judge:
            raise IllegalCommand("the judge has no match to concede")
        over = turns.finish(state.cleared(), (1 - seat,), phases.Ending.CONCEDED)
        return after(Conceded(seat), then=over)

    def winners(self, state: State) -> tuple[int, ...]:
        return state.phase.winners if isinstance(state.phase, phases.Over) else ()

    def bot(self, state: State, level: Level, rng: Random) -> Move:
        return bots.choose(self, state, level, rng)
