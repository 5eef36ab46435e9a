"""Chat during a match: the field to type in, and the look of a message."""

from collections.abc import Sequence

from textual.content import Content

from netplay import Chat, View
from netplay.limits import MAX_CHAT_LENGTH
from tui.widgets.field import Field
from tui.widgets.seats import format_name


class FooterField(Field):
    """A field that lies over the left of the footer."""

    DEFAULT_CSS = """
    FooterField, FooterField:focus {
        layer: talk; dock: bottom; margin-right: 37; background: $surface;
    }
    """


class ChatField(FooterField):
    def __init__(self) -> None:
        super().__init__(MAX_CHAT_LENGTH)

    def open_for(self, view: View, *, finished: bool) -> None:
        apart = view.spectator and not finished
        self.open("Say to the other spectators" if apart else "Say to the table")


def format_chat(chat: Chat, names: Sequence[str]) -> Content:
    """Format a message. A spectator gets no pawn, even under a player's name."""
    if chat.spectator or chat.name not in names:
        who = Content.assemble((chat.name, "bold"), (" (watching)" * chat.spectator, "$text-muted"))
    else:
        who = format_name(names.index(chat.name), names)
    return Content.assemble(who, ": ", (chat.text, "$secondary"))
