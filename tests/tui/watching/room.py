"""A party's directory with real tables behind it, on loopback, for a TV or a spectator to meet."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager
from random import Random

import netplay
from engine import Level
from netplay import Directory, Manner, Person
from tests.tui.screens.tables import CODE
from tui.launch import planning
from tui.reports.score import Scorer
from tui.watching.bulletin import Bulletin, write_bulletin

BULLETIN = Bulletin(ssh="ssh -p 2222 192.168.1.20", code=CODE, guests=8)
QUICK_GOAL = 19
"""A seed with which `play_until` scores in 35 commands."""


class Room:
    def __init__(self, folder, stack):
        self.folder, self._stack = folder, stack
        self.tables, self.extra, self.bulletin = [], [], BULLETIN

    async def start(self, listen="127.0.0.1:0"):
        self.directory = await Directory.open(listen, CODE, self.list_tables)
        self.directory.bulletin = lambda: write_bulletin(self.bulletin)
        self.address = self.directory.addresses[0]

    def list_tables(self):
        return [*filter(None, (table.make_listing() for table in self.tables)), *self.extra]

    async def play(self, game, *seats, seed=1, options=None, **manner):
        """A match at one peer. With no `autoplay`, the test gives the people's commands."""
        seats = [Person(seat, f"id-{seat}") if type(seat) is str else seat for seat in seats]
        return await self.open(planning.make_plan(game, seats, options or {}, seed=seed), **manner)

    async def open(self, plan, **manner):
        manner = Manner(home=self.folder, listen="127.0.0.1:0", score=Scorer(), **manner)
        self.tables.append(table := await netplay.play(plan, manner, CODE))
        self._stack.push_async_callback(table.close)
        return table


@asynccontextmanager
async def open_room(folder):
    async with AsyncExitStack() as stack:
        room = Room(folder / "players", stack)
        await room.start()
        stack.callback(lambda: room.directory.close())
        yield room


async def play_until(table, reached):
    """Give a bot's commands for the people at a table."""
    rng = Random(1)
    while not reached(recording := table.recording):
        table.play(str(recording.game.bot(recording.position.state, Level.NORMAL, rng)))
        await asyncio.sleep(0)


def has_goal(recording):
    return any(recording.position.state.score)
