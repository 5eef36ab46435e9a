"""A line with a group of choices at each end, of which one in each group is lit."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

from rich.cells import cell_len

from tui.widgets.canvas import MUTED, Canvas
from tui.widgets.canvas_widget import CanvasWidget

Group: TypeAlias = tuple[Sequence[str], str]
"""Some labels, and the chosen one."""


class ChoiceBar(CanvasWidget):
    """Its owner has the keys. A click on a label calls `choose` with it."""

    DEFAULT_CSS = "ChoiceBar { height: 1; }"

    def __init__(self, choose: Callable[[str], object]) -> None:
        super().__init__()
        self._choose = choose
        self._groups: tuple[Group, Group] = ((), ""), ((), "")

    def show(self, left: Group, right: Group) -> None:
        self._groups = left, right
        self.redraw()

    def has_chosen(self, label: str) -> bool:
        return any(label == chosen for _, chosen in self._groups)

    def paint(self, canvas: Canvas) -> None:
        right = canvas.width - sum(cell_len(label) + 2 for label in self._groups[1][0])
        for x, (labels, chosen) in zip((0, right), self._groups, strict=True):
            for label in labels:
                style = "bold $accent reverse" if label == chosen else MUTED
                start, x = x, canvas.write(x, (canvas.height - 1) // 2, f" {label} ", style)
                canvas.spot(start, 0, x - start, canvas.height, partial(self._choose, label))
