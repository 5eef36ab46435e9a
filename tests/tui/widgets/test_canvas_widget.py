import re

import pytest

from tests.logs.check import FOLDER
from tests.terminal import Screens

ENTRIES = 40


def position(terminal):
    on_timeline = re.search(r"(\d+)/\d+", terminal.line(terminal.screen.lines - 2))
    return int(on_timeline[1]) if on_timeline else 0


def cells(terminal):
    """All that can be seen: a space shows only its background."""
    terminal.read(0)
    screen = terminal.screen
    found = (screen.buffer[y][x] for y in range(screen.lines) for x in range(screen.columns))
    return [cell.bg if cell.data == " " and not cell.reverse else cell for cell in found]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("log", "environment"),
    [
        ("trivia-long-seeded", {"COLORTERM": "truecolor"}),
        ("soccer-restarts", {"COLORTERM": ""}),
        ("skate-full-tilt", {"NO_COLOR": "1"}),
    ],
)
def test_drawn_step_by_step_a_terminal_shows_what_textual_draws_at_once(log, environment):
    replay = "replay", str(FOLDER / f"{log}.jsonl"), "--at"
    with Screens(*replay, "1", **environment) as stepped:
        stepped.until(lambda: position(stepped))
        while (at := position(stepped)) < ENTRIES:
            stepped.send("l")
            stepped.until(lambda at=at: position(stepped) > at)
        with Screens(*replay, str(at), **environment) as whole:
            stepped.until(lambda: cells(stepped) == cells(whole))
