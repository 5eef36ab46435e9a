"""netplay's exceptions. Every message is one line, fit to show a player."""

from enum import Enum


class NetplayError(Exception):
    """The base of netplay's exceptions."""


class Unreadable(NetplayError):
    """A message, log line or file is malformed."""


class TooNew(Unreadable):
    """The data was written by a newer release, in a format that this one cannot read."""


class BadEntry(NetplayError):
    """An entry is illegal at its place in the log. `signers` are the peers proved to sign it."""

    def __init__(self, reason: str, signers: tuple[int, ...] = ()) -> None:
        super().__init__(reason)
        self.signers = signers


class BadLog(NetplayError):
    """A log that cannot be read from this line on. Line 0 stands for the file as a whole."""

    def __init__(self, line: int, reason: str) -> None:
        super().__init__(f"line {line}: {reason}" if line else reason)
        self.line = line
        self.reason = reason


class Trouble(Enum):
    """Why a table could not be opened, reached or kept."""

    ADDRESS = "address"
    NOBODY = "nobody"
    CODE = "code"
    FULL = "full"
    STARTED = "started"
    RELEASE = "release"
    REMOVED = "removed"
    CLOSED = "closed"
    STORAGE = "storage"
    RESUME = "resume"
    PARTY = "party"


class TableError(NetplayError):
    """Opening, joining or staying at a table failed. A `FULL` or `STARTED` one can be watched."""

    def __init__(self, trouble: Trouble, message: str) -> None:
        super().__init__(message)
        self.trouble = trouble
