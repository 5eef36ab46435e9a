"""Real tables on loopback, for the tests."""

import asyncio
from contextlib import asynccontextmanager

import pytest

import netplay
from netplay import Free, Manner, Person, Plan, SharedDeck, Stage, TableError
from tests.engine.trivia.positions import deck

ANN, BO, CY = Person("Ann", "ann-id"), Person("Bo", "bo-id"), Person("Cy", "cy-id")
CODE = "TESTCODE"
DEADLINE_S = 30


def plan(*seats, **more):
    options = {"board": "short", **more.pop("options", {})}
    return Plan("trivia", seats, options, deck(), **{"start_when_full": True, **more})


def built_in(game):
    return [SharedDeck(game, deck())]


async def until(table, condition):
    assert await table.until(condition, DEADLINE_S), table.view


async def started(*tables):
    for table in tables:
        await until(table, lambda t=table: t.view.stage is Stage.MATCH)


async def finished(*tables):
    for table in tables:
        await until(table, lambda t=table: t.recording and t.recording.finished)


async def trouble_of(attempt):
    with pytest.raises(TableError) as caught:
        await attempt
    assert "\n" not in str(caught.value)
    return caught.value.trouble


class Party:
    """Opens tables, each in a data folder of its own, and closes them all afterwards."""

    def __init__(self, folder):
        self.folder, self.tables, self.notices = folder, [], {}

    def manner(self, name, **more):
        usual = {"home": self.folder / name, "listen": "127.0.0.1:0", "decks": built_in}
        return Manner(**usual | more)

    def keep(self, table):
        self.tables.append(table)
        table.subscribe(self.notices.setdefault(table, []).append)
        return table

    def told(self, table, kind):
        return [notice for notice in self.notices[table] if isinstance(notice, kind)]

    async def play(self, plan, **more):
        return self.keep(await netplay.play(plan, self.manner("Ann", **more)))

    async def host(self, plan, code=CODE, **more):
        return self.keep(await netplay.host(plan, self.manner("Ann", **more), code))

    async def join(self, table, person=BO, code=CODE, **more):
        manner = self.manner(person.name, **more)
        return self.keep(await netplay.join(table.addresses, code, person, manner, DEADLINE_S))

    async def watch(self, table, name="Viewer", **more):
        manner = self.manner(name, **{"listen": None, **more})
        return self.keep(await netplay.watch(table.addresses, CODE, name, manner, DEADLINE_S))

    async def resume(self, name, peers=(), **more):
        manner = self.manner(name, **{"listen": None, **more})
        return self.keep(await netplay.resume(manner, peers=peers))

    async def match(self, *guests, **more):
        """Ann's table and her guests', once the match has started at them all."""
        host = await self.host(plan(ANN, *[Free()] * len(guests)), **more)
        tables = [host, *[await self.join(host, guest, **more) for guest in guests]]
        await started(*tables)
        return tables


@asynccontextmanager
async def party_in(folder):
    party = Party(folder)
    try:
        yield party
    finally:
        await asyncio.gather(*(table.close() for table in party.tables))
