"""One picture of the board: a position with what the player has in hand, or a frame of a film."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile

from textual.content import Content

from engine import Event
from engine.soccer import events, marking, phases, preview
from engine.soccer.fouls import is_booked
from engine.soccer.pitch import LAST_COLUMN, Square, squares_in
from engine.soccer.spinner import Sector
from engine.soccer.state import State
from engine.soccer.team import Pawn
from tui.games.soccer.board import grass, incidents, kit, motion, panels, pieces
from tui.games.soccer.board.hand import Hand
from tui.games.soccer.board.layout import Grid, Layout, Point
from tui.games.soccer.board.motion import Pose
from tui.games.soccer.board.pieces import Pieces
from tui.presentation.presenter import Names
from tui.widgets.canvas import Canvas, fit, wrap
from tui.widgets.colours import WHITE
from tui.widgets.scene import Scene
from tui.widgets.seats import fit_name

MAX_NAME_LENGTH = 14
_TRAVELLING = phases.ToMove | phases.Moving | phases.Kicking
"""In the other decisions a pawn is set down: it has no path, and chips all over the pitch."""
_IN_PLAY = phases.ToMove | phases.Rolling | phases.Moving | phases.RollingBall | phases.Kicking


def paint_position(
    canvas: Canvas, layout: Layout, scene: Scene[State], hand: Hand | None, *, lettered: bool
) -> None:
    """Paint the pitch at rest, and the panels of its dice, its incident and its marks."""
    state, incident = scene.state, incidents.find_incident(scene.history())
    on, pose = (
        _paint_ground(canvas.window(*layout.pitch), layout.grid, state),
        motion.make_pose(state),
    )
    trail = [] if hand and hand.orders else _find_trail(scene, incident)
    on.draw_path(trail, kit.TRAIL)
    if isinstance(incident, events.Spun) and incident.sector is Sector.GOAL and trail:
        on.mark_point(trail[-1])
    if hand:
        _paint_choices(on, hand)
    booked, offside = _list_booked(state, pose), _list_offside(state)
    on.draw_pose(pose, booked, hand.side if hand else None)
    _paint_names(on, state.ball, hand.pointer if hand else None)
    for square in offside:
        on.tag_square(square, pieces.FLAG, kit.OFFSIDE, taken=True)
    if hand:
        _paint_chips(on, hand, lettered=lettered)

    dice = panels.find_dice(scene.history())
    if dice:
        panels.draw_die(canvas.window(*layout.die), dice[0].side, dice[0].pips)
    slot = canvas.window(*layout.incident)
    if len(dice) > 1:
        total = f"{dice[0].pips} + {dice[1].pips}"
        panels.draw_die(slot.window(0, 0, slot.width, 6), dice[1].side, dice[1].pips, total)
    elif incident:
        _paint_incident(slot, scene, incident, settled=True)
    shown = {"flag": offside, "trail": trail, "booked": booked}
    marks = [*_list_marks(state, hand, [mark for mark in shown if shown[mark]])]
    legend = layout.place_legend(has_incident=bool(incident) or len(dice) > 1)
    panels.draw_legend(canvas.window(*legend), marks)


def paint_frame(
    canvas: Canvas, layout: Layout, scene: Scene[State], before: Scene[State], pose: Pose
) -> None:
    """Paint one frame of the step from `before` to `scene`."""
    on = _paint_ground(canvas.window(*layout.pitch), layout.grid, before.state)
    on.draw_pose(pose, _list_booked(before.state, pose), None)
    _paint_names(on)
    incidents.hold_up(on.canvas, pose, _shorten(scene.names))
    if dice := [pose.die] if pose.die else panels.find_dice(before.history()):
        panels.draw_die(canvas.window(*layout.die), dice[0].side, dice[0].pips)
    if pose.incident:
        _paint_incident(canvas.window(*layout.incident), scene, pose.incident, settled=pose.settled)
    legend = layout.place_legend(has_incident=pose.incident is not None)
    panels.draw_legend(canvas.window(*legend), [*_list_marks(before.state, None)])


def paint_advice(canvas: Canvas, lines: Sequence[Content]) -> None:
    """Where they cannot all be shown, the last have the room."""
    rows: list[Content] = []
    for line in reversed(lines):
        more = wrap(line, canvas.width - 1)
        if len(rows) + len(more) > canvas.height:
            rows = [fit(line, canvas.width), *rows][-canvas.height :]
            break
        rows = [*more, *rows]
    for y, row in enumerate(rows, (canvas.height - len(rows) + 1) // 2 * (canvas.height > 2)):
        canvas.write(0, y, row)


def _paint_ground(pitch: Canvas, grid: Grid, state: State) -> Pieces:
    pitch.paste(grass.make_pitch(grid, pitch.depth))
    on = Pieces(pitch, grid)
    if (line := _find_offside_line(state)) is not None:
        on.draw_offside_line(state.owner, line)
    return on


def _paint_choices(on: Pieces, hand: Hand) -> None:
    """Paint what lies under the figures: the path, their chips, a line in the way, the pointer."""
    state, start, pointer = hand.state, hand.start, hand.pointer
    if start is not None and hand.orders and isinstance(hand.phase, _TRAVELLING):
        path = start, *preview.preview(state, hand.orders[0]).path
        on.draw_path([*map(Point.of, path)], kit.CHOICE)
    if start is not None:
        on.light_square(start, kit.IN_HAND, "{}")
    for square in hand.marks.legal:
        if _is_taken(state, square):
            on.draw_base(square)
    if start is not None and pointer is not None:
        for square in marking.find_line_in_the_way(state, start, pointer):
            on.light_square(square, kit.IN_THE_WAY, "××")
    if pointer is not None:
        on.draw_pointer(pointer)


def _paint_chips(on: Pieces, hand: Hand, *, lettered: bool) -> None:
    """Paint the marks on empty squares last, so that the ball at a pawn's foot hides none."""
    state, letters = hand.state, hand.letters if lettered else {}
    for square in hand.marks.forbidden:
        if not _is_taken(state, square):
            on.mark_square(square, pieces.CROSS, kit.FORBIDDEN)
    for square in hand.marks.legal:
        if not (taken := _is_taken(state, square)):
            on.draw_chip(square, small=not isinstance(hand.phase, _TRAVELLING))
        if square in letters:
            on.tag_square(square, letters[square], kit.CHOICE, taken=taken)


