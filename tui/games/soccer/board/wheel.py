"""The spinner: a wheel of eight sectors with a word on each, and a needle."""

from collections.abc import Sequence
from functools import lru_cache
from math import atan2, cos, hypot, sin, tau

from engine.soccer.spinner import Sector
from tui.games.soccer.board.kit import PLATE
from tui.widgets.canvas import Canvas
from tui.widgets.colours import BLACK, WHITE, Colour
from tui.widgets.sprites import Sprite, draw_sprite

WORDS = {Sector.GOAL: "GOAL", Sector.CORNER: "CORNER", Sector.GOAL_KICK: "SAVE"}
MIN_WORDED = 28
"""The least diameter, in pixels, at which the words fit their sectors."""
_FACES = {
    Sector.GOAL: ("#eeeeee/ansi_bright_white", BLACK),
    Sector.CORNER: ("#005fd7/ansi_blue/blank", WHITE),
    Sector.GOAL_KICK: ("#585858/ansi_bright_black/blank", WHITE),
}
_RIM, _NEEDLE = "#af875f/ansi_yellow", "#ff0000/ansi_bright_red"
_HUB, _WORDS_AT = 0.4, 0.68
"""As shares of the radius."""


def draw_wheel(canvas: Canvas, sectors: tuple[Sector, ...], needle: float) -> None:
    """Draw the largest spinner that fits. Sector 0 is at the top, and they run clockwise."""
    diameter = min(canvas.width, 2 * canvas.height) // 2 * 2
    left, top = (canvas.width - diameter) // 2, (canvas.height - diameter // 2) // 2
    draw_sprite(canvas, left, 2 * top, _make_wheel(diameter, sectors))
    draw_sprite(canvas, left, 2 * top, _make_needle(diameter, len(sectors), needle))
    if diameter < MIN_WORDED:
        return
    for index, sector in enumerate(sectors):
        angle, word, radius = tau * index / len(sectors), WORDS[sector], diameter / 2
        x = round(radius * (1 + _WORDS_AT * sin(angle)) - len(word) / 2)
        y = int(radius * (1 - _WORDS_AT * cos(angle)) / 2)
        canvas.overlay(left + x, top + y, word, f"bold {_FACES[sector][1]}")


def _measure(diameter: int, x: int, y: int) -> tuple[float, float]:
    """Give a pixel's distance from the centre, and its angle clockwise from the top."""
    right, up = x + 0.5 - diameter / 2, diameter / 2 - y - 0.5
    return hypot(right, up), atan2(right, up)


@lru_cache(8)
def _make_wheel(diameter: int, sectors: Sequence[Sector]) -> Sprite:
    radius, count, worded = diameter / 2, len(sectors), diameter >= MIN_WORDED

    def pixel(x: int, y: int) -> Colour | None:
        distance, angle = _measure(diameter, x, y)
        place = angle / tau * count
        if distance > radius:
            return None
        if worded and distance > radius - 1.2:
            return _RIM
        on_a_spoke = abs(place % 1 - 0.5) * tau / count * distance < 0.45
        if worded and (on_a_spoke or distance < radius * _HUB):
            return PLATE
        return _FACES[sectors[round(place) % count]][0]

    return Sprite.compute(diameter, diameter, pixel)


@lru_cache(64)
def _make_needle(diameter: int, count: int, needle: float) -> Sprite:
    """Make the needle. On a large wheel it stops short of the words, and lights the rim beyond."""
    radius, worded = diameter / 2, diameter >= MIN_WORDED
    length = radius * (_HUB + 0.14 if worded else 0.9)

    def pixel(x: int, y: int) -> Colour | None:
        distance, angle = _measure(diameter, x, y)
        off = angle - tau * needle / count
        ahead, aside = distance * cos(off), abs(distance * sin(off))
        if worded and radius - 2 < distance <= radius and cos(off) > cos(tau / count / 2):
            return _NEEDLE
        head = radius / 5
        half_width = max(0.8, (length - ahead) * 0.8 if ahead > length - head else 0)
        return _NEEDLE if -1 < ahead < length and aside < half_width else None

    return Sprite.compute(diameter, diameter, pixel)
