from tests.tui.screens.piloting import reach, running, shown
from tests.tui.server.guests import SERVER_STATE


async def test_a_guest_is_offered_no_path_and_no_address():
    async with running(party=SERVER_STATE) as pilot:
        await pilot.press("i")
        join = await reach(pilot, "JoinScreen")
        assert [field.id for field in join.query("Input")] == ["code", "name"]
        await pilot.press("escape")
        await reach(pilot, "HomeScreen")
        await pilot.press("p")
        assert not (await reach(pilot, "LibraryScreen")).check_action("open", ())
        await pilot.press("escape", "d", "c", "i", "e")
        assert "file…" not in shown(pilot.app)
        assert type(pilot.app.screen).__name__ == "DecksScreen"
