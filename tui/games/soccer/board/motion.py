"""Pawns and the ball travel their paths, dice tumble, and the spinner spins."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from attrs import evolve, frozen

from engine import Event
from engine.soccer import events, spinner
from engine.soccer.events import Die
from engine.soccer.pitch import Square
from engine.soccer.state import State
from engine.soccer.team import Pawn
from tui.widgets.dice import tumbling

TUMBLES = 3
SPINS = 7


@frozen
class Pose:
    """One frame. `showing` is the roll, the battle or the spin that is under way."""

    pawns: Mapping[Pawn, Square]
    ball: Square
    showing: Event | None = None


def at_rest(state: State) -> Pose:
    pawns = {Pawn(t.side, n): square for t in state.teams for n, square in enumerate(t.squares)}
    return Pose(pawns, state.ball)


def film(before: State, happened: Iterable[Event]) -> list[Pose]:
    """The frames of these events. Whatever the referee then moves is simply there at the end."""
    poses = [at_rest(before)]
    for event in happened:
        poses += _frames(evolve(poses[-1], showing=None), event)
    return poses[1:]


def trail(event: Event | None) -> Sequence[Square]:
    """The way that a pawn or the ball went."""
    match event:
        case events.Moved() | events.Kicked():
            return event.start, *event.path
        case events.Dribbled():
            return event.start, event.end
        case _:
            return ()


def _frames(pose: Pose, event: Event) -> Iterator[Pose]:
    match event:
        case events.Moved(pawn, _, path):
            yield from (evolve(pose, pawns={**pose.pawns, pawn: square}) for square in path)
        case events.CrossedHalfway(pawn, start, path):
            yield from (evolve(pose, pawns={**pose.pawns, pawn: s}) for s in (*path, start))
        case events.Kicked(_, _, path):
            yield from (evolve(pose, ball=square) for square in path)
        case events.Dribbled(pawn, _, end):
            yield Pose({**pose.pawns, pawn: end}, end)
        case _:
            yield from (evolve(pose, showing=each) for each in _settling(event))


def _settling(event: Event) -> Sequence[Event]:
    """The event as it looks while chance makes up its mind."""
    match event:
        case events.Rolled(die=Die.PAWN | Die.BALL):
            return [evolve(event, pips=tumbling(event.pips, n)) for n in range(TUMBLES)]
        case events.Battled() if event.winner is not None:
            faces = (tuple(tumbling(roll, n) for roll in event.rolls) for n in range(TUMBLES))
            return [evolve(event, rolls=rolls) for rolls in faces]
        case events.Spun():
            passed = range(event.index - SPINS, event.index + 1)
            return [evolve(event, index=index % spinner.SPIN.outcomes) for index in passed]
        case events.ShootOutSpun():
            return [event]
        case _:
            return ()
