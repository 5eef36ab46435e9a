"""The standings' tab and a player's page."""

from tests.logs.shelf import copy
from tests.tui.library.results import made_up
from tests.tui.screens.piloting import HOSTILE, reach, running, see, shown
from tui.library.ratings import list_results
from tui.screens.library.player import PlayerScreen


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
        page = await reach(pilot, "PlayerScreen")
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
        await pilot.app.push_screen(PlayerScreen(results, "[/", "soccer"))
        await see(pilot, "SIDELINE  [/", "[@click:app.", "山田")
