"""The card in play: its face and its choices. With much to say it grows, and only then scrolls."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from attrs import field, frozen
from textual.content import Content
from textual.geometry import Region, clamp

from tui.games.trivia.board.faces import Face
from tui.games.trivia.board.offers import Offer
from tui.widgets import cards
from tui.widgets.big_text import make_lettering
from tui.widgets.canvas import Canvas, fit, wrap
from tui.widgets.colours import FAINT_INK, INK, PAPER, WHITE, Depth
from tui.widgets.sprites import Sprite, centre_sprite, draw_sprite, largest_that_fits

MIN_TEXT_WIDTH = 38
"""A picture is drawn only if it leaves this much for the text."""
MAX_TEXT_WIDTH = 76
_BUTTON = "#d0d0d0/ansi_white"
_INDENT = 4
_EDGES = 2
_MIN_PICTURE_PIXELS = 8
_BANNER_HEIGHT = 4


@frozen
class Choices:
    """Their keys stand out if they are `live` at this screen. `draft` is a typed answer so far.

    The `pointed` choice is tagged with `tag`, such as how to confirm it.
    """

    offers: Sequence[Offer] = ()
    pointed: int | None = None
    live: bool = False
    pick: Callable[[int], object] = lambda _: None
    draft: str | None = None
    tag: str = ""


@frozen
class _Row:
    """`offer` is the number of the choice that the row is part of, and `edge` its button's rim."""

    text: Content = field(factory=Content)
    offer: int | None = None
    edge: str = ""


@frozen
class _Setting:
    """One way to set a card: `air` is 2 for tall buttons, 1 for gaps, and 0 for neither."""

    place: Region
    picture: Sprite | None
    banner: int
    air: int
    rows: Sequence[_Row]

    @property
    def height(self) -> int:
        return self.place.height - _EDGES - self.banner


class CardView:
    def __init__(self) -> None:
        self.top = 0
        """The first row in view."""
        self.overflows = False
        self.field = Region()
        """Where the answer is typed."""

    def draw(self, canvas: Canvas, places: Sequence[Region], face: Face, choices: Choices) -> None:
        """Draw the card in the first of the `places` that it fits, or scroll it in the last."""
        setting = _set(places, face, choices)
        height = setting.height - (choices.draft is not None)
        rows, more = self._scroll_to(setting.rows, height, choices.pointed)
        card = canvas.window(*setting.place)
        paper = draw_blank(card, face)
        left, width = _find_column(paper.width, setting.picture)
        if setting.picture:
            panel = paper.window(0, 0, setting.picture.width + 4, paper.height)
            if face.panel and canvas.depth is not Depth.NONE:
                panel = card.part(0, 1, panel.width + 1, panel.height, f"on {face.panel}")
            centre_sprite(panel, setting.picture)
        y = max(0, height - len(rows)) // 2
        if setting.banner and face.banner:
            draw_sprite(paper, left, 2 * y + 1, make_lettering(*face.banner))
        text = paper.window(left, y + setting.banner, width, len(rows) + 1)
        _draw_rows(text, rows, choices, buttons=setting.air > 0)
        paper.right(0, "▲" * bool(self.top), "bold")
        paper.right(paper.height - 1, "▼" * more, "bold")
        if choices.draft is not None:
            text.write(0, len(rows), fit(f"›  {choices.draft}", width), "bold")
            x, y = setting.place.x + left + 3, setting.place.y + 1 + y + len(rows)
            self.field = Region(x, y, width - 2, 1)

    def _scroll_to(
        self, rows: Sequence[_Row], height: int, pointed: int | None
    ) -> tuple[Sequence[_Row], bool]:
        """Give the rows that show, with the pointed choice among them, and whether more follow."""
        self.overflows = len(rows) > height
        if pointed is not None and (at := [n for n, r in enumerate(rows) if r.offer == pointed]):
            self.top = clamp(self.top, at[-1] - height + 1, at[0])
        self.top = clamp(self.top, 0, max(0, len(rows) - height))
        return rows[self.top : self.top + height], self.top + height < len(rows)


