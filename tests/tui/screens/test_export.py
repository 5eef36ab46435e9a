"""The replay's `x`. A guest's is in `tests/tui/server/test_downloads.py`."""

import threading

import pytest

from netplay.frontend import name_match
from tests.logs.shelf import log, recording
from tests.tui.export.exports import outline, read_cast, read_film
from tests.tui.screens.piloting import SMALL, burst, reach, running, see, until, write
from tui.app.app import SidelineApp
from tui.launch.requests import Replay
from tui.server.downloads import may_take_log

NAME = "skate-beginner"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (path := tmp_path / "here").mkdir()
    monkeypatch.chdir(path)
    return path


async def test_the_clip_on_show_is_exported_under_a_free_name(folder):
    clip = outline(NAME).reel[0]
    taken = folder / f"{name_match(recording(NAME).header)}-{clip.end}.html"
    taken.write_text("mine")
    async with running(Replay(log(NAME), clip.end)) as pilot:
        await reach(pilot, "ReplayScreen")
        burst(pilot, "x", "x")
        await see(pilot, "This clip", clip.text[:30])
        await pilot.press("enter")
        await see(pilot, "which file?", f"-{clip.end}-2.html")
        await write(pilot, taken.name)
        await until(pilot, lambda: "another name" in pilot.app.screen.detail)
        await write(pilot, "trick")
        await see(pilot, "Exported")
        await pilot.press("enter")
        await reach(pilot, "ReplayScreen")
    entries = read_film((folder / "trick.html").read_bytes())["entries"]
    assert (entries[0], entries[-1], taken.read_text()) == (clip.start, clip.end, "mine")


async def test_the_highlights_can_be_an_asciicast(folder):
    async with running(Replay(log(NAME))) as pilot:
        await reach(pilot, "ReplayScreen")
        await pilot.press("x")
        await see(pilot, "The whole match")
        await pilot.press("right", "down", "right")
        await see(pilot, "The highlights", "An asciicast")
        await pilot.press("enter")
        await see(pilot, "-best.cast")
        await pilot.press("enter")
        await see(pilot, "Exported")
    [cast] = folder.iterdir()
    assert read_cast(cast.read_bytes())[0]["title"].endswith("Highlights")


async def test_escape_stops_the_work_and_writes_nothing(folder, monkeypatch):
    rests, may_go_on, ended = [], threading.Event(), threading.Event()

    def run_long_work(_, work):
        work(lambda: rests.append(may_go_on.wait(30)))
        ended.set()

    monkeypatch.setattr(SidelineApp, "run_long_work", run_long_work)
    async with running(Replay(log(NAME))) as pilot:
        await reach(pilot, "ReplayScreen")
        for key, screen in (
            ("x", "ExportDialog"),
            ("enter", "Ask"),
            ("enter", "ExportProgress"),
            ("escape", "ReplayScreen"),
        ):
            await pilot.press(key)
            await reach(pilot, screen)
        may_go_on.set()
        await until(pilot, ended.is_set)
    assert (len(rests) <= 1, [*folder.iterdir()]) == (True, [])


def test_a_log_that_holds_unasked_cards_is_not_for_guests():
    assert [*map(may_take_log, map(recording, [NAME, "trivia-conceded"]))] == [True, False]


def test_picture(snap_compare):
    async def open_dialog(pilot):
        pilot.app.go(Replay(log(NAME), outline(NAME).reel[0].end))
        await reach(pilot, "ReplayScreen")
        await pilot.press("x")
        await see(pilot, "This clip")

    assert snap_compare(SidelineApp(), terminal_size=SMALL, run_before=open_dialog)
