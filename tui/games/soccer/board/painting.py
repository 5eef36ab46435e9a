"""One picture of the board, from a scene and from what the player has in hand."""

from itertools import dropwhile

from textual.content import Content

from engine import Event
from engine.soccer import events, phases, preview
from engine.soccer.fouls import is_booked
from engine.soccer.pitch import Square
from engine.soccer.state import State
from tui.games.soccer.board import banners, motion, panels, pieces
from tui.games.soccer.board.grass import Grass
from tui.games.soccer.board.hand import Hand
from tui.games.soccer.board.layout import Grid, Layout
from tui.games.soccer.board.motion import Pose
from tui.games.soccer.board.pieces import Chip, Pieces
from tui.widgets.canvas import Canvas, fit, wrap
from tui.widgets.scene import Scene

_IN_PLAY = phases.ToMove | phases.Rolling | phases.Moving | phases.RollingBall | phases.Kicking


def paint_pitch(canvas: Canvas, grid: Grid, hand: Hand | None, *, colourless: bool) -> Pieces:
    grass = Grass(canvas, grid)
    grass.draw()
    return Pieces(grass, hand.side if hand else None, colourless=colourless)


def paint_position(on: Pieces, scene: Scene[State], hand: Hand | None) -> None:
    state, chips = scene.state, _chips(scene.state, hand)
    _paint_offside_line(on, state)
    if hand and hand.orders and hand.start is not None:
        if not isinstance(hand.phase, phases.LiningUp | phases.Placing | phases.Dismissing):
            on.path([hand.start, *preview.preview(state, hand.orders[0]).path], pieces.PATH)
    else:
        last = scene.latest(events.Moved, events.Kicked, events.Dribbled, events.Awarded)
        on.path(motion.trail(last), pieces.TRAIL)
    on.chips(chips)
    _paint_pawns(on, state, motion.at_rest(state), chips)
    if hand and hand.start is not None:
        on.brackets(hand.start, "()", pieces.IN_HAND)
    if hand and hand.pointer is not None:
        on.brackets(hand.pointer, "[]", pieces.POINTER)


def paint_frame(on: Pieces, before: State, pose: Pose) -> None:
    _paint_offside_line(on, before)
    _paint_pawns(on, before, pose, {})


def paint_panels(canvas: Canvas, layout: Layout, scene: Scene[State], live: Event | None) -> None:
    """`live` is a die or a spinner in motion, which takes the place of the scene's."""
    panels.draw_clock(canvas.part(*layout.clock), scene.state)
    rolling = isinstance(live, events.Rolled)
    dice = [live] if isinstance(live, events.Rolled) else panels.latest_dice(scene.history())
    panels.draw_dice(canvas.part(*layout.die), dice)
    incident = panels.latest_incident(scene.history()) if rolling or not live else live
    caption = panels.draw_incident(canvas.part(*layout.incident), incident)
    under = canvas.part(*layout.caption)
    for y, line in enumerate(caption[:1] if incident is live else caption):
        under.centre(y, line, "bold" if y else "$text-muted")


def paint_banner(pitch: Canvas, scene: Scene[State], live: Event | None) -> None:
    """While `live` is a penalty of the shoot-out, the tally goes as far as that one."""
    history = dropwhile(lambda event: live is not None and event is not live, scene.history())
    if shown := banners.banner(history, scene.names):
        banners.draw_banner(pitch, shown, scene.state)


def paint_advice(canvas: Canvas, lines: list[Content]) -> None:
    """Where they cannot all be shown, the last have the room."""
    rows: list[Content] = []
    for line in reversed(lines):
        more = wrap(line, canvas.width)
        if len(rows) + len(more) > canvas.height:
            rows = [fit(line, canvas.width), *rows][-canvas.height :]
            break
        rows = [*more, *rows]
    for y, row in enumerate(rows, (canvas.height - len(rows) + 1) // 2 * (canvas.height > 2)):
        canvas.write(0, y, row)


def _paint_pawns(on: Pieces, state: State, pose: Pose, chips: dict[Square, Chip]) -> None:
    booked = [pawn for pawn in pose.pawns if is_booked(state.sheets[pawn.side], pawn.number)]
    on.pawns(pose, chips, booked)


def _paint_offside_line(on: Pieces, state: State) -> None:
    line = preview.offside_line(state, state.owner)
    if isinstance(state.phase, _IN_PLAY) and line is not None:
        on.offside_line(state.owner, line)


def _chips(state: State, hand: Hand | None) -> dict[Square, Chip]:
    in_play = isinstance(state.phase, _IN_PLAY)
    offside = preview.offside_pawns(state, state.owner) if in_play else ()
    chips = dict.fromkeys(offside, pieces.OFFSIDE)
    if hand:
        letters = hand.letters
        legal = {square: (letters.get(square, "•"), pieces.LEGAL) for square in hand.marks.legal}
        warned = {s: (legal[s][0], pieces.OFFSIDE[1]) for s in offside if s in legal}
        chips |= dict.fromkeys(hand.marks.forbidden, pieces.FORBIDDEN) | legal | warned
    return chips
