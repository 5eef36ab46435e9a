"""A guest's app, with the test as its server."""

import asyncio
import os
import socket
import time
import webbrowser
from contextlib import asynccontextmanager
from random import Random

import pytest
from attrs import evolve

import netplay
from engine import Level
from netplay import OPEN_CODE, Manner
from tests.tui.app.test_key_bursts import SEEDS, send_bursts
from tests.tui.library.results import standings
from tests.tui.screens.piloting import HOSTILE, SMALL, crash, reach, see, shown, until, write
from tests.tui.screens.tables import ANN, BO, hosted, plan
from tests.tui.server.guests import SERVER_STATE
from tests.tui.tournament.evenings import begin
from tui.launch import planning
from tui.launch.requests import Play
from tui.storage import settings
from tui.storage.paths import SHARED_HOME
from tui.system.command_line import IS_GUEST
from tui.tournament import files

pytest.importorskip("termios", reason="a party needs POSIX")
from tui.guest.app import GuestApp
from tui.guest.driver import GuestDriver
from tui.server import limits
from tui.server.messages import Activity, Channel, GuestState


@pytest.fixture(autouse=True)
def party_home(tmp_path, monkeypatch):
    monkeypatch.setenv(SHARED_HOME, str(tmp_path / "host"))
    monkeypatch.setenv(IS_GUEST, "1")
    (tmp_path / "host").mkdir()
    return tmp_path / "host"


@asynccontextmanager
async def as_guest(**briefed):
    """The pilot has `reports` and `brief` too."""
    ours, theirs = socket.socketpair()
    channel, reports = Channel(ours, GuestState), []
    serving = asyncio.create_task(channel.run(reports.append))
    async with GuestApp(evolve(SERVER_STATE, **briefed), theirs).run_test(size=SMALL) as pilot:
        pilot.reports = reports
        pilot.brief = lambda **changes: channel.send(evolve(SERVER_STATE, **changes))
        yield pilot
    await serving


async def play_alone(home, *, finish):
    match = plan(Level.HARD if finish else ANN, Level.HARD, board="short")
    table = await netplay.play(match, Manner(home=home))
    await table.until(lambda: table.recording.finished or not finish, 30)
    await table.close()
    return table.log_path


async def test_tables_come_and_go_and_the_cursor_stays_on_its_own(tmp_path):
    async with hosted(tmp_path) as table, as_guest() as pilot:
        others = [evolve(table.listing, id=name, opener=name, free=0) for name in HOSTILE]
        pilot.brief(tables=(table.listing,))
        await see(pilot, "1 table to join")
        await pilot.press("i")
        await see(pilot, "Bo's trivia", "1 free seat")
        assert not pilot.app.screen.query("Input")
        pilot.brief(tables=(*others, table.listing), codes={table.listing.id: table.code})
        await see(pilot, *(f"{name}'s trivia" for name in HOSTILE), "full")
        await pilot.press("enter")
        await reach(pilot, "LobbyScreen")
        await until(pilot, lambda: pilot.reports[-1] == GuestState(Activity.LOBBY, "trivia"))


@pytest.mark.parametrize("code", ["OTHERCODE", OPEN_CODE])
async def test_a_table_outside_the_party_needs_its_own_code_unless_it_is_open(tmp_path, code):
    async with hosted(tmp_path, code=code) as table, as_guest(nearby=(table.listing,)) as pilot:
        await pilot.press("i")
        await see(pilot, "Bo's trivia")
        await pilot.press("enter")
        if code != OPEN_CODE:
            await see(pilot, "What is the code of Bo's trivia?")
            await write(pilot, code)
        await see(pilot, f"Type    sideline join {table.addresses[0]}")


async def test_the_opener_changes_the_lobby_and_removes_a_peer(tmp_path):
    async with as_guest() as pilot:
        await pilot.press("o")
        await see(pilot, "the party")
        await pilot.press("s")
        await until(pilot, lambda: pilot.reports and pilot.reports[-1].table)
        addresses, manner = pilot.reports[-1].table.addresses, Manner(home=tmp_path / "bo")
        bo = await netplay.join(addresses, SERVER_STATE.code, BO, manner)
        await see(pilot, "2 Bo")
        await pilot.press("home", "shift+down", "b")
        await see(pilot, "How good a bot?")
        await pilot.press("enter")
        assert await bo.until(lambda: bo.view.seats == (0,) and bo.view.lobby.places[-1].bot, 10)
        await pilot.press("home", "x")
        await see(pilot, "Send Bo away?")
        await pilot.press("y")
        with pytest.raises(netplay.TableError, match="removed you"):
            await bo.until(lambda: False, 10)


