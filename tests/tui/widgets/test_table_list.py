"""A party's tables on the join screen, and in plain mode. The LAN's are in `test_party_lan`."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from attrs import evolve
from textual.app import App

from netplay import Directory, Listing
from tests.e2e.process import Sideline
from tests.tui.screens.piloting import HOSTILE, reach, running, see
from tests.tui.screens.tables import CODE, hosted
from tui.launch import listings
from tui.launch.requests import Join
from tui.widgets.table_list import TableList


@asynccontextmanager
async def party_of(tables):
    directory = await Directory.open("127.0.0.1:0", CODE, lambda: tables)
    try:
        yield directory.addresses
    finally:
        directory.close()


async def test_the_join_screen_says_why_it_lists_nothing():
    async with running(Join()) as pilot:
        await see(pilot, "Looking for tables is turned off")


async def test_a_partys_tables_are_listed_as_they_open(tmp_path, monkeypatch):
    monkeypatch.setattr(listings, "POLL_S", 0.1)
    tables = []
    async with party_of(tables) as party, running(Join(party, CODE)) as pilot:
        await see(pilot, "Tables at this party", "No table is open yet")
        async with hosted(tmp_path) as table:
            tables.append(evolve(table.listing, opener=HOSTILE[1]))
            await see(pilot, f"{HOSTILE[1]}'s trivia", "1 free seat")
            await pilot.press("enter")
            await reach(pilot, "LobbyScreen")


@pytest.fixture
def plain_join(home):
    started = []

    def start(*arguments):
        started.append(Sideline("join", *arguments, home=home))
        return started[-1]

    yield start
    for process in started:
        process.dispose()


async def test_plain_mode_asks_for_the_code_and_then_for_the_table(tmp_path, plain_join):
    async with hosted(tmp_path) as table:
        other = evolve(table.listing, id="other", opener="x\nresult: \x1b[2J")
        async with party_of([other, table.listing]) as (party,):
            joiner = plain_join(party)
            joiner.type(CODE, "2")
            assert await asyncio.to_thread(joiner.expect, "seated:") == "2"
    assert joiner.said("table:") == [
        f"1 {table.addresses[0]} x result: [2J's trivia, 1 free seat",
        f"2 {table.addresses[0]} Bo's trivia, 1 free seat",
    ]


def test_plain_mode_with_no_address_and_no_discovery_says_so_once(plain_join):
    joiner = plain_join()
    assert "turned off" in joiner.finish(1)
    assert joiner.lines == []


@pytest.mark.parametrize(("watch", "order"), [(False, ["b", "a"]), (True, ["a", "b"])])
async def test_somebody_who_wants_a_seat_sees_the_tables_with_room_first(watch, order):
    under_way = Listing("a", "trivia", "Ann", 0, True, True, ("127.0.0.1:1",))
    app, tables = App(), TableList("Tables", watch=watch)
    async with app.run_test():
        await app.mount(tables)
        tables.show([under_way, evolve(under_way, id="b", free=1, started=False)], "")
    assert [*tables.listings] == order
