"""Where the parts of the board lie, at any size.

From the top there are three bands: the piles and the drawn cards; the park, the words and the
dice; and the hands. A tile has a line of words, the drawn cards beside the park, and the hands.
"""

from math import ceil

from attrs import frozen
from textual.geometry import NULL_REGION, Region, Size

from engine.skate.cards import KINDS
from tui.widgets.cards import spread_fan

MIN_WIDTH, MIN_HEIGHT = 76, 17
"""A smaller board is a tile."""
MIN_CARD_WIDTH, MIN_CARD_HEIGHT = 13, 8
MIN_STAGE_HEIGHT = 5
MIN_HEIGHT_FOR_GOAL = 8
"""Hands with fewer rows have no line above them."""
_PILES_WIDTH = 28
_GRAND_CARD = Size(30, 18)
"""It holds a picture at its largest, which the piles give up some room for."""


@frozen
class Layout:
    """`stage` has the words and the dice, and `goal` the line that says what wins the match."""

    piles: Region
    table: Region
    park: Region
    stage: Region
    goal: Region
    hands: Region
    tile: bool = False

    def place_pile(self, at: int) -> Region:
        """Give the room of a pile and the words beside it. The four lie two by two."""
        width, height = self.piles.width // 2, self.piles.height // 2
        return Region(self.piles.x + at % 2 * width, self.piles.y + at // 2 * height, width, height)

    def place_cards(self, count: int) -> list[Region]:
        """Give the places of so many drawn cards, which overlap only if they must."""
        table = self.table
        pitch = max(MIN_CARD_WIDTH, table.width // max(count, len(KINDS)))
        width = min(pitch - (pitch > MIN_CARD_WIDTH), size_card(table.height))
        pitch = min(pitch, width + 2)
        fits = count * pitch <= table.width
        lefts = range(0, count * pitch, pitch) if fits else spread_fan(count, width, table.width)
        return [Region(table.x + left, table.y, width, table.height) for left in lefts]


def size_card(height: int) -> int:
    """Give the width of an upright card of this height."""
    return max(1, (13 * height + 4) // 8)


def lay_out(width: int, height: int, seats: int, *, real: bool) -> Layout:
    if width < MIN_WIDTH or height < MIN_HEIGHT:
        return _lay_out_tile(width, height, seats)
    margin, gap = int(width >= 100), int(height >= 30)
    whole = Region(margin, gap, width - 2 * margin, height - gap)
    top, rest = whole.split_horizontal(max(MIN_CARD_HEIGHT, whole.height * 2 // 5))
    stage_height = max(MIN_STAGE_HEIGHT, whole.height * 29 // 100)
    middle, rest = rest.shrink((int(height > 40), 0, 0, 0)).split_horizontal(stage_height)
    goal, hands = rest.split_horizontal(int(rest.height >= MIN_HEIGHT_FOR_GOAL))
    for_cards = len(KINDS) * (size_card(top.height) + 1)
    for_piles = max(_PILES_WIDTH, width * 3 // 10, top.width - for_cards)
    if (
        top.height >= _GRAND_CARD.height
        and (spare := top.width - len(KINDS) * (_GRAND_CARD.width + 1)) >= _PILES_WIDTH + 10
    ):
        for_piles = min(for_piles, spare)
    piles, table = top.split_vertical(for_piles)
    narrow = real and not margin  # The many choices need the room.
    park, stage = middle.split_vertical(piles.width - (12 if narrow else 2))
    return Layout(piles, table, park, stage.shrink((0, 0, 0, 2 - narrow)), goal, hands)


def _lay_out_tile(width: int, height: int, seats: int) -> Layout:
    for_hands = max(2, min(height - 2 - MIN_CARD_HEIGHT, 3 * ceil(seats / 4)))
    stage, rest = Region(0, 0, width, height).split_horizontal(2)
    top, hands = rest.split_horizontal(max(0, rest.height - for_hands))
    table, park = top.split_vertical(width - width * 7 // 20)
    return Layout(NULL_REGION, table, park, stage, NULL_REGION, hands, tile=True)
