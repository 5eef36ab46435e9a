"""The frames of a step: the die tumbles, cards fly and turn over, and pawns hop."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto

from attrs import evolve, frozen

from engine import Event
from engine.trivia import events
from engine.trivia.state import State
from tui.widgets.scene import Scene

TUMBLES = 5
FLIGHT = 0.2, 0.5, 0.8
SAFE_FLIGHT = 0.1, 0.25, 0.45, 0.65, 0.85, 1.0
TURN = 0.2, 0.4, 0.6, 0.8
MAX_SLOW_HOPS = 4
"""In a longer move the pawn does not stop on the spaces between, to be done in half a second."""


class Action(Enum):
    """What a card is doing."""

    DRAW = auto()
    TURN_UP = auto()
    TURN_OVER = auto()
    TAKE_SAFE = auto()
    PLAY_SAFE = auto()


@frozen
class Flight:
    """A card on its way, from 0 to 1. `number` is a question's category, or a Safe card's seat."""

    action: Action
    progress: float
    number: int = 0


@frozen
class Hop:
    """A pawn in the air between two neighbouring spaces."""

    seat: int
    start: int
    end: int


@frozen
class Pose:
    """One frame: the scene that the table shows, and the state that the track and players show."""

    table: Scene[State]
    state: State
    tumble: int | None = None
    flight: Flight | None = None
    hop: Hop | None = None


def rest(scene: Scene[State]) -> Pose:
    return Pose(scene, scene.state)


def make_film(scene: Scene[State]) -> list[Pose]:
    """List the frames that lead to this scene. A step's frames begin those of its deal."""
    if any(isinstance(event, events.OpeningRoll) for event in scene.events):
        return [evolve(rest(scene), tumble=frame) for frame in range(TUMBLES + 2)]
    film = [rest(scene.before)]
    for event in scene.events:
        film += _animate(event, scene, Pose(film[-1].table, film[-1].state))
    return film[1:]


def _animate(event: Event, step: Scene[State], pose: Pose) -> Iterator[Pose]:
    match event:
        case events.Rolled():
            yield from (evolve(pose, tumble=frame) for frame in range(TUMBLES))
            yield pose
        case events.Asked(question=question):
            pose = evolve(pose, table=step)
            yield from _fly(pose, Action.DRAW, FLIGHT, question.category)
            yield from _fly(pose, Action.TURN_UP, TURN, question.category)
        case events.Judged():
            yield from _fly(pose, Action.TURN_OVER, TURN[:2])
            yield from _fly(evolve(pose, table=step), Action.TURN_OVER, TURN[2:])
        case events.SafeTaken(seat):
            yield from _fly(pose, Action.TAKE_SAFE, SAFE_FLIGHT, seat)
        case events.SafePlayed(seat):
            yield from _fly(evolve(pose, state=step.state), Action.PLAY_SAFE, SAFE_FLIGHT, seat)
        case events.Moved():
            yield from _hop(pose, event)
        case _:
            pass


def _fly(pose: Pose, action: Action, stages: Sequence[float], number: int = 0) -> Iterator[Pose]:
    return (evolve(pose, flight=Flight(action, progress, number)) for progress in stages)


def _hop(pose: Pose, move: events.Moved) -> Iterator[Pose]:
    way = 1 if move.end > move.start else -1
    for space in range(move.start + way, move.end + way, way):
        yield evolve(pose, hop=Hop(move.seat, space - way, space))
        if space == move.end or abs(move.end - move.start) <= MAX_SLOW_HOPS:
            yield evolve(pose, state=pose.state.with_pawn(move.seat, space))