async def test_the_library_is_the_partys_finished_matches_and_cannot_be_changed(party_home):
    log = await play_alone(party_home, finish=True)
    await play_alone(party_home, finish=False)
    async with as_guest() as pilot:
        await see(pilot, "no unfinished match")
        pilot.app.screen.action_open("library")
        await see(pilot, "Checking 2 logs")
        assert not (party_home / "matches" / ".index.json").exists()
        standings([party_home / "matches"])  # As the server's checker does.
        await see(pilot, "1 match", "Verified")
        assert "Ann" not in shown(pilot.app)
        await pilot.press("d", "y", "o", "r")
        assert type(pilot.app.screen).__name__ == "LibraryScreen"
        assert log.exists()
        await pilot.press("enter")
        await reach(pilot, "ReplayScreen")


async def test_unfinished_matches_are_limited(home, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNFINISHED_MATCHES", 1)
    await play_alone(home, finish=False)
    async with as_guest() as pilot:
        await pilot.press("1")
        await see(pilot, "too many unfinished matches")
        await pilot.press("enter", "c")
        await until(pilot, lambda: pilot.reports[-1] == GuestState(Activity.PLAYING, "trivia"))


async def test_a_guest_who_has_used_their_share_of_the_disk_starts_nothing_for_a_day(
    home, monkeypatch
):
    log = await play_alone(home, finish=True)
    monkeypatch.setattr(limits, "MAX_DISK_BYTES_PER_DAY", log.stat().st_size)
    async with as_guest() as pilot:
        await pilot.press("1")
        await see(pilot, "no room for another match")
        os.utime(log, (0, time.time() - 25 * 60 * 60))
        await pilot.press("enter", "1")
        await reach(pilot, "MatchScreen")


async def test_a_local_seat_under_another_guests_name_is_not_ranked(party_home):
    settings.save(name=SERVER_STATE.name)
    async with as_guest() as pilot:
        pilot.app.go(Play(plan(planning.person("Ann"), planning.person("Bo"))))
        await reach(pilot, "MatchScreen")
        await pilot.app.link.table.leave(0)
        await until(pilot, lambda: pilot.reports[-1].endings == 1)
    [ann] = standings([party_home / "matches"])
    assert (ann.name, ann.friendly.lost, ann.rating) == ("Ann", 1, None)


async def test_an_error_names_no_path_of_the_hosts(party_home, monkeypatch):
    (home := party_home / "guests" / "0a").mkdir(parents=True)
    (home / "matches").touch()
    monkeypatch.setenv("SIDELINE_HOME", str(home))
    async with as_guest() as pilot:
        await pilot.press("1")
        await see(pilot, "Cannot write")
        assert "/" not in pilot.app.screen.detail


async def test_textuals_own_ways_to_the_host_are_shut(tmp_path, monkeypatch):
    monkeypatch.setattr(webbrowser, "open", pytest.fail)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    (shots := tmp_path / "shots").mkdir()
    async with as_guest() as pilot:
        app = pilot.app
        monkeypatch.setattr(app, "deliver_text", pytest.fail)
        app.action_screenshot(path=str(shots))
        with pytest.raises(PermissionError):
            app.save_screenshot(path=str(shots))
        assert app.driver_class is GuestDriver
        driver = GuestDriver(app)
        driver.open_url("file:///")
        assert (driver.can_suspend, app.use_command_palette) == (False, False)
    assert not any(shots.iterdir())


async def test_a_traceback_is_for_the_host_and_shows_no_variables(capfd):
    await crash(as_guest(), "a bug", SERVER_STATE.word)
    screen, log = capfd.readouterr()
    assert (screen, "RuntimeError: a bug" in log, SERVER_STATE.word in log) == ("", True, False)


async def test_a_guest_can_take_the_lesson():
    async with as_guest() as pilot:
        await pilot.press("e")
        await see(pilot, "Step 1 of 8")
        await pilot.press("q")
        await reach(pilot, "HomeScreen")


async def test_a_guest_has_the_partys_tournaments_alone_and_fetches_their_results(party_home, home):
    files.save(party_home, evolve(begin("league", 3), id="ours"))
    files.save(home, evolve(begin("knockout", 3), id="private"))
    async with as_guest() as pilot:
        await pilot.press("p", "shift+tab")
        await see(pilot, "Skate league")
        assert [one.overview.id for one in pilot.app.screen.tournaments.rows.items] == ["ours"]
        await pilot.press("enter", "x")
        await see(pilot, "Take it home", "results.csv")


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("watch_only", "keys", "screen"),
    [(False, "i", "GuestJoinScreen"), (False, "u", "PlayerScreen"), (True, "", "WindowScreen")],
)
async def test_bursts_of_random_keys_crash_no_screen_of_a_guests(watch_only, keys, screen, seed):
    async with as_guest(watch_only=watch_only) as pilot:
        await pilot.press(*keys)
        await reach(pilot, screen)
        await send_bursts(pilot, Random(f"{screen} {seed}"))
    assert not pilot.app.return_code


async def test_a_guest_is_offered_the_lesson_before_a_first_match_of_soccer():
    async with as_guest() as pilot:
        await reach(pilot, "HomeScreen")
        await pilot.press("2")
        await see(pilot, "New to soccer?")
        await pilot.press("n")
        await reach(pilot, "MatchScreen")
