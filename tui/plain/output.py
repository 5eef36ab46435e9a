"""Standard output, a flushed line at a time."""

import errno
import os
import sys
from collections.abc import Callable, Iterable

from engine.text import plain
from tui.storage.paths import hide_host_paths

COMMENTARY = "-"
PROMPT = "?"
BOARD = "|"
_MIN_UNWRAPPED_WIDTH = 80
_TO_COPY = ("join", "watch", "resume", "log", "ssh")
"""These lines are never broken, so that they can be pasted."""


class Output:
    """Writes prefixed lines. Writing never raises, since it happens inside a table's callbacks.

    Lines are broken between words to fit a narrow terminal, or with `wrap` any terminal.
    """

    def __init__(self, on_lost: Callable[[], object] = lambda: None, *, wrap: bool = False) -> None:
        self._on_lost, self._wrap = on_lost, wrap
        self._error: OSError | None = None

    def announce(self, word: str, text: object) -> None:
        """Print a line for scripts, such as `away: Ann`."""
        line = f"{word}: {plain(hide_host_paths(str(text)))}"
        first, *rest = [line] if word in _TO_COPY else self._fit(line)
        self._write("\n  ".join([first, *rest]))

    def tell(self, *lines: str) -> None:
        self.show(COMMENTARY, lines)

    def show(self, prefix: str, lines: Iterable[str]) -> None:
        for line in lines:
            for piece in self._fit(_clean_keeping_spaces(hide_host_paths(line))):
                self._write(f"{prefix} {piece}".rstrip())

    def raise_if_unwritten(self) -> None:
        """Raise the error that lost output, unless the reader had only closed its end."""
        if self._error and self._error.errno not in (errno.EPIPE, errno.EIO, errno.EINVAL):
            raise self._error

    def _fit(self, line: str) -> list[str]:
        """Break a line, if it should be, leaving two cells for a prefix or an indent."""
        try:
            width = os.get_terminal_size(1).columns
        except OSError:  # It is no terminal.
            return [line]
        if width <= 2 or not (self._wrap or width < _MIN_UNWRAPPED_WIDTH):
            return [line]
        from rich.console import Console  # Slow to load, and few runs need it.
        from rich.text import Text

        return [piece.plain.rstrip() for piece in Text(line).wrap(Console(), width - 2)]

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
