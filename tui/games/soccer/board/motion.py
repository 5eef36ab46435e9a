"""A step of the match as a film: pawns run, dice tumble, the spinner turns and the shot flies.

A film knows nothing of the screen's size. Its places are in squares.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from math import dist

from attrs import evolve, frozen

from engine import Event
from engine.soccer import events, spinner
from engine.soccer.events import Die
from engine.soccer.pitch import (
    BY_NAME,
    COLUMNS,
    HOME,
    OFF,
    ROWS,
    Side,
    Square,
    seen_by,
)
from engine.soccer.referee import keepers_square
from engine.soccer.spinner import Sector
from engine.soccer.state import State
from engine.soccer.team import KEEPER, Pawn
from tui.games.soccer.board.layout import Point
from tui.widgets.dice import tumbling

# How many frames each motion takes, and for how many its end is held.
MIN_TRAVEL, MAX_TRAVEL = 3, 7
TUMBLES, SPINS, FLIGHT, REGROUP = 3, 7, 6, 4
GLANCE, HOLD, CHEER = 3, 7, 12
_IN_THE_NET = 0.3
_PENALTY_SPOT = BY_NAME["d15"]


@frozen
class Pose:
    """One frame."""

    pawns: Mapping[Pawn, Point]
    ball: Point
    score: tuple[int, int]
    die: events.Rolled | None = None
    incident: Event | None = None
    """The battle, shot, card or whistle that is under way."""
    needle: float | None = None
    """While the spinner is on the pitch: the sector that it points at."""
    striding: frozenset[Pawn] = frozenset()
    cheering: Side | None = None
    settled: bool = False
    """Whether the incident's outcome is on the board, and so may be told."""


def make_pose(state: State) -> Pose:
    pawns = {
        Pawn(team.side, number): Point.of(square)
        for team in state.teams
        for number, square in enumerate(team.squares)
        if square != OFF
    }
    return Pose(pawns, Point.of(state.ball), state.score)


def make_film(before: State, happened: Sequence[Event], after: State) -> list[Pose]:
    """Make the frames of these events. For a restart, everybody then runs to their places."""
    poses = [make_pose(before)]
    for event, following in zip_longest(happened, happened[1:]):
        if not (isinstance(event, events.Rolled) and isinstance(following, events.Rolled)):
            last = poses[-1]
            poses += _film_event(Pose(last.pawns, last.ball, last.score), event, after)
    if len(poses) > 1 and any(isinstance(event, events.Awarded) for event in happened):
        poses += _regroup(poses[-1], make_pose(after))
    return poses[1:]


def find_outcome(film: Sequence[Pose]) -> int:
    """Give the first frame from which on nothing is in doubt."""
    return max((n + 1 for n, pose in enumerate(film) if not pose.settled), default=0)


def find_climax(film: Sequence[Pose]) -> int | None:
    """Give the last frame of a shot or a card, before any whistle and the run to the restart."""
    kinds = events.Goal | events.Spun | events.ShootOutSpun | events.Foul
    return max((n for n, pose in enumerate(film) if isinstance(pose.incident, kinds)), default=None)


def trace(event: Event | None, state: State) -> list[Point]:
    """List the way that a pawn or the ball went. `state` is the one that came of it."""
    match event:
        case events.Moved() | events.Kicked():
            return [*map(Point.of, (event.start, *event.path))]
        case events.Dribbled():
            return [Point.of(event.start), Point.of(event.end)]
        case events.Spun(shooter, square, sector=sector):
            return _aim(shooter.side, square, sector, state)
        case _:
            return []


def _aim(side: Side, square: Square, sector: Sector, state: State) -> list[Point]:
    """List a shot's way: into the net, to the keeper, or off a post and out to the corner."""
    start, middle = Point.of(square), COLUMNS / 2
    line, outward = (ROWS, 1) if side == HOME else (0, -1)
    near = -1 if start.across < middle else 1
    match sector:
        case Sector.GOAL:
            return [start, Point(line + outward * _IN_THE_NET, middle - near / 2)]
        case Sector.CORNER:
            corner = Point(line - outward / 2, middle + near * (middle - 0.5))
            return [start, Point(line, middle + near), corner]
        case Sector.GOAL_KICK:
            return [start, Point.of(keepers_square(state.teams[1 - side]))]


