"""Soccer in a review: a command as advice, and why one beats another.

A reason sets what the two commands lead to side by side. Its odds are exact, and come from the
rules and not from the forecast.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import cast

from engine import Event
from engine.analysis import Decision
from engine.game import FACES
from engine.soccer import battles, commands, events, odds, phases, preview
from engine.soccer.commands import Order
from engine.soccer.game import Soccer
from engine.soccer.odds import Reach
from engine.soccer.pitch import (
    BIT,
    LONG_SHOT,
    NAMES,
    PENALTY_AREA,
    PITCH,
    SHOOTING,
    Mask,
    Side,
    depth,
    squares_in,
)
from engine.soccer.preview import Follows
from engine.soccer.spinner import Sector
from engine.soccer.state import Kick, State
from engine.soccer.team import KEEPER
from engine.text import listed
from tui.games.soccer.naming import scoreline, shirt, standing, team, whose
from tui.games.soccer.stakes import SHOT_ODDS
from tui.presentation.commentary import format_count, format_percent
from tui.presentation.explainer import Explainer
from tui.presentation.presenter import Names

_DOING = {"dribble": "Dribbling", "give": "Giving", "move": "Moving", "place": "Placing"}
_DOING |= {"let": "Letting", "step": "Stepping"}
_BETTER_PLACED = "leaves the pawns better placed for the next play", "does less for it"
_SCORES = {
    phases.Shot.CLOSE: "from close range",
    phases.Shot.LONG: "with a long shot",
    phases.Shot.OPEN_GOAL: "into an open goal",
    phases.Shot.PENALTY: "a penalty",
}


class SoccerExplainer(Explainer[State, Order]):
    leads = (
        events.Goal,
        events.ShootOutSpun,
        events.Spun,
        events.PenaltyAwarded,
        events.SentOff,
        events.PeriodEnded,
        events.Offside,
        events.Foul,
        events.Intercepted,
        events.Battled,
    )

    def describe(self, state: State, command: Order, names: Names) -> str:
        side = _find_side(state)
        match command:
            case commands.Ball(end) if state.teams[side].holds(end):
                return f"pass to the {standing(state, side, end)}"
            case commands.Ball(end):
                return f"play the ball to {NAMES[end]}"
            case commands.Dribble(end):
                return f"dribble to {NAMES[end]}"
            case commands.Move(start, end) if end == state.ball:
                return f"send the {standing(state, side, start)} to the ball"
            case commands.Move(start, end):
                return f"move the {standing(state, side, start)} to {NAMES[end]}"
            case commands.Place(start, end):
                return f"place the {shirt(state.teams[side].pawn_on(start))} on {NAMES[end]}"
            case commands.StepKeeper(end):
                return f"step the keeper to {'the ball' if end == state.ball else NAMES[end]}"
            case commands.Roll():
                return "roll for a field pawn"
            case commands.Skip():
                return "let the move go by"
            case commands.Ready():
                return "accept the line-up"
            case commands.Dismiss(square):
                return f"give up the {standing(state, side, square)}"

    def explain(self, decision: Decision, names: Names) -> str:
        state, both = decision.state, cast(tuple[Order, Order], (decision.best, decision.played))
        best, played = (_Result(state, command, names) for command in both)
        pairs = [*_contrast(best, played)]
        sentences = []
        for command, clauses in zip(both, zip(*pairs, strict=True), strict=True):
            verb, rest = self.describe(state, command, names).split(" ", 1)
            doing = _DOING.get(verb, f"{verb.capitalize()}ing")
            sentences.append(f"{doing} {rest} {', and '.join(filter(None, clauses))}.")
        return " ".join(sentences)

    def retell(self, event: Event, state: State, names: Names) -> str | None:
        match event:
            case events.Goal(scorer, shot, score):
                scores = f"{whose(scorer, names)} scores {_SCORES[shot]}"
                return f"GOAL! {scores}. {scoreline(score, names)}."
            case events.Spun(shooter, square, shot, _, sector) if sector is not Sector.GOAL:
                chance = "a penalty" if shot is phases.Shot.PENALTY else f"from {NAMES[square]}"
                return f"{whose(shooter, names)} misses {chance}."
            case events.Rolled(seat, side, pips, events.Die.BALL):
                return f"{names[seat]} rolls a {pips} for the ball{_tell_opening(state, side)}."
            case events.Rolled(seat, side, pips, events.Die.PAWN):
                return f"{names[seat]} rolls a {pips} for a pawn{_tell_reach(state, side)}."
            case events.Awarded(_, Kick.KICK_OFF):
                return ""
            case _:
                return None


EXPLAINER = SoccerExplainer()


def _find_side(state: State) -> Side:
    assert isinstance(state.phase, phases.Decision)
    return state.phase.side


def _list_choices(state: State, side: Side) -> Sequence[Order]:
    decides = isinstance(state.phase, phases.Decision) and state.phase.side == side
    return Soccer().legal(state) if decides else ()


def _tell_opening(state: State, side: Side) -> str:
    """Say whether the roll for a kick allows a shot, if any roll would have."""
    follows = [preview.preview(state, one).follows for one in _list_choices(state, side)]
    if Follows.SHOT in follows:
        return ", which sets up a shot"
    missed = follows and preview.receiving_rolls(state, side, SHOOTING[1 - side])
    return ", the wrong number for a shot" if missed else ""


def _tell_reach(state: State, side: Side) -> str:
    moves = (one for one in _list_choices(state, side) if isinstance(one, commands.Move))
    return ", which reaches the ball" * any(move.end == state.ball for move in moves)


class _Result:
    """What one command leads to. Its words follow the command: '… starts a chase'."""

    def __init__(self, state: State, command: Order, names: Names) -> None:
        self.before, self.command, self.side = state, command, _find_side(state)
        self.after = Soccer().apply(state, command, 0)[0]
        self.seen = preview.preview(state, command)
        self.us, self.them = team(self.side, names), team(1 - self.side, names)

    def tell_outcome(self) -> str:
        """Say what happens to the ball, or nothing if that is still open."""
        had_it = isinstance(self.before.phase, phases.Kicking)
        match self.seen.follows:
            case Follows.SHOT:
                return f"is a shot, where {SHOT_ODDS}"
            case Follows.BATTLE:
                return self._tell_battle()
            case Follows.CHASE:
                return self._tell_chase()
            case Follows.PASS:
                return "keeps the ball for another kick"
            case Follows.CLOSE_DOWN:
                return f"keeps the ball, {self._tell_challenge()}"
            case Follows.CONTROL:
                return "wins the ball"
            case Follows.LOST if isinstance(self.after.phase, phases.Shooting):
                return f"lets {self.them} shoot"
            case Follows.LOST:
                return (
                    f"gives the ball to {self.them}" if had_it else f"leaves {self.them} the ball"
                )
            case Follows.OFFSIDE:
                return "is offside"
            case Follows.CALLED:
                return "is whistled, for a defender over the halfway line"
            case Follows.WHISTLE:
                return "brings the whistle, since time is up"
            case Follows.KICK | Follows.NOTHING:
                return self._tell_roll()

    def _tell_roll(self) -> str:
        phase = self.after.phase
        if not isinstance(phase, phases.Rolling) or phase.purpose is phases.Purpose.PLAY:
            return ""
        return f"reaches the ball {_on_rolls(odds.reach(self.after, self.side).rolls)}"

    def _tell_battle(self) -> str:
        phase = self.after.phase
        assert self.seen.battle is not None
        assert isinstance(phase, phases.Battle)
        won, lost = (
            isinstance(battles.award(self.after, phase, side)[0].phase, phases.Shooting)
            for side in (self.side, 1 - self.side)
        )
        battle = f"a battle{' for a shot' * won}, which {self.us} wins"
        risk = f" (if not, {self.them} shoots)" * lost
        return f"brings {battle} {format_percent(self.seen.battle)} of the time{risk}"

    def _tell_chase(self) -> str:
        ours, theirs = self.seen.reach.get(self.side), self.seen.reach[1 - self.side]
        if self.after.teams[self.side].holds(self.after.ball):
            return f"gets there first, {self._tell_challenge()}"
        areas = zip((self.side, 1 - self.side), (self.us, self.them), strict=True)
        ball = BIT[self.after.ball]
        where = "".join(f" in {name}'s area" for side, name in areas if ball & PENALTY_AREA[side])
        if ours is None:
            return f"leaves the ball loose{where}, where {self.them} gets to it {_by(theirs)}"
        runners = f"{self.us} gets to it {_by(ours)} and {self.them} {_by(theirs)}"
        return f"leaves the ball loose{where}, where {runners}"

    def _tell_challenge(self) -> str:
        if not (reach := self.seen.reach[1 - self.side]).chance:
            return f"out of {self.them}'s reach"
        return f"though {self.them} can force a battle {_by(reach)}"

    def find_guards(self) -> Mask:
        """Return the side's own long-shot squares that it has a pawn on."""
        return self.after.teams[self.side].mask & LONG_SHOT[self.side]

    def list_passes(self, side: Side, *, for_a_shot: bool) -> tuple[int, ...] | None:
        """List the rolls for a direct pass from here. None if the side's next kick is not here."""
        state, phase = self.after, self.after.phase
        for_the_ball = (Follows.CHASE, Follows.BATTLE, Follows.CLOSE_DOWN)
        if not (self.seen.follows in for_the_ball or side == state.owner):
            return None
        ended = isinstance(phase, phases.Shooting | phases.LiningUp | phases.Over | phases.Toss)
        shoots = BIT[state.ball] & PENALTY_AREA[1 - side]
        if ended or shoots or state.ball == state.teams[side].squares[KEEPER]:
            return None
        return preview.receiving_rolls(state, side, SHOOTING[1 - side] if for_a_shot else PITCH)


