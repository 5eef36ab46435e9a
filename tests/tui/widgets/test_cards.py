from itertools import pairwise, product

import pytest
from textual.geometry import Region

from tests.tui.widgets.test_sprites import RED, text_of
from tui.widgets.canvas import Canvas
from tui.widgets.cards import draw_back, draw_face, draw_pile, slide, spread_fan, turn_over
from tui.widgets.colours import Depth
from tui.widgets.sprites import Sprite

PICTURE = Sprite.compute(4, 4, lambda x, y: RED)


@pytest.mark.parametrize("depth", Depth)
def test_a_card_of_any_size_stays_in_its_place(depth):
    for width, height in product(range(9), range(6)):
        canvas = Canvas(12, 8, depth)
        place = Region(1, 1, width, height)
        draw_face(canvas.window(*place), RED, "7 TRICK", "山田 flip", [PICTURE], "Flick the edge.")
        draw_back(canvas.window(*place), RED, "TRICK")
        draw_pile(canvas.window(*place), RED, "TRICK", 5, 9)
        drawn = [(x, y) for y, row in enumerate(canvas.rows) for x, c in enumerate(row) if c[1]]
        assert all(place.contains(*cell) for cell in drawn)
        assert {len(row) for row in canvas.rows} == {12}


def test_a_cards_text_makes_way_for_its_picture_and_is_never_markup():
    def face(height):
        canvas = Canvas(14, height, Depth.NONE)
        draw_face(canvas, RED, "7 TRICK", "[b]Ollie", [PICTURE], "Pop it.")
        return "\n".join(text_of(canvas))

    assert all(part in face(6) for part in ("7 TRICK", "[b]Ollie", "████", "Pop it."))
    assert "████" in face(5)
    assert "Pop it." not in face(5)


def test_a_pile_thins_out():
    def width(left):
        canvas = Canvas(16, 8)
        draw_pile(canvas, RED, "TRICK", left, 60)
        return max(x for row in canvas.rows for x, cell in enumerate(row) if cell[1])

    assert width(60) > width(30) > width(5) > width(1)


@pytest.mark.parametrize("count", range(1, 20))
def test_a_fan_fits_its_room_and_leaves_the_pointed_card_whole(count):
    for pointed in [None, *range(count)]:
        places = spread_fan(count, 10, 60, pointed)
        gaps = [right - left for left, right in pairwise([*places, 60])]
        assert places[0] == 0
        assert min(gaps) > 0
        assert gaps[-1] >= 10
        assert pointed is None or gaps[pointed] >= 10


def test_a_card_shows_its_face_only_after_it_has_been_on_its_edge():
    card = Region(10, 2, 12, 8)
    turns = [turn_over(card, progress) for progress in (0, 0.25, 0.5, 1)]
    assert [(at.width, up) for at, up in turns] == [(12, False), (6, False), (1, True), (12, True)]
    assert slide(card, Region(0, 0, 4, 2), 0.5) == Region(5, 1, 8, 5)
