"""What friends need in order to join: the address, the code, and the line to type."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.widgets import Static

from netplay import OPEN_CODE
from tui.screens.base import BaseApp
from tui.system.command_line import command_line
from tui.widgets.big_text import large


class LargeCode(Static):
    """A table's code in large letters, or in ordinary ones if it is too long for those."""

    def __init__(self, code: str) -> None:
        super().__init__()
        self._code = "open" if code == OPEN_CODE else code

    def render(self) -> Content:
        rows = large(self._code)
        return Content("\n".join(rows if len(rows[0]) <= self.size.width else ["", self._code]))


class Invitation(VerticalGroup):
    def __init__(self, addresses: Sequence[str], code: str) -> None:
        super().__init__(classes="panel")
        self.border_title = "Invite your friends"
        if addresses[1:]:
            self.border_subtitle = Content(f"also at {', '.join(addresses[1:])}")
        self._address, self._code = addresses[0], code

    def compose(self) -> ComposeResult:
        code = "none needed" if self._code == OPEN_CODE else self._code
        facts = Content.assemble(
            *(("\nAddress ", "$text-muted"), (self._address, "bold")),
            *(("\nCode    ", "$text-muted"), (code, "bold")),
        )
        line = command_line("join", self._address, "--code", self._code)
        yield Static(Content.assemble(("Type    ", "$text-muted"), (line, "bold $primary")))
        yield HorizontalGroup(Static(facts, id="facts"), LargeCode(self._code))


class PartyInvitation(VerticalGroup):
    """How to reach the party. That is all that friends need, as they pick the table from a list."""

    app: BaseApp

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self.border_title = "Invite your friends"

    def compose(self) -> ComposeResult:
        party = self.app.party
        assert party
        code = "" if party.code == OPEN_CODE else f"  with the party code {party.code}"
        for label, line, more in [
            ("Guests here", "Join a table", ", on the home screen"),
            ("Anyone else", party.ssh, code),
            ("Installed", party.join, ""),
        ]:
            parts = (f"{label:<13}", "$text-muted"), (line, "bold $primary"), more
            yield Static(Content.assemble(*parts))