def draw_blank(canvas: Canvas, face: Face, *, lettered: bool = True) -> Canvas:
    """Draw a card's paper, heading and foot, and return the paper between them."""
    paper = cards.draw_blank_face(canvas, face.look.colour, "")
    colourless = canvas.depth is Depth.NONE
    head = canvas.part(0, 0, canvas.width, 1, "bold reverse" if colourless else face.look.style)
    foot = canvas.window(0, canvas.height - 1, canvas.width, 1, f"not bold {face.look.style}")
    if not colourless:
        foot.clear()
    if lettered:
        end = head.write(1, 0, fit(face.heading, canvas.width - 2))
        if face.aside and canvas.width - end > 8:
            head.right(0, fit(face.aside, canvas.width - end - 2) + " ")
        foot.write(1, 0, fit(face.foot, canvas.width - 2))
    return paper


def _find_column(paper_width: int, picture: Sprite | None) -> tuple[int, int]:
    """Give the left edge and the width of the text."""
    taken = picture.width + 4 if picture else 0
    margin = 1 + (paper_width - taken > 56)
    width = min(paper_width - taken - 2 * margin, MAX_TEXT_WIDTH)
    return taken + (paper_width - taken - width) // 2, width


def _set(places: Sequence[Region], face: Face, choices: Choices) -> _Setting:
    for setting in _list_settings(places, face, choices):
        if len(setting.rows) + (choices.draft is not None) <= setting.height:
            break
    return setting


def _list_settings(places: Sequence[Region], face: Face, choices: Choices) -> Iterator[_Setting]:
    """Yield the ways to set a card, from the handsomest to the one that holds most."""
    for place in places:
        spare = min(place.width - MIN_TEXT_WIDTH - 8, place.width // 4)
        large = (picture for picture in face.pictures if picture.height >= _MIN_PICTURE_PIXELS)
        picture = largest_that_fits(large, spare, place.height - _EDGES)
        for shown in dict.fromkeys([picture, None]):
            width = _find_column(place.width - _EDGES, shown)[1]
            for air in 2, 1, 0:
                rows = _make_rows(face, choices, width, air)
                banner = _BANNER_HEIGHT if face.banner and air == 2 else 0
                yield _Setting(place, shown, banner, air, rows)
            yield _Setting(place, shown, 0, 0, [row for row in rows if row.text])


def _make_rows(face: Face, choices: Choices, width: int, air: int) -> list[_Row]:
    rows = [_Row(line) for text in face.body for line in wrap(text, width) or [Content()]]
    for number, offer in enumerate(choices.offers):
        key = f"{offer.key:>2}  ", "bold" if choices.live else FAINT_INK
        first, *rest = wrap(offer.format(width - _INDENT), width - _INDENT)
        lines = [Content.assemble(key, first), *(line.pad_left(_INDENT) for line in rest)]
        rows += [_Row(offer=number, edge="▄")] * (air == 2) + [_Row()] * (air == 1 and number > 0)
        rows += [_Row(line, number) for line in lines]
        rows += [_Row(offer=number, edge="▀")] * (air == 2)
    return rows


def _draw_rows(canvas: Canvas, rows: Sequence[_Row], choices: Choices, *, buttons: bool) -> None:
    colourless = canvas.depth is Depth.NONE
    for y, row in enumerate(rows):
        if row.offer is None:
            canvas.write(0, y, row.text)
            continue
        canvas.spot(0, y, canvas.width, 1, partial(choices.pick, row.offer))
        pointed = row.offer == choices.pointed
        colour = INK if pointed else _BUTTON if buttons else PAPER
        if row.edge:
            canvas.write(0, y, row.edge * canvas.width * (pointed or not colourless), colour)
        elif pointed:
            style = "bold reverse" if colourless else f"bold {WHITE} on {INK}"
            line = canvas.part(0, y, canvas.width, 1, style)
            if line.write(0, 0, "▸" + row.text.plain[1:]) + len(choices.tag) + 3 <= line.width:
                line.right(0, f"{choices.tag} ", "not bold")
        else:
            canvas.part(0, y, canvas.width, 1, f"on {colour}").write(0, 0, row.text)
