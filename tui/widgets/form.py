"""A list of rows, each a label and a value, worked with the same keys on every screen."""

from collections.abc import Sequence
from typing import ClassVar, TypeVar

from attrs import frozen
from rich.cells import cell_len
from rich.style import Style
from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.strip import Strip
from textual.widgets import Input, OptionList

T = TypeVar("T")


@frozen
class Row:
    """One row of a form. If it `turns`, left and right change its value. No text is markup."""

    key: str
    label: str
    value: str = ""
    help: str = ""
    turns: bool = False
    muted: bool = False
    hotkey: str = ""


class Form(OptionList):
    """A list of `Row`s. Past its first or last, the cursor moves to the screen's next field."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,j", "step(1)", "Point", key_display="↑↓"),
        Binding("up,k", "step(-1)", show=False),
        Binding("right,l", "turn(1)", "Change", key_display="←→"),
        Binding("left,h", "turn(-1)", show=False),
        Binding("enter", "select", "Choose", key_display="enter"),
        Binding("space", "select", show=False),
    ]

    class Pointed(Message):
        def __init__(self, row: Row) -> None:
            super().__init__()
            self.row = row

    class Chosen(Message):
        def __init__(self, row: Row) -> None:
            super().__init__()
            self.row = row

    class Turned(Message):
        def __init__(self, row: Row, step: int) -> None:
            super().__init__()
            self.row = row
            self.step = step

    class Objected(Message):
        def __init__(self, reason: object) -> None:
            super().__init__()
            self.reason = reason

    def __init__(self, name: str, title: str = "", label_width: int = 0) -> None:
        super().__init__(id=name, classes="panel" if title else "", markup=False)
        self.border_title = Content(title)
        self.rows: Sequence[Row] = ()
        self._label_width = self._label_room = label_width

    @property
    def row(self) -> Row | None:
        return None if self.highlighted is None else self.rows[self.highlighted]

    def fill(self, rows: Sequence[Row]) -> None:
        """Show these rows, with the cursor where it was."""
        if rows != self.rows:
            self.rows = rows
            self._set_lines()
            if self.has_focus:
                self._point()

    def point_at(self, key: str) -> None:
        self.highlighted = [row.key for row in self.rows].index(key)
        self.focus()

    def on_resize(self) -> None:
        if self._fit_labels() != self._label_room:
            self._set_lines()

    def _set_lines(self) -> None:
        at, self._label_room = self.highlighted or 0, self._fit_labels()
        with self.prevent(OptionList.OptionHighlighted):
            self.set_options([self._line(row) for row in self.rows])
            self.highlighted = min(at, len(self.rows) - 1) if self.rows else None

    def _fit_labels(self) -> int:
        """Give the labels' column its usual width, or more for a long label if there is room."""
        rows = [row for row in self.rows if row.value and self._label_width]
        wanted = max((cell_len(row.label) + 1 for row in rows), default=0)
        values = max((cell_len(_format_value(row)) for row in rows), default=0)
        return max(self._label_width, min(wanted, self.size.width - values - 2))

    def _line(self, row: Row) -> Content:
        label, value = Content(row.label), _format_value(row)
        if row.value and self._label_width:
            label = label.truncate(self._label_room - 1, ellipsis=True, pad=True)
        hotkey = Content.styled(f"{row.hotkey}  ", "bold") if row.hotkey else ""
        line = Content.assemble(
            " ", hotkey, label, " ", Content.styled(value, "" if row.hotkey else "bold")
        )
        return line.stylize("dim not bold") if row.muted else line

    def render_line(self, y: int) -> Strip:
        # An OptionList drops `reverse`, and with no colours that is all that a cursor has.
        line = super().render_line(y)
        cursor = self.get_component_styles("option-list--option-highlighted").text_style
        if cursor.reverse and self.scroll_offset.y + y == self.highlighted:
            return line.apply_style(Style(reverse=True))
        return line

    def action_step(self, step: int) -> None:
        to = (self.highlighted or 0) + step
        if 0 <= to < len(self.rows):
            self.highlighted = to
            return
        entered = self.screen.focus_next() if step > 0 else self.screen.focus_previous()
        if isinstance(entered, Form) and entered.rows:
            entered.highlighted = 0 if step > 0 else len(entered.rows) - 1

    def action_turn(self, step: int) -> None:
        if self.row:
            self.post_message(self.Turned(self.row, step))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "turn" or bool(self.row and self.row.turns)

    def on_focus(self, event: events.Focus) -> None:
        self._point()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        event.stop()
        if self.has_focus:
            self._point()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        if event.option_index < len(self.rows):
            self.post_message(self.Chosen(self.rows[event.option_index]))

    def _point(self) -> None:
        self.refresh_bindings()
        if self.row:
            self.post_message(self.Pointed(self.row))


def _format_value(row: Row) -> str:
    return f"‹ {row.value} ›" if row.turns else f"  {row.value}" if row.value else ""


class TextInput(Input):
    """An input that takes as much of a paste as fits its `max_length`, and says if it was cut."""

    def replace(self, text: str, start: int, end: int) -> None:
        room = self.max_length - len(self.value) + abs(end - start) if self.max_length else None
        if room is not None and len(text) > room:
            self.app.clear_notifications()
            self.notify(f"That is cut to {self.max_length} characters, the most that fit.")
        super().replace(text[:room], start, end)

    def on_paste(self, event: events.Paste) -> None:
        """Join the lines, where Textual would keep only the first."""
        event.stop()
        event.prevent_default()
        self.replace(" ".join(event.text.expandtabs(1).splitlines()), *self.selection)


class TextField(TextInput):
    """A line to type in, among a screen's forms."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "app.focus_next", "Point", key_display="↑↓"),
        Binding("up", "app.focus_previous", show=False),
        Binding("enter", "submit", "Go on", key_display="enter"),
    ]


def after(choices: Sequence[T], current: T, step: int) -> list[T]:
    """List the other choices in order, starting next to `current` and wrapping round."""
    ordered = list(choices if step > 0 else reversed(choices))
    at = ordered.index(current) if current in ordered else -1
    return ordered[at + 1 :] + ordered[: max(at, 0)]
