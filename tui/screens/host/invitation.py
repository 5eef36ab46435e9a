"""The panel that tells the room how to come in."""

from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.widgets import Static

from tui.screens.invitation import LargeCode
from tui.server.server import Server


class InvitationPanel(VerticalGroup):
    """With the class `-compact`, it leaves out the large code."""

    DEFAULT_CSS = """
    InvitationPanel {
        #facts { width: auto; padding: 1 1 0 0; }
        LargeCode { width: 1fr; height: 3; color: $accent; text-align: right; text-wrap: nowrap; }
        & > HorizontalGroup { margin-bottom: 1; }
        &.-compact #facts { padding: 0; }
        &.-compact LargeCode { display: none; }
        &.-compact > HorizontalGroup { margin: 0; }
    }
    """

    def __init__(self, server: Server) -> None:
        super().__init__(classes="panel")
        self._server = server
        self.border_title = "Invite your friends"
        if others := server.address.addresses[1:]:
            self.border_subtitle = Content(f"also at {', '.join(others)}")

    def compose(self) -> ComposeResult:
        def line(label: str, text: str, style: str = "bold") -> Content:
            return Content.assemble((f"{label:<12}", "$text-muted"), (text, style))

        address = self._server.address
        code = line("Party code", "none needed" if address.is_open else address.code)
        yield Static(line("Guests type", address.ssh_command, "bold $primary"))
        yield HorizontalGroup(Static(code, id="facts"), LargeCode(address.code))
        yield Static(line("Installed", address.join_command, ""))
        yield Static(line("Host key", address.fingerprint, "$text-muted"))
