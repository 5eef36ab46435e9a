from tests.tui.screens.piloting import reach, running, see


async def test_a_simulation_counts_every_match():
    async with running() as pilot:
        await pilot.press("b", "up", "up", "left", "s")
        screen = await reach(pilot, "SimulationScreen")
        await see(pilot, "Done", "Hard bot", "commands")
        assert screen.tally.games == sum(screen.tally.wins) == 10
