"""Snapshots. After a change that is meant, look at them, and run with --snapshot-update."""

import pytest
from textual.screen import Screen

from tests.tui.games.skate.playing import JUDGED, TRUSTED, play, request
from tests.tui.games.skate.test_painting import holding
from tests.tui.screens.piloting import reach, see
from tui.app.app import SidelineApp
from tui.games.skate.board import BOARD

# The terminal's size and environment, the match, the keys that play it, and what they must show.
SIXTEEN = {"TERM": "xterm", "COLORTERM": ""}
WON = "1 2 4 y 1 3 y 1 y "
PICTURES = {
    "80x23-odds": ((80, 23), {}, request(8), "1 space 1 2", "odds 66%"),
    "80x23-final": ((80, 23), {}, request(3, **TRUSTED), "1 4 y 1 n 1 y 1 4 y", "FINAL ROUND"),
    "80x23-16-colours": ((80, 23), SIXTEEN, request(3), "1 2 3 space", "attempts"),
    "80x23-no-colour": ((80, 23), {"NO_COLOR": "1"}, request(3, **TRUSTED), f"{WON}1 2", "Combo"),
    "100x30-letters": (
        (100, 30),
        {},
        request(4, **TRUSTED, letters="on"),
        "1 n y n y 2 1 n n",
        "missed",
    ),
    "140x40-real": ((140, 40), {}, request(9, **JUDGED), "1 4 y a 1 2 3", "attempts left"),
    "200x55-roll": ((200, 55), {}, request(3), "1 2 3 space", "attempts left"),
}


@pytest.mark.parametrize("name", PICTURES)
def test_picture(snap_compare, monkeypatch, name):
    size, environment, match, keys, awaited = PICTURES[name]
    for variable, value in environment.items():
        monkeypatch.setenv(variable, value)

    async def arrive(pilot):
        pilot.app.go(match)
        await reach(pilot, "MatchScreen")
        await play(pilot, keys)
        await see(pilot, awaited)

    assert snap_compare(SidelineApp(), terminal_size=size, run_before=arrive)


def test_small_boards(snap_compare):
    """A tall, narrow board, as on a phone, and a tile of each shape."""

    async def arrive(pilot):
        await pilot.app.push_screen(screen := Screen())
        screen.styles.layout = "horizontal"
        for count, size in (3, (60, 29)), (2, (40, 12)), (3, (40, 22)):
            board = BOARD(holding(count))
            board.styles.width, board.styles.height = size
            board.styles.margin = 0, 1
            await screen.mount(board)
        await pilot.pause()

    assert snap_compare(SidelineApp(), terminal_size=(144, 29), run_before=arrive)
