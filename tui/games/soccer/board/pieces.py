"""What stands and lies on the grass: figures, the ball, chips, lines and the pointer."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from itertools import pairwise

from attrs import frozen
from textual.geometry import Offset, Region

from engine.soccer.pitch import COLUMNS, HOME, Side, Square
from engine.soccer.team import KEEPER, Pawn
from tui.games.soccer.board import grass, kit
from tui.games.soccer.board.layout import Grid, Point
from tui.games.soccer.board.motion import Pose
from tui.widgets.canvas import Canvas
from tui.widgets.colours import BLACK, WHITE, Colour, Depth, blank
from tui.widgets.sprites import Sprite, draw_sprite

CHIP, CROSS, OFFSIDE_LINE, FLAG, DOT = "●", "×", "╏", "!", "•"
PLAIN_CHIP = "o"
"""With no colours, a chip must not look like the ball."""
_BALL_LABEL = "ball"
"""With no colours the ball is as white as the figures, so it has its name on it."""
_SKINS = "#d7875f/ansi_white", "#af5f00/ansi_white", "#ffaf87/ansi_white"
_HAIRS = "#875f00/ansi_red", "#262626/ansi_red", "#5f0000/ansi_red"


@frozen
class Size:
    """One size of the pieces. Its sprites' names begin with `name`."""

    name: str
    least: Offset
    """The smallest square that it fits."""
    number_y: int | None = None
    """The upper of the two rows of a figure's pixels that its number covers."""
    loose_ball: str = ""
    carried_ball: str = ""
    has_chip: bool = False
    """A ball or a chip with no sprite is one character."""


SIZES = (
    Size("huge", Offset(9, 10), 3, "ball_6", "ball_5", has_chip=True),
    Size("large", Offset(7, 7), 2, "ball_6", "ball_4", has_chip=True),
    Size("medium", Offset(5, 5), 1, "ball_4", "ball_4"),
    Size("small", Offset(4, 4), 1, "ball_4", "ball_3"),
    Size("mini", Offset(3, 3), None, "ball_2", "ball_2"),
    Size("tiny", Offset(0, 0)),
)


