"""Standard output, a flushed line at a time."""

import errno
import os
import sys
from collections.abc import Callable, Iterable

from engine.text import plain

COMMENTARY = "-"
PROMPT = "?"
BOARD = "|"


class Output:
    """Writes prefixed lines. Writing never raises, since it happens inside a table's callbacks."""

    def __init__(self, on_lost: Callable[[], object] = lambda: None) -> None:
        self._on_lost = on_lost
        self._error: OSError | None = None

    def announce(self, word: str, text: object) -> None:
        """Print a line for scripts, such as `away: Ann`."""
        self._write(f"{word}: {plain(str(text))}")

    def tell(self, *lines: str) -> None:
        self.show(COMMENTARY, lines)

    def show(self, prefix: str, lines: Iterable[str]) -> None:
        for line in lines:
            self._write(f"{prefix} {_clean_keeping_spaces(line)}".rstrip())

    def raise_if_unwritten(self) -> None:
        """Raise the error that lost output, unless the reader had only closed its end."""
        if self._error and self._error.errno not in (errno.EPIPE, errno.EIO, errno.EINVAL):
            raise self._error

    def _write(self, line: str) -> None:
        if self._error:
            return
        try:
            sys.stdout.write(f"{line}\n")
            sys.stdout.flush()
        except OSError as error:
            self._error = error
            discard_output()
            self._on_lost()


def discard_output() -> None:
    """Point standard output at nothing, or Python would fail again when it flushes at exit."""
    with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), sys.stdout.fileno())


def _clean_keeping_spaces(line: str) -> str:
    """Make a line plain text, but keep the runs of spaces that lay out a board or a table."""
    return " ".join(map(plain, line.split(" ")))
