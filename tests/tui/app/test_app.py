import subprocess
import sys

import pytest

from engine import Level
from tests.tui.screens.piloting import burst, crash, reach, running, see, shown, until
from tests.tui.screens.tables import ANN, plan
from tests.tui.server.guests import SERVER_STATE
from tui.launch.requests import Play


def test_the_first_paint_waits_for_no_game_deck_or_socket():
    code = "import sys, tui.app.app, tui.screens.home; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert not {"zmq", "netplay", "decks", "engine"} & set(loaded.stdout.split())


async def test_a_small_terminal_gets_a_notice_that_takes_no_keys_and_recovers():
    async with running(size=(60, 15)) as pilot:
        await see(pilot, "too small", "60×15")
        await until(pilot, lambda: not pilot.app.screen.show_vertical_scrollbar)
        await pilot.press("n")
        await pilot.resize_terminal(80, 23)
        await see(pilot, "Quick match")
        assert "too small" not in shown(pilot.app)


async def test_the_notice_also_covers_a_screen_that_comes_beneath_it():
    async with running(Play(plan(ANN, Level.EASY)), size=(79, 23)) as pilot:
        await reach(pilot, "MatchScreen")
        await see(pilot, "too small")
        await pilot.resize_terminal(80, 23)
        await see(pilot, "Easy bot")


async def test_ctrl_c_quits_from_a_dialog_with_a_field_in_it():
    async with running() as pilot:
        await pilot.press("s", "enter")
        await reach(pilot, "Ask")
        await pilot.press("ctrl+c")
        assert pilot.app.return_code == 0


async def test_keys_typed_ahead_reach_the_screen_that_they_open():
    async with running() as pilot:
        burst(pilot, "n", "a", "a")
        await see(pilot, "4 Bot")
        await pilot.press("escape")
        burst(pilot, "question_mark", "right", "right")
        await until(pilot, lambda: getattr(pilot.app.screen, "topic", "") == "Keys")
        burst(pilot, "tab", "escape")
        await reach(pilot, "HomeScreen")
        burst(pilot, "i", *"127.0.0.1")
        await see(pilot, " 127.0.0.1 ")


@pytest.mark.parametrize(
    ("keys", "screen", "text"),
    [
        (("j", "n"), "SetupScreen", "Soccer"),
        (("j", "j", "j", "n"), "SetupScreen", "Skate"),
        (("j", "j", "enter", "j"), "MatchScreen", "TRICK"),
        (("tab", "l", "enter"), "LibraryScreen", "Library"),
    ],
)
async def test_keys_typed_together_at_home_act_in_order(keys, screen, text):
    async with running() as pilot:
        await reach(pilot, "HomeScreen")
        burst(pilot, *keys)
        await reach(pilot, screen)
        await see(pilot, text)


async def test_a_traceback_shows_no_variables(capfd):
    await crash(running(), "a [/bug", SERVER_STATE.word)
    told = "".join(capfd.readouterr())
    assert "RuntimeError: a [/bug" in told
    assert SERVER_STATE.word not in told
