"""What is being asked, and what a choice would lead to. The board and plain mode say the same."""

from collections.abc import Iterable

from engine.soccer import corner, odds, phases, preview, spinner
from engine.soccer.commands import Ball, Order
from engine.soccer.odds import Reach
from engine.soccer.phases import Decision, Purpose
from engine.soccer.pitch import Side, Square
from engine.soccer.preview import Follows, Preview
from engine.soccer.state import State
from engine.text import listed
from tui.games.soccer.naming import standing, team
from tui.presentation.commentary import format_count, format_percent
from tui.presentation.presenter import Names

WHISTLED = (Follows.OFFSIDE, Follows.CALLED)
_PURPOSES = {
    Purpose.PLAY: "move a pawn{}, and then the ball",
    Purpose.CHASE: "chase the ball: move a pawn{}",
    Purpose.REPLY: "chase the ball: move a pawn{}",
    Purpose.CLOSE_DOWN: "close down the carrier: move a pawn{}",
}
_GOAL_SECTORS = spinner.OPEN_PLAY.count(spinner.Sector.GOAL)
SHOT_ODDS = f"{_GOAL_SECTORS} spins in {len(spinner.OPEN_PLAY)} are goals"
_PLAINLY = {
    Follows.PASS: "a direct pass, and you move the ball again",
    Follows.SHOT: f"a shot! {SHOT_ODDS}",
    Follows.CONTROL: "you have the ball, and start a play",
    Follows.LOST: "the other side has the ball",
    Follows.OFFSIDE: "offside, and a free kick against you",
    Follows.CALLED: "a defender over halfway, and a free kick against you",
    Follows.WHISTLE: "time is up, and the whistle goes",
}


def task(state: State, phase: Decision) -> str:
    """Say what the actor must do, worded to follow 'Ann, ' or 'Ann is to '."""
    match phase:
        case phases.LiningUp(side):
            return "line up to kick off" if side == state.owner else "line up for the kick-off"
        case phases.ToMove(_, purpose):
            return _PURPOSES[purpose].format("")
        case phases.Moving(_, purpose, roll):
            return _PURPOSES[purpose].format(f" {format_count(roll, 'square')}")
        case phases.Kicking():
            kick = f"take the {state.restart.kick.value}: " if state.restart else ""
            return f"{kick}move the ball {format_count(phase.roll, 'square')}"
        case phases.Placing(_, made):
            return f"place a pawn for the corner ({made // 2 + 1} of {corner.PLACEMENTS // 2})"
        case phases.Dismissing():
            return "give up a field pawn for the keeper's red card"


def outcome(state: State, side: Side, command: Order, names: Names) -> str:
    """Say what the command leads to, or nothing if it settles nothing yet."""
    seen = preview.preview(state, command)
    match seen.follows:
        case Follows.BATTLE:
            assert seen.battle is not None
            return f"a battle, which you win {format_percent(seen.battle)} of the time"
        case Follows.CHASE if seen.path[-1:] == (state.ball,):
            return f"first to the ball. {_challenge(seen, side, names)}"
        case Follows.CHASE:
            chase = "a chase" if isinstance(command, Ball) else "not there yet"
            return f"{chase}. {_runners(seen, side, names)}"
        case Follows.CLOSE_DOWN:
            return f"you keep it. {_challenge(seen, side, names)}"
        case Follows.KICK | Follows.NOTHING if _offers_a_pass(state, side, seen):
            rolls = preview.passing_rolls(state, seen.path[-1])
            return f"a pass finds it on {_rolls(rolls)}" if rolls else "out of passing range"
        case follows:
            return _PLAINLY.get(follows, "")


def chances(reach: Reach) -> str:
    """Write the rolls that succeed, with their odds: 'on 2 or 6 (33%)'."""
    if reach.by_keeper:
        return "with the keeper (100%)"
    if reach.chance in (0, 1):
        return "on any roll" if reach.chance else "on no roll"
    return f"on {_rolls(reach.rolls)} ({format_percent(reach.chance)})"


def offside_note(state: State, side: Side, squares: Iterable[Square]) -> str:
    pawns = [standing(state, side, square) for square in squares]
    return f"Standing offside: {listed(pawns, 'and')}." if pawns else ""


def _offers_a_pass(state: State, side: Side, seen: Preview) -> bool:
    in_play = isinstance(state.phase, phases.ToMove | phases.Moving | phases.Placing)
    return in_play and side == state.owner and bool(seen.path)


def _challenge(seen: Preview, side: Side, names: Names) -> str:
    rivals, reach = team(1 - side, names), seen.reach[1 - side]
    if not reach.chance:
        return f"{rivals} cannot get there"
    return f"{rivals} can force a battle {chances(reach)}"


def by_a_roll(state: State, side: Side) -> str:
    """How the side would reach the ball if it left its keeper where he is."""
    return chances(Reach(odds.reach(state, side).rolls, by_keeper=False))


def _runners(seen: Preview, side: Side, names: Names) -> str:
    """Say who gets to the ball: 'Reached by you on 2 (17%), by Bo on no roll'."""
    who = {side: "you", 1 - side: team(1 - side, names)}
    return "Reached " + ", ".join(f"by {who[s]} {chances(r)}" for s, r in seen.reach.items())


def _rolls(rolls: tuple[int, ...]) -> str:
    """Write '5 or 6', '1-5' or '1,3,4'. With a slash, two rolls would read as a fraction."""
    if len(rolls) > 2 and rolls[-1] - rolls[0] == len(rolls) - 1:
        return f"{rolls[0]}-{rolls[-1]}"
    return (" or " if len(rolls) == 2 else ",").join(map(str, rolls))
