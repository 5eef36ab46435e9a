import re
from random import Random

import pytest

from tui.widgets.canvas import Canvas
from tui.widgets.colours import Depth, choose_colours
from tui.widgets.dice import DIE_SIDES, make_die
from tui.widgets.sprites import Sprite, draw_sprite, list_sprites, load_sprite

RED, BLUE, GRASS = "#d70000/ansi_red", "#0000d7/ansi_blue", "#008700/ansi_green/blank"


def text_of(canvas):
    return ["".join(cell[0] for cell in row) for row in canvas.rows]


def pixels_of(canvas):
    """The colour of each pixel, as a terminal would show it."""
    pixels = {}
    for y, row in enumerate(canvas.rows):
        for x, (character, styles) in enumerate(row):
            ink = ground = None
            for on, colour in re.findall(r"(on )?(#\S+)", " ".join(styles)):
                ink, ground = (ink, colour) if on else (colour, ground)
            pixels[x, 2 * y] = ink if character == "▀" else ground
            pixels[x, 2 * y + 1] = ink if character == "▄" else ground
    return pixels


@pytest.mark.parametrize("seed", range(20))
def test_each_pixel_has_the_colour_of_the_last_sprite_that_covers_it(seed):
    rng, canvas = Random(seed), Canvas(9, 4)
    expected = pixels_of(canvas)
    for _ in range(6):
        size = rng.randint(1, 6), rng.randint(1, 6)
        sprite = Sprite.compute(*size, lambda x, y: rng.choice([RED, BLUE, GRASS, None, None]))
        left, top = rng.randint(-3, 8), rng.randint(-3, 7)
        draw_sprite(canvas, left, top, sprite)
        for y, row in enumerate(sprite.rows, top):
            for x, colour in enumerate(row, left):
                if colour and (x, y) in expected:
                    expected[x, y] = colour
    assert pixels_of(canvas) == expected


def test_with_no_colour_a_sprite_keeps_its_shape():
    canvas = Canvas(4, 1, Depth.NONE)
    draw_sprite(canvas, 0, 0, Sprite(((RED, RED, GRASS, RED), (GRASS, BLUE, BLUE, RED))))
    draw_sprite(canvas, 3, 0, Sprite(((GRASS,), (None,))))
    assert text_of(canvas) == ["▀█▄▄"]


def test_a_pixel_on_half_a_wide_character_leaves_no_half_behind():
    canvas = Canvas(4, 1)
    canvas.write(0, 0, "山田")
    draw_sprite(canvas, 1, 0, Sprite(((RED, RED),)))
    assert [cell[0] for cell in canvas.rows[0]] == [" ", "▀", "▀", " "]


def test_text_over_a_sprite_keeps_its_background():
    canvas = Canvas(2, 1)
    draw_sprite(canvas, 0, 0, Sprite(((RED, BLUE), (RED, BLUE))))
    canvas.overlay(0, 0, "10", "bold")
    assert text_of(canvas) == ["10"]
    assert [*pixels_of(canvas).values()] == [RED, RED, BLUE, BLUE]


def test_a_terminal_gets_its_own_part_of_each_colour():
    style = f"bold $foreground/ansi_white on {GRASS}"
    assert choose_colours(style, Depth.FULL) == "bold $foreground on #008700"
    assert choose_colours(style, Depth.SIXTEEN) == "bold ansi_white on ansi_green"


@pytest.mark.parametrize("side", DIE_SIDES)
def test_a_die_has_as_many_pips_as_it_shows(side):
    def pip_pixels(pips):
        return sum(p not in (RED, None) for row in make_die(pips, side, RED).rows for p in row)

    assert pip_pixels(None) == 0 < pip_pixels(1)
    assert [pip_pixels(pips) / pip_pixels(1) for pips in range(1, 7)] == [1, 2, 3, 4, 5, 6]


@pytest.fixture
def sheet(tmp_path, monkeypatch):
    def write(grid):
        package = tmp_path / tmp_path.name
        package.mkdir()
        (package / "__init__.py").touch()
        palette = f'[palette]\nshirt = {{ letter = "t", colour = "{RED}" }}\n'
        (package / "art.toml").write_text(f'{palette}[sprites]\npawn = """\n{grid}\n"""\n')
        monkeypatch.syspath_prepend(tmp_path)
        return package.name, "art.toml"

    return write


def test_a_sprite_is_read_from_its_file_and_can_change_its_shirt(sheet):
    file = sheet(".t\ntt")
    assert list_sprites(*file) == ["pawn"]
    assert load_sprite(*file, "pawn").rows == ((None, RED), (RED, RED))
    assert load_sprite(*file, "pawn", shirt=BLUE).mirror().rows == ((BLUE, None), (BLUE, BLUE))


@pytest.mark.parametrize(
    ("grid", "cause"), [("tx", "palette lacks"), ("t\ntt", "differ in length")]
)
def test_a_faulty_sprite_is_refused_with_its_name_and_the_cause(sheet, grid, cause):
    with pytest.raises(ValueError, match=f"art.toml: .*pawn.*{cause}"):
        load_sprite(*sheet(grid), "pawn")
