"""How a peer conducts itself at a table, whichever way it came there."""

from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any, TypeAlias

from attrs import frozen

from engine import Command, Level
from engine.game import AnyGame
from netplay.log.position import Moment

Bot: TypeAlias = Callable[[AnyGame, Any, Level, Random], Command]


def _games_own_bot(game: AnyGame, state: Any, level: Level, rng: Random) -> Command:
    command: Command = game.bot(state, level, rng)
    return command


@frozen(kw_only=True)
class Manner:
    home: Path
    """The data folder. Logs go in its `matches`, and what resuming needs in its `seats`."""
    log: Path | None = None
    """Where to record instead. An existing file is refused."""
    listen: str | None = None
    """`HOST`, `HOST:PORT` or `:PORT`. A spectator listens only if this is given."""
    autoplay: Level | None = None
    """A bot plays this peer's own seats."""
    pace: float | Callable[[Moment], float] = 0.0
    """The seconds before a bot's command, or what gives them from the latest moment."""
    bot: Bot = _games_own_bot
    """Chooses for the bots that this peer runs. It is called in a thread."""
    carry_on_after: float | None = None
    """Agree, unasked, to carry on without a peer that has been away for these seconds."""
    announce: bool = True
    """Put the table on the LAN's list. One that listens on loopback never is."""
    come_back: bool = False
    """Ask, unasked, for this peer's seats again whenever the table has carried on without it."""
