"""Soccer in plain mode. Everything is in sentences, for a screen reader."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from engine.soccer import clock, marking, phases, preview
from engine.soccer.commands import Ball, Dribble, Order, StepKeeper
from engine.soccer.fouls import is_booked
from engine.soccer.legal import legal
from engine.soccer.phases import Decision
from engine.soccer.pitch import (
    LONG_SHOT,
    NAMES,
    PENALTY_AREA,
    SIDES,
    Side,
    Square,
    column,
    row,
    seen_by,
    squares_in,
)
from engine.soccer.state import State
from engine.soccer.team import Role
from tui.games.soccer import stakes
from tui.games.soccer.naming import PERIODS, on_the_clock, scoreline, standing, team, whose
from tui.presentation.presenter import Names


def prompt(state: State, names: Names) -> Sequence[str]:
    if not isinstance(phase := state.phase, Decision):
        return []
    side, name = phase.side, names[state.seat(phase.side)]
    asked = f"{name}, {stakes.task(state, phase)}. The ball is on {NAMES[state.ball]}."
    offside = stakes.offside_note(state, side, preview.offside_pawns(state, side))
    return [asked, *filter(None, [offside]), *_choices(state, phase, names)]


def picture(state: State, names: Names) -> Sequence[str]:
    time = f"{on_the_clock(state.time.played_ms)} of {on_the_clock(clock.length_ms(state))}"
    lines = [f"{scoreline(state.score, names)}. {PERIODS[state.time.period]}, {time}."]
    lines.append(_ball(state, names))
    for side in SIDES:
        lines += _side(state, side, names)
    if (line := preview.offside_line(state, state.owner)) is not None:
        lines.append(f"Offside for {team(state.owner, names)}: beyond row {line + 1}.")
    return lines


def _choices(state: State, phase: Decision, names: Names) -> list[str]:
    side = phase.side
    match phase:
        case phases.ToMove() if preview.keeper_could_reach(state):
            rolled = stakes.by_a_roll(state, side)
            step = _weighed(state, side, [StepKeeper(state.ball)], names)
            return [*step, f"  roll: a field pawn reaches the ball {rolled}."]
        case phases.ToMove():
            return []
        case phases.Moving():
            return _moves(state, side, names)
        case phases.Kicking():
            kicks = (kick for kick in legal(state) if isinstance(kick, Ball | Dribble))
            return _weighed(state, side, kicks, names)
        case _:
            return _side(state, side, names)


def _moves(state: State, side: Side, names: Names) -> list[str]:
    """List the moves onto the ball, and then where each pawn can go."""
    ends = {start: marking.marks(state, start).legal for start in marking.starts(state)}
    onto_the_ball = [some[state.ball][0] for some in ends.values() if state.ball in some]
    runs = [f"  {standing(state, side, start)} can go to {_listed(ends[start])}." for start in ends]
    return [*_weighed(state, side, onto_the_ball, names), *runs]


def _weighed(state: State, side: Side, commands: Iterable[Order], names: Names) -> list[str]:
    """List commands by outcome, one outcome a line, with the chases last."""
    alike = defaultdict(list)
    for command in commands:
        alike[stakes.outcome(state, side, command, names)].append(str(command))
    order = sorted(alike, key=lambda outcome: outcome.startswith("a chase"))
    return [f"  {', '.join(alike[outcome])}: {outcome}." for outcome in order]


def _ball(state: State, names: Names) -> str:
    on_it = [whose(t.pawn_on(state.ball), names) for t in state.teams if t.holds(state.ball)]
    held = f"with {' and '.join(on_it)}" if on_it else "loose"
    return f"The ball is on {NAMES[state.ball]}, {held}."


def _side(state: State, side: Side, names: Names) -> list[str]:
    sheet, area = state.sheets[side], list(squares_in(PENALTY_AREA[side]))
    ends = f"Penalty area {NAMES[area[0]]} to {NAMES[area[-1]]}"
    return [
        f"{team(side, names)}: goal on row {row(seen_by(side, 0)) + 1}. {ends}."
        f" Long shots come from {_listed(squares_in(LONG_SHOT[side]))}."
        f" Cards: {sheet.yellows} yellow, {sheet.reds} red.",
        *(f"  {line}." for role in Role if (line := _in_role(state, side, role))),
    ]


def _in_role(state: State, side: Side, role: Role) -> str:
    own, sheet = state.teams[side], state.sheets[side]
    pawns = {square: own.pawn_on(square) for square in squares_in(own.mask)}
    told = [
        (f"{pawn.shirt} on " if pawn.shirt else "")
        + NAMES[square]
        + " (booked)" * is_booked(sheet, pawn.number)
        for square, pawn in pawns.items()
        if pawn.role is role
    ]
    return f"{role.value.capitalize()}{'s' * (len(told) > 1)}: {', '.join(told)}" if told else ""


def _listed(squares: Iterable[Square]) -> str:
    return ", ".join(NAMES[s] for s in sorted(squares, key=lambda s: (column(s), row(s))))
