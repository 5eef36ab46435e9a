"""The skate park, where a skater rolls up, pops the trick, and lands it or bails."""

from functools import lru_cache

from attrs import frozen

from engine.skate import events, phases
from engine.skate.cards import OBSTACLE
from engine.skate.state import State
from engine.skate.trick import NO_CARDS, Trick
from tui.games.skate.board.faces import PACKAGE, find_family
from tui.games.skate.board.recap import find_news
from tui.widgets.canvas import Canvas
from tui.widgets.colours import Colour, Depth
from tui.widgets.scene import Scene
from tui.widgets.seats import colour
from tui.widgets.sprites import Sprite, draw_sprite, load_sprite

_SKY = "#00005f/ansi_black/blank"
_DUSK = "#5f005f/ansi_black/blank"
_BUILDING = "#1c1c1c/ansi_black/blank"
_WINDOW = "#5f5f00/ansi_black/blank"
_GROUND = "#6c6c6c/ansi_bright_black"
_LARGE_FROM = 8
"""The rows that a large skater needs, to stand on the board and to jump."""
_ROOFS = 5, 7, 4, 8, 6, 3, 7, 5
"""The heights of the buildings, in twelfths of the park's."""
_PROPS = {
    "flat": "",
    "gap": "",
    "rail": "rail",
    "stairs": "steps",
    **dict.fromkeys(("bank", "ramp"), "wedge"),
    **dict.fromkeys(("bench", "curb", "ledge"), "box"),
}
_BOARD_IN_THE_AIR = {
    "flip": ("edge", "upturned", "edge"),
    **dict.fromkeys(("shove", "spin"), ("flat", "end", "flat")),
    **dict.fromkeys(("grab", "manual", "lip"), ("popped",) * 3),
    "slide": ("end",) * 3,
}


@frozen
class Pose:
    """`along` is the share of the way across the park, and `up` that of the highest jump."""

    body: str
    board: str = "flat"
    along: float = 0
    up: float = 0
    thrown: bool = False
    """Whether the board has got away from the skater."""


_WAITING = Pose("ride")
_RUN_UP = (
    Pose("ride", along=0.06),
    Pose("crouch", along=0.14),
    Pose("crouch", "popped", 0.24, 0.3),
)
_FLIGHT = (0.34, 0.8), (0.44, 1), (0.54, 1)
_DESCENT = Pose("air", "flat", 0.64, 0.7)
_LANDING = (
    Pose("crouch", along=0.76),
    Pose("crouch", along=0.85),
    Pose("ride", along=0.93),
    Pose("cheer", along=1),
)
_BAIL = (
    Pose("tumble", "edge", 0.76, 0.5, thrown=True),
    Pose("tumble", "popped", 0.85, 0.2, thrown=True),
    Pose("fallen", "edge", 0.93, thrown=True),
    Pose("fallen", "upturned", 1, thrown=True),
)
TOUCHDOWN_FRAME = len(_RUN_UP) + len(_FLIGHT) + 1
RIDE_FRAMES = TOUCHDOWN_FRAME + len(_LANDING)


def draw_attempt(canvas: Canvas, attempt: events.Landed | events.Missed, frame: int) -> None:
    """Draw a frame of an attempt. Before `TOUCHDOWN_FRAME` a landing and a bail look the same."""
    trick = attempt.trick
    family = next((find_family(card) for card in trick.cards if card.target), "")
    boards = _BOARD_IN_THE_AIR.get(family, ("flat",) * len(_FLIGHT))
    flight = [Pose("air", board, *at) for board, at in zip(boards, _FLIGHT, strict=True)]
    poses = [*_RUN_UP, *flight, _DESCENT, *_choose_ending(attempt)]
    _draw_ground(canvas, trick)
    _draw_skater(canvas, attempt.seat, poses[min(frame, len(poses) - 1)])


def draw_park(canvas: Canvas, scene: Scene[State]) -> None:
    """Draw whoever is up at the start, and the end of the last attempt while it is news."""
    state = scene.state
    _draw_ground(canvas, state.trick or NO_CARDS)
    if isinstance(state.phase, phases.Over):
        _draw_skater(canvas, state.phase.winners[0], Pose("cheer", along=0.5))
        return
    last = find_news(scene, events.Landed, events.Missed)
    if isinstance(last, events.Landed | events.Missed):
        _draw_skater(canvas, last.seat, _choose_ending(last)[-1])
        boards = 3 if isinstance(last, events.Landed) else 3.3  # A bail throws its board back.
        crowded = canvas.width < boards * _load(canvas, "flat").width
        if crowded or last.seat == state.skater:
            return
    _draw_skater(canvas, state.skater, _WAITING)


def _choose_ending(attempt: events.Landed | events.Missed) -> tuple[Pose, ...]:
    return _LANDING if isinstance(attempt, events.Landed) else _BAIL


def _draw_ground(canvas: Canvas, trick: Trick) -> None:
    canvas.paste(_make_backdrop(canvas.width, canvas.height, canvas.depth))
    obstacles = [find_family(card) for card in trick.cards if card.pile == OBSTACLE]
    grinds = any(find_family(card) in {"grind", "slide"} for card in trick.cards)
    if name := _PROPS.get(obstacles[0], "cone") if obstacles else "rail" * grinds:
        prop = _load(canvas, name)
        floor = _find_floor(canvas.height)
        draw_sprite(canvas, (canvas.width - prop.width) // 2, floor - prop.height, prop)


def _draw_skater(canvas: Canvas, seat: int, pose: Pose) -> None:
    body, board = _load(canvas, pose.body, shirt=colour(seat)), _load(canvas, pose.board)
    floor, width = _find_floor(canvas.height), max(body.width, board.width)
    jump = min(floor - _load(canvas, "air").height - board.height, 3 * board.height)
    x = 1 + round(pose.along * (canvas.width - width - 2))
    y = floor - round(pose.up * jump)
    if pose.thrown:
        draw_sprite(canvas, x - board.width - 1, y - board.height, board)
    else:
        y -= board.height
        draw_sprite(canvas, x, y, board)
        y += board.height // 3  # The feet stand between the kicked-up ends.
    draw_sprite(canvas, x + (width - body.width) // 2, y - body.height, body)


def _load(canvas: Canvas, name: str, **colours: Colour) -> Sprite:
    """Load a sprite at the size that suits the park."""
    room = min(canvas.height, canvas.width * 2 // 7)
    size = "large" if room >= _LARGE_FROM else "small"
    return load_sprite(PACKAGE, "park.toml", f"{name}-{size}", **colours).scale(
        1 + (room >= 2 * _LARGE_FROM)
    )


def _find_floor(height: int) -> int:
    """Find the first row of pixels of the ground."""
    return 2 * height - 1 - (height > 7)


@lru_cache(8)
def _make_backdrop(width: int, height: int, depth: Depth) -> Canvas:
    floor = _find_floor(height)

    def pixel(x: int, y: int) -> Colour:
        if y >= floor:
            return _GROUND
        roof = floor - _ROOFS[x // 6 % len(_ROOFS)] * floor // 12
        if y < roof:
            return _SKY if y < floor // 2 else _DUSK
        lit = x % 6 in (1, 4) and (y - roof) % 3 == 1 and (x + y) % 5 < 2 and height > 6
        return _WINDOW if lit else _BUILDING

    canvas = Canvas(width, height, depth)
    draw_sprite(canvas, 0, 0, Sprite.compute(width, 2 * height, pixel))
    return canvas