def _contrast(best: _Result, played: _Result) -> Iterator[tuple[str, str]]:
    """Yield a clause for each command: on the ball, and on the first other thing that differs."""
    better, worse = best.tell_outcome(), played.tell_outcome()
    shoots = best.seen.follows is Follows.SHOT and better != worse
    other = None if shoots else next(_list_differences(best, played), None)
    if better != worse:
        yield better or "keeps the play going", worse or "keeps the play going"
    elif not (other and all(other)):
        yield ("", "does not") if other else _BETTER_PLACED
    if other:
        yield other


def _list_differences(best: _Result, played: _Result) -> Iterator[tuple[str, str]]:
    """Yield the ways in which the better command is better, the weightiest first."""
    side, us, them = best.side, best.us, best.them
    more, fewer = (one.list_passes(side, for_a_shot=True) for one in (best, played))
    if more and len(more) > len(fewer or ()):
        yield _tell_shot("sets up", more), _tell_shot("sets up", fewer)
    fewer, more = (one.list_passes(1 - side, for_a_shot=True) for one in (best, played))
    if more and len(more) > len(fewer or ()):
        yield _tell_shot(f"leaves {them}", fewer or ()), _tell_shot(f"leaves {them}", more)
    ground = depth(side, best.after.ball) - depth(side, played.after.ball)
    if ground > 1 and isinstance(best.before.phase, phases.Kicking):
        yield f"is {format_count(ground, 'row')} further forward", ""
    if unguarded := best.find_guards() & ~played.find_guards():
        square = NAMES[next(squares_in(unguarded))]
        yield f"guards {square}, from where {them} could shoot", "leaves it open"
    caught = [len(preview.offside_pawns(one.after, side)) for one in (best, played)]
    if caught[0] == 0 < caught[1]:
        yield "keeps the attack onside", f"leaves {us} a pawn offside"
    more, fewer = (one.list_passes(side, for_a_shot=False) for one in (best, played))
    if best.seen.follows is Follows.KICK and more and len(more) > len(fewer or ()):
        yield f"offers a direct pass {_on_rolls(more)}", f"offers one {_on_rolls(fewer or ())}"


def _tell_shot(verb: str, rolls: tuple[int, ...] | None) -> str:
    if rolls is None:
        return ""
    return f"{verb} a pass for a shot {_on_rolls(rolls)}" if rolls else f"{verb} no shot"


def _by(reach: Reach) -> str:
    return "with the keeper (100%)" if reach.by_keeper else _on_rolls(reach.rolls)


def _on_rolls(rolls: tuple[int, ...]) -> str:
    """Write rolls with their odds: 'on a 2 or 6 (33%)'."""
    if len(rolls) in (0, len(FACES)):
        return "on any roll" if rolls else "on no roll"
    share = format_percent(Fraction(len(rolls), len(FACES)))
    return f"on a {listed([*map(str, rolls)])} ({share})"