class Pieces:
    """Draws on the pitch. What is drawn later lies on top."""

    def __init__(self, canvas: Canvas, grid: Grid) -> None:
        self.canvas, self.grid = canvas, grid
        self.size = next(s for s in SIZES if grid.step.x >= s.least.x and grid.step.y >= s.least.y)
        self._colourless = canvas.depth is Depth.NONE

    def draw_offside_line(self, attack: Side, last_row: int) -> None:
        """Draw the line between the markings, which it leaves whole."""
        x, top = self.grid.to_pixel(Point(last_row + (attack == HOME), 0))
        bottom = self.grid.to_pixel(Point(0, COLUMNS)).y // 2
        for y in range(top // 2, bottom):
            if not grass.has_chalk(self.grid, x, y):
                self.canvas.overlay(x, y, OFFSIDE_LINE, f"bold {kit.OFFSIDE}")

    def draw_path(self, points: Sequence[Point], colour: Colour) -> None:
        """Draw a dotted line through the points."""
        dot = "·" if colour == kit.CHOICE and not self.size.has_chip else DOT
        for start, end in pairwise(points):
            along, across = (abs(a - b) for a, b in zip(start, end, strict=True))
            count = max(1, round((across * self.grid.step.y or along * self.grid.step.x) / 2))
            for n in range(count + 1):
                x, y = self.grid.to_pixel(start.towards(end, n / count))
                if not grass.has_chalk(self.grid, x, y // 2):
                    self.canvas.overlay(x, y // 2, dot, f"not dim bold {colour}")

    def light_square(self, square: Square, colour: Colour, brackets: str) -> None:
        """Colour the ground that a pawn stands on. With no colours, put brackets round it."""
        area = self.grid.find_pixels(square)
        if self._colourless:
            self._draw_brackets(square, brackets, "bold")
        else:
            wide = area.grow((0, 1, 0, 1))
            draw_sprite(self.canvas, *wide.offset, _make_disc(*wide.size, colour))

    def draw_base(self, square: Square) -> None:
        """Draw a chip that a pawn or the ball stands on, wide enough to show round it."""
        if self._colourless:
            self._draw_brackets(square, "()", "bold")
            return
        figure = self._place_figure(Point.of(square))
        width = max(figure.width, 5)
        left = figure.x - (width - figure.width) // 2
        draw_sprite(self.canvas, left, figure.bottom - 2, _make_disc(width, 2, kit.CHOICE))

    def draw_chip(self, square: Square, *, small: bool) -> None:
        if self.size.has_chip and not (small or self._colourless):
            self._centre(kit.load_picture(f"{self.size.name}_chip"), Point.of(square))
        else:
            self.mark_square(square, PLAIN_CHIP if self._colourless else CHIP, kit.CHOICE)

    def mark_square(self, square: Square, mark: str, colour: Colour) -> None:
        self.canvas.overlay(*self.grid.centre(square), mark, f"not dim bold {colour}")

    def mark_point(self, point: Point) -> None:
        """Mark where the ball was: in the net, after a goal."""
        x, y = self.grid.to_pixel(point)
        self.canvas.write(x, y // 2, "●", f"bold {WHITE} on {BLACK}")

    def tag_square(self, square: Square, text: str, colour: Colour, *, taken: bool) -> None:
        """Write on a patch of colour: in the middle, or above the shoulder of what stands there."""
        x, y = self.grid.centre(square)
        if taken:
            x, y = x - max(1, (self.grid.step.x - 2) // 2), self.grid.find_pixels(square).y // 2
        self.canvas.write(x, y, text, f"bold {colour} on {BLACK} reverse")

    def draw_pointer(self, square: Square) -> None:
        if self._colourless:
            self._draw_brackets(square, "[]", "bold reverse")
        else:
            area = self.grid.find_pixels(square).grow((1, 1, 1, 1))
            draw_sprite(self.canvas, *area.offset, _make_frame(*area.size))

    def draw_pose(self, pose: Pose, booked: Collection[Pawn], picking: Side | None) -> None:
        """Draw the figures and the ball. The side that is `picking` has keys on its defenders."""
        crowd, shirts = Counter(pose.pawns.values()), []
        for pawn, point in sorted(pose.pawns.items(), key=lambda item: item[1].across):
            stance = "duel" if crowd[point] > 1 else self._choose_stance(pawn, pose)
            shirts.append((pawn, self._draw_figure(pawn, point, stance, booked=pawn in booked)))
        holders = [pawn.side for pawn, point in pose.pawns.items() if point == pose.ball]
        self.draw_ball(pose.ball, holders)
        for pawn, figure in shirts:
            label = kit.label_shirt(pawn, with_key=pawn.side == picking)
            self._write_number(pawn.side, label, figure, booked=pawn in booked)

    def draw_ball(self, point: Point, holders: Sequence[Side] = ()) -> None:
        """Draw the ball loose, at its holder's forward foot, or between the feet of two."""
        x, y = self.grid.to_pixel(point)
        forward = sum(1 if side == HOME else -1 for side in holders)
        if not self.size.loose_ball:
            self.canvas.write(x + forward, y // 2, "●", f"bold {WHITE} on {BLACK}")
            return
        ball = kit.load_picture(self.size.carried_ball if holders else self.size.loose_ball)
        if self._colourless and ball.width < len(_BALL_LABEL):
            ball = kit.load_picture(self.size.loose_ball)
        left, top = x - ball.width // 2, y - ball.height // 2
        if holders:
            figure = self._place_figure(point)
            reach = figure.width // 2 + 1 - (figure.width > ball.width + 1)
            left = x + forward * reach - (ball.width - (forward > 0)) // 2
            top = figure.bottom - ball.height + (1 if forward else ball.height // 2)
            top = max(top, figure.y + ball.height // 2)
        draw_sprite(self.canvas, left, top, ball)
        if self._colourless and ball.width >= len(_BALL_LABEL):
            left += (ball.width - len(_BALL_LABEL)) // 2
            self.canvas.write(left, (top + ball.height // 2) // 2, _BALL_LABEL, "bold reverse")

    def _choose_stance(self, pawn: Pawn, pose: Pose) -> str:
        if self.size.number_y is None:
            return "stand"
        if pawn.number == KEEPER or (pawn.side == pose.cheering and self.grid.step.y > 4):
            return "reach"
        return "run" if pawn in pose.striding else "stand"

    def _place_figure(self, point: Point) -> Region:
        """Give a standing figure's pixels, moved down by one if its number would split a cell."""
        sprite = kit.load_picture(f"{self.size.name}_stand")
        x, y = self.grid.to_pixel(point)
        top = y - sprite.height // 2
        if self.size.number_y is not None:
            top += (top + self.size.number_y) % 2
        return Region(x - sprite.width // 2, top, sprite.width, sprite.height)

    def _draw_figure(self, pawn: Pawn, point: Point, stance: str, *, booked: bool) -> Region:
        sprite = _dress(pawn, f"{self.size.name}_{stance}", colourless=self._colourless)
        place = self._place_figure(point)
        if stance == "duel":
            middle = place.x + (place.width + 1) // 2
            left = middle - sprite.width if pawn.side == HOME else middle
            place = Region(left, place.y, sprite.width, place.height)
        draw_sprite(self.canvas, *place.offset, sprite)
        if booked and self.size.has_chip:
            x = place.x if pawn.side == HOME else place.right - 1
            draw_sprite(self.canvas, x, place.y - 1, _make_disc(1, 2, kit.YELLOW_CARD))
        return place

    def _write_number(self, side: Side, label: str, figure: Region, *, booked: bool) -> None:
        """With no colours, Home's shirt is solid and Away's is open, and each has its arrow."""
        if self.size.number_y is None:
            if self._colourless:
                x, y = figure.x + figure.width // 2, (figure.y + figure.height // 2) // 2
                self.canvas.write(x, y, kit.ARROWS[side], "reverse" * (side == HOME))
            return
        style = f"bold {BLACK} on {kit.SHIRTS[side]}"
        if self._colourless:
            style = "bold reverse" if side == HOME else "bold"
            if len(label) < figure.width:
                label = label + kit.ARROWS[side] if side == HOME else kit.ARROWS[side] + label
        x = figure.x + (figure.width - len(label) + (side != HOME)) // 2
        y = (figure.y + self.size.number_y) // 2
        self.canvas.write(x, y, label, style + " underline" * booked)

    def _draw_brackets(self, square: Square, pair: str, style: str) -> None:
        area, y = self.grid.find_pixels(square), self.grid.centre(square).y
        self.canvas.write(area.x - 1, y, pair[0], style)
        self.canvas.write(area.right, y, pair[1], style)

    def _centre(self, sprite: Sprite, point: Point) -> None:
        x, y = self.grid.to_pixel(point)
        draw_sprite(self.canvas, x - sprite.width // 2, y - sprite.height // 2, sprite)


@cache
def _dress(pawn: Pawn, name: str, *, colourless: bool) -> Sprite:
    """Make a pawn's figure, in its side's kit and facing the goal that it attacks."""
    shirt, skin = kit.SHIRTS[pawn.side], _SKINS[(pawn.number + pawn.side) % len(_SKINS)]
    shorts = kit.SHORTS[pawn.side]
    colours = {
        "shirt": blank(shirt) if colourless and pawn.side != HOME else shirt,
        "shorts": blank(shorts) if colourless and name.startswith("small") else shorts,
        "skin": skin,
        "hair": _HAIRS[pawn.number // 2 % len(_HAIRS)],
    }
    sprite = kit.load_picture(name, **colours, **({} if pawn.number == KEEPER else {"glove": skin}))
    return sprite if pawn.side == HOME else sprite.mirror()


@lru_cache(32)
def _make_disc(width: int, height: int, colour: Colour) -> Sprite:
    """Make a patch of one colour, with its corners cut off if it is large enough."""
    cut = min(width, height) // 3

    def pixel(x: int, y: int) -> Colour | None:
        return colour if min(x, width - 1 - x) + min(y, height - 1 - y) >= cut else None

    return Sprite.compute(width, height, pixel)


@lru_cache(8)
def _make_frame(width: int, height: int) -> Sprite:
    def pixel(x: int, y: int) -> Colour | None:
        return kit.CHOICE if x in (0, width - 1) or y in (0, height - 1) else None

    return Sprite.compute(width, height, pixel)
