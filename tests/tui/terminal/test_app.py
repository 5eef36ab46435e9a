"""How Sideline takes a real terminal, and gives it back."""

import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import suppress

import pytest

import netplay
from tests.e2e.process import DEADLINE_S
from tests.terminal import Screens, Terminal

pytestmark = pytest.mark.slow

termios = pytest.importorskip("termios", reason="needs a POSIX pseudo-terminal")
HOST = ("host", "trivia", "--listen", "127.0.0.1:0", "--seats", "2", "--bots", "1")


ENDINGS = {
    "ctrl-c": lambda terminal: terminal.send(b"\x03"),
    "sigterm": lambda terminal: terminal.process.send_signal(signal.SIGTERM),
    "sighup": lambda terminal: terminal.process.send_signal(signal.SIGHUP),
    "vanished": Screens.vanish,
}


def start_match(terminal):
    """Gives the table's port."""
    terminal.see("All seated")
    port = int(re.search(r"127\.0\.0\.1:(\d+)", terminal.text)[1])
    terminal.send(b"s")
    terminal.see("FINISH")
    return port


@pytest.mark.parametrize("ending", ENDINGS)
def test_every_ending_closes_the_table_and_gives_the_terminal_back(ending, home):
    with Screens(*HOST) as terminal:
        port = start_match(terminal)
        ENDINGS[ending](terminal)
        assert terminal.end() == (0, "")
        (match,) = netplay.unfinished(home)
        assert not match.in_use
        socket.create_server(("127.0.0.1", port)).close()
        if ending != "vanished":
            assert terminal.restored
            assert f" resume {match.log}".encode() in terminal.output


def test_a_terminal_that_has_stalled_cannot_keep_the_process_alive():
    with Screens() as terminal:
        terminal.see("Quick match")
        termios.tcflow(terminal.slave, termios.TCOOFF)
        terminal.send(b"j" * 100)
        terminal.process.send_signal(signal.SIGTERM)
        assert terminal.process.wait(DEADLINE_S) == 0
        assert termios.tcgetattr(terminal.slave) == terminal.modes


def test_odd_bytes_a_split_arrow_and_a_lone_escape():
    with Screens() as terminal:
        terminal.see("Quick match")
        terminal.send(b"\xff\xfe\xe9s")
        terminal.see("What the other players see")
        terminal.send(b"\x1b[")
        with suppress(subprocess.TimeoutExpired):  # The link's delay, longer than Escape's.
            terminal.process.wait(0.2)
        terminal.send(b"B")
        terminal.see("The colours.")
        terminal.send(b"\x1b")
        terminal.see("Quick match")
        terminal.send(b"q")
        assert terminal.end() == (0, "")
        assert terminal.restored


@pytest.mark.parametrize(
    "before", [b"\x1b[200~no end marker", b"\x1b[B" * 20_000], ids=["paste", "arrows"]
)
@pytest.mark.parametrize("ctrl_c", [b"\x03", b"\x1b[99;5u"], ids=["byte", "kitty"])
def test_ctrl_c_is_heard_whatever_came_before_it(before, ctrl_c):
    with Screens() as terminal:
        terminal.see("Quick match")
        terminal.send(before + b"s" + ctrl_c)
        assert terminal.end() == (0, "")
        assert terminal.restored
        assert b"What the other players see" not in terminal.output


def test_a_size_with_no_pixels_and_a_malformed_arrow_do_no_harm():
    with Screens() as terminal:
        terminal.see("Quick match")
        terminal.send(b"\x1b[?2048;2$y\x1b[48;40;140;0;0t\x1b[<35;10;5M\x1b[1:;5C")
        terminal.click("Settings")
        terminal.see("What the other players see")
        assert b"\x1b[?1016h" not in terminal.output


def test_ctrl_l_draws_again_what_another_program_has_written_over():
    with Screens() as terminal:
        terminal.see("Quit")
        os.write(terminal.slave, b"\x1b[2J")
        terminal.until(lambda: "Quick match" not in terminal.text)
        terminal.send(b"\x0c")
        terminal.see("Quick match")


def test_a_failed_request_exits_1_with_one_line_on_standard_error():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        address = f"127.0.0.1:{taken.getsockname()[1]}"
        with Screens("host", "trivia", "--listen", address) as terminal:
            code, error = terminal.end()
            assert (code, len(error.splitlines())) == (1, 1)
            assert "in use" in error
            assert terminal.restored


@pytest.mark.parametrize(
    ("environment", "colours"),
    [({"TERM": "xterm", "COLORTERM": ""}, True), ({"NO_COLOR": "1"}, False)],
    ids=["16 colours", "NO_COLOR"],
)
def test_the_cursor_is_plain_to_see_with_few_colours_or_none(environment, colours):
    with Screens(**environment) as terminal:
        terminal.see("Quit")
        row = next(n for n, line in enumerate(terminal.screen.display) if "1  Trivia" in line)
        terminal.until(lambda: terminal.screen.buffer[row][40].reverse)
        assert not re.search(rb"[34]8;[25];", terminal.output)
        cells = [cell for line in terminal.screen.buffer.values() for cell in line.values()]
        assert any({cell.fg, cell.bg} != {"default"} for cell in cells) == colours


CRASHING = """
import os, tui
from tui.screens.home import HomeScreen

from tui.terminal.keyboard import InputParser

def crash():
    private_key = os.environ["PRIVATE_KEY"]
    raise RuntimeError("a bug")

{how}
tui.main()
"""


CRASHES = {
    "handler": "HomeScreen.action_open = lambda *_: crash()",
    "worker": "HomeScreen.action_open = lambda screen, _: screen.run_worker(crash, thread=True)",
    "input": "InputParser.feed = lambda *_: crash()",
}


@pytest.mark.parametrize("how", CRASHES.values(), ids=CRASHES)
def test_a_crash_shows_its_traceback_and_no_local_value(how):
    command = [sys.executable, "-c", CRASHING.format(how=how)]
    terminal = Terminal(command, PRIVATE_KEY="5ec2e7")
    try:
        terminal.see("Quick match").send("s")
        assert terminal.end() == 1
    finally:
        terminal.dispose()
    assert b"5ec2e7" not in terminal.output
    assert "in crash" in terminal.text
    assert "RuntimeError: a bug" in terminal.text
    assert terminal.restored


def test_the_frame_rate_is_set_before_textual_reads_it(monkeypatch):
    monkeypatch.delenv("TEXTUAL_FPS")
    code = "import tui, textual.constants; print(textual.constants.MAX_FPS)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "250\n"
