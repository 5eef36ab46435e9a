"""The rules of hurdles. In a real game, this is its folder in `engine/`."""

from collections.abc import Mapping, Sequence
from random import Random

from attrs import evolve, frozen

from engine import Command, Event, Game, IllegalCommand, Level, MalformedCommand, Option, Setup
from engine.game import DIE, Actor, Step
from engine.tuples import replaced

FALL = 1
NERVE = {Level.EASY: 5, Level.NORMAL: 12, Level.HARD: 20, Level.EXPERT: 20}
"""The metres that a bot will have at stake before it rests."""


@frozen
class Run(Command):
    pattern = "run"


@frozen
class Rest(Command):
    pattern = "rest"


COMMANDS = {str(command): command for command in (Run(), Rest())}


@frozen
class Rolled(Event):
    seat: int
    pips: int


@frozen
class Rested(Event):
    seat: int


@frozen
class Running:
    """The runner chooses, with `gained` metres at stake."""

    gained: int = 0


@frozen
class Rolling:
    gained: int


@frozen
class Over:
    winner: int


@frozen
class State:
    tape: int
    metres: tuple[int, ...]
    turn: int = 0
    phase: Running | Rolling | Over = Running()

    def moved(self, by: int) -> "State":
        reached = min(self.tape, self.metres[self.turn] + by)
        return evolve(self, metres=replaced(self.metres, self.turn, reached))

    def passed_on(self) -> "State":
        return evolve(self, turn=(self.turn + 1) % len(self.metres), phase=Running())


class Hurdles(Game[State, Command]):
    name = "hurdles"
    revision = 1
    options = (Option("metres", "Distance", "How far the tape is.", "60", ("20", "60", "110")),)

    def seat_counts(self, options: Mapping[str, str]) -> Sequence[int]:
        return range(2, 5)

    def first_state(self, setup: Setup) -> State:
        return State(int(setup.options["metres"]), (0,) * len(setup.seats))

    def actor(self, state: State) -> Actor:
        match state.phase:
            case Running():
                return state.turn
            case Rolling():
                return DIE
            case Over():
                return None

    def legal(self, state: State) -> Sequence[Command]:
        if not isinstance(state.phase, Running):
            return ()
        return (Run(), Rest()) if state.phase.gained else (Run(),)

    def parse(self, text: str) -> Command:
        if command := COMMANDS.get(text.strip().lower()):
            return command
        raise MalformedCommand("the commands are run and rest")

    def apply(self, state: State, command: Command, elapsed_ms: int | None = None) -> Step[State]:
        if not isinstance(state.phase, Running):
            raise IllegalCommand("it is nobody's turn")
        if command == Run():
            return evolve(state, phase=Rolling(state.phase.gained)), ()
        if not state.phase.gained:
            raise IllegalCommand("you must run before you rest")
        return state.passed_on(), (Rested(state.turn),)

    def resolve(self, state: State, outcome: int) -> Step[State]:
        assert isinstance(state.phase, Rolling)
        pips, seat, gained = outcome + 1, state.turn, state.phase.gained
        if pips == FALL:
            return state.moved(-gained).passed_on(), (Rolled(seat, pips),)
        state = state.moved(pips)
        phase = Over(seat) if state.metres[seat] == state.tape else Running(gained + pips)
        return evolve(state, phase=phase), (Rolled(seat, pips),)

    def sides(self, state: State) -> tuple[tuple[int, ...], ...]:
        return tuple((seat,) for seat in range(len(state.metres)))

    def concede(self, state: State, seat: int) -> Step[State]:
        return evolve(state, phase=Over(1 - seat)), ()

    def winners(self, state: State) -> tuple[int, ...]:
        return (state.phase.winner,) if isinstance(state.phase, Over) else ()

    def bot(self, state: State, level: Level, rng: Random) -> Command:
        assert isinstance(state.phase, Running)
        if level is Level.RANDOM:
            return rng.choice(self.legal(state))
        return Run() if state.phase.gained < NERVE[level] else Rest()
