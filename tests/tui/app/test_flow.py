from netplay import Stage
from tests.tui.screens.piloting import reach, running, see, write
from tui.app.app import SidelineApp
from tui.launch.requests import Replay


async def test_a_log_that_does_not_open_says_why_and_returns_to_the_list(tmp_path):
    (log := tmp_path / "empty.jsonl").touch()
    async with running() as pilot:
        await pilot.press("p", "o")
        await reach(pilot, "Ask")
        await write(pilot, str(log))
        await see(pilot, "the file is empty")
        await pilot.press("enter")
        await reach(pilot, "LibraryScreen")


async def test_the_failure_of_the_apps_own_request_ends_it(tmp_path):
    app = SidelineApp(Replay(tmp_path / "missing.jsonl"))
    await app.run_async(headless=True)
    assert (app.exit_code, app.failure.split()[:2]) == (1, ["cannot", "read"])


async def test_the_demo_is_watched_and_leaving_it_returns_home():
    async with running() as pilot:
        await pilot.press("m", "enter")
        match = await reach(pilot, "MatchScreen")
        assert match.table.view.spectator
        match.finish()
        await reach(pilot, "HomeScreen")
        assert match.table.view.stage is Stage.CLOSED
