"""Who is playing, where they stand, and the Safe cards that they hold."""

from textual.content import Content

from engine.trivia.state import State
from tui.widgets.canvas import Canvas, fit
from tui.widgets.scene import Scene
from tui.widgets.seats import fit_name, format_name, pawn

HAND_HEIGHT = 4
_SAFE = "$secondary"


def draw_players(canvas: Canvas, scene: Scene[State]) -> None:
    draw = _draw_strip if canvas.height == 1 else _draw_list
    draw(canvas, scene)


def _draw_strip(canvas: Canvas, scene: Scene[State]) -> None:
    """Everybody on one line, in as many words as there is room for."""
    seats = range(len(scene.names))
    forms = [(24, " Safe", True), (10, " Safe", True), (10, "S", True)]
    for form in [*forms, *((longest, "S", False) for longest in range(10, 1, -1))]:
        line = Content("  ").join(_brief(scene, seat, *form) for seat in seats)
        if line.cell_length <= canvas.width:
            break
    canvas.part(0, 0, canvas.width, 1, "on $surface").centre(0, line)


def _draw_list(canvas: Canvas, scene: Scene[State]) -> None:
    inside = canvas.box("$line", title=Content.styled("Players", "$text-muted"))
    for seat, space in enumerate(scene.state.pawns):
        safes = scene.state.safes[seat]
        held = (f" {safes} Safe" if safes else "", _SAFE)
        start = inside.right(seat, Content.assemble(held, f" {space:2} "))
        inside.write(0, seat, "▸" if seat == scene.actor else " ", "bold $accent")
        name = Content.assemble(format_name(seat, scene.names), _stand_in(scene, seat))
        inside.write(1, seat, fit(name, start - 1))


def draw_hand(canvas: Canvas, scene: Scene[State]) -> None:
    """The Safe cards of the person at this screen; with several or none, of whoever acts."""
    acting = scene.state.turn if scene.actor is None else scene.actor
    seat = scene.seats[0] if len(scene.seats) == 1 else acting
    safes = scene.state.safes[seat]
    if not safes:
        return
    fanned = min(safes - 1, canvas.width - 6)
    left = (canvas.width - 6 - fanned) // 2
    for x in range(left, left + fanned + 1):
        canvas.part(x, 0, 6, 3).box(_SAFE).write(0, 0, "SAFE", f"bold {_SAFE}")
    canvas.centre(3, Content.assemble(pawn(seat), f" ×{safes}"))


def _brief(scene: Scene[State], seat: int, longest: int, safe: str, spaces: bool) -> Content:
    name, safes = fit_name(scene.names[seat], longest), scene.state.safes[seat]
    space = scene.state.pawns[seat]
    return Content.assemble(
        pawn(seat),
        " ",
        name.stylize("bold underline") if seat == scene.actor else name,
        _stand_in(scene, seat) if spaces else "",
        (f" on {space}" if spaces and space else "", "$text-muted"),
        (f"{',' * spaces} {safes}{safe}" if safes else "", _SAFE),
    )


def _stand_in(scene: Scene[State], seat: int) -> tuple[str, str]:
    return " (bot)" if scene.has_stand_in(seat) else "", "$text-muted"
