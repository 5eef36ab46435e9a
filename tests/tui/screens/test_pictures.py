"""Each screen as it looks, at the smallest size and at a large one."""

import pytest

from netplay import Table
from tests.tui.screens.piloting import see
from tests.tui.screens.tables import CODE
from tui.app.app import SidelineApp
from tui.presentation import registry

SCREENS = {
    "home": ([], "Race to"),
    "new_game": (["n", "down", "a"], "3 Bot"),
    "join": (["i", "up"], "The opener starts"),
    "lobby": (["o", "s"], "moves a seat"),
    "settings": (["s"], "What the other players see"),
    "rules": (["question_mark"], "The track"),
    "decks": (["d"], "First card"),
}


@pytest.fixture(autouse=True)
def _nothing_that_varies(monkeypatch):
    monkeypatch.setattr("netplay.table.connect.new_code", lambda: CODE)
    monkeypatch.setattr(Table, "addresses", ("192.0.2.20:7447",))
    monkeypatch.setattr("tui.system.command_line.invocation", lambda: "sideline")


@pytest.mark.parametrize("name", SCREENS)
def test_picture(snap_compare, size, name):
    keys, awaited = SCREENS[name]

    async def arrive(pilot):
        await see(pilot, registry.presenter("trivia").tagline)
        for key in keys:
            await pilot.press(key)
            await pilot.pause()
        await see(pilot, awaited, "Point" if name != "rules" else "Scroll")

    assert snap_compare(SidelineApp(), terminal_size=size, run_before=arrive)
