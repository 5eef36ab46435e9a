"""Where the parts of the board lie, at any size.

From the top there are three bands: the piles and the drawn cards; the park, the words and the
dice; and the hands. A tall, narrow board gives the cards and the words a band each. A tile has two
lines of words, the drawn cards and the park, and the hands.
"""

from math import ceil

from attrs import frozen
from textual.geometry import NULL_REGION, Region, Size

from engine.skate.cards import KINDS
from tui.widgets.cards import spread_fan

MIN_WIDTH, MIN_HEIGHT = 76, 17
MIN_NARROW_WIDTH, MIN_NARROW_HEIGHT = 52, 25
"""A board that is smaller than both of these sizes is a tile."""
MIN_CARD_WIDTH, MIN_CARD_HEIGHT = 13, 8
MIN_STAGE_HEIGHT = 5
MIN_HEIGHT_FOR_GOAL = 8
"""Hands with fewer rows have no line above them."""
_PILES_WIDTH, _PILES_HEIGHT = 28, 8
_MIN_PARK_WIDTH = 13
_MAX_NARROW_CARD_HEIGHT = 10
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
        table = self.table.union(self.park) if self._shares_band else self.table
        pitch = max(MIN_CARD_WIDTH, self.table.width // max(count, len(KINDS)))
        width = min(pitch - (pitch > MIN_CARD_WIDTH), size_card(table.height))
        pitch = min(pitch, width + 2)
        fits = count * pitch <= table.width
        lefts = range(0, count * pitch, pitch) if fits else spread_fan(count, width, table.width)
        return [Region(table.x + left, table.y, width, table.height) for left in lefts]

    def place_free_room(self, count: int) -> Region:
        """Give the part of the table that so many drawn cards leave for those still to come."""
        places = self.place_cards(len(KINDS))
        if count >= len(places):
            return NULL_REGION
        left = max([places[count].x, *(card.right for card in self.place_cards(count))])
        return Region(left, self.table.y, places[-1].right - left, self.table.height)

    def place_park(self, count: int) -> Region:
        """Give what so many drawn cards leave of the park, if a skater has room in it."""
        if not (count and self._shares_band):
            return self.park
        _, left = self.park.split_vertical(max(0, self.place_cards(count)[-1].right - self.park.x))
        return left if left.width >= _MIN_PARK_WIDTH else NULL_REGION

    @property
    def _shares_band(self) -> bool:
        return self.park.y == self.table.y


def size_card(height: int) -> int:
    """Give the width of an upright card of this height."""
    return max(1, (13 * height + 4) // 8)


def lay_out(width: int, height: int, seats: int, *, real: bool) -> Layout:
    if width < MIN_WIDTH or height < MIN_HEIGHT:
        roomy = width >= MIN_NARROW_WIDTH and height >= MIN_NARROW_HEIGHT
        return _lay_out_narrow(width, height) if roomy else _lay_out_tile(width, height, seats)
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


def _lay_out_narrow(width: int, height: int) -> Layout:
    spare = height - MIN_NARROW_HEIGHT
    for_cards = min(MIN_CARD_HEIGHT + spare // 3, _MAX_NARROW_CARD_HEIGHT)
    top, rest = Region(0, 0, width, height).split_horizontal(_PILES_HEIGHT + spare // 8)
    piles, park = top.split_vertical(max(_PILES_WIDTH + 1, width // 2))
    table, rest = rest.split_horizontal(for_cards)
    stage, rest = rest.split_horizontal(MIN_STAGE_HEIGHT + spare // 4)
    goal, hands = rest.split_horizontal(int(rest.height >= MIN_HEIGHT_FOR_GOAL))
    return Layout(piles, table, park, stage, goal, hands)


def _lay_out_tile(width: int, height: int, seats: int) -> Layout:
    """The cards keep their shape. More rows go to the hands, or give the park its own band."""
    for_hands = max(2, min(height - 2 - MIN_CARD_HEIGHT, 3 * ceil(seats / 4)))
    stage, rest = Region(0, 0, width, height).split_horizontal(2)
    top, hands = rest.split_horizontal(max(0, rest.height - for_hands))
    if top.height >= MIN_CARD_HEIGHT + MIN_STAGE_HEIGHT:
        table, park = top.split_horizontal(MIN_CARD_HEIGHT)
    else:
        top, hands = rest.split_horizontal(min(top.height, _MAX_NARROW_CARD_HEIGHT))
        table, park = top.split_vertical(width - width * 7 // 20)
    return Layout(NULL_REGION, table, park, stage, NULL_REGION, hands, tile=True)
