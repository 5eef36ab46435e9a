"""The terminal driver for a guest, whose bytes cannot be trusted to be few or sane."""

import time

from textual import events
from textual.geometry import Size
from textual.message import Message

from tui.server import limits
from tui.terminal.driver import PosixDriver
from tui.terminal.textual_internals import forget_terminal_features

_MAX_BACKLOG = 64
_POLL_S = 0.02


class GuestDriver(PosixDriver):
    @property
    def can_suspend(self) -> bool:
        return False

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """Do nothing: the browser would open on the host's machine."""

    def restart_terminal(self) -> None:
        """Set up the terminal again, after the guest has reconnected from another one."""
        self.suspend_application_mode()
        forget_terminal_features(self)
        self.resume_application_mode()

    def process_message(self, message: Message) -> None:
        if isinstance(message, events.Resize):  # A terminal can claim a size among its keys, too.
            width, height = message.size
            size = Size(min(width, limits.MAX_WIDTH), min(height, limits.MAX_HEIGHT))
            message = events.Resize(size, size)
        super().process_message(message)

    def _read(self, seconds: float) -> bytes | None:
        """Read only as fast as the app keeps up. A flood backs up to the server, which ends it."""
        while self.app.message_queue_size > _MAX_BACKLOG and not self.exit_event.is_set():
            time.sleep(_POLL_S)
        data = super()._read(seconds)
        if data and len(data) > _MAX_BACKLOG:
            self.exit_event.wait(len(data) / limits.MAX_INPUT_BYTES_PER_S)
        return data
