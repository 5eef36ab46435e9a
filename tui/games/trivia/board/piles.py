"""What lies along the top of the table: the die, a pile for each category, and the Safe cards."""

from collections.abc import Sequence

from textual.content import Content
from textual.geometry import Region

from engine.trivia.events import Rolled
from engine.trivia.state import SAFE_CARDS, State
from tui.games.trivia.board import looks
from tui.games.trivia.board.looks import CHALLENGE, SAFE, Look
from tui.games.trivia.board.track import draw_picture
from tui.widgets import cards
from tui.widgets.canvas import MUTED, Canvas, wrap
from tui.widgets.colours import PAPER, Depth
from tui.widgets.dice import DIE_SIDES, make_die, tumbling
from tui.widgets.scene import Scene
from tui.widgets.seats import fit_name, pawn
from tui.widgets.sprites import Sprite, draw_sprite, largest_that_fits

MIN_PILE_WIDTH = 14
"""The Safe cards' pile is left out if it would make the others narrower than this."""
_MAX_PILE_WIDTH = 26
_LOW_HEIGHT = 2
_LOW_PICTURE_WIDTH = 5
_LOW_PILE_WIDTH = 15
_EDGE = "#bcbcbc/ansi_white"


def find_piles(area: Region, categories: int) -> Sequence[Region]:
    """Place a pile for each category and then, if there is room, one more."""
    low = area.height <= _LOW_HEIGHT
    count = categories + ((area.width + 1) // (categories + 1) >= (11 if low else MIN_PILE_WIDTH))
    pitch = min((area.width + 1) // count, _MAX_PILE_WIDTH)
    width = min(pitch - (pitch > 10), 17 if low else max(2 * area.height + 2, 15))
    left = area.x + (area.width - pitch * count + pitch - width + 1) // 2
    return [Region(left + at * pitch, area.y, width, area.height) for at in range(count)]


def draw_piles(canvas: Canvas, state: State) -> None:
    """Draw the piles. A category's never thins, since a card that is asked goes underneath.

    Low piles are also the key to a track that has no words, so they end with the Challenge.
    """
    kinds, low = looks.choose_looks(state.rules.categories), canvas.height <= _LOW_HEIGHT
    places = find_piles(Region(0, 0, *canvas.size), len(kinds))
    for look, place in zip((*kinds, CHALLENGE if low else SAFE), places, strict=False):
        left = state.safe_supply if look is SAFE else SAFE_CARDS
        pile = canvas.window(*place)
        if low:
            _draw_low_pile(pile, look)
        elif left:
            top = cards.draw_pile(pile, look.colour, "", left, SAFE_CARDS)
            wide = max(top.width, min(pile.width, Content(look.name).cell_length))
            draw_back(pile.window(0, 0, wide, top.height), look)
        else:
            cards.draw_empty_place(pile, "no Safe cards left")


def draw_back(canvas: Canvas, look: Look) -> None:
    """Draw a card face down: its pile's picture and name, in a white edge if there is room."""
    width, height = canvas.size
    back = canvas.part(0, 0, width, height, f"on {look.colour}")
    edged = width >= Content(look.name).cell_length + 2
    if canvas.depth is Depth.NONE and height > 4:
        back.box(title=look.pattern.strip() * 3)
        back = back.window(0, 1, width, height - 1)
    elif edged:
        for y in range(height):
            back.write(0, y, "▌", PAPER)
            back.write(width - 1, y, "▐", PAPER)
    lines = _wrap_name(look, width, 1 + (height > 4))
    picture = back.window(edged, 0, width - 2 * edged, back.height - len(lines))
    draw_picture(picture, look.pictures, max(3, height - 2))
    style = "bold reverse" if canvas.depth is Depth.NONE else f"bold {look.ink} on {look.shade}"
    for y, line in enumerate(lines, picture.height):
        back.part(0, y, width, 1, style).centre(0, line)


def draw_safe_card(canvas: Canvas, count: int = 1, *, covered: bool = False) -> None:
    """Draw a Safe card face up, with the size of the hand that it tops if that is more than one."""
    card = canvas.part(0, 0, *canvas.size, f"on {PAPER}")
    if canvas.depth is Depth.NONE:
        card.box()
    band = card.part(0, 0, card.width, 1, cards.band_style(canvas, SAFE.colour))
    if covered:
        return
    band.centre(0, f"{count} SAFE" if count > 1 else "SAFE")
    margin = int(canvas.depth is Depth.NONE)
    inside = card.window(margin, 1, card.width - 2 * margin, card.height - 1 - margin)
    if inside.height == 1:
        inside.centre(0, "+", f"bold {looks.STEEL}")
    else:
        draw_picture(inside, SAFE.pictures, max(3, inside.height - 1))


def make_dice(pips: int | None) -> Sequence[Sprite]:
    return [make_die(pips, side) for side in DIE_SIDES]


def draw_die(canvas: Canvas, scene: Scene[State], tumble: int | None, *, rolls: bool) -> None:
    """Draw the last roll and who made it, or else say how to roll if that is awaited here."""
    roll = scene.latest(Rolled)
    pips = None if roll is None else roll.roll if tumble is None else tumbling(roll.roll, tumble)
    die = largest_that_fits(make_dice(pips), canvas.width - 8, canvas.height)
    if die is None:
        return
    bounce = 0 if tumble is None else tumble % 2
    draw_sprite(canvas, 1 - bounce, (2 * canvas.height - die.height) // 2, die)
    width = canvas.width - die.width - 2
    if rolls:
        lines = wrap(Content.assemble("Press ", ("space", "bold $accent"), " to roll"), width)
    elif roll:
        who = Content.assemble(
            pawn(roll.seat, wide=False), " ", fit_name(scene.names[roll.seat], width - 2)
        )
        lines = [who, Content.styled(f"rolled {roll.roll}" if tumble is None else "rolls", MUTED)]
    else:
        lines = []
    for y, line in enumerate(lines, (canvas.height - len(lines) + 1) // 2):
        canvas.write(die.width + 2, y, line)


def _draw_low_pile(canvas: Canvas, look: Look) -> None:
    """Draw a pile from the side: its name under the edges of its cards, beside any picture."""
    if canvas.depth is Depth.NONE:
        canvas.centre(canvas.height - 2, look.pattern * (canvas.width - 2))
        canvas.centre(
            canvas.height - 1, look.name if canvas.height > 1 else f"{look.pattern} {look.name}"
        )
        return
    left = _LOW_PICTURE_WIDTH * (canvas.height > 1 and canvas.width >= _LOW_PILE_WIDTH)
    if left:
        draw_picture(canvas.part(0, 0, left, 2, f"on {look.colour}"), look.pictures)
    if canvas.depth is not Depth.FULL and not left:
        canvas.write(0, canvas.height - 2, look.pattern * canvas.width)
    elif look is not CHALLENGE:
        canvas.write(left, canvas.height - 2, "▄" * canvas.width, _EDGE)
    lines = _wrap_name(look, canvas.width - left, canvas.height)
    for y, line in enumerate(lines, canvas.height - len(lines)):
        canvas.part(left, y, canvas.width - left, 1, look.style).centre(0, line)


def _wrap_name(look: Look, width: int, most: int) -> list[Content]:
    """Wrap a name. The last of the `most` lines takes all that is left, to be cut short."""
    lines = wrap(look.name, width)
    return [*lines[: most - 1], Content(" ").join(lines[most - 1 :])][: len(lines)]
