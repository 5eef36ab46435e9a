"""A live tournament's screens: on this machine, for a party's host, and for an installed player."""

import pytest
from attrs import evolve

from engine import Level
from netplay import Person, unfinished
from tests.tui.screens.piloting import HOSTILE, reach, running, see, shown, until, write
from tests.tui.server.test_tournaments import CODE, QUICK, serve
from tests.tui.tournament.evenings import START
from tui.app.app import SidelineApp
from tui.launch.requests import Enter, Join, RunTournament, Serve
from tui.tournament import changes, files, local
from tui.tournament.overview import Status
from tui.tournament.record import Format

PEOPLE = [Person(name, f"id-{n}") for n, name in enumerate(("Ann", *HOSTILE))]


def test_the_set_up(snap_compare, size):
    async def arrive(pilot):
        await see(pilot, "Race to")
        await pilot.press("u")
        await see(pilot, "Make the draw")
        await pilot.press("right", "down", "right")
        await see(pilot, "Soccer", "league", "for 4 entrants")

    assert snap_compare(SidelineApp(), terminal_size=size, run_before=arrive)


def test_a_tournament_at_one_keyboard(snap_compare, size):
    file = local.draw_up(QUICK, PEOPLE, START)

    async def arrive(pilot):
        pilot.app.go(RunTournament(file))
        await see(pilot, "Press p", "Play next")

    assert snap_compare(SidelineApp(), terminal_size=size, run_before=arrive)


@pytest.mark.slow
async def test_friends_set_one_up_leave_a_match_and_finish_it_by_rulings(home):
    async with running() as pilot:
        await see(pilot, "Race to")
        await pilot.press("u")
        await see(pilot, "Make the draw")
        await pilot.press(*["down"] * 4, "enter")
        await write(pilot, "Ann, Bo")
        await pilot.press("down", *["left"] * 3, "s")
        await see(pilot, "Next is match 1, Ann v Bo")
        await pilot.press("p")
        screen = await reach(pilot, "MatchScreen")
        screen.finish()
        await see(pilot, "playing", "Press p")
        await pilot.press("escape")
        await reach(pilot, "HomeScreen")
        assert len(unfinished(home)) == 1
        await pilot.press("u")
        await see(pilot, "unfinished tournament")
        await pilot.press("enter")
        await see(pilot, "Press p")
        await pilot.press("r")
        await see(pilot, "Award it to Bo")
        await pilot.press("down", "enter")
        await see(pilot, "It stays in the library")
    assert (files.load(files.list_files(home)[0]).pairings[0].awarded, unfinished(home)) == (1, [])


@pytest.mark.slow
async def test_the_host_sets_one_up_adds_bots_and_it_runs_to_the_end(home):
    async with running(Serve(listen="127.0.0.1:0", pace=0)) as pilot:
        await reach(pilot, "HostScreen")
        await pilot.press("c")
        await see(pilot, "Open it for signing up (about")
        await pilot.press("left", "s")
        await see(pilot, "Press s when all are in")
        await pilot.press("s")
        await see(pilot, "at least two")
        for _ in range(2):
            await pilot.press("b")
            await see(pilot, "Which bot?")
            await pilot.press("enter")
        await see(pilot, "Normal bot 2")
        await pilot.press("s")
        await see(pilot, "New tournament")
    assert files.load(files.list_files(home / "party")[0]).pairings[-1].result


@pytest.mark.slow
async def test_an_installed_player_signs_up_replays_a_match_and_is_called(monkeypatch):
    monkeypatch.setattr("tui.launch.listings.POLL_S", 0.1)
    settings = evolve(QUICK, format=Format.LEAGUE, call_s=600)
    async with serve(Level.EASY, Level.HARD, PEOPLE[1], settings=settings) as server:
        cup, address = server.tournaments, server.address.addresses[0]
        async with running(Join((address,), CODE)) as pilot:
            await see(pilot, "Sign up for the skate league?")
            await pilot.press("y")
            await until(pilot, lambda: pilot.app.next_request)
            request = pilot.app.next_request
        async with running(request) as pilot:
            await see(pilot, "Your table is ready")
            await pilot.press("n", "escape")
            await reach(pilot, "HomeScreen")
            await pilot.press("ctrl+o")
            match = (await reach(pilot, "MatchScreen")).recording.id
            await until(pilot, lambda: any(one.match == match for one in cup.overview.fixtures))
            own = next(one for one in cup.overview.fixtures if one.match == match)
            cup.require().apply(changes.withdraw, 2)
            cup.require().apply(changes.replay, own.number)
            await see(pilot, "Your table is ready", "to be re")
            cup.require().apply(changes.withdraw, 3)
            await until(pilot, lambda: any(one.log for one in cup.overview.fixtures))
            played = next(one for one in cup.overview.fixtures if one.log)
            recording = await pilot.app.follower.desk.fetch_recording(played)
            assert (recording.id, recording.finished, played.status) == (
                played.match,
                True,
                Status.DONE,
            )


@pytest.mark.slow
async def test_a_wrong_code_is_said():
    async with serve() as server, running(Enter(server.address.addresses[0], "WRONG234")) as pilot:
        await see(pilot, "You cannot sign up")
        assert "code" in shown(pilot.app)
