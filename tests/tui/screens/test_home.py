from engine import Level
from tests.tui.screens.piloting import reach, running, see, shown


async def test_a_quick_match_is_one_key_and_is_offered_again_after_leaving_it():
    async with running() as pilot:
        await pilot.press("enter")
        table = (await reach(pilot, "MatchScreen")).table
        assert [seat.bot for seat in table.recording.header.seats] == [None, Level.NORMAL]
        pilot.app.screen.finish()
        await see(pilot, "Trivia with Normal bot")
        assert str(table.log_path) in pilot.app.exit_lines()[1]

        await pilot.press("c")
        resumed = (await reach(pilot, "MatchScreen")).table
        assert resumed.recording.id == table.recording.id
        pilot.app.screen.finish()
        await reach(pilot, "HomeScreen")

        await pilot.press("r")
        await see(pilot, "Unfinished matches", "Trivia with Normal bot")
        await pilot.press("escape", "p")
        await see(pilot, "1 match", "Ann, Normal bot")
        await pilot.press("enter")
        await reach(pilot, "ReplayScreen")


async def test_the_footer_follows_the_screen_and_its_keys_can_be_clicked():
    async with running() as pilot:
        await pilot.press("p")
        await reach(pilot, "LibraryScreen")
        await see(pilot, "esc Back")
        footer = shown(pilot.app).splitlines()[-1]
        await pilot.click(offset=(footer.index("esc Back"), pilot.app.size.height - 1))
        await reach(pilot, "HomeScreen")
