"""The drawn cards, face up."""

from textual.content import Content

from engine.skate.cards import KINDS, OBSTACLE, STANCE, TRICK, WEIRD, Card
from engine.skate.trick import Trick
from tui.widgets.canvas import HEAVY, ROUND, Canvas, fit, wrap

COLOURS = {
    TRICK: "#f0705a/ansi_red",
    STANCE: "#3f9fe8/ansi_cyan",
    OBSTACLE: "#45b065/ansi_green",
    WEIRD: "#c070e8/ansi_magenta",
}
STAR = "★"
ROOM_FOR_HOW = 9
"""A card of this height has the line on how it is done."""
FLIPS = 3
_DASHED = "╭╌╮╎╰╯"


def draw_cards(
    canvas: Canvas, trick: Trick, *, numbered: bool, locked: bool = False, flip: int | None = None
) -> None:
    """In the order drawn. `flip` is the frame of the last one's turning over."""
    pitch = canvas.width // max(len(KINDS), len(trick.cards))
    for n, card in enumerate(trick.cards):
        turning = flip is not None and n == len(trick.cards) - 1
        width = max(2, pitch * (1 + (flip or 0)) // (FLIPS + 1)) if turning else pitch
        place = canvas.part(n * pitch + (pitch - width) // 2, 0, width, canvas.height)
        inside = place.box(COLOURS[card.pile], HEAVY if locked else ROUND)
        if not turning:
            _draw_edges(place, card, _number(trick, n) if numbered else "")
            _draw_face(inside, card, how=canvas.height >= ROOM_FOR_HOW)


def draw_places(canvas: Canvas, taken: int, limit: int) -> None:
    """An outline for each card that the trick still has room for."""
    pitch = canvas.width // max(len(KINDS), taken)
    for n in range(taken, min(limit, len(KINDS))):
        canvas.part(n * pitch, 0, pitch, canvas.height).box("$line", _DASHED)


def _number(trick: Trick, n: int) -> str:
    """The first TRICK card sets the target, and the others add to it."""
    card = trick.cards[n]
    sets = card.target and not any(earlier.target for earlier in trick.cards[:n])
    return str(card.target) if sets else f"+{card.adds}"


def _draw_edges(canvas: Canvas, card: Card, number: str) -> None:
    corner = f" {number} " * bool(number)
    title = f" {card.pile.name} "
    title = title if len(title + corner) <= canvas.width - 2 else title[1]
    canvas.write(1, 0, title, COLOURS[card.pile])
    canvas.write(canvas.width - 1 - len(corner), 0, corner, "bold")
    marks = _marks(card, "combo")
    marks = marks if marks.cell_length <= canvas.width - 2 else _marks(card, "c")
    canvas.write(1, canvas.height - 1, marks)


def _marks(card: Card, combo: str) -> Content:
    marks = [
        (card.beginner, "B", "bold $success"),
        (card.combo, combo, "bold $secondary"),
        (card.star, STAR, "bold $accent"),
    ]
    held = [Content.styled(mark, style) for has, mark, style in marks if has]
    return Content.assemble(" ", Content(" ").join(held), " ") if held else Content()


def _draw_face(canvas: Canvas, card: Card, *, how: bool) -> None:
    name = Content.styled(card.name, "bold")
    lines = wrap(name, canvas.width) if canvas.height > 1 else [name]
    if how:
        lines += [Content(), *wrap(Content.styled(card.how, "$text-muted"), canvas.width - 2)]
    if len(lines) > canvas.height:
        lines[canvas.height - 1 :] = [fit(lines[canvas.height - 1], canvas.width - 1) + "…"]
    for y, line in enumerate(lines, 0 if how else (canvas.height - len(lines)) // 2):
        canvas.centre(y, line)
