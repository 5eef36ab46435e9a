"""The die tumbles, and pawns walk their path."""

from attrs import frozen

from engine.trivia.events import Moved, OpeningRoll, Rolled
from engine.trivia.state import State
from engine.tuples import replaced
from tui.widgets.dice import tumbling
from tui.widgets.scene import Scene

TUMBLES = 4


@frozen
class Pose:
    """The die, who rolled it, and the pawns. What a roll brings is kept back while `rolling`."""

    pips: int | None
    roller: int | None
    pawns: tuple[int, ...]
    rolling: bool = False


def at_rest(scene: Scene[State]) -> Pose:
    roll = scene.latest(Rolled, OpeningRoll)
    if isinstance(roll, Rolled | OpeningRoll):
        return Pose(roll.roll, roll.seat, scene.state.pawns)
    return Pose(None, None, scene.state.pawns)


def poses(scene: Scene[State]) -> list[Pose]:
    """The frames of the step to this scene."""
    rest, pawns = at_rest(scene), scene.before.state.pawns
    rolled = any(isinstance(event, Rolled) for event in scene.events)
    faces = [tumbling(rest.pips, n) for n in range(TUMBLES)] if rolled and rest.pips else []
    film = [Pose(face, rest.roller, pawns, rolling=True) for face in faces]
    for event in scene.events:
        if isinstance(event, Moved):
            step = 1 if event.end > event.start else -1
            for space in range(event.start + step, event.end + step, step):
                pawns = replaced(pawns, event.seat, space)
                film.append(Pose(rest.pips, rest.roller, pawns, rolled))
    return film
