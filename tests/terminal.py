"""Real processes on real pseudo-terminals. Every wait has a deadline."""

import os
import re
import select
import signal
import subprocess
import time
from contextlib import suppress

import pyte
import pytest

from tests.e2e.process import DEADLINE_S, SIDELINE

UNKNOWN_TO_PYTE = re.compile(rb"\x1b\[[<>]\d*u|\x1b\[\?\d+\$p")


class Terminal:
    """A program on a pseudo-terminal, and what that shows."""

    def __init__(self, command, size=(80, 24), **environment):
        termios = pytest.importorskip("termios", reason="needs a POSIX pseudo-terminal")
        self._master, slave = os.openpty()
        termios.tcsetwinsize(slave, size[::-1])
        os.set_blocking(self._master, False)
        self.output, self.screen = b"", pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        # pytest's workers are given a width, which would override this terminal's.
        inherited = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES")}
        env = inherited | {"TERM": "xterm-256color", "PYTHONDONTWRITEBYTECODE": ""} | environment
        self.process = self._start(command, slave, env=env, start_new_session=True)

    def _start(self, command, slave, **how):
        process = subprocess.Popen(command, stdin=slave, stdout=slave, stderr=slave, **how)
        os.close(slave)
        return process

    @property
    def text(self):
        return "\n".join(map(self.line, range(self.screen.lines)))

    def line(self, y):
        return "".join(self.screen.buffer[y][x].data for x in range(self.screen.columns))

    def send(self, keys):
        left = keys.encode() if isinstance(keys, str) else keys
        while left and self.process.poll() is None:
            with suppress(OSError):
                left = left[os.write(self._master, left) :]
            self.read(0.01 if left else 0)

    def press(self, keys, then):
        self.send(keys)
        return self.see(then)

    def resize(self, width, height):
        import termios

        termios.tcsetwinsize(self._master, (height, width))
        self.screen.resize(height, width)
        self.process.send_signal(signal.SIGWINCH)

    def click(self, text):
        y, row = next((y, row) for y, row in enumerate(self.text.splitlines()) if text in row)
        at = f"\x1b[<0;{row.index(text) + 1};{y + 1}"
        self.send(f"{at}M{at}m")

    def read(self, seconds=0.05):
        """Take in all that has come, and say whether anything had."""
        data, ends = b"", [] if self._master is None else [self._master]
        with suppress(OSError):
            while select.select(ends, [], [], 0 if data else seconds)[0]:
                if not (more := os.read(self._master, 65536)):
                    break
                data += more
        self.output += data
        self._stream.feed(UNKNOWN_TO_PYTE.sub(b"", data))
        return bool(data)

    def until(self, condition):
        deadline = time.monotonic() + DEADLINE_S
        self.read(0)
        while not condition():
            stopped = self.process.poll() is not None
            assert self.read() or not stopped or condition(), f"it has ended:\n{self.text}"
            assert time.monotonic() < deadline, f"still waiting, at:\n{self.text}"
        return self

    def see(self, text):
        return self.until(lambda: text in self.text)

    def end(self):
        """Wait for it to exit, and give its code."""
        self.until(lambda: self.process.poll() is not None)
        self.read(0)
        return self.process.returncode

    def cut_off(self):
        self.process.kill()
        self.process.wait()

    def vanish(self):
        """As when its window is closed."""
        if self._master is not None:
            os.close(self._master)
            self._master = None

    def dispose(self):
        self.cut_off()
        self.vanish()

    @property
    def restored(self):
        output = self.output
        mouse_off = output.rfind(b"\x1b[?1003l") > output.rfind(b"\x1b[?1003h")
        return mouse_off and output.rfind(b"\x1b[?1049l") > output.rfind(b"\x1b[?1049h")


class Screens(Terminal):
    """Sideline, with its standard error apart, and its own end of the terminal to look at.

    That is not its controlling terminal, so closing it sends no SIGHUP to help.
    """

    def __init__(self, *arguments, **environment):
        environment = {"COLUMNS": "80", "LINES": "23"} | environment
        super().__init__([*SIDELINE, *arguments], (80, 23), **environment)

    def _start(self, command, slave, **how):
        self.slave = slave
        self.modes = self._modes()
        return subprocess.Popen(command, stdin=slave, stdout=slave, stderr=subprocess.PIPE, **how)

    def _modes(self):
        import termios

        return termios.tcgetattr(self.slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.dispose()
        self.process.stderr.close()
        os.close(self.slave)

    def end(self):
        """The exit code and standard error."""
        return super().end(), self.process.stderr.read().decode()

    @property
    def restored(self):
        shows_cursor = not self.screen.cursor.hidden
        return super().restored and shows_cursor and self._modes() == self.modes
