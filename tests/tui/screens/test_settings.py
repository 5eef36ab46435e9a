from tests.tui.screens.piloting import reach, running, see, write
from tui.app.app import SidelineApp
from tui.storage import settings


async def test_settings_take_effect_and_are_remembered():
    async with running() as pilot:
        await pilot.press("s", "enter")
        await reach(pilot, "Ask")
        await write(pilot, "[/ 山田")
        await see(pilot, "Remembered", "[/ 山田")
        await pilot.press("down", "right", "down", "right", "down", "enter")
        assert pilot.app.theme == "daylight"
    kept = settings.load()
    assert (kept.name, kept.theme, kept.bell, kept.animation) == (
        "[/ 山田",
        "daylight",
        True,
        False,
    )
    assert SidelineApp().theme == "daylight"


async def test_a_setting_that_cannot_be_stored_says_so_and_holds_for_now(home):
    home.write_text("a file where the folder should be")
    async with running() as pilot:
        await pilot.press("s", "down", "right")
        await see(pilot, "Cannot write")
        assert pilot.app.theme == "daylight"
