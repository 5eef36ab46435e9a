"""What sides, pawns, periods and times are called."""

from engine.soccer.pitch import NAMES, Side, Square
from engine.soccer.state import Period, State
from engine.soccer.team import Pawn
from tui.presentation.commentary import format_minutes
from tui.presentation.presenter import Names

PERIODS = {
    Period.FIRST_HALF: "1st half",
    Period.SECOND_HALF: "2nd half",
    Period.FIRST_EXTRA: "1st extra",
    Period.SECOND_EXTRA: "2nd extra",
    Period.SHOOT_OUT: "Shoot-out",
}


def team(side: Side, names: Names) -> str:
    """Name a side: 'Ann', or for a pair 'Ann & Cy'."""
    return " & ".join(names[side::2])


def shirt(pawn: Pawn) -> str:
    """Name a pawn: '9', 'defender' or 'keeper'."""
    return str(pawn.shirt or pawn.role.value)


def whose(pawn: Pawn, names: Names) -> str:
    return f"{team(pawn.side, names)}'s {shirt(pawn)}"


def standing(state: State, side: Side, square: Square) -> str:
    """Name a pawn with its square: '9 on c8'."""
    return f"{shirt(state.teams[side].pawn_on(square))} on {NAMES[square]}"


def scoreline(score: tuple[int, int], names: Names) -> str:
    return f"{team(0, names)} {score[0]}-{score[1]} {team(1, names)}"


def on_the_clock(ms: int) -> str:
    return format_minutes(ms // 1000)
