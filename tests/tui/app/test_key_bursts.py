"""No screen crashes, whatever keys come and however fast. `BURST_SEEDS=50` tries many more."""

import asyncio
import os
import shutil
import socket
from random import Random
from string import ascii_lowercase

import pytest

from netplay import Free
from tests.logs.check import FOLDER
from tests.tui.screens.match.playing import ANN, plan
from tests.tui.screens.piloting import burst, reach, running, see, until
from tui.launch.requests import Host, Replay, Serve, TableFlags
from tui.screens.join import JoinScreen
from tui.screens.match import MatchScreen
from tui.storage import settings

SEEDS = range(int(os.environ.get("BURST_SEEDS", "1")))
BURSTS, MAX_KEYS = 10, 6
MOVING = ["enter", "escape", "space", "tab", "up", "down", "left", "right"]
OTHERS = ["question_mark", "slash", "home", "end", "pagedown", "backspace", "ctrl+l"]
KEYS = [*ascii_lowercase.replace("v", ""), *"1234", *MOVING * 3, *OTHERS]
"""All but `v`, which would serve a party on the usual port."""
GAMES = ("trivia-long-seeded", "soccer-restarts", "skate-full-tilt")

FROM_HOME = {
    "HomeScreen": "",
    "NewGameScreen": "n",
    "JoinScreen": "i",
    "ResumeScreen": "r",
    "LibraryScreen": "p",
    "RulesScreen": "?",
    "DecksScreen": "d",
    "SimulationSetup": "b",
    "SettingsScreen": "s",
    "TvScreen": "t",
    "LocalSetup": "u",
    "LessonScreen": "e",
}
STARTS = {
    **{screen: (None, keys, screen) for screen, keys in FROM_HOME.items()},
    **{f"match {key}": (None, key, MatchScreen.__name__) for key in "123"},
    **{f"replay {log}": (Replay(FOLDER / f"{log}.jsonl"), "", "ReplayScreen") for log in GAMES},
    "report": (Replay(FOLDER / f"{GAMES[2]}.jsonl", report=True), "", "ReportScreen"),
    "review": (Replay(FOLDER / f"{GAMES[2]}.jsonl", review=True), "", "ReviewScreen"),
    "lobby": (Host(plan(ANN, Free()), None, TableFlags(listen="127.0.0.1:0")), "", "LobbyScreen"),
    "party": (Serve(listen="127.0.0.1:0"), "", "HostScreen"),
}
FURTHER = {
    "PlayOnScreen": (f"replay {GAMES[1]}", ["p", "enter"]),
    "ExportDialog": (f"replay {GAMES[0]}", ["x"]),
    "BestScreen": ("LibraryScreen", ["b"]),
    "CareerScreen": ("LibraryScreen", ["tab", "enter"]),
    "NewTableScreen": ("party", ["o", "enter"]),
    "PartySetup": ("party", ["c"]),
}
"""Screens that these keys open from one of `STARTS`."""


@pytest.fixture(autouse=True)
def _keep_to_this_test(home, tmp_path, monkeypatch):
    """Whatever is typed, an address is a port that refuses, and a path is a temporary one."""
    (home / "matches").mkdir(parents=True)
    shutil.copy(FOLDER / f"{GAMES[2]}.jsonl", home / "matches")
    settings.save(lesson_offered=True)
    monkeypatch.chdir(tmp_path)
    with socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{refusing.getsockname()[1]}"
        monkeypatch.setattr(JoinScreen, "_get_addresses", lambda _: (address,))
        yield


async def send_bursts(pilot, rng):
    for _ in range(BURSTS):
        burst(pilot, *rng.choices(KEYS, k=rng.randint(1, MAX_KEYS)))
        await asyncio.sleep(rng.choice([0, 0.01, 0.1, 0.25]))
        if pilot.app.exiting:
            break


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("start", [*STARTS, *FURTHER])
async def test_bursts_of_random_keys_crash_no_screen(start, seed):
    first, more_keys = FURTHER.get(start, (start, ()))
    (request, keys, screen), rng = STARTS[first], Random(f"{start} {seed}")
    async with running() as pilot:
        await reach(pilot, "HomeScreen")
        pilot.app.go(request) if request else await pilot.press(*keys)
        await reach(pilot, screen)
        if first == "LibraryScreen":
            await see(pilot, " win")
        if more_keys:
            await pilot.press(*more_keys)
            await reach(pilot, start)
        await send_bursts(pilot, rng)
    assert not pilot.app.return_code


@pytest.mark.parametrize("key", ["n", "question_mark", "1"])
async def test_a_key_that_comes_just_after_quit_does_nothing(key):
    async with running() as pilot:
        await reach(pilot, "HomeScreen")
        pushed = []
        pilot.app.screen_change_signal.subscribe(pilot.app, pushed.append, immediate=True)
        burst(pilot, "q", key)
        await until(pilot, lambda: not pilot.app.message_queue_size and pilot.app.exiting)
    assert (pilot.app.return_code, pushed) == (0, [])


@pytest.mark.parametrize("item", ["new", "rules", "library", "decks", "settings"])
async def test_a_screen_that_opens_just_before_the_exit_is_no_crash(item):
    async with running() as pilot:
        await reach(pilot, "HomeScreen")
        pilot.app.open_menu_item(item, "trivia")
        pilot.app.exit()
    assert pilot.app.return_code == 0
