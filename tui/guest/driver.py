"""The terminal driver for a guest, whose bytes cannot be trusted to be few or sane."""

import time

from textual import events
from textual.geometry import Size
from textual.message import Message

from tui.server import limits
from tui.terminal.driver import Driver

_BACKLOG = 64
_BREATH_S = 0.02


class GuestDriver(Driver):
    @property
    def can_suspend(self) -> bool:
        return False

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """The browser would be the host's."""

    def start_afresh(self) -> None:
        """The guest is on another terminal now, which knows nothing of what the last was told."""
        self.suspend_application_mode()
        self._in_band_window_resize = self._mouse_pixels = False
        self.resume_application_mode()

    def process_message(self, message: Message) -> None:
        if isinstance(message, events.Resize):  # A terminal can claim a size among its keys, too.
            width, height = message.size
            size = Size(min(width, limits.MAX_WIDTH), min(height, limits.MAX_HEIGHT))
            message = events.Resize(size, size)
        super().process_message(message)

    def _read(self, seconds: float) -> bytes | None:
        """No faster than the app keeps up. A flood then backs up to the server, which ends it."""
        while self._app.message_queue_size > _BACKLOG and not self.exit_event.is_set():
            time.sleep(_BREATH_S)
        data = super()._read(seconds)
        if data and len(data) > _BACKLOG:
            self.exit_event.wait(len(data) / limits.MAX_INPUT_BYTES_PER_S)
        return data
