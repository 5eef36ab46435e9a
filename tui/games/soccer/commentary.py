"""Soccer's commentary. The wording varies with the match alone, so a replay says the same."""

from collections.abc import Sequence

from engine import Event
from engine.soccer import events
from engine.soccer.events import Die
from engine.soccer.phases import Ending, LiningUp, Shot
from engine.soccer.pitch import NAMES, depth
from engine.soccer.spinner import Sector
from engine.soccer.state import Kick, Period, State
from tui.games.soccer.naming import scoreline, shirt, team, whose
from tui.presentation.presenter import Names

BREAKS = {
    Period.FIRST_HALF: "Half-time",
    Period.SECOND_HALF: "Full time",
    Period.FIRST_EXTRA: "Extra-time break",
    Period.SECOND_EXTRA: "End of extra time",
}
_STARTS = {
    Period.FIRST_HALF: "The teams come out for the first half.",
    Period.SECOND_HALF: "The teams are back for the second half.",
    Period.FIRST_EXTRA: "Nothing between them: it goes to extra time.",
    Period.SECOND_EXTRA: "The last period of extra time.",
    Period.SHOOT_OUT: "It will be settled by penalties.",
}
_SHOTS = {
    Shot.CLOSE: "shoots from {}",
    Shot.LONG: "lets fly from {}",
    Shot.OPEN_GOAL: "is past the keeper on {}, and shoots",
    Shot.PENALTY: "steps up to the spot",
}
_MISSES = {
    Sector.CORNER: ("Tipped round the post!", "Deflected behind!"),
    Sector.GOAL_KICK: ("Straight at the keeper!", "The keeper gathers it!"),
}
_FINISHES = ("buries it", "finds the corner", "makes no mistake", "smashes it home")
_LONG_BALL = 5


def tell(event: Event, state: State, names: Names) -> Sequence[str]:
    for teller in (_open_play, _attempt, _offence, _course):
        if line := teller(event, state, names):
            return [line]
    return []


def spell_out(event: Event, state: State, names: Names) -> Sequence[str]:
    """For plain mode: tell the dice, and the pawns that are set down while play is stopped."""
    match event:
        case events.Rolled(seat, _, pips, Die.PAWN | Die.BALL as die):
            return [
                f"{names[seat]} rolls {pips} for {'a pawn' if die is Die.PAWN else 'the ball'}."
            ]
        case events.Placed(pawn, start, end, by_referee=True):
            return [f"The referee moves {whose(pawn, names)} from {NAMES[start]} to {NAMES[end]}."]
        case events.Placed(pawn, _, end) if isinstance(state.phase, LiningUp):
            return [f"{whose(pawn, names)} lines up on {NAMES[end]}."]
        case _:
            return []


def result(ended: events.Ended, names: Names) -> str:
    goals = f"{max(ended.score)}-{min(ended.score)}"
    if ended.winner is None:
        return f"A draw: {scoreline(ended.score, names)}"
    wins = f"{team(ended.winner, names)} {'win' if len(names) > 2 else 'wins'}"
    loser = team(1 - ended.winner, names)
    match ended.ending:
        case Ending.FULL_TIME:
            return f"{wins} {goals}"
        case Ending.SHOOT_OUT:
            return f"{wins} on penalties, after {goals}"
        case Ending.TOO_FEW_PAWNS:
            return f"{wins}, with too few pawns left for {loser}"
        case Ending.CONCEDED:
            return f"{wins}: conceded by {loser}"


