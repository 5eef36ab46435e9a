"""The one-line text field of a match's screen, for chat and typed answers."""

from time import monotonic

from tui.widgets.form import TextInput

MID_WORD_S = 1.0
"""For how long after a letter somebody still counts as typing."""


class Field(TextInput):
    """Its cursor does not blink, so it sends nothing while idle. Its opener handles Escape."""

    DEFAULT_CSS = """
    Field, Field:focus {
        display: none; height: 1; border: none; padding: 0 1;
        background: $panel; background-tint: transparent;
    }
    """

    def __init__(self, longest: int) -> None:
        super().__init__(max_length=longest, select_on_focus=False, compact=True)
        self.cursor_blink = False
        self._typed_at = -MID_WORD_S

    def open(self, placeholder: str) -> None:
        self.placeholder, self.display = placeholder, True

    def close(self, *, keep: bool = False) -> None:
        """With `keep`, what has been typed is there when the field next opens."""
        self.display, self.value = False, self.value if keep else ""

    def put_away(self) -> None:
        """Close it at the player's wish, and keep what they have typed."""
        self.display, self._typed_at = False, -MID_WORD_S

    def take(self, character: str) -> None:
        """Accept a letter that went to the screen, as the field had only just opened or closed."""
        self._typed_at = monotonic()
        if self.display:
            self.insert_text_at_cursor(character)

    @property
    def cut_off(self) -> bool:
        """Whether the field was closed by the match while somebody was still typing."""
        return not self.display and monotonic() - self._typed_at < MID_WORD_S

    def on_input_changed(self) -> None:
        if self.display and self.value:
            self._typed_at = monotonic()

    def on_input_submitted(self) -> None:
        self._typed_at = -MID_WORD_S
