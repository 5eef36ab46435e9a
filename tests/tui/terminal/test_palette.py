import pytest
from rich.color import Color

from tui.games.soccer.board.kit import STRIPES
from tui.terminal.palette import find_nearest
from tui.widgets.theme import TERMINAL, THEMES


@pytest.mark.parametrize("name", sorted(THEMES.keys() - {TERMINAL}))
def test_a_themes_backgrounds_stay_apart_and_muted_in_256_colours(name):
    theme = THEMES[name]
    shown = [
        find_nearest(Color.parse(one)) for one in (theme.background, theme.surface, theme.panel)
    ]
    assert len({colour.number for colour in shown}) == 3
    assert all(max(rgb := colour.get_truecolor()) - min(rgb) <= 40 for colour in shown)


@pytest.mark.parametrize("stripe", STRIPES)
def test_grass_stays_green_in_256_colours(stripe):
    red, green, blue = find_nearest(Color.parse(stripe.split("/")[0])).get_truecolor()
    assert green > max(red, blue)


def test_the_terminals_own_colours_are_left_alone():
    assert find_nearest(Color.parse("green")) == Color.parse("green")
