"""How soon a library of 1,000 logs is in use.

python -m tests.benchmarks.library
"""

import asyncio
import os
from collections.abc import Callable
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from attrs import evolve

import netplay
from engine import Level
from netplay import Manner
from netplay.log import chain
from netplay.log.header import write_header
from tests.netplay.logs import Log
from tests.tui.screens.piloting import running, until
from tui.launch import planning

LOGS = 1000


async def fill(home):
    """Three matches with the built-in decks, each signed afresh at many different times."""
    quick = {"trivia": {"board": "short"}, "soccer": {"half_minutes": "10"}, "skate": {}}
    played = [await _between_bots(home / "first", *match) for match in quick.items()]
    (home / "matches").mkdir(exist_ok=True)
    for n in range(LOGS):
        recording = played[n % len(played)]
        started = f"{datetime(2026, 1, 1) + timedelta(hours=n):%Y-%m-%dT%H:%M:%SZ}"
        log = Log(peers=1, bots=1, started=False)
        header = evolve(recording.header, started=started, peers=log.position.header.peers)
        log.moments = [chain.begin(write_header(header))]
        for moment in recording.moments[1:]:
            entry = moment.entry
            log.moments.append(chain.write(log.position, log.writer, entry.cmd, deal=entry.deal))
        (home / "matches" / f"{n}.jsonl").write_bytes(log.data)


async def _between_bots(home, game, options):
    plan = planning.make_plan(game, [Level.NORMAL] * 2, options, seed=1)
    table = await netplay.play(plan, Manner(home=home))
    await table.until(lambda: table.recording.finished)
    await table.close()
    return table.recording


async def opening(title):
    async with running() as pilot:
        await until(pilot, lambda: pilot.app.screen._taglines)
        started = perf_counter()
        pilot.app.screen.action_open("library")
        screen = pilot.app.screen
        stages: dict[str, Callable[[], object]] = {
            "listed": lambda: screen.matches.items,
            "first result": lambda: any(m.summary.result for m in screen.matches.items[:20]),
            "all checked": lambda: all(m.checked for m in screen.matches.items),
        }
        for stage, reached in stages.items():
            while not reached():  # noqa: ASYNC110
                await asyncio.sleep(0.01)
            print(f"{title}, {stage}: {perf_counter() - started:.2f} s")


async def main():
    with TemporaryDirectory() as folder:
        os.environ["SIDELINE_HOME"] = folder
        await fill(Path(folder))
        await opening(f"{LOGS:,} logs with no index")
        await opening(f"{LOGS:,} logs with their index")


if __name__ == "__main__":
    asyncio.run(main())
