"""What is printed on a skate card: its pile's colour, its picture, its marks and their meaning."""

import tomllib
from functools import cache, lru_cache
from importlib.resources import files

from attrs import evolve
from textual.geometry import Region

from engine.skate.cards import OBSTACLE, STANCE, TRICK, WEIRD, Card, Kind
from tui.widgets.canvas import Canvas
from tui.widgets.cards import band_style, draw_face, draw_small_face
from tui.widgets.colours import Depth
from tui.widgets.sprites import Sprite, load_sprite

PACKAGE = "tui.games.skate.board"
COLOURS = {
    TRICK: "#af0000/ansi_red",
    STANCE: "#005fd7/ansi_blue",
    OBSTACLE: "#00875f/ansi_green",
    WEIRD: "#8700af/ansi_magenta",
}
"""These are deep shades, since the bright ones belong to the seats."""
STAR = "★"
COMBO = "Combo:"
MIN_NAMED_WIDTH = 10
"""A narrower card has no picture, and only the first letter of its pile."""
_MIN_NOTED_WIDTH = 7


def find_family(card: Card) -> str:
    """Name a card's picture: its family's if it is built in, and otherwise its pile's."""
    return _read_families().get((card.pile, card.name), card.pile.value)


def list_stars(card: Card, *, real: bool) -> tuple[str, ...]:
    """List a card's own rules. With dice, one about the skating itself has no effect."""
    return card.star if real or not card.rule else evolve(card, rule="").star


def explain(card: Card, *, real: bool) -> list[str]:
    """Say what each of a card's marks means, and for real how the card is done."""
    stars = list_stars(card, real=real)
    notes = [
        (stars, f"{STAR} Special rule: {' '.join(stars)}"),
        (card.combo, f"{COMBO} you may draw another {card.pile.name}."),
        (real and card.how, card.how),
    ]
    return [note for holds, note in notes if holds]


def explain_number(card: Card, *, leads: bool) -> str:
    """Say what a card does to the dice. The one that `leads` a trick sets the target."""
    if leads and card.target:
        return f"Roll {card.target} or more."
    return f"Harder by {card.adds}." if card.adds else "No harder."


def draw_card(canvas: Canvas, place: Region, card: Card, *, real: bool, leads: bool) -> bool:
    """Draw a card of the trick, and say whether it had room to `explain` itself."""
    notes = [explain_number(card, leads=leads)] * (not real) + explain(card, real=real)
    marks = [STAR] * bool(list_stars(card, real=real)) + ["combo"] * card.combo
    number = f"{card.target} " if leads and card.target else f"+{card.adds} "
    words = number * (not real) + card.pile.name, "\n".join(notes), " ".join(marks)
    picture, explained = _make_face(card, words, place.size, canvas.depth)
    canvas.window(*place).paste(picture)
    return explained


def draw_won_card(canvas: Canvas, place: Region, card: Card) -> None:
    """Draw a card in a hand, where all that matters is its pile and what it is worth."""
    words = card.pile.name + " ×2" * card.double, "", ""
    canvas.window(*place).paste(_make_face(card, words, place.size, canvas.depth)[0])


@lru_cache(256)
def _make_face(
    card: Card, words: tuple[str, str, str], size: tuple[int, int], depth: Depth
) -> tuple[Canvas, bool]:
    canvas, colour, (heading, notes, marks) = Canvas(*size, depth), COLOURS[card.pile], words
    if canvas.width < MIN_NAMED_WIDTH:
        note = "×2 " * card.double + card.name * (canvas.width >= _MIN_NOTED_WIDTH)
        draw_small_face(canvas, colour, card.pile.name[0], note)
        return canvas, False
    pictures = _load_pictures(find_family(card), card.pile)
    explained = draw_face(canvas, colour, heading, card.name, pictures, notes)
    if marks:
        canvas.write(1, canvas.height - 1, f" {marks} ", band_style(canvas, colour))
    return canvas, explained


def _load_pictures(family: str, pile: Kind) -> list[Sprite]:
    small, large = (
        load_sprite(PACKAGE, "pictures.toml", f"{family}-{size}", pile=COLOURS[pile])
        for size in ("small", "large")
    )
    return [small, large, small.scale(2), large.scale(2)]


@cache
def _read_families() -> dict[tuple[str, str], str]:
    piles = tomllib.loads((files(PACKAGE) / "families.toml").read_text(encoding="utf-8"))
    return {
        (pile, name): family
        for pile, families in piles.items()
        for family, names in families.items()
        for name in names
    }
