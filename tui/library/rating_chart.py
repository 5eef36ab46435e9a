"""A rating over time, drawn in half blocks as the area between it and where every rating starts."""

from collections.abc import Sequence
from datetime import datetime
from math import ceil

from attrs import frozen

from tui.library.ratings import START

AXIS_WIDTH = 5
_STEPS = 5, 10, 20, 25, 30, 40, 50, 75, 100, 150, 200, 250, 500, 1000, 2000, 5000
"""The points that a row may stand for."""


@frozen
class RatingChart:
    """Rows of text. Each begins with `AXIS_WIDTH` cells of axis, and `dates` goes under them."""

    above: tuple[str, ...]
    below: tuple[str, ...]
    dates: str


def draw_ratings(ratings: Sequence[tuple[datetime, int]], width: int, height: int) -> RatingChart:
    """Draw one rating or more, with the same room for each match however long ago it was."""
    columns = _sample([0, *(rating - START for _, rating in ratings)], max(2, width - AXIS_WIDTH))
    rows, top, bottom = max(2, height - 1), max(0, *columns), -min(0, *columns)
    fitting = (step for step in _STEPS if ceil(top / step) + ceil(bottom / step) <= rows)
    step = next(fitting, _STEPS[-1])
    spare = max(0, rows - ceil(top / step) - ceil(bottom / step))
    up = ceil(top / step) + (spare + 1) // 2
    pixels = [round(2 * gain / step) for gain in columns]
    above = [_draw_row(pixels, n, step) for n in range(up, 0, -1)]
    below = [_draw_row(pixels, -n, step) for n in range(rows - up)]
    return RatingChart(tuple(above), tuple(below), _label_dates(ratings, len(columns)))


def _sample(gains: Sequence[int], width: int) -> list[float]:
    """Stretch or squeeze the values to `width`, joining them by straight lines."""
    samples = []
    for x in range(width):
        n, part = divmod(x * (len(gains) - 1), width - 1)
        samples.append(gains[n] + (gains[n + bool(part)] - gains[n]) * part / (width - 1))
    return samples


def _draw_row(pixels: Sequence[int], n: int, step: int) -> str:
    """Draw the row whose upper edge is `n` steps above the start. Every other one is labelled."""
    if n > 0:
        cells = (" ▄█"[max(0, min(2, pixel - 2 * (n - 1)))] for pixel in pixels)
    else:
        cells = (" ▀█"[max(0, min(2, 2 * n - pixel))] for pixel in pixels)
    axis = "    │" if n % 2 else f"{START + n * step:>4}┤"
    return axis + "".join(cells)


def _label_dates(ratings: Sequence[tuple[datetime, int]], width: int) -> str:
    first, last = ratings[0][0].astimezone(), ratings[-1][0].astimezone()
    form = "%H:%M" if first.date() == last.date() else "%Y-%m-%d"
    opening = f"{first:%Y-%m-%d %H:%M}" if first.date() == last.date() else f"{first:{form}}"
    closing = f"{last:{form}}" if len(ratings) > 1 else ""
    return " " * AXIS_WIDTH + opening + closing.rjust(width - len(opening))
