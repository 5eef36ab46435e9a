"""Save a tmux pane, with its colours, as a picture.

    python scripts/screenshot.py OUT.png [-L SERVER] [-t PANE]

An OUT that ends in .svg needs only tmux. A PNG also needs rsvg-convert, and DejaVu Sans Mono.
"""

import argparse
import subprocess
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from typing import NamedTuple

from rich.cells import cell_len, split_graphemes
from rich.console import Console
from rich.style import Style
from rich.terminal_theme import TerminalTheme
from rich.text import Text

CELL_WIDTH, CELL_HEIGHT, BASELINE, FONT_SIZE = 10, 19, 15, 16.6
# xterm's palette, since many terminals start from it.
_ANSI = "000000 cd0000 00cd00 cdcd00 0000ee cd00cd 00cdcd e5e5e5"
_BRIGHT = "7f7f7f ff0000 00ff00 ffff00 5c5cff ff00ff 00ffff ffffff"
# A terminal draws these itself, to fill their part of the cell: left, top, width and height.
_BLOCKS = {
    "█": (0, 0, 1, 1),
    "▀": (0, 0, 1, 0.5),
    "▄": (0, 0.5, 1, 0.5),
    "▌": (0, 0, 0.5, 1),
    "▐": (0.5, 0, 0.5, 1),
}


def _colours(names: str) -> list[tuple[int, int, int]]:
    return [(red, green, blue) for red, green, blue in map(bytes.fromhex, names.split())]


THEME = TerminalTheme((0, 0, 0), (229, 229, 229), _colours(_ANSI), _colours(_BRIGHT))


class Pane(NamedTuple):
    ansi: str
    width: int
    height: int

    @property
    def text(self) -> str:
        return Text.from_ansi(self.ansi).plain


def capture(tmux: list[str], pane: Sequence[str] = ()) -> Pane:
    def ask(command: str, *flags: str) -> str:
        return subprocess.check_output([*tmux, command, *pane, *flags], encoding="utf-8")

    width, height = ask("display-message", "-p", "#{pane_width} #{pane_height}").split()
    return Pane(ask("capture-pane", "-p", "-e", "-N"), int(width), int(height))


def save(pane: Pane, out: Path) -> None:
    svg = to_svg(*pane)
    if out.suffix == ".svg":
        out.write_text(svg, encoding="utf-8")
    else:
        subprocess.run(["rsvg-convert", "-o", out], input=svg.encode(), check=True)


def to_svg(ansi: str, width: int, height: int) -> str:
    """Each character is placed in its own cell, as a terminal places it."""
    console, grounds, glyphs = Console(), [], []
    for y, line in enumerate(Text.from_ansi(ansi).split()):
        x = 0
        for text, style, _ in line.render(console):
            ink, ground = _inks(style or Style())
            grounds.append(_rectangle(x, y, cell_len(text), 1, ground))
            glyphs += _glyphs(text, x, y, ink, style or Style())
            x += cell_len(text)
    size = f'width="{width * CELL_WIDTH}" height="{height * CELL_HEIGHT}"'
    font = f'font-family="DejaVu Sans Mono, Noto Sans CJK JP, monospace" font-size="{FONT_SIZE}"'
    body = "".join([_rectangle(0, 0, width, height, THEME.background_color.hex), *grounds, *glyphs])
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font}>{body}</svg>'


def _inks(style: Style) -> tuple[str, str]:
    ink = style.color.get_truecolor(THEME) if style.color else THEME.foreground_color
    ground = style.bgcolor.get_truecolor(THEME, False) if style.bgcolor else THEME.background_color
    return (ground.hex, ink.hex) if style.reverse else (ink.hex, ground.hex)


def _rectangle(x: float, y: float, width: float, height: float, fill: str) -> str:
    place = f'x="{x * CELL_WIDTH}" y="{y * CELL_HEIGHT}"'
    size = f'width="{width * CELL_WIDTH}" height="{height * CELL_HEIGHT}"'
    return f'<rect {place} {size} fill="{fill}" shape-rendering="crispEdges"/>'


def _glyphs(text: str, x: int, y: int, ink: str, style: Style) -> Iterator[str]:
    looks = f'fill="{ink}"' + ' font-weight="bold"' * bool(style.bold)
    looks += ' font-style="italic"' * bool(style.italic) + ' opacity="0.6"' * bool(style.dim)
    if style.underline:
        yield _rectangle(x, y + 0.9, cell_len(text), 0.05, ink)
    for start, end, width in split_graphemes(text)[0]:
        if block := _BLOCKS.get(text[start:end]):
            yield _rectangle(x + block[0], y + block[1], block[2], block[3], ink)
        elif glyph := escape(text[start:end].strip()):
            place = f'x="{x * CELL_WIDTH}" y="{y * CELL_HEIGHT + BASELINE}"'
            yield f"<text {place} {looks}>{glyph}</text>"
        x += width


def main() -> None:
    parser = argparse.ArgumentParser(description="Save a tmux pane as a PNG or an SVG.")
    parser.add_argument("out", type=Path)
    parser.add_argument("-L", dest="server", help="the tmux server's socket name")
    parser.add_argument("-t", dest="pane", help="the pane, as tmux names it")
    given = parser.parse_args()
    tmux = ["tmux", *(["-L", given.server] if given.server else [])]
    save(capture(tmux, ["-t", given.pane] if given.pane else []), given.out)


if __name__ == "__main__":
    main()
