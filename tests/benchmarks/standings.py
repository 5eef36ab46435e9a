"""With 2,000 logs already indexed: from the key until the standings, and a player's page, show."""

import asyncio
import sys
import time
from datetime import UTC, datetime, timedelta
from random import Random
from statistics import median

from attrs import evolve

import netplay
from engine import Level
from netplay import Manner, Person
from tests.benchmarks.rows import Row
from tests.benchmarks.terminals import LARGE, Room, drain
from tui.launch import planning
from tui.library.index import Outcome, check_log, write_index
from tui.presentation.registry import presenter

LOGS, OPENINGS, MATCHES_A_NIGHT = 2000, 5, 40
NAMES = "Ann Bo Cy Dee Ed Flo Gus Hana Ivo Jo Kit Lou Max Nia Oz Pia Raj Sol Tam Zoë".split()  # noqa: SIM905
OPTIONS = {"trivia": {"board": "short"}, "soccer": {"half_minutes": "10"}, "skate": {}}


def fill(home, logs=LOGS):
    """Play three matches of each game, and index each many times, with other people and dates.

    An indexed log is not read again, so the files can be links to those nine.
    """
    played = [asyncio.run(_play(home / "first", game, n)) for game in OPTIONS for n in range(3)]
    summaries, rng, index = {log: check_log(log, "") for log in played}, Random(1), {}
    (home / "matches").mkdir(exist_ok=True)
    for n in range(logs):
        log, (night, number) = rng.choice(played), divmod(n, MATCHES_A_NIGHT)
        started = datetime.now(UTC) - timedelta(weeks=night, minutes=5 * number + 10)
        best_first = sorted(rng.sample(NAMES, 2), key=lambda p: NAMES.index(p) + rng.gauss(0, 12))
        seats = sorted(summaries[log].entrants, key=lambda seat: seat.outcome is not Outcome.WON)
        (home / "matches" / f"{n}.jsonl").hardlink_to(log)
        index[f"{n}.jsonl"] = evolve(
            summaries[log],
            stamp=f"{log.stat().st_size} {log.stat().st_mtime_ns}",
            match=f"{n:064x}",
            started=f"{started:%Y-%m-%dT%H:%M:%SZ}",
            hints=n % 11 == 10,
            entrants=tuple(
                evolve(seat, name=name, player=name)
                for seat, name in zip(seats, best_first, strict=True)
            ),
        )
    write_index(home / "matches", index)


def _choose(game, state, level, rng):
    """Play as a bot would, but answer questions as a person must."""
    command = game.bot(state, level, rng)
    return rng.choice(game.legal(state)) if command.for_bots else command


async def _play(home, game, seed):
    people = [Person("Ann", "ann"), Person("Bo", "bo")]
    plan = planning.make_plan(game, people, OPTIONS[game], seed=seed)
    table = await netplay.play(plan, Manner(home=home, autoplay=Level.NORMAL, bot=_choose))
    await table.until(lambda: table.recording.finished)
    await table.close()
    return table.log_path


def seconds_until(screen, keys, text):
    drain([screen])
    started = time.perf_counter()
    screen.send(keys)
    screen.await_bytes(text.encode())
    seconds = time.perf_counter() - started
    screen.see(text)
    return seconds


def measure():
    with Room() as room:
        home, tables, pages = room.folder(), [], []
        fill(home)
        for _ in range(OPENINGS):
            command = [sys.executable, "-m", "tui"]
            screen = room.start(command, LARGE, SIDELINE_HOME=str(home))
            screen.see(presenter("skate").tagline[:20])  # Start-up has ended, and is not timed.
            tables.append(seconds_until(screen, "ps", "won "))
            pages.append(seconds_until(screen, "\r", "Rivals"))
    yield Row(f"The standings of {LOGS:,} logs, until they show", median(tables), "s", at_most=1)
    yield Row("A player's page from them", median(pages), "s", at_most=1)
