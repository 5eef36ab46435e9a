"""Where the parts of the board lie, at any size from 80 by 19."""

from math import ceil

from attrs import frozen
from textual.geometry import Region

WIDEST = 120
TALLEST = 40
_ONE_COLUMN_FROM = 30
# From so many rows above the hands: the height of the piles, and that of the drawn cards.
_WITH_DICE = {26: (7, 9), 21: (5, 7), 16: (4, 5), 0: (4, 4)}
_FOR_REAL = {29: (5, 5), 22: (3, 4), 0: (1, 3)}


@frozen
class Layout:
    """The `stage` has the trick, the dice and the choices."""

    piles: Region
    cards: Region
    stage: Region
    hands: Region


def lay_out(width: int, height: int, players: int, *, real: bool) -> Layout:
    whole = Region(0, 0, min(width, WIDEST), min(height, TALLEST))
    whole = whole.translate(((width - whole.width) // 2, (height - whole.height) // 2))
    columns = 1 if height >= _ONE_COLUMN_FROM or players == 2 else 2
    above, hands = whole.split_horizontal(-1 - ceil(players / columns))
    heights = _FOR_REAL if real else _WITH_DICE
    for_piles, for_cards = next(pair for least, pair in heights.items() if above.height >= least)
    piles, rest = above.split_horizontal(for_piles)
    return Layout(piles, *rest.split_horizontal(for_cards), hands)
