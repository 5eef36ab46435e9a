"""The terminal driver for a guest, who may reconnect, and must not reach the host's desktop."""

from tui.terminal.driver import PosixDriver


class GuestDriver(PosixDriver):
    @property
    def can_suspend(self) -> bool:
        return False

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """Do nothing: the browser would open on the host's machine."""

    def restart_terminal(self) -> None:
        """Set up the terminal again, after the guest has reconnected from another one."""
        self.suspend_application_mode()
        self.resume_application_mode()