def _paint_names(on: Pieces, ball: Square | None = None, pointer: Square | None = None) -> None:
    """Light the names of the ball's square and the pointer's, and mend those under a foot."""
    if on.size.number_y is None:
        return
    for square in () if on.grid.heading else squares_in(LAST_COLUMN):
        grass.name_square(on.canvas, on.grid, square)
    for lit, colour in (ball, WHITE), (pointer, kit.CHOICE):
        if lit is not None:
            grass.name_square(on.canvas, on.grid, lit, colour)


def _paint_incident(canvas: Canvas, scene: Scene[State], incident: Event, *, settled: bool) -> None:
    if not canvas.width:
        return
    if isinstance(incident, events.ShootOutSpun):
        so_far = dropwhile(lambda event: event is not incident, scene.history())
        penalties = [event for event in so_far if isinstance(event, events.ShootOutSpun)]
        incidents.draw_shoot_out(canvas, penalties[not settled :][::-1])
    else:
        incidents.draw_panel(canvas, incident, _shorten(scene.names), settled=settled)


def _shorten(names: Names) -> Names:
    return [fit_name(name, MAX_NAME_LENGTH // (len(names) // 2)).plain for name in names]


def _find_trail(scene: Scene[State], incident: Event | None) -> list[Point]:
    """Find the way of the shot that has just been taken, or else of the last move."""
    if isinstance(incident, events.Spun):
        return motion.trace(incident, scene.state)
    last = scene.latest(events.Moved, events.Kicked, events.Dribbled, events.Awarded)
    return motion.trace(last, scene.state)


def _is_taken(state: State, square: Square) -> bool:
    return square == state.ball or any(team.holds(square) for team in state.teams)


def _find_offside_line(state: State) -> int | None:
    return preview.offside_line(state, state.owner) if isinstance(state.phase, _IN_PLAY) else None


def _list_offside(state: State) -> Sequence[Square]:
    return preview.offside_pawns(state, state.owner) if isinstance(state.phase, _IN_PLAY) else ()


def _list_booked(state: State, pose: Pose) -> list[Pawn]:
    return [pawn for pawn in pose.pawns if is_booked(state.sheets[pawn.side], pawn.number)]


def _list_marks(state: State, hand: Hand | None, others: Sequence[str] = ()) -> Iterator[str]:
    """List the marks on the pitch. Those that are easily guessed come last, and may not fit."""
    if hand and hand.marks.legal:
        yield "chip"
        if any(not _is_taken(state, square) for square in hand.marks.forbidden):
            yield "cross"
    if _find_offside_line(state) is not None:
        yield "line"
    yield from (*others, "long shot", "defender", "keeper")
    if hand and hand.marks.legal:
        yield from ("pointer", "picked")
