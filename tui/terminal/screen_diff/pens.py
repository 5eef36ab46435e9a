"""How a cell is coloured, and the shortest way to tell a terminal so."""

import re
from functools import lru_cache
from typing import NamedTuple

_PARAMETER = re.compile(r"[34]8;5;\d+|[34]8;2;\d+;\d+;\d+|\d+")
_FOREGROUND = re.compile(r"38;.*|[39]\d")
_BACKGROUND = re.compile(r"48;.*|(4|10)\d")
_BOLD, _DIM, _ITALIC, _NEITHER_BOLD_NOR_DIM = "1", "2", "3", "22"
_ONLY_ON_LETTERS = {_BOLD, _DIM, _ITALIC}


class CellStyle(NamedTuple):
    """Each part is parameters of the terminal's sequence for a style (SGR)."""

    background: str = "49"
    foreground: str = "39"
    effects: tuple[str, ...] = ()


PLAIN = CellStyle()


@lru_cache(1024)
def read_pen(parameters: str) -> CellStyle:
    """Textual states a style in full, having reset the one before."""
    pen = PLAIN
    for parameter in _PARAMETER.findall(parameters):
        if _FOREGROUND.fullmatch(parameter):
            pen = pen._replace(foreground=parameter)
        elif _BACKGROUND.fullmatch(parameter):
            pen = pen._replace(background=parameter)
        elif parameter != "0":
            pen = pen._replace(effects=(*pen.effects, parameter))
    return pen


@lru_cache(1024)
def on_a_space(pen: CellStyle) -> CellStyle:
    """As much of the pen as can be seen where there is no letter."""
    return CellStyle(background=pen.background) if _ONLY_ON_LETTERS.issuperset(pen.effects) else pen


@lru_cache(1024)
def change(old: CellStyle, new: CellStyle) -> str:
    """The sequence that takes a terminal from one pen to the other."""
    if old == new:
        return ""
    parameters = []
    if new == PLAIN or not set(old.effects) - {_BOLD} <= set(new.effects):
        parameters, old = ["0"], PLAIN
    elif _BOLD in old.effects and _BOLD not in new.effects:
        parameters, old = [_NEITHER_BOLD_NOR_DIM], old._replace(effects=())
    parameters += [effect for effect in new.effects if effect not in old.effects]
    parameters += [new.foreground] * (new.foreground != old.foreground)
    parameters += [new.background] * (new.background != old.background)
    return f"\x1b[{';'.join(parameters)}m"
