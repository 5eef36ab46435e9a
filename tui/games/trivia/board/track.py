"""The track: its spaces, the pawns that stand or hop on it, and where an answer would lead."""

from collections.abc import Sequence
from functools import lru_cache

from textual.content import Content
from textual.geometry import Region

from engine.trivia.state import Stake, State
from engine.trivia.track import START, Track
from tui.games.trivia.board import looks, pawns
from tui.games.trivia.board.layout import FLAT_WIDTH, WORD_WIDTH
from tui.games.trivia.board.looks import Look
from tui.games.trivia.board.motion import Hop
from tui.widgets.canvas import Canvas
from tui.widgets.colours import BLACK, INK, PAPER, WHITE, Colour, Depth, blank
from tui.widgets.sprites import Sprite, centre_sprite, draw_sprite, largest_that_fits

_NUMBER_WIDTH = 3
_HOP_PIXELS = 3
_MIN_BRIGHT_ROWS = 5
_MIN_SILHOUETTE_ROWS = 4
"""Smaller pictures in one ink run together, so a space has its pile's pattern instead."""
_FINISH = Look("FINISH", blank(BLACK), blank(BLACK), "")


def draw_track(canvas: Canvas, spaces: tuple[Region, ...], state: State) -> None:
    """Draw the empty track, and clear the table inside it."""
    rules = state.rules
    canvas.paste(_print_track(canvas.size, canvas.depth, spaces, rules.track, rules.categories))


def draw_space(
    canvas: Canvas, track: Track, categories: tuple[str, ...], space: int, rows: int
) -> None:
    """Fill the canvas with one space: its picture, over a band with its word or its number.

    `rows` is the size of a usual space on this track, so that all its pictures match. On a large
    track they are smaller than a pawn, and on a small one duller.
    """
    look, small = _find_look(track, categories, space), rows < _MIN_BRIGHT_ROWS
    colour, band = look.shade, look.shade if small else look.colour
    if len(categories) == 1 and space % 2 and track.categories[space] is not None:
        colour = band = look.colour
    if canvas.depth is not Depth.FULL:
        colour = "transparent"
    word = look.name if _has_word(canvas, look) else ""
    canvas.part(0, 0, *canvas.size, f"on {colour}")
    if word or not _is_flat(canvas):
        picture = canvas.window(0, 0, canvas.width, canvas.height - 1)
        numbered = canvas.width > _NUMBER_WIDTH or not space % 5
        _draw_band(canvas, word or str(space) * numbered, look.ink, band)
    else:
        picture = canvas.window(_NUMBER_WIDTH, 0, canvas.width - _NUMBER_WIDTH, canvas.height)
        _draw_band(canvas.window(0, 0, _NUMBER_WIDTH, 2), str(space), look.ink, band)
    lines = rows - 1 if small else rows - 2
    if look is _FINISH:
        draw_sprite(picture, 0, 0, _make_chequers(picture.width, 2 * picture.height))
    elif canvas.depth is Depth.FULL:
        draw_picture(picture, look.faded_pictures if small else look.pictures, lines)
    elif rows < _MIN_SILHOUETTE_ROWS or (small and canvas.depth is Depth.NONE):
        _draw_pattern(picture, look.pattern)
    else:
        _draw_silhouette(picture, look.pictures, lines)
    if word and START < space < track.finish:
        ink = f"{look.ink} on {colour}" if canvas.depth is Depth.FULL else ""
        canvas.write(0, 0, str(space), ink)


def draw_picture(canvas: Canvas, pictures: Sequence[Sprite], lines: int | None = None) -> None:
    """Centre the largest picture that fits in so many `lines`. One may be a pixel too wide."""
    lines = canvas.height if lines is None else min(lines, canvas.height)
    picture = largest_that_fits(pictures, canvas.width, lines)
    if picture is None and canvas.width > _NUMBER_WIDTH:
        picture = largest_that_fits(pictures[:1], canvas.width + 1, canvas.height)
    if picture:
        centre_sprite(canvas, picture)


def draw_stake(canvas: Canvas, spaces: Sequence[Region], state: State, stake: Stake) -> None:
    """Mark the spaces that a right and a wrong answer would move the pawn to."""
    for right, space in zip((True, False), state.outlook(stake), strict=True):
        if space != state.pawns[stake.seat]:
            crowded = space in state.pawns or space == START
            _draw_mark(canvas.window(*spaces[space]), space, right=right, crowded=crowded)


def draw_pawns(
    canvas: Canvas,
    spaces: Sequence[Region],
    state: State,
    names: Sequence[str],
    hop: Hop | None = None,
) -> None:
    """Draw each pawn on its space, the mover's in front, and one that hops in the air."""
    seats = sorted(range(len(names)), key=lambda seat: seat == state.turn)
    seats = [seat for seat in seats if hop is None or seat != hop.seat]
    for space in {state.pawns[seat] for seat in seats}:
        standing = [seat for seat in seats if state.pawns[seat] == space]
        _draw_standing(canvas.window(*spaces[space]), state, space, standing, names)
    if hop:
        _draw_hop(canvas, spaces, hop, state.shapes[hop.seat])


