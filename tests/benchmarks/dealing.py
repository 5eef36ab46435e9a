"""Trivia's dealing: the size of a log's header, and the time from a roll to its question.

Two peers on loopback share this process, so their work adds up. The time runs from `roll` until
the roller has the question: through the witness's entry and the dealer's, each synced to disk.
"""

import asyncio
import sys
import time
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import netplay
from engine import Chance, Dealer, Level
from netplay import Free, Manner, Person, Plan
from tests.benchmarks.rows import Row, percentile
from tui.launch.planning import shared_decks

CODE, QUESTIONS = "BENCHMARK", 200
OWED = Chance | Dealer


async def play(home, rng):
    """Play one match on the built-in deck, half of it met. Return its header and its delays."""
    cards = shared_decks("trivia")[0].cards
    seats, met = (Person("Ann", "a"), Free()), frozenset(range(0, len(cards), 2))
    manner = Manner(home=home, listen="127.0.0.1:0", decks=shared_decks)
    ann = await netplay.host(
        Plan("trivia", seats, {}, cards, met, start_when_full=True), manner, CODE
    )
    tables = ann, await netplay.join(ann.addresses, CODE, Person("Bo", "b"), manner)
    await ann.until(lambda: ann.recording)
    delays_ms = []
    while not ann.recording.finished:
        await asyncio.sleep(0.005)
        for table in (table for table in tables if table.view.to_act is not None):
            position, began = table.recording.position, time.perf_counter()
            command = str(position.game.bot(position.state, Level.HARD, rng))
            table.play(command)
            await table.until(lambda t=table: not isinstance(t.recording.position.actor, OWED))
            if command == "roll" and table.recording.position.state.question:
                delays_ms.append(1000 * (time.perf_counter() - began))
    for table in tables:
        await table.close()
    return ann.recording.moments[0].line, delays_ms


def measure():
    """The logs go beside the checkout, since the system's temporary folder may be in memory."""
    delays_ms, rng = [], Random(0)
    with TemporaryDirectory(dir=sys.prefix) as home:
        while len(delays_ms) < QUESTIONS:
            header, more = asyncio.run(play(Path(home), rng))
            delays_ms += more
    yield Row("A default trivia log's header", len(header), "bytes", at_most=4000)
    work = f"A roll, until its question is up: 95th percentile (median {median(delays_ms):.0f} ms)"
    yield Row(work, percentile(delays_ms, 0.95), "ms", at_most=50)
