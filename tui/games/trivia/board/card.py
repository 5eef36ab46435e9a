"""The card in play: its face and its choices. With much to say it grows, and only then scrolls."""

from collections.abc import Callable, Sequence
from functools import partial

from attrs import frozen
from textual.content import Content
from textual.geometry import Region, clamp

from tui.games.trivia.board.faces import Face
from tui.games.trivia.board.offers import Offer
from tui.widgets.canvas import Canvas, fit, wrap

POINTED = "bold $secondary reverse"
"""Not green, which would look like the right answer."""
MARGIN = 2
_INDENT = 5


@frozen
class Row:
    """`offer` is the number of the choice that the row is part of."""

    text: Content
    offer: int | None = None


@frozen
class Choices:
    """Their keys stand out if they are `live` at this screen. `draft` is a typed answer so far."""

    offers: Sequence[Offer] = ()
    pointed: int | None = None
    live: bool = False
    pick: Callable[[int], object] = lambda _: None
    draft: str | None = None


_GAP = Row(Content())


class CardView:
    def __init__(self) -> None:
        self.top = 0
        """The first row in view."""
        self.overflows = False
        self.field = Region()
        """Where the answer is typed."""

    def draw(self, canvas: Canvas, area: Region, face: Face, choices: Choices) -> None:
        edges = 2 + (choices.draft is not None)
        rows = _set(face, choices, area.width - 2 * MARGIN, area.height - edges)
        height = clamp(len(rows) + edges, area.height, area.bottom)
        area = Region(area.x, area.bottom - height, area.width, height)
        rows, more = self._in_view(rows, height - edges, choices.pointed)
        card = canvas.part(*area)
        _draw_rows(card.box(face.edge, title=face.title), rows, choices)
        if face.foot:
            card.write(2, height - 1, Content.assemble(" ", fit(face.foot, area.width - 6), " "))
        card.right(1, "▲" * bool(self.top), "bold $accent")
        card.right(height - 2, "▼" * more, "bold $accent")
        if choices.draft is not None:
            y, width = len(rows) + 1, area.width - 2 * MARGIN
            card.write(MARGIN, y, fit(f"›  {choices.draft}", width), "bold $accent")
            self.field = Region(area.x + MARGIN + 2, area.y + y, width - 2, 1)

    def _in_view(self, rows: list[Row], height: int, pointed: int | None) -> tuple[list[Row], bool]:
        """The rows that show, with the pointed choice among them, and whether more follow."""
        self.overflows = len(rows) > height
        if pointed is not None and (at := [n for n, r in enumerate(rows) if r.offer == pointed]):
            self.top = clamp(self.top, at[-1] - height + 1, at[0])
        self.top = clamp(self.top, 0, max(0, len(rows) - height))
        return rows[self.top : self.top + height], self.top + height < len(rows)


def _set(face: Face, choices: Choices, width: int, height: int) -> list[Row]:
    """As airily as the height allows."""
    body = [Row(line) for text in face.body for line in wrap(text, width) or [Content()]]
    offers = [_offer_rows(choices, number, width) for number in range(len(choices.offers))]
    tight = [*body, *(row for rows in offers for row in rows)]
    airy = [_GAP, *body, *(row for rows in offers for row in (*rows, _GAP))]
    if len(airy) <= height:
        return airy
    return [_GAP, *tight] if len(tight) + 2 <= height else _closed_up(tight, height)


def _offer_rows(choices: Choices, number: int, width: int) -> list[Row]:
    offer = choices.offers[number]
    first, *rest = wrap(offer.text, width - _INDENT)
    key = offer.key.center(_INDENT), "bold $accent" if choices.live else "$text-muted"
    lines = [Content.assemble(key, first), *(line.pad_left(_INDENT) for line in rest)]
    return [Row(line, number) for line in lines]


def _closed_up(rows: list[Row], height: int) -> list[Row]:
    """Without as many of the gaps, from the last, as it takes to fit."""
    gaps = [n for n, row in enumerate(rows) if not row.text.plain]
    dropped = gaps[::-1][: max(0, len(rows) - height)]
    return [row for n, row in enumerate(rows) if n not in dropped]


def _draw_rows(inside: Canvas, rows: Sequence[Row], choices: Choices) -> None:
    for y, row in enumerate(rows):
        if row.offer is not None:
            inside.spot(0, y, inside.width, 1, partial(choices.pick, row.offer))
        if row.offer is None or row.offer != choices.pointed:
            inside.write(1, y, row.text)
        else:
            inside.part(1, y, inside.width - 2, 1, POINTED).write(0, 0, "▸" + row.text.plain[1:])
