"""Save a clip as a looping GIF, from the frames that `sideline export` paints."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from scripts import screenshot
from tui.export import Excerpt
from tui.export.cast import select_look
from tui.export.film import SIZE, make_film
from tui.export.footage import Footage

PALETTE_SAMPLES = 16


def list_panes(footage: Footage) -> Iterator[screenshot.Pane]:
    spelled = [select_look(look) + text for text, look in footage.glyphs]
    width, cells = footage.width, [""] * footage.width * footage.height
    for runs in footage.changes:
        for offset, numbers in runs:
            cells[offset : offset + len(numbers)] = (spelled[number] for number in numbers)
        rows = ("".join(cells[at : at + width]) for at in range(0, len(cells), width))
        yield screenshot.Pane("\n".join(rows), width, footage.height)


def draw(pane: screenshot.Pane) -> Image.Image:
    with tempfile.TemporaryDirectory() as folder:
        screenshot.save(pane, path := Path(folder, "frame.png"))
        with Image.open(path) as picture:
            return picture.convert("RGB")


def make_palette(frames: list[Image.Image]) -> Image.Image:
    """One for all the frames, so that what stands still neither flickers nor is stored twice."""
    samples = frames[:: -max(1, len(frames) // PALETTE_SAMPLES)]
    width, height = frames[0].size
    sheet = Image.new("RGB", (width, height * len(samples)))
    for at, frame in enumerate(samples):
        sheet.paste(frame, (0, at * height))
    return sheet.quantize(255)


def save_gif(excerpt: Excerpt, out: Path) -> None:
    film = make_film(excerpt, [SIZE], lambda _: None, captions=True)
    frames = [draw(pane) for pane in list_panes(film.footages[0])]
    palette = make_palette(frames)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(out, save_all=True, append_images=rest, duration=film.durations_ms, loop=0)
