import threading

import pytest

import netplay
from netplay import Person
from tests.logs.shelf import copy
from tests.netplay.logs import Log
from tests.tui.screens.match.playing import plan
from tests.tui.screens.piloting import HOSTILE, reach, running, see, shown, until
from tests.tui.screens.tables import at, manner
from tui.app.app import SidelineApp
from tui.library import index
from tui.screens.library.screen import LibraryScreen

SOME = "trivia-conceded", "soccer-conceded", "skate-beginner", "trivia-typed-timeout"


@pytest.fixture
def folder(home):
    for name in SOME:
        copy(name, home / "matches" / f"{name}.jsonl")
    return home / "matches"


async def open_library(pilot, *texts, **options):
    folders = options.pop("folders", None)
    await (
        pilot.app.push_screen(LibraryScreen(folders, **options)) if folders else pilot.press("p")
    )
    screen = await reach(pilot, "LibraryScreen")
    await until(
        pilot, lambda: screen.matches.items and all(m.checked for m in screen.matches.items)
    )
    await see(pilot, *texts)
    return screen


def listed(screen):
    return sorted(match.log.stem for match in screen.matches.items)


async def test_a_filter_narrows_the_matches_and_the_standings(folder):
    async with running() as pilot:
        screen = await open_library(pilot, "4 matches", "Ann, Zoë", "Bo wins, as Ann concedes")
        await pilot.press("/", *"BO tri", "enter")
        assert listed(screen) == ["trivia-conceded"]
        await pilot.press("tab")
        screen.standings.action_choose("Trivia")
        assert [(one.name, one.rated.won) for one in screen.standings.rows.items] == [("Bo", 1)]
        await pilot.press("shift+tab", "escape")
        assert (len(listed(screen)), screen.matches.current.log.stem) == (4, "trivia-conceded")
        await pilot.press("m")
        assert "concedes" in (await reach(pilot, "ReportScreen")).report.result


async def test_deleting_asks_first(folder):
    async with running() as pilot:
        screen = await open_library(pilot)
        log = screen.matches.current.log
        await pilot.press("d", "enter", "n")
        assert log.exists()
        await pilot.press("d", "y")
        await see(pilot, "3 matches")
        assert not log.exists()


async def test_an_unfinished_match_is_resumed_and_names_stay_text(home):
    async with at(netplay.play(plan(*(Person(n, n) for n in HOSTILE)), manner(home))) as table:
        match = table.recording.id
    async with running() as pilot:
        await open_library(pilot, "[/, [@click=app.qui", "Your seat is waiting")
        await pilot.press("r")
        assert (await reach(pilot, "MatchScreen")).recording.id == match


async def test_a_library_may_be_read_only_and_list_finished_matches_alone(folder):
    copy("trivia-return", folder / "going-on.jsonl", entries=9)
    async with running() as pilot:
        screen = await open_library(
            pilot, "4 matches", folders=[folder], may_change=False, unfinished=False
        )
        await pilot.press("d", "y")
        assert listed(screen) == sorted(SOME)
        assert "Delete" not in shown(pilot.app)


async def test_the_list_is_in_use_while_the_logs_are_still_being_checked(folder, monkeypatch):
    gate = threading.Event()
    monkeypatch.setattr(index, "read_log", lambda log: gate.wait(30) and netplay.read_log(log))
    async with running() as pilot:
        await pilot.press("p")
        await see(pilot, "Ann, Zoë", "Checking 4 logs")
        await pilot.press("enter")
        await reach(pilot, "ReplayScreen")
        gate.set()
        await pilot.press("escape")
        await see(pilot, "Bo wins, as Ann concedes")


async def test_logs_that_are_read_as_the_library_closes_do_no_harm(folder):
    async with running() as pilot:
        screen = await open_library(pilot)
        await pilot.press("escape")
        await until(pilot, lambda: not screen.children)
        await screen._reload()
        await reach(pilot, "HomeScreen")


@pytest.mark.usefixtures("folder", "_in_greenwich")
def test_picture(snap_compare, size):
    async def arrive(pilot):
        await open_library(pilot, "from elsewhere")
        await pilot.press("home", "down")
        preview = pilot.app.screen.preview
        await until(pilot, lambda: preview.outline and preview.view.board)
        await see(pilot, "tab Standings", "Watch all")
        await until(pilot, lambda: all(worker.is_finished for worker in pilot.app.workers))

    assert snap_compare(SidelineApp(), terminal_size=size, run_before=arrive)


async def test_both_endings_of_a_split_are_shown_and_neither_is_in_the_standings(home):
    (home / "matches").mkdir(parents=True)
    for away in 0, 1:
        (home / "matches" / f"{away}.jsonl").write_bytes(Log().carry_on(away).witness().play().data)
    async with running() as pilot:
        screen = await open_library(pilot, "1 match", "This one does not")
        assert shown(pilot.app).count("Split: ") == 2
        assert not screen.standings.rows.items