def _film_event(pose: Pose, event: Event, after: State) -> Iterator[Pose]:
    match event:
        case events.Moved(pawn):
            yield from _run(pose, pawn, trace(event, after))
        case events.CrossedHalfway(pawn, start, path):
            yield from _run(pose, pawn, [*map(Point.of, (start, *path))])
            yield from [evolve(pose, incident=event, settled=True)] * HOLD
        case events.Kicked():
            yield from (evolve(pose, ball=point) for point in _travel(trace(event, after)))
        case events.Dribbled(pawn):
            run = _run(pose, pawn, trace(event, after))
            yield from (evolve(each, ball=each.pawns[pawn]) for each in run)
        case events.Rolled(die=Die.PAWN | Die.BALL):
            for n in range(TUMBLES):
                yield evolve(pose, die=evolve(event, pips=tumbling(event.pips, n)))
        case events.Battled() if event.winner is not None:
            for n in range(TUMBLES):
                rolls = tuple(tumbling(roll, n) for roll in event.rolls)
                yield evolve(pose, incident=evolve(event, rolls=rolls))
            yield from [evolve(pose, incident=event, settled=True)] * GLANCE
        case events.Spun():
            yield from _shoot(pose, event, after)
        case events.Goal(scorer, _, score):
            cheer = evolve(pose, score=score, incident=event, cheering=scorer.side, settled=True)
            yield from [cheer] * CHEER
        case events.ShootOutSpun():
            yield from _take_penalty(pose, event, after)
        case events.Foul() | events.Offside() | events.PeriodEnded():
            yield from [evolve(pose, incident=event, settled=True)] * HOLD
        case _:
            pass


def _travel(way: Sequence[Point], frames: int | None = None) -> Iterator[Point]:
    """Yield a point for each frame, evenly along the way and ending at its end."""
    legs = len(way) - 1
    frames = frames or min(max(legs, MIN_TRAVEL), MAX_TRAVEL)
    for n in range(1, frames):
        leg, share = divmod(n * legs / frames, 1)
        yield way[int(leg)].towards(way[int(leg) + 1], share)
    yield way[-1]


def _run(pose: Pose, pawn: Pawn, way: Sequence[Point]) -> Iterator[Pose]:
    for n, point in enumerate(_travel(way)):
        striding = frozenset(() if n % 2 else (pawn,))
        yield evolve(pose, pawns={**pose.pawns, pawn: point}, striding=striding)


def _shoot(pose: Pose, spun: events.Spun, after: State) -> Iterator[Pose]:
    """The needle slows to a stop, and only then does the ball fly and the keeper dive."""
    pose = evolve(pose, incident=spun)
    for left in reversed(range(SPINS)):
        yield evolve(pose, needle=spun.index - left * (left + 1) / 4)
    pose = evolve(pose, needle=spun.index)
    yield from [pose] * GLANCE
    way, keeper = trace(spun, after), Pawn(1 - spun.shooter.side, KEEPER)
    stands = pose.pawns[keeper]
    beaten = stands._replace(across=COLUMNS - stands.across)
    is_in_the_way = spun.sector is Sector.GOAL and dist(stands, way[-1]) < 1
    saved = spun.sector is Sector.GOAL_KICK
    dive = _travel([stands, way[-1] if saved else beaten if is_in_the_way else stands], FLIGHT)
    for ball, hands in zip(_travel(way, FLIGHT), dive, strict=True):
        pose = evolve(pose, ball=ball, pawns={**pose.pawns, keeper: hands})
        yield pose
    if spun.sector is not Sector.GOAL:
        yield from [evolve(pose, settled=True)] * HOLD


def _take_penalty(pose: Pose, spun: events.ShootOutSpun, after: State) -> Iterator[Pose]:
    """A penalty of the shoot-out has only the taker and the keeper on the pitch."""
    side, rivals = spun.side, after.teams[1 - spun.side]
    way = _aim(side, seen_by(side, _PENALTY_SPOT), spinner.PENALTY[spun.index], after)
    taker = Pawn(side, after.teams[side].numbers[-1])
    pawns = {taker: way[0], Pawn(rivals.side, KEEPER): Point.of(keepers_square(rivals))}
    pose = evolve(pose, pawns=pawns, incident=spun, needle=spun.index)
    yield from (evolve(pose, ball=point) for point in (way[0], *_travel(way, 2)))
    yield evolve(pose, ball=way[-1], settled=True)


def _regroup(start: Pose, end: Pose) -> Iterator[Pose]:
    for n in range(1, REGROUP):
        share = n / REGROUP
        pawns = {p: start.pawns.get(p, to).towards(to, share) for p, to in end.pawns.items()}
        running = frozenset(p for p in pawns if n % 2 and pawns[p] != end.pawns[p])
        ball = start.ball.towards(end.ball, share)
        yield Pose(pawns, ball, end.score, striding=running, settled=True)
