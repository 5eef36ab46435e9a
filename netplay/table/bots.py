"""Running this peer's bots. They think in a thread, so that heartbeats are not held up."""

import asyncio
from collections.abc import Callable
from random import Random

from engine import Level
from engine.text import plain
from netplay.log.dice import seeded_bot
from netplay.log.position import Moment, Position
from netplay.table.manner import Manner


class Bots:
    def __init__(
        self, manner: Manner, play: Callable[[str, Moment], None], warn: Callable[[str], None]
    ) -> None:
        self._manner, self._play, self._warn = manner, play, warn
        self._task: asyncio.Task[None] | None = None
        self._moment: Moment | None = None

    def think_about(self, moment: Moment | None, level: Level | None) -> None:
        """Start a bot of this level on this moment, and cancel any that is on another."""
        wanted = moment if level else None
        if wanted is self._moment:
            return
        if self._task:
            self._task.cancel()
        self._moment = wanted
        self._task = asyncio.create_task(self._act(wanted, level)) if wanted and level else None

    async def _act(self, moment: Moment, level: Level) -> None:
        manner, position, loop = self._manner, moment.position, asyncio.get_running_loop()
        due = loop.time() + (manner.pace(moment) if callable(manner.pace) else manner.pace)
        header = position.header
        rng = seeded_bot(header.seed, position.commands) if header.seeded else Random()
        try:
            command = await asyncio.to_thread(self._choose, position, level, rng)
        except Exception as error:
            # Nobody else may write here, so the table would wait for ever.
            self._warn(f"a bot failed, and moves at random instead: {plain(repr(error))[:200]}")
            command = str(rng.choice(position.game.legal(position.state)))
        if due > loop.time():
            await asyncio.sleep(due - loop.time())
        self._task = self._moment = None
        self._play(command, moment)

    def _choose(self, position: Position, level: Level, rng: Random) -> str:
        game, state = position.game, position.state
        command = str(self._manner.bot(game, state, level, rng))
        game.apply(state, game.parse(command))
        return command