@lru_cache(8)
def _print_track(
    size: tuple[int, int],
    depth: Depth,
    spaces: tuple[Region, ...],
    track: Track,
    categories: tuple[str, ...],
) -> Canvas:
    canvas = Canvas(*size, depth)
    rows = min(spaces[1].height, spaces[1].width // 2 + 1)
    for space, region in enumerate(spaces):
        draw_space(canvas.window(*region), track, categories, space, rows)
    return canvas


def _find_look(track: Track, categories: tuple[str, ...], space: int) -> Look:
    if (category := track.categories[space]) is not None:
        return looks.choose_looks(categories)[category]
    return {START: looks.START, track.finish: _FINISH}.get(space, looks.CHALLENGE)


def _is_flat(canvas: Canvas) -> bool:
    return canvas.height == 2 and canvas.width >= FLAT_WIDTH


def _has_word(canvas: Canvas, look: Look) -> bool:
    if look in (looks.START, _FINISH):
        return True
    return canvas.height > 2 and canvas.width >= max(WORD_WIDTH, Content(look.name).cell_length)


def _draw_pattern(canvas: Canvas, pattern: str) -> None:
    inner = canvas.width - 2
    for y in range(canvas.height):
        canvas.write(0, y, f"│{pattern * inner}│" if inner > 0 else pattern)
    if canvas.height > 1:
        canvas.write(0, 0, f"┌{'─' * inner}┐")


def _draw_silhouette(canvas: Canvas, pictures: Sequence[Sprite], lines: int) -> None:
    """Draw a picture in dim ink. With few colours, that is what lets the pawns stand out."""
    inked = Canvas(max(canvas.width - 1, min(canvas.width, 4)), canvas.height, Depth.NONE)
    style = "dim" if canvas.depth is Depth.NONE else "$line"
    draw_picture(inked, pictures, lines)
    for y, cells in enumerate(inked.rows):
        canvas.write(0, y, "".join(character for character, _ in cells), style)


def _draw_band(canvas: Canvas, label: str, ink: Colour, colour: Colour) -> None:
    """Write a label on the bottom row. With no colours, a bracket shows how far the space goes."""
    band = canvas.part(0, canvas.height - 1, canvas.width, 1, f"bold {ink} on {colour}")
    if canvas.depth is Depth.NONE and band.width != _NUMBER_WIDTH:
        band.write(0, 0, f"└{'─' * (band.width - 2)}┘", "not bold")
    band.centre(0, label, "not bold" if label.isdigit() else "")


def _draw_mark(canvas: Canvas, space: int, *, right: bool, crowded: bool) -> None:
    """Cover a space with a tick or a cross, or only tag it if there is more on it to see."""
    sign, ink = ("✓", looks.RIGHT_INK) if right else ("✗", looks.WRONG_INK)
    solid = " reverse" if canvas.depth is Depth.NONE else ""
    style = f"bold {ink} on {PAPER}{solid}"
    if crowded:
        canvas.write(0, 0, f" {sign} " if canvas.height > 2 else sign, style)
        return
    word = "right" if right else "wrong"
    labels = [label for label in (f"if {word}", word) if len(label) <= canvas.width]
    if canvas.height < _MIN_BRIGHT_ROWS:
        paper = canvas.part(0, 0, *canvas.size, style)
        lines = [sign, *labels[:1], str(space)][: canvas.height]
        for y, line in enumerate(lines, (canvas.height - len(lines)) // 2):
            paper.centre(y, line)
        return
    paper = canvas.part(0, 0, *canvas.size, f"{INK} on {PAPER}")
    picture = paper.window(0, 0, paper.width, paper.height - 1)
    draw_picture(picture, looks.load_pictures(word), picture.height - 1)
    signed = [f"{sign} {label}" for label in labels[:1] if len(label) + 2 <= canvas.width]
    paper.part(0, paper.height - 1, paper.width, 1, style).centre(0, [*signed, *labels, sign][0])
    paper.write(0, 0, str(space))


def _draw_standing(
    canvas: Canvas, state: State, space: int, standing: Sequence[int], names: Sequence[str]
) -> None:
    """Black a space out behind its pawns. START and FINISH keep their word."""
    track = state.rules.track
    keeps_word = space in (START, track.finish) and canvas.height > 1
    stage = canvas.part(0, 0, canvas.width, canvas.height - keeps_word, pawns.STAGE)
    if _is_flat(stage) and not keeps_word:
        figures = stage.window(_NUMBER_WIDTH, 0, stage.width - _NUMBER_WIDTH, 2)
        stage = stage.window(0, 0, _NUMBER_WIDTH, 2)
    else:
        figures = stage.window(0, 0, stage.width, stage.height - 1)
    pawns.draw_figures(figures, standing, state.shapes)
    pawns.draw_bases(stage, standing, names)


def _draw_hop(canvas: Canvas, spaces: Sequence[Region], hop: Hop, shape: str) -> None:
    """Draw a pawn halfway between two spaces. At the top edge it swings out over the table."""
    start, end = spaces[hop.start], spaces[hop.end]
    figures = pawns.load_figures(shape, hop.seat)
    figure = largest_that_fits(figures, spaces[1].width, spaces[1].height - 1) or figures[0]
    x = round((start.center[0] + end.center[0] - figure.width) / 2)
    y = start.bottom + end.bottom - 2 - figure.height
    draw_sprite(canvas, x, y + (_HOP_PIXELS if y < _HOP_PIXELS else -_HOP_PIXELS), figure)


@lru_cache(16)
def _make_chequers(width: int, height: int) -> Sprite:
    side = 2 if height > 4 else 1
    return Sprite.compute(
        width, height, lambda x, y: blank(BLACK) if (x // side + y // side) % 2 else WHITE
    )
