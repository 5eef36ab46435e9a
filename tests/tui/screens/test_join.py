import socket

from engine import Level
from tests.tui.screens.piloting import reach, running, see, until, write
from tests.tui.screens.tables import BO, CODE, hosted
from tui.app.app import SidelineApp
from tui.launch.requests import Join, TableFlags


async def test_each_mistake_is_told_and_can_be_mended(tmp_path):
    async with hosted(tmp_path) as table, running() as pilot:
        await pilot.press("i")
        await reach(pilot, "JoinScreen")
        await pilot.press("enter", "enter")
        await see(pilot, "! Give the address")
        await write(pilot, table.addresses[0])
        await write(pilot, "short")
        await see(pilot, "! A join code has 8 or more")
        await write(pilot, "")
        await see(pilot, "! This table needs its code")
        await write(pilot, CODE.lower())
        await reach(pilot, "LobbyScreen")
        assert [place.name for place in table.view.lobby.places] == ["Bo", "Ann"]


async def test_the_openers_whole_line_can_be_pasted(tmp_path):
    async with hosted(tmp_path) as table, running(Join()) as pilot:
        await reach(pilot, "JoinScreen")
        await write(pilot, f"/opt/bin/sideline join {table.addresses[0]} --code {CODE}")
        await reach(pilot, "LobbyScreen")


async def test_a_started_table_offers_to_watch(tmp_path):
    async with hosted(tmp_path, BO, Level.EASY) as table:
        table.start()
        async with running(Join(table.addresses, CODE)) as pilot:
            await see(pilot, "Watch instead?")
            await pilot.press("y")
            assert (await reach(pilot, "MatchScreen")).table.view.spectator
        assert pilot.app.exit_lines() == []


async def test_declining_to_watch_a_full_table_fails_the_request(tmp_path):
    async with hosted(tmp_path, BO, Level.EASY) as table:
        async with running(Join(table.addresses, CODE)) as pilot:
            await see(pilot, "Watch instead?")
            pilot.app.simulate_key("n")
            await until(pilot, lambda: pilot.app.failure)
        assert pilot.app.exit_code == 1


async def test_nobody_at_the_address_fails_the_request():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{reserved.getsockname()[1]}"
        app = SidelineApp(Join((address,), CODE, flags=TableFlags(wait=0.2)))
        await app.run_async(headless=True)
    assert app.exit_code == 1
    assert address in app.failure
