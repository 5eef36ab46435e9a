"""Sideline's side of the latency benchmark: one player, or a crowd of spectators.

A player prints "sent N NANOSECONDS" and "got N NANOSECONDS", on the system's monotonic clock. A
command that needs the other peer's entry too has "asked" and "settled" instead, both at its giver.
"""

import asyncio
import os
import sys
import time
from pathlib import Path
from random import Random

import decks
import netplay
from engine import GAMES, Chance, Dealer, Level
from netplay import Appended, Free, Manner, Person, Plan
from tests.benchmarks.rows import resident_mib

CODE = "BENCHMARK"
LONGEST_S = 300
OPTIONS = {"trivia": {"board": "long"}}
OWED = Chance | Dealer


async def play(table, commands, slower):
    times, rng, peer = [], Random(), 0 if table.view.opener else 1
    unsettled = []

    def note(notice):
        now = time.monotonic_ns()
        if isinstance(notice, Appended) and notice.moment.entry.by != peer:
            times.append(f"got {notice.moment.n} {now}")
        if unsettled and not isinstance(table.recording.position.actor, OWED):
            times.append(f"settled {unsettled.pop()} {now}")

    def done():
        recording = table.recording
        return recording and (recording.finished or recording.position.commands >= commands)

    table.subscribe(note)
    while await table.until(lambda: done() or table.view.to_act is not None) and not done():
        position = table.recording.position
        command = str(position.game.bot(position.state, Level.EASY, rng))
        await asyncio.sleep(slower * rng.uniform(0.005, 0.025))
        now, n = time.monotonic_ns(), position.n + 1
        table.play(command)
        if isinstance(table.recording.position.actor, OWED):
            unsettled.append(n)
            times.append(f"asked {n} {now}")
        elif table.recording.position.n == n:
            times.append(f"sent {n} {now}")
    print(*times, f"peak {resident_mib(os.getpid(), 'VmHWM')}", sep="\n", flush=True)
    await asyncio.sleep(1)


async def main(role, game, home, count, slower, *addresses):
    manner, count = Manner(home=Path(home), listen="127.0.0.1:0"), int(count)
    if role == "host":
        cards = tuple(decks.load(game).cards) if GAMES[game].card_type else ()
        seats = Person("Ann", "a"), Free()
        plan = Plan(game, seats, OPTIONS.get(game, {}), cards, start_when_full=True)
        tables = [await netplay.host(plan, manner, CODE)]
        print("at", tables[0].addresses[0], flush=True)
    elif role == "join":
        tables = [await netplay.join(addresses, CODE, Person("Bo", "b"), manner)]
    else:
        os.nice(19)  # They stand for other machines, which would not take the players' cores.
        manner = Manner(home=Path(home))
        tables = [await netplay.watch(addresses, CODE, "Fan", manner, 60) for _ in range(count)]
        print("watching", flush=True)
        await asyncio.to_thread(sys.stdin.readline)
        print("entries", min(table.recording.entries for table in tables), flush=True)
        return
    await play(tables[0], count, int(slower))


asyncio.run(asyncio.wait_for(main(*sys.argv[1:]), LONGEST_S))
