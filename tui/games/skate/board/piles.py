"""The four piles, face down. With dice, an open one says what its next card may do to the odds."""

from functools import lru_cache, partial

from textual.content import Content

from engine.skate import phases
from engine.skate.cards import KINDS, Kind
from engine.skate.commands import DRAWS
from engine.skate.moves import legal
from engine.skate.prospects import Prospect, prospects
from engine.skate.state import State
from tui.games.skate.board.cards import COLOURS
from tui.games.skate.board.prompt import Prompt, key_of
from tui.games.skate.wording import between
from tui.presentation.commentary import format_percent
from tui.widgets.canvas import DOUBLE, ROUND, Canvas
from tui.widgets.scene import Scene

_BACK = "░"


def draw_piles(canvas: Canvas, scene: Scene[State], prompt: Prompt) -> None:
    state, ahead = scene.state, _prospects(scene)
    pitch, moves = canvas.width // len(KINDS), legal(state)
    for n, kind in enumerate(KINDS):
        place = canvas.part(n * pitch, 0, pitch, canvas.height)
        place.spot(0, 0, pitch, canvas.height, partial(prompt.take, DRAWS[kind]))
        is_open = DRAWS[kind] in moves
        label = _label(state, kind, prompt, is_open=is_open)
        colour = COLOURS[kind] if is_open else "$line"
        if canvas.height == 1:
            place.write(1, 0, _BACK * (pitch - 2) * bool(state.pile(kind).top), colour)
            place.centre(0, label)
            continue
        inside = place.box(colour, DOUBLE if is_open else ROUND)
        place.centre(0, label)
        if kind in ahead:
            _draw_prospect(place, inside, ahead[kind])
        else:
            _draw_back(inside, state, kind, colour)


@lru_cache(2)
def _prospects(scene: Scene[State]) -> dict[Kind, Prospect]:
    return {} if scene.state.rules.real else prospects(scene.state)


def _label(state: State, kind: Kind, prompt: Prompt, *, is_open: bool) -> Content:
    count = f" ×{len(state.pile(kind))}" * (kind in state.rules.kinds)
    if not is_open:
        return Content.styled(f" {kind.name}{count} ", "$text-muted")
    if prompt.pointed == DRAWS[kind]:
        text = f"▸{key_of(DRAWS[kind])} {kind.name}{count} "
        return Content.styled(text, f"bold reverse {COLOURS[kind]}")
    owed = isinstance(state.phase, phases.Building) and kind in state.phase.owed
    key = f" {key_of(DRAWS[kind])}" * prompt.live
    name = f" {kind.name}{'!' * owed}", f"bold {COLOURS[kind]}"
    return Content.assemble((key, "bold $accent"), name, (f"{count} ", "$text-muted"))


def _draw_back(canvas: Canvas, state: State, kind: Kind, colour: str) -> None:
    if not state.pile(kind).top:
        why = "empty" if kind in state.rules.kinds else "not in play"
        canvas.centre((canvas.height - 1) // 2, why, "$text-muted")
        return
    for y in range(canvas.height):
        canvas.write(0, y, _BACK * canvas.width, colour)


def _draw_prospect(pile: Canvas, inside: Canvas, prospect: Prospect) -> None:
    if risk := prospect.contradiction:
        warning = f"{format_percent(risk)} can't be done"
        pile.centre(pile.height - 1, f" {warning} " if pile.width > 22 else warning, "$warning")
    if not prospect.targets:
        return
    lines = [
        Content.assemble("odds become ", (f"~{format_percent(prospect.mean)}", "bold")),
        Content.styled(
            between(format_percent(prospect.worst), format_percent(prospect.best)), "$text-muted"
        ),
        Content.styled(
            f"target {between(prospect.targets[0], prospect.targets[-1])}", "$text-muted"
        ),
    ][: inside.height]
    for y, line in enumerate(lines, (inside.height - len(lines)) // 2):
        inside.centre(y, line)
