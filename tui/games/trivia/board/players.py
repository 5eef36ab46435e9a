"""Who is playing, who leads, whose turn it is, and each player's hand of Safe cards."""

from textual.content import Content
from textual.geometry import Region

from engine.trivia import state as phases
from engine.trivia.state import State
from tui.games.trivia.board import pawns
from tui.games.trivia.board.looks import SAFE
from tui.games.trivia.board.offers import place
from tui.games.trivia.board.piles import draw_safe_card
from tui.games.trivia.board.track import draw_picture
from tui.widgets import cards
from tui.widgets.canvas import MUTED, Canvas, fit
from tui.widgets.colours import PAPER
from tui.widgets.scene import Scene
from tui.widgets.seats import fit_name, format_name, pawn

MAX_ROWS = 9
MAX_CARDS_SHOWN = 4
"""A larger hand has its number written on it."""
_PLACES = "1st", "2nd", "3rd", "4th", "5th", "6th"
_DOING: dict[type, str] = {
    phases.ToRoll: "roll",
    phases.Rolling: "roll",
    phases.Drawing: "answer",
    phases.Shuffling: "answer",
    phases.Dealing: "answer",
    phases.Choosing: "answer",
    phases.Typing: "answer",
    phases.Guessing: "answer",
    phases.Revealing: "answer",
    phases.Listening: "read the card",
    phases.Judging: "judge",
}


def find_mover(scene: Scene[State]) -> tuple[int, str] | None:
    """Give the seat that the table waits for, and what it is to do."""
    phase = scene.state.phase
    if isinstance(phase, phases.Opening | phases.Over):
        return None
    doing = _DOING.get(type(phase), "choose")
    if scene.actor is not None:
        return scene.actor, doing
    return scene.state.turn if isinstance(phase, phases.Rolling) else _find_answerer(phase), doing


def find_row(area: Region, seats: int, seat: int) -> Region:
    """Find a player's part of the list."""
    pitch = max(1, min(area.height // seats, MAX_ROWS))
    top = (area.height - pitch * seats + (pitch > 4)) // 2
    return Region(area.x, area.y + max(0, top) + seat * pitch, area.width, pitch - (pitch > 4))


def find_hand(row: Region) -> Region:
    """Find where the top card of a player's hand lies, in their row."""
    height = min(row.height, 6)
    width = 6 if height < 5 else 8
    return Region(row.right - width, row.y + (row.height - height) // 2, width, height)


def draw_players(canvas: Canvas, scene: Scene[State], state: State) -> None:
    """List the players as `state` has them, and mark the one whom `scene` waits for."""
    mover, area = find_mover(scene), Region(0, 0, *canvas.size)
    for seat in range(len(scene.names)):
        doing = mover[1] if mover and mover[0] == seat else ""
        row = canvas.part(*find_row(area, len(scene.names), seat), "on $panel" if doing else "")
        _draw_player(row, scene, state, seat, doing)


def tell_leader(state: State, names: tuple[str, ...], width: int) -> Content:
    best = max(state.pawns)
    leaders = [seat for seat, space in enumerate(state.pawns) if space == best]
    if len(leaders) > 1:
        return Content.assemble(
            *(pawn(seat, wide=False) for seat in leaders), f" level on {place(best)}"
        )
    return format_name(leaders[0], names, width - 16) + f" leads on {best}"


def _find_answerer(phase: phases.Phase) -> int:
    assert isinstance(phase, phases.Drawing | phases.Shuffling | phases.Dealing | phases.Asking)
    return phase.stake.seat


def _draw_player(row: Canvas, scene: Scene[State], state: State, seat: int, doing: str) -> None:
    space, left = state.pawns[seat], 1
    ahead = sum(other > space for other in state.pawns)
    rank = Content.styled(_PLACES[ahead] if max(state.pawns) else "", MUTED if ahead else "bold")
    if row.height > 1 and row.width > 24:
        stage = row.part(1, 0, min(2 * row.height + 1, row.width // 3), row.height, pawns.STAGE)
        draw_picture(stage, pawns.load_figures(state.shapes[seat], seat), max(3, row.height - 1))
        left = stage.width + 2
    right = _draw_hand(row, state.safes[seat])
    stand_in = Content.styled(" (bot)" if scene.has_stand_in(seat) else "", MUTED)
    lines = [Content(" ").join(filter(None, [rank, Content.styled(f"on {place(space)}", MUTED)]))]
    lines += [Content.styled(f"to {doing}" if doing else "", "bold $accent")]
    top = max(0, (row.height - 3) // 2)
    if row.height == 1:
        right = row.window(0, 0, right, 1).right(0, Content.assemble(" ", rank, " "))
    name = fit_name(scene.names[seat], right - left - 4 - stand_in.cell_length).stylize("bold")
    row.write(0, top, "▸" if doing else "", "bold $accent")
    row.write(left, top, fit(Content.assemble(pawn(seat), " ", name, stand_in), right - left))
    for y, line in enumerate(lines, top + 1):
        indent = 4 * (line.cell_length + 4 <= right - left)
        row.write(left + indent, y, fit(line, right - left))


def _draw_hand(row: Canvas, safes: int) -> int:
    """Fan a hand out against the right edge, and return the column where it starts."""
    top = find_hand(Region(0, 0, *row.size))
    if not safes:
        if row.height < 4 or row.width < 36:
            return row.width
        cards.draw_empty_place(row.window(*top), "no Safe card" if top.height > 4 else "no Safe")
        return top.x
    if row.height == 1:
        label = f"{safes} SAFE" if safes > 1 else "SAFE"
        edges = Content.styled("▐" * (min(safes, MAX_CARDS_SHOWN) - 1), PAPER)
        return row.right(0, edges + Content.styled(label, cards.band_style(row, SAFE.colour)))
    step, shown = 1 + (row.width >= 36), min(safes, MAX_CARDS_SHOWN)
    for behind in reversed(range(shown)):
        card = top.translate((-behind * step, 0))
        draw_safe_card(row.window(*card), safes, covered=behind > 0)
        if behind < shown - 1:
            cards.draw_shadow(row, card)
    return top.x - (shown - 1) * step
