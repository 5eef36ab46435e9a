"""A party's directory and its tables, each of two peers that play at a bot's usual pace.

It prints "at ADDRESS". The first table moves only when told: for each line of input, it gives a
command and prints "sent NANOSECONDS", on the system's monotonic clock.
"""

import asyncio
import sys
import time
from itertools import cycle
from pathlib import Path
from random import Random
from string import ascii_uppercase

from attrs import evolve

import netplay
from engine import Level
from netplay import Directory, Free, Person
from tests.benchmarks.terminals import CODE, GAMES
from tui.launch import planning
from tui.launch.requests import TableFlags

HEAD_START = 150
"""Commands that soccer's tables give at once, so that a newcomer has a log to fetch."""


def name_player(table):
    return ascii_uppercase[table] * 6


async def open_table(home, number, game):
    def pace(moment):
        hurries = game == "soccer" and moment.position.commands < HEAD_START
        return 0 if hurries else usual.pace(moment)

    usual = planning.manner(TableFlags(autoplay=Level.RANDOM if number else None))
    manner = evolve(usual, home=home, pace=pace)
    options = {"trivia": {"board": "long"}, "skate": {"full_tilt": "on"}}.get(game, {})
    seats = Person(name_player(number), "a"), Free()
    plan = planning.make_plan(game, seats, options, start_when_full=True)
    host = await netplay.host(plan, manner, CODE)
    guest = await netplay.join(host.addresses, CODE, Person("Bo", "b"), manner, 60)
    await host.until(
        lambda: (
            host.recording and (game != "soccer" or host.recording.position.commands >= HEAD_START)
        )
    )
    return host, guest


async def main(home, count):
    games = zip(range(int(count)), cycle(GAMES), strict=False)
    pairs = [await open_table(Path(home), number, game) for number, game in games]

    def list_tables():
        return [*filter(None, (host.listing for host, _ in pairs))]

    print("at", (await Directory.open("127.0.0.1:0", CODE, list_tables)).addresses[0], flush=True)
    while await asyncio.to_thread(sys.stdin.readline):
        table = next(table for table in pairs[0] if table.view.to_act is not None)
        position = table.recording.position
        command = str(position.game.bot(position.state, Level.RANDOM, Random()))
        print("sent", time.monotonic_ns(), flush=True)
        table.play(command)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
