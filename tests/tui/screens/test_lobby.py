from attrs import evolve

from engine import Level
from netplay import Free, Person, Stage, Trouble
from tests.tui.screens.piloting import HOSTILE, burst, reach, running, see, shown, until
from tests.tui.screens.tables import ANN, CODE, at, guest_of, hosted, plan, spectator_of
from tui.launch.requests import Host, Join, TableFlags

ANY_PORT = TableFlags(listen="127.0.0.1:0")


def hosting(*seats):
    return running(Host(plan(*seats), CODE, ANY_PORT))


def names(table):
    return [place.name for place in table.view.lobby.places]


async def test_the_opener_arranges_the_table_and_a_guest_sees_it_at_once(tmp_path):
    async with hosting() as pilot:
        table = (await reach(pilot, "LobbyScreen")).table
        await pilot.press("s")
        await see(pilot, "2 to 6 seats", table.addresses[0], CODE)
        async with guest_of(table, tmp_path, Person(HOSTILE[0], "id")) as guest:
            await see(pilot, f"2 {HOSTILE[0]}", "All seated")
            await pilot.press("J", "b")
            await reach(pilot, "Pick")
            await pilot.press("down", "enter")
            await until(pilot, lambda: names(guest) == [HOSTILE[0], "Ann", "Hard bot"])
            await pilot.press("tab", "left")
            await until(pilot, lambda: guest.view.lobby.options["board"] == "short")
            await pilot.press("s")
            await reach(pilot, "MatchScreen")
            await until(pilot, lambda: guest.recording)
            assert guest.recording.header.names == (HOSTILE[0], "Ann", "Hard bot")


async def test_a_peer_is_removed_only_after_asking(tmp_path):
    async with hosting() as pilot:
        table = (await reach(pilot, "LobbyScreen")).table
        async with guest_of(table, tmp_path) as guest:
            await see(pilot, "2 Bo")
            await pilot.press("down", "enter")
            await reach(pilot, "Pick")
            await pilot.press("up", "enter")
            await see(pilot, "Send Bo away?")
            await pilot.press("y")
            await until(pilot, lambda: guest.failure)
            assert guest.failure.trouble is Trouble.REMOVED
            await see(pilot, "2 Free seat")


async def test_talk_and_spectators_are_shown_as_plain_text(tmp_path):
    async with hosting() as pilot:
        table = (await reach(pilot, "LobbyScreen")).table
        async with guest_of(table, tmp_path) as guest, spectator_of(table, tmp_path, HOSTILE[0]):
            guest.say(" ".join(HOSTILE))
            await see(pilot, f"Bo: {' '.join(HOSTILE)}", f"1 watching: {HOSTILE[0]}")
            await pilot.press("t", "s", "b", "escape")
            assert table.view.stage is Stage.LOBBY
            burst(pilot, "t", *"hello", "enter")
            await until(pilot, lambda: [said.text for said in guest.chat][1:] == ["hello"])


async def test_a_guest_can_change_nothing_and_follows_into_the_match(tmp_path):
    async with hosted(tmp_path) as table, running(Join(table.addresses, CODE)) as pilot:
        await reach(pilot, "LobbyScreen")
        await pilot.press("s", "b", "a", "x", "J", "enter", "tab", "right", "enter")
        assert "Waiting for the opener" in shown(pilot.app)
        assert (names(table), table.view.lobby.options["board"]) == (["Bo", "Ann"], "standard")
        table.set_options({"board": "long"})
        await see(pilot, "long")
        await pilot.press("question_mark")
        await reach(pilot, "RulesScreen")
        table.start()
        await reach(pilot, "MatchScreen")


async def test_a_guest_is_told_when_the_opener_closes_the_table(tmp_path):
    async with hosted(tmp_path) as table, running() as pilot:
        pilot.app.go(Join(table.addresses, CODE))
        await reach(pilot, "LobbyScreen")
        await table.close()
        await reach(pilot, "Tell")
        await pilot.press("enter")
        await reach(pilot, "HomeScreen")


async def test_closing_a_table_with_people_at_it_asks_first(tmp_path):
    async with running() as pilot:
        pilot.app.go(Host(plan(ANN, Free(), Level.EASY), CODE, ANY_PORT))
        table = (await reach(pilot, "LobbyScreen")).table
        async with guest_of(table, tmp_path) as guest:
            await see(pilot, "2 Bo")
            await pilot.press("escape")
            await see(pilot, "Close the table?")
            await pilot.press("enter")
            assert table.view.stage is Stage.LOBBY
            await pilot.press("y")
            await until(pilot, lambda: guest.failure)
            await reach(pilot, "HomeScreen")


async def test_a_rematch_comes_back_through_the_lobby(tmp_path):
    bots = {"autoplay": Level.HARD, "pace": 0}
    request = Host(plan(board="short", trumping="off"), CODE, evolve(ANY_PORT, **bots))
    async with running(request) as pilot:
        table = (await reach(pilot, "LobbyScreen")).table
        async with guest_of(table, tmp_path, **bots) as guest:
            table.start()
            await see(pilot, "Rematch")
            await pilot.press("r")
            await see(pilot, "2 Bo", "awaited")
            async with at(guest.rematch()):
                second = (await reach(pilot, "MatchScreen")).table
                assert second.recording.id != table.recording.id
                await until(pilot, lambda: table.view.stage is Stage.CLOSED)


async def test_a_bot_leaves_a_friends_seat_free_unless_told_to_take_it():
    async with hosting() as pilot:
        table = (await reach(pilot, "LobbyScreen")).table
        for keys, seated in [((), ["", "Normal bot"]), (["down"], ["Normal bot 2", "Normal bot"])]:
            await pilot.press("b")
            await see(pilot, "How good a bot?")
            await pilot.press("enter")
            await see(pilot, "Where does the bot sit?")
            await pilot.press(*keys, "enter")
            await until(pilot, lambda seated=seated: names(table) == ["Ann", *seated])


async def test_at_a_table_with_no_room_a_bot_takes_a_free_seat_only_after_asking():
    async with hosting(ANN, *[Free()] * 5) as pilot:
        table = (await reach(pilot, "LobbyScreen")).table
        for key, bots in [("n", 0), ("y", 1)]:
            await pilot.press("b")
            await see(pilot, "How good a bot?")
            await pilot.press("enter")
            await see(pilot, "Give a free seat to the bot?")
            await pilot.press(key)
            await reach(pilot, "LobbyScreen")
            await until(pilot, lambda bots=bots: names(table).count("Normal bot") == bots)


async def test_starting_drops_a_free_seat_only_after_asking():
    async with hosting(ANN, Free(), Level.EASY) as pilot:
        table = (await reach(pilot, "LobbyScreen")).table
        await pilot.press("s")
        await see(pilot, "Start without 1 more player?")
        await pilot.press("n")
        await reach(pilot, "LobbyScreen")
        assert table.view.stage is Stage.LOBBY
        await pilot.press("s")
        await reach(pilot, "Confirm")
        await pilot.press("y")
        await reach(pilot, "MatchScreen")
        assert table.recording.header.names == ("Ann", "Easy bot")
