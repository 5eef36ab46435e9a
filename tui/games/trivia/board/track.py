"""The track, which winds to and fro across the board with the pawns on it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import ceil

from attrs import frozen
from textual.content import Content

from engine.trivia.state import Rules
from engine.trivia.track import START, Track
from tui.games.trivia.board import categories
from tui.widgets.canvas import DOUBLE, HEAVY, ROUND, Canvas
from tui.widgets.seats import colour, pawn

RIGHT = Content.styled("✓", "bold $success")
WRONG = Content.styled("✗", "bold $error")
FLAT = 2
"""The height of the smallest space: a line for its number, over one for its name."""
_BEND = 2
_WIDEST = 13


@frozen
class Course:
    """Where each space lies. `pitch` is the columns from one space to the next."""

    spaces: int
    across: int
    pitch: int
    tall: int

    @classmethod
    def fitting(cls, spaces: int, width: int, height: int) -> "Course":
        """The largest that fits, or the smallest there is."""
        for tall in (4, 3):
            for across in (9, 12):
                course = cls(spaces, across, min(width // across, _WIDEST), tall)
                if course.pitch >= 8 and course.rows <= 4 and course.height <= height:
                    return course
        across = 9 if spaces <= 27 else 12
        return cls(spaces, across, min((width - 2 * _BEND) // across, _WIDEST), FLAT)

    @property
    def rows(self) -> int:
        return ceil(self.spaces / self.across)

    @property
    def height(self) -> int:
        return self.rows * FLAT if self.tall == FLAT else self.rows * (self.tall + 1) - 1

    @property
    def wide(self) -> int:
        """The width of one space."""
        return self.pitch - 1

    def corner(self, space: int, width: int) -> tuple[int, int]:
        row, step = divmod(space, self.across)
        column = self.across - 1 - step if row % 2 else step
        margin = (width - self.across * self.pitch + 1) // 2
        return margin + column * self.pitch, row * (self.tall + (self.tall != FLAT))

    def leftward(self, space: int) -> bool:
        return space // self.across % 2 == 1

    def turns_after(self, space: int) -> bool:
        return (space + 1) % self.across == 0


@frozen
class Plan:
    """As much of the rules as the empty track shows."""

    track: Track
    categories: tuple[str, ...]


def draw_track(
    canvas: Canvas, course: Course, rules: Rules, pawns: Sequence[int], marks: Mapping[int, Content]
) -> None:
    """`marks` are `RIGHT` and `WRONG`, on the spaces to which an answer would lead."""
    plan = Plan(rules.track, rules.categories)
    canvas.paste(_empty_track(canvas.width, canvas.height, course, plan))
    for space in sorted({*pawns, *marks}):
        here = [seat for seat, at in enumerate(pawns) if at == space]
        _space(canvas, course, plan, space, here, marks.get(space))


@lru_cache(2)
def _empty_track(width: int, height: int, course: Course, plan: Plan) -> Canvas:
    canvas = Canvas(width, height)
    for space in range(course.spaces):
        if space < plan.track.finish:
            _path(canvas, course, space, *course.corner(space, canvas.width))
        _space(canvas, course, plan, space, [], None)
    return canvas


def _space(
    canvas: Canvas, course: Course, plan: Plan, space: int, here: list[int], mark: Content | None
) -> None:
    draw = _flat if course.tall == FLAT else _boxed
    draw(canvas, course, plan, space, here, mark)


def _path(canvas: Canvas, course: Course, space: int, x: int, y: int) -> None:
    leftward = course.leftward(space)
    beside = x - 1 if leftward else x + course.wide
    if not course.turns_after(space):
        canvas.write(beside, y + course.tall // 2, "‹" if leftward else "›", "$text-muted")
    elif course.tall == FLAT:
        for row, line in enumerate(("╭─", "│ ", "╰›") if leftward else ("─╮", " │", "‹╯"), y + 1):
            canvas.write(beside - leftward, row, line, "$text-muted")
    else:
        canvas.write(x + course.wide // 2, y + course.tall, "▼", "$text-muted")


def _flat(
    canvas: Canvas, course: Course, plan: Plan, space: int, here: list[int], mark: Content | None
) -> None:
    x, y = course.corner(space, canvas.width)
    label, style = _label(plan, space, course.wide)
    if here and plan.track.categories[space] is None:
        style = "bold $accent on $panel"
    over = max(0, Content(label).cell_length - course.wide)
    tile = canvas.part(x - over * course.leftward(space), y + 1, course.wide + over, 1, style)
    above = canvas.part(x, y, course.wide, 1)
    if not here:
        tile.centre(0, label)
        number = Content.styled(str(space), "bold" if mark else "$text-muted dim")
        above.centre(0, Content.assemble(mark or "", number))
        return
    if space in plan.track.challenges:
        tile.write(0, 0, "?" + " " * (course.wide - 2) + "?")
    # A pawn stands on its space and rises half a line, so that it cannot belong to the row above.
    pawns = _standing(here, course.wide)
    left, each = x + (course.wide - pawns.cell_length + 1) // 2, pawns.cell_length // len(here)
    canvas.write(left, y, Content.assemble(*(("▄" * each, colour(seat)) for seat in here)))
    canvas.write(left, y + 1, pawns)
    canvas.write(left - 1, y, mark or "")


def _boxed(
    canvas: Canvas, course: Course, plan: Plan, space: int, here: list[int], mark: Content | None
) -> None:
    tile = canvas.part(*course.corner(space, canvas.width), course.wide, course.tall)
    category = plan.track.categories[space]
    edge = "$accent" if category is None else categories.colour(category)
    if mark:
        tile.box("$success" if mark is RIGHT else "$error", HEAVY)
    else:
        tile.box(edge, DOUBLE if space in plan.track.challenges else ROUND)
    number = Content.styled(str(space), "bold" if mark else "$text-muted")
    tile.write(1, 0, Content.assemble(mark or "", number))
    label, style = _label(plan, space, course.wide)
    tile.part(0, course.tall - 1, course.wide, 1, style).centre(0, label)
    lines = course.tall - 2 if 3 * len(here) > course.wide - 2 else 1
    for line in range(lines):
        tile.centre(course.tall - 2 - line, _standing(here[line::lines], course.wide - 2))


def _standing(seats: list[int], width: int) -> Content:
    """The pawns on one space, as large as there is room for."""
    return Content.assemble(*(pawn(seat, wide=3 * len(seats) <= width) for seat in seats))


def _label(plan: Plan, space: int, width: int) -> tuple[str, str]:
    if (category := plan.track.categories[space]) is not None:
        return categories.labels(plan.categories, width)[category], categories.tile_style(category)
    if space in plan.track.challenges:
        return "CHALLENGE" if width >= len("CHALLENGE") else "?!?", "bold $accent reverse"
    return "START" if space == START else "FINISH", "bold reverse"