def _open_play(event: Event, state: State, names: Names) -> str | None:
    match event:
        case events.Moved(pawn, start, path):
            way = depth(pawn.side, path[-1]) - depth(pawn.side, start)
            verb = "runs" if way > 0 else "drops back" if way < 0 else "moves across"
            return f"{whose(pawn, names)} {verb} from {NAMES[start]} to {NAMES[path[-1]]}."
        case events.Kicked(pawn, _, path):
            return f"{whose(pawn, names)} {_kick(event)} to {NAMES[path[-1]]}."
        case events.Dribbled(pawn, _, end):
            return f"{whose(pawn, names)} dribbles on to {NAMES[end]}."
        case events.Received(pawn, passes):
            return f"{'Straight to' if passes == 1 else 'And on to'} the {shirt(pawn)}!"
        case events.Intercepted(pawn):
            return f"Given away! {whose(pawn, names)} has it."
        case events.Loose(square):
            return f"The ball is loose on {NAMES[square]}: a chase!"
        case events.Controlled(pawn):
            return f"{whose(pawn, names)} has the ball."
        case events.Battled():
            return _battle(event, names)
        case events.Placed(pawn, _, end, by_referee=False) if type(state.phase) is not LiningUp:
            return f"{whose(pawn, names)} takes up {NAMES[end]} for the corner."
        case events.StoodStill(side):
            return f"No move from {team(side, names)}."
        case _:
            return None


def _kick(kicked: events.Kicked) -> str:
    side = kicked.pawn.side
    gained = depth(side, kicked.path[-1]) - depth(side, kicked.start)
    if gained >= _LONG_BALL:
        return "launches it"
    return "plays it forward" if gained > 0 else "lays it back" if gained < 0 else "squares it"


def _battle(battle: events.Battled, names: Names) -> str:
    totals = [
        f"{roll}+{bonus}" if bonus else str(roll)
        for roll, bonus in zip(battle.rolls, battle.bonuses, strict=True)
    ]
    if (won := battle.winner) is None:
        return f"A battle, and nothing in it: {totals[0]} against {totals[1]}. Again!"
    winner, loser = (whose(battle.pawns[side], names) for side in (won, 1 - won))
    return f"A battle! {winner} beats {loser}, {totals[won]} against {totals[1 - won]}."


def _attempt(event: Event, state: State, names: Names) -> str | None:
    match event:
        case events.Spun(shooter, square, shot, index, sector):
            miss = "" if sector is Sector.GOAL else f" {_MISSES[sector][index // 4]}"
            return f"{whose(shooter, names)} {_SHOTS[shot].format(NAMES[square])}...{miss}"
        case events.Goal(scorer, _, score):
            finish = _FINISHES[(sum(score) + scorer.number) % len(_FINISHES)]
            return f"GOAL! The {shirt(scorer)} {finish}. {scoreline(score, names)}."
        case events.ShootOutSpun(side, _, scored, tally):
            outcome = "scored!" if scored else "missed!"
            return f"A penalty for {team(side, names)}: {outcome} {tally[0]}-{tally[1]}."
        case _:
            return None


def _offence(event: Event, state: State, names: Names) -> str | None:
    match event:
        case events.Foul(pawn, red):
            card = "A second yellow, and so a red!" if red else "Yellow card."
            return f"A foul by {whose(pawn, names)}! {card}"
        case events.SentOff(pawn, square):
            return f"{whose(pawn, names)} on {NAMES[square]} is sent off."
        case events.Offside(pawn, square):
            return f"The flag is up! {whose(pawn, names)} is offside on {NAMES[square]}."
        case events.CrossedHalfway(pawn, start):
            return f"{whose(pawn, names)} crosses halfway, and is sent back to {NAMES[start]}."
        case events.TimedOut(seat):
            return f"{names[seat]} runs out of time."
        case events.PenaltyAwarded(shooter):
            return f"Penalty to {team(shooter.side, names)}!"
        case _:
            return None


def _course(event: Event, state: State, names: Names) -> str | None:
    match event:
        case events.Tossed((home, away), first):
            verdict = "Again!" if first is None else f"{team(first, names)} to go first."
            return f"The toss: {home} for {team(0, names)}, {away} for {team(1, names)}. {verdict}"
        case events.PeriodStarted(period):
            return _STARTS[period]
        case events.PeriodEnded(period, score):
            return f"{BREAKS[period]}: {scoreline(score, names)}."
        case events.Awarded(side, Kick.KICK_OFF):
            return f"{team(side, names)} to kick off."
        case events.Awarded(side, kick, square):
            return f"{kick.value.capitalize()} to {team(side, names)}, on {NAMES[square]}."
        case events.LinedUp(side):
            return f"{team(side, names)}'s team is ready."
        case events.Ended():
            return f"It's all over! {result(event, names)}."
        case _:
            return None
