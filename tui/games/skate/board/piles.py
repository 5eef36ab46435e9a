"""The four piles, face down. With dice, an open one says what its next card may do to the odds."""

from functools import lru_cache, partial

from textual.content import Content
from textual.geometry import Region, clamp

from engine.skate import phases
from engine.skate.cards import KINDS, Kind
from engine.skate.commands import DRAWS
from engine.skate.moves import legal
from engine.skate.prospects import Prospect, prospects
from engine.skate.state import State
from tui.games.skate.board.faces import COLOURS
from tui.games.skate.board.layout import Layout, size_card
from tui.games.skate.board.prompt import Prompt, key_of
from tui.games.skate.wording import between
from tui.presentation.commentary import format_percent
from tui.widgets.canvas import MUTED, Canvas
from tui.widgets.cards import band_style, draw_pile
from tui.widgets.scene import Scene

_MIN_WORDS_WIDTH, _MIN_WORDS_HEIGHT = 9, 4
_MIN_PILE_WIDTH = 5


def place_pile(layout: Layout, kind: Kind) -> Region:
    """Give the place of a pile's cards. On a tile, which has no piles, it is off the board."""
    room = layout.place_pile(KINDS.index(kind))
    words = clamp(room.width - _MIN_PILE_WIDTH, _MIN_WORDS_WIDTH, _MIN_WORDS_WIDTH + 1)
    width = clamp(room.width - words - (room.width > 20), 0, size_card(room.height))
    return Region(*room.offset, width, min(room.height, max(4, width * 4 // 5)))


def has_ranges(layout: Layout) -> bool:
    """Say whether a pile has a row to spare, for the range of its odds."""
    return layout.place_pile(0).height > _MIN_WORDS_HEIGHT


def draw_piles(canvas: Canvas, layout: Layout, scene: Scene[State], prompt: Prompt | None) -> None:
    state, moves = scene.state, legal(scene.state)
    for at, kind in enumerate(KINDS):
        room, place = layout.place_pile(at), place_pile(layout, kind)
        if prompt:
            canvas.spot(*room, partial(prompt.take, DRAWS[kind]))
        is_open = DRAWS[kind] in moves
        key = key_of(DRAWS[kind]) if is_open and prompt and prompt.live else ""
        left, total = len(state.pile(kind)), len(state.rules.in_pile(kind))
        draw_pile(canvas.window(*place), COLOURS[kind], key, left, total)
        _, beside = room.split_vertical(place.width + (room.width - place.width > _MIN_WORDS_WIDTH))
        words = canvas.window(*beside)
        _draw_name(
            words, kind, is_open=is_open, pointed=bool(prompt and prompt.pointed == DRAWS[kind])
        )
        for y, line in enumerate(_describe(scene, kind, ranged=has_ranges(layout)), 1):
            words.write(0, y, line)


@lru_cache(4)
def find_prospects(scene: Scene[State]) -> dict[Kind, Prospect]:
    return {} if scene.state.rules.real else prospects(scene.state)


def _draw_name(canvas: Canvas, kind: Kind, *, is_open: bool, pointed: bool) -> None:
    style = band_style(canvas, COLOURS[kind]) if is_open else MUTED
    canvas.write(canvas.write(0, 0, kind.name, style), 0, "◂" * pointed, "bold $accent")


def _describe(scene: Scene[State], kind: Kind, *, ranged: bool) -> list[Content]:
    state = scene.state
    if kind not in state.rules.kinds:
        return [Content.styled("not used", MUTED)]
    lines = [Content.styled(f"{len(state.pile(kind)) or 'none'} left", MUTED)]
    if isinstance(state.phase, phases.Building) and kind in state.phase.owed:
        lines = [Content.styled("required", "bold $accent")]
    if not (prospect := find_prospects(scene).get(kind)):
        return lines
    if prospect.targets:
        lines.append(Content.assemble("odds ", (format_percent(prospect.mean), "bold")))
        if ranged:
            spread = between(format_percent(prospect.worst), format_percent(prospect.best))
            lines.append(Content.styled(spread.replace("% to ", "-"), MUTED))
    if risk := prospect.contradiction:
        share = format_percent(risk) if prospect.targets else "all"
        lines.append(Content.styled(f"{share} clash", "$warning"))
    return lines
