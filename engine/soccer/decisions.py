"""Hand a decision's command to the rule that governs it."""

from engine.errors import IllegalCommand
from engine.soccer import commands, corner, fouls, kickoff, kicks, moves, phases
from engine.soccer.commands import Order
from engine.soccer.state import Next, State

_EXPECTED: dict[type, str] = {
    phases.LiningUp: "the side must line up first: place pawns, and then say ready",
    phases.ToMove: "a pawn moves next: roll, or step the keeper instead",
    phases.Moving: "the die is rolled, so a field pawn must move",
    phases.Kicking: "the ball must be moved now",
    phases.Placing: "before the corner, place a pawn or pass",
    phases.Dismissing: "a field pawn must leave for the keeper's red card",
    phases.Over: "the match is over",
}


def decide(state: State, command: Order) -> Next:
    """Apply a command that ends a decision. The clock is charged for it beforehand."""
    match state.phase, command:
        case phases.Moving() as phase, commands.Move(start, end):
            return moves.move(state, phase, start, end)
        case phases.ToMove() as phase, commands.StepKeeper(end):
            return moves.step_keeper(state, phase, end)
        case phases.Kicking() as phase, commands.Ball(end):
            return kicks.kick(state, phase, end)
        case phases.Kicking() as phase, commands.Dribble(end):
            return kicks.dribble(state, phase, end)
        case phases.Moving() as phase, commands.Skip():
            return moves.skip(state, phase)
        case phases.LiningUp(side), commands.Ready():
            return kickoff.ready(state, side)
        case phases.Placing() as phase, commands.Place(start, end):
            return corner.place(state, phase, start, end)
        case phases.Placing() as phase, commands.Skip():
            return corner.skip(state, phase)
        case phases.Dismissing(side), commands.Dismiss(square):
            return fouls.dismiss(state, side, square)
        case _:
            raise refuse(state)


def refuse(state: State) -> IllegalCommand:
    """Return the error for a command that does not belong to this phase."""
    return IllegalCommand(_EXPECTED.get(type(state.phase), "chance must decide first"))
