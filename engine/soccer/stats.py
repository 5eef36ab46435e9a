"""A match's numbers, made from its events."""

from collections.abc import Iterable

from attrs import define

from engine.game import Event
from engine.soccer import events
from engine.soccer.phases import Shot
from engine.soccer.state import Kick


@define
class Stats:
    """One side's numbers. The shoot-out counts in none of them but `shoot_out_goals`."""

    goals: int = 0
    touches: int = 0
    """How often it moved the ball, which measures possession.

    The match clock cannot: it counts thinking, a bot's at 10 seconds and a quick player's at 2.
    """
    shots: int = 0
    long_shots: int = 0
    corners: int = 0
    passes: int = 0
    battles_won: int = 0
    offsides: int = 0
    yellows: int = 0
    reds: int = 0
    shoot_out_goals: int = 0


def tally(told: Iterable[Event]) -> tuple[Stats, Stats]:
    """Count Home's numbers and Away's from the events."""
    sides = Stats(), Stats()
    for event in told:
        _count(sides, event)
    return sides


def _count(sides: tuple[Stats, Stats], event: Event) -> None:
    """Add one event to a tally."""
    match event:
        case events.Kicked() | events.Dribbled():
            sides[event.pawn.side].touches += 1
        case events.Received():
            sides[event.pawn.side].passes += 1
        case events.Battled() if event.winner is not None:
            sides[event.winner].battles_won += 1
        case events.Spun():
            sides[event.shooter.side].shots += 1
            sides[event.shooter.side].long_shots += event.shot is Shot.LONG
        case events.Goal():
            sides[event.scorer.side].goals += 1
        case events.Awarded(kick=Kick.CORNER):
            sides[event.side].corners += 1
        case events.Offside():
            sides[event.pawn.side].offsides += 1
        case events.Foul():
            sides[event.pawn.side].yellows += 1
            sides[event.pawn.side].reds += event.red
        case events.ShootOutSpun():
            sides[event.side].shoot_out_goals += event.scored
        case _:
            pass
