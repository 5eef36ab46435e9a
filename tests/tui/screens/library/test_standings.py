"""The standings' tab and a player's page."""

from random import Random

import pytest
from attrs import evolve

from netplay import read_log
from tests.logs.shelf import copy
from tests.tui.library.results import made_up
from tests.tui.screens.piloting import HOSTILE, reach, running, see, shown, until
from tui.app.app import SidelineApp
from tui.library.career import make_career
from tui.library.index import check_log, write_index
from tui.library.ratings import list_results, read_results
from tui.screens.library.player import CareerScreen

pytestmark = pytest.mark.slow


async def test_the_keys_lead_through_games_periods_and_pages(home):
    for name in "trivia-conceded", "skate-beginner", "skate-full-tilt":
        copy(name, home / "matches" / f"{name}.jsonl")
    async with running() as pilot:
        await pilot.press("p")
        await see(pilot, "3 matches", "from elsewhere")
        tab = pilot.app.screen.standings
        await pilot.press("tab")
        tab.action_choose("All time")
        tab.action_choose("Trivia")
        await pilot.press("right")
        await see(pilot, "Nobody has finished a match of soccer yet.")
        await pilot.press("left")
        await see(pilot, "1541?")
        await pilot.press("down", "enter")
        page = await reach(pilot, "CareerScreen")
        await see(pilot, "Number 2 of 2", "Right answers")
        await pilot.press("right")
        await see(pilot, "Tricks landed")
        await pilot.press("b")
        await see(pilot, "Easy bot")
        assert "Their page" not in shown(pilot.app)
        await pilot.press("b", "enter")
        assert (page.career.standing.name, page.career.standing.game) == ("Bo", "skate")
        await pilot.press("escape", "a")
        await see(pilot, "a All time")


async def test_names_stay_text():
    async with running() as pilot:
        results = list_results([made_up(*(name.replace("=", ":") for name in HOSTILE))])
        await pilot.app.push_screen(CareerScreen(results, "[/", "soccer"))
        await see(pilot, "SIDELINE  [/", "[@click:app.", "山田")


@pytest.fixture
def _season(home, _in_greenwich):
    """One stored match, many times over, among eight people."""
    rng, index = Random(4), {}
    log = copy("skate-full-tilt", home / "matches" / "0.jsonl")
    real, names = check_log(log, ""), ["Ann", "Bo", "Cy", "Dee", "Ed", "Flo", "Zoë", "山田"]
    for n in range(60):
        path = copy("skate-full-tilt", home / "matches" / f"{n}.jsonl")
        pair = sorted(rng.sample(names, 2), key=lambda one: names.index(one) + rng.gauss(0, 5))
        seats = (evolve(s, name=pair[s.place - 1], player=pair[s.place - 1]) for s in real.entrants)
        index[path.name] = evolve(
            real,
            stamp=f"{path.stat().st_size} {path.stat().st_mtime_ns}",
            match=f"{n:064}",
            started=f"2026-01-01T19:{n:02}:00Z",
            hints=n % 9 == 8,
            entrants=tuple(seats),
        )
    write_index(home / "matches", index)


@pytest.mark.usefixtures("_season")
async def test_a_best_clip_plays_in_the_replay():
    async with running() as pilot:
        await pilot.press("p", "s")
        await see(pilot, "60 matches")
        await pilot.press("enter")
        page = await reach(pilot, "CareerScreen")
        best = page.career.clips[0]
        await pilot.press("tab", "enter")
        replay = await reach(pilot, "ReplayScreen")
        await until(pilot, lambda: replay.playback.clip)
        assert replay.playback.clip.end == best.clip.end


def test_a_page_has_only_the_players_own_clips(home):
    log = copy("skate-full-tilt", home / "a.jsonl")
    results, found = read_results([home], check=True), []
    for seat, one in enumerate(read_log(log).header.seats):
        clips = [best.clip for best in make_career(results, one.player, "skate").clips]
        assert all(seat in clip.seats for clip in clips)
        found += clips
    assert found


@pytest.mark.usefixtures("_season")
@pytest.mark.parametrize("page", ["standings", "player"])
def test_picture(snap_compare, size, page):
    async def arrive(pilot):
        await pilot.press("p", "s")
        await see(pilot, "60 matches", "from elsewhere")
        if page == "player":
            await pilot.press("down", "enter")
            await see(pilot, "Best clips")

    assert snap_compare(SidelineApp(), terminal_size=size, run_before=arrive)
