"""How a category looks: a colour, and a short name that tells it apart without one."""

from collections.abc import Sequence
from functools import lru_cache

from rich.cells import cell_len, set_cell_size
from textual.content import Content

COLOURS = (
    "#2457c5/ansi_blue",
    "#b4570f/ansi_red",
    "#8a3fb8/ansi_magenta",
    "#1d8038/ansi_green",
    "#0f7f8a/ansi_cyan",
    "#8c2f4d/ansi_bright_black",
)
SHORT = 3


def colour(category: int) -> str:
    return COLOURS[category]


def tile_style(category: int) -> str:
    return f"bold #ffffff on {colour(category)}"


def chip(category: int, categories: tuple[str, ...]) -> Content:
    """The category as the track shows it."""
    return Content.styled(f" {short_names(categories)[category]} ", tile_style(category))


def labels(categories: tuple[str, ...], width: int) -> Sequence[str]:
    """The whole names if all of them fit, and otherwise the short ones."""
    return categories if max(map(cell_len, categories)) <= width else short_names(categories)


@lru_cache(maxsize=8)
def short_names(categories: tuple[str, ...]) -> tuple[str, ...]:
    """BSK for basketball, and BSB for baseball. Where two would agree, all are numbered."""
    names = [_abbreviated(name) for name in categories]
    if len(set(names)) == len(names):
        return tuple(names)
    return tuple(f"{set_cell_size(name, 2).strip()}{n}" for n, name in enumerate(names, 1))


def _abbreviated(name: str) -> str:
    letters = "".join(filter(str.isalnum, name.upper())) or name
    consonants = letters[0] + "".join(letter for letter in letters[1:] if letter not in "AEIOU")
    return set_cell_size(consonants if len(consonants) >= SHORT else letters, SHORT).strip()
