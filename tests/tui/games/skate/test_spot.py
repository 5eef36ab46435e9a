"""Ticking off what the spot lacks, on each way to a real match."""

from engine.skate import features_of
from tests.tui.games.skate.playing import BUILT_IN, REAL, request
from tests.tui.screens.piloting import reach, running, see, until
from tui.screens.setup.new_game import NewGameScreen
from tui.storage import settings


async def without_the_first_feature(pilot):
    await reach(pilot, "Tick")
    await see(pilot, "What does your spot lack?", "[ ] bank")
    await pilot.press("space", "enter")
    cards = (await reach(pilot, "MatchScreen")).recording.header.cards
    return set(features_of(BUILT_IN)) - set(features_of(cards))


async def test_the_new_game_screen_asks_once():
    settings.save_options("skate", REAL)
    async with running() as pilot:
        await pilot.app.push_screen(NewGameScreen("skate"))
        await pilot.press("s")
        assert await without_the_first_feature(pilot) == {"bank"}


async def test_a_match_from_the_command_line_asks_too():
    async with running(request(2, BUILT_IN, **REAL)) as pilot:
        assert await without_the_first_feature(pilot) == {"bank"}


async def test_backing_out_starts_no_match():
    async with running(request(2, BUILT_IN, **REAL)) as pilot:
        await reach(pilot, "Tick")
        await pilot.press("escape")
        await until(pilot, lambda: pilot.app.return_code == 0)
    assert not pilot.app.logs
