"""Running the app in a real terminal, and ending within 2 seconds however that ends."""

import asyncio
import gc
import os
import sys
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from tui.system.signals import Deadline, on_signals

if TYPE_CHECKING:
    from textual.driver import Driver

    from tui.app.app import SidelineApp

RESTORE = (
    b"\x1b[?1000l\x1b[?1003l\x1b[?1015l\x1b[?1006l\x1b[?1016l"  # The mouse.
    b"\x1b[?1004l\x1b[?2004l\x1b[?2048l\x1b[<u"  # Reports of focus, pastes, size and keys.
    b"\x1b[?7h\x1b[?1049l\x1b[?25h"  # Wrapping, the shell's screen and the cursor.
)
"""What gives a terminal back when the app has had no chance to."""
_OBJECTS_BETWEEN_COLLECTIONS = 10_000


def no_colour() -> bool:
    return bool(os.environ.get("NO_COLOR"))


def driver_class() -> "type[Driver] | None":
    """None leaves the choice to Textual."""
    if sys.platform == "win32":
        return None
    from tui.terminal.driver import Driver

    return Driver


def run(app: "SidelineApp") -> int:
    """Run the app to its end, print its last words, and give the exit code."""
    _collect_garbage_seldom()
    deadline = Deadline(lambda: app.exit_code, tidy=partial(_give_back, app))
    app.when_ending = deadline.start
    try:
        # pyzmq cannot use the event loop that Windows has by default.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:  # noqa: SIM117
            with on_signals(partial(_end, app, runner.get_loop())):
                runner.run(app.run_async())
    finally:
        deadline.cancel()
    _say_last_words(app)
    gc.freeze()  # Or Python would look through every object again as it exits.
    return app.exit_code


def _collect_garbage_seldom() -> None:
    """A frame makes thousands of small objects, and what has been imported lasts for good."""
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS, 1, 100)  # No collection has a long backlog.


def _end(app: "SidelineApp", loop: asyncio.AbstractEventLoop) -> None:
    app.when_ending()
    if not loop.is_closed():
        loop.call_soon_threadsafe(app.exit)


def _give_back(app: "SidelineApp") -> None:
    if restore := getattr(app._driver, "restore_now", None):
        restore()
    _say_last_words(app)


def _say_last_words(app: "SidelineApp") -> None:
    lines = [(sys.__stdout__, line) for line in app.last_words()]
    if app.failure:
        lines.append((sys.__stderr__, f"sideline: {app.failure}"))
    for stream, line in lines:
        # Unbuffered, or Python would fail to flush to a dead terminal as it exits.
        with suppress(OSError):
            if stream:
                os.write(stream.fileno(), f"{line}\n".encode(stream.encoding, "replace"))
