"""Talking at the table."""

from collections.abc import Sequence

from textual.content import Content

from netplay import Chat, View
from netplay.limits import MAX_CHAT_LENGTH
from tui.widgets.field import Field
from tui.widgets.seats import format_name


class Talk(Field):
    """It lies over the left of the footer."""

    DEFAULT_CSS = """
    Talk, Talk:focus { layer: talk; dock: bottom; margin-right: 37; background: $surface; }
    """

    def __init__(self) -> None:
        super().__init__(MAX_CHAT_LENGTH)

    def open_for(self, view: View, *, finished: bool) -> None:
        apart = view.spectator and not finished
        self.open("Say to the other spectators" if apart else "Say to the table")


def spoken(chat: Chat, names: Sequence[str]) -> Content:
    """A spectator gets no pawn, whatever they call themselves."""
    if chat.spectator or chat.name not in names:
        who = Content.assemble((chat.name, "bold"), (" (watching)" * chat.spectator, "$text-muted"))
    else:
        who = format_name(names.index(chat.name), names)
    return Content.assemble(who, ": ", (chat.text, "$secondary"))
