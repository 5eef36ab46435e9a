"""The keys of a match's screen, and the footers that show any screen's keys.

What a key does in a match changes with every entry. So keys are values, listed afresh when they
are needed. A footer is redrawn in place where Textual's would mount new widgets.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial

from attrs import evolve, frozen
from textual.content import Content

from tui.widgets.canvas import Canvas
from tui.widgets.canvas_widget import CanvasWidget

_SHOWN = {"escape": "esc", "question_mark": "?", "left": "←", "right": "→", "ctrl+g": "^g"}
_WAYS = {"left h": (-1, 0), "down j": (0, 1), "up k": (0, -1), "right l": (1, 0)}


@frozen
class Key:
    """A key binding. `names` are Textual's, parted by spaces. The footer shows the `label`."""

    names: str
    run: Callable[[], object] | None
    label: str = ""
    shown: str = ""
    """What the footer calls it, if not by its first name."""
    while_typing: bool = False
    """Whether it also works while the board's field is open. No letter does."""
    minor: bool = False
    """Whether a footer that is too narrow for all its keys leaves this one out."""

    @property
    def caption(self) -> Content:
        first = self.names.partition(" ")[0]
        return _caption(self.shown or _SHOWN.get(first, first), self.label)


@lru_cache(128)
def _caption(shown: str, label: str) -> Content:
    return Content.assemble((shown, "bold $footer-key-foreground"), " ", label)


def pointing(point: Callable[[int, int], object], label: str, shown: str = "←↓↑→") -> list[Key]:
    """Bind the arrows and `hjkl`, which call `point` with the steps to the right and down."""
    ways = [Key(names, partial(point, *way)) for names, way in _WAYS.items()]
    return [Key("", None, label, shown), *ways]


def beside(first: Sequence[Key], others: Iterable[Key]) -> list[Key]:
    """Join two lists of keys. If both use up and down, `others` get the page keys instead."""
    moved = {"down j": ("pagedown", "pgdn"), "up k": ("pageup", "")}
    taken = {key.names for key in first} & moved.keys()
    return [
        *first,
        *(
            evolve(key, names=moved[key.names][0], shown=moved[key.names][1])
            if key.names in taken
            else key
            for key in others
        ),
    ]


def strip_labels(keys: Iterable[Key]) -> list[Key]:
    """Return the same keys, which still work but are left out of the footer."""
    return [Key(key.names, key.run) for key in keys]


def press(keys: Iterable[Key], name: str) -> bool:
    """Run the first key of this name, and say whether there was one."""
    for key in keys:
        if key.run and name in key.names.split():
            key.run()
            return True
    return False


def draw_keys(canvas: Canvas, x: int, y: int, keys: Iterable[Key]) -> None:
    """Draw the labelled keys in a row, as many as fit. Each can be clicked."""
    for key in keys:
        if key.label and x + key.caption.cell_length <= canvas.width:
            if key.run:
                canvas.spot(x, y, key.caption.cell_length, 1, key.run)
            x = canvas.write(x, y, key.caption) + 2


def width_of(keys: Iterable[Key]) -> int:
    return sum(key.caption.cell_length + 2 for key in keys if key.label)


def _reachable(keys: Iterable[Key], taken: set[str]) -> Iterator[Key]:
    """Yield the labelled keys, without names that earlier keys have `taken`, and add theirs."""
    for key in keys:
        names = key.names.split()
        if key.label and taken.isdisjoint(names):
            yield key
        elif key.label and (free := [name for name in names if name not in taken]):
            yield evolve(key, names=" ".join(free))
        if key.run:
            taken.update(names)


class KeyBar(CanvasWidget):
    """A footer: this moment's keys on the left, and those that always work on the right."""

    DEFAULT_CSS = "KeyBar { height: 1; background: $footer-background; }"
    _passing: Sequence[Key] = ()
    _lasting: Sequence[Key] = ()

    def show(self, passing: Sequence[Key], lasting: Sequence[Key]) -> None:
        taken: set[str] = set()
        self._passing, self._lasting = [*_reachable(passing, taken)], [*_reachable(lasting, taken)]
        self.redraw()

    def paint(self, canvas: Canvas) -> None:
        is_roomy = width_of([*self._passing, *self._lasting]) <= canvas.width
        passing = [key for key in self._passing if is_roomy or not key.minor]
        lasting = [key for key in self._lasting if is_roomy or not key.minor]
        while lasting and width_of([*passing, *lasting]) > canvas.width:
            lasting.pop()
        draw_keys(canvas, 1, 0, passing)
        draw_keys(canvas, canvas.width - width_of(lasting) + 1, 0, lasting)


class BindingBar(KeyBar):
    """The footer of a screen whose keys are Textual's bindings."""

    DEFAULT_CSS = "BindingBar { dock: bottom; }"

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.redraw())

    def paint(self, canvas: Canvas) -> None:
        keys: dict[str, Key] = {}
        for _, binding, enabled, _ in self.screen.active_bindings.values():
            if binding.show and enabled and binding.action not in keys:
                click = partial(self.app.simulate_key, binding.key)
                shown = self.app.get_key_display(binding)
                keys[binding.action] = Key(binding.key, click, binding.description, shown)
        draw_keys(canvas, 1, 0, keys.values())
