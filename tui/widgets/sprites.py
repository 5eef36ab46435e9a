'''Sprites: small pictures in pixels, of which a cell holds two, one above the other.

A game keeps its sprites in TOML files beside its board. Each letter is a pixel, and a dot lets
through what lies beneath. Colours are written as in `tui.widgets.colours`.

    [palette]
    skin = { letter = "s", colour = "#ffaf87/ansi_yellow" }
    shirt = { letter = "t", colour = "#d70000/ansi_red" }

    [sprites]
    player = """
    .s.
    ttt
    """
'''

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from importlib.resources import files

from attrs import frozen

from tui.widgets.canvas import Canvas, PixelPair
from tui.widgets.colours import Colour

CLEAR = "."


@frozen(cache_hash=True)
class Sprite:
    """Rows of pixels, all of one length. None is a pixel that lets the background through."""

    rows: tuple[tuple[Colour | None, ...], ...]

    @classmethod
    def compute(
        cls, width: int, height: int, pixel: Callable[[int, int], Colour | None]
    ) -> "Sprite":
        """Make a sprite from the colour at each x and y, for shapes such as circles."""
        return cls(tuple(tuple(pixel(x, y) for x in range(width)) for y in range(height)))

    @property
    def width(self) -> int:
        return len(self.rows[0]) if self.rows else 0

    @property
    def height(self) -> int:
        """In pixels."""
        return len(self.rows)

    @property
    def lines(self) -> int:
        """The height in rows of cells."""
        return (self.height + 1) // 2

    def mirror(self) -> "Sprite":
        """Swap left and right."""
        return Sprite(tuple(row[::-1] for row in self.rows))

    def scale(self, times: int) -> "Sprite":
        """Turn each pixel into a square of `times` by `times`."""
        return _scale(self, times)


def load_sprite(package: str, file: str, name: str, **colours: Colour) -> Sprite:
    """Get a sprite from a package's file. `colours` replace those of its palette, by name."""
    return _colour_in(package, file, name, tuple(colours.items()))


def list_sprites(package: str, file: str) -> list[str]:
    return [*_read_file(package, file)[1]]


def largest_that_fits(sprites: Iterable[Sprite], width: int, lines: int) -> Sprite | None:
    fitting = (sprite for sprite in sprites if sprite.width <= width and sprite.lines <= lines)
    return max(fitting, key=lambda sprite: sprite.width * sprite.height, default=None)


def draw_sprite(canvas: Canvas, x: int, y: int, sprite: Sprite) -> None:
    """Draw a sprite over what is there. `y` counts pixels: twice the row, or one more."""
    for row, pairs in enumerate(_pair_rows(sprite, y % 2), y // 2):
        canvas.put_pixels(x, row, pairs)


def centre_sprite(canvas: Canvas, sprite: Sprite) -> None:
    x, y = (canvas.width - sprite.width) // 2, (2 * canvas.height - sprite.height) // 2
    draw_sprite(canvas, x, y, sprite)


@lru_cache(512)
def _pair_rows(sprite: Sprite, shift: int) -> tuple[tuple[PixelPair, ...], ...]:
    """Pair the pixels that share a cell, with the sprite moved down by `shift` pixels."""
    clear = ((None,) * sprite.width,)
    rows = clear * shift + sprite.rows + clear * ((sprite.height + shift) % 2)
    pairs = zip(rows[::2], rows[1::2], strict=True)
    return tuple(tuple(zip(upper, lower, strict=True)) for upper, lower in pairs)


@lru_cache(128)
def _scale(sprite: Sprite, times: int) -> Sprite:
    width, height = sprite.width * times, sprite.height * times
    return Sprite.compute(width, height, lambda x, y: sprite.rows[y // times][x // times])


@lru_cache(1024)
def _colour_in(
    package: str, file: str, name: str, colours: tuple[tuple[str, Colour], ...]
) -> Sprite:
    palette, grids = _read_file(package, file)
    by_letter: dict[str, Colour | None] = {one["letter"]: one["colour"] for one in palette.values()}
    by_letter |= {CLEAR: None} | {palette[key]["letter"]: colour for key, colour in colours}
    grid = grids[name].split()
    if unknown := set("".join(grid)) - by_letter.keys():
        raise ValueError(f"{file}: {name} has letters that the palette lacks: {sorted(unknown)}")
    if len(set(map(len, grid))) != 1:
        raise ValueError(f"{file}: the rows of {name} differ in length")
    return Sprite(tuple(tuple(by_letter[letter] for letter in row) for row in grid))


@cache
def _read_file(package: str, file: str) -> tuple[dict[str, dict[str, str]], dict[str, str]]:
    import tomllib  # Not at the start: the home screen has no sprite from a file.

    data = tomllib.loads((files(package) / file).read_text(encoding="utf-8"))
    return data["palette"], data["sprites"]
