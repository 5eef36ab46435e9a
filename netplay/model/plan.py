"""What an opener decides before a table opens."""

from collections.abc import Callable, Mapping
from pathlib import Path
from random import Random
from typing import Any, TypeAlias

from attrs import field, frozen

from engine import Command, Level
from engine.game import AnyGame
from netplay.log.position import Moment


@frozen
class Person:
    """`player` is their lasting id, which standings go by."""

    name: str
    player: str


@frozen
class Free:
    """A seat for somebody at another peer: anybody, or the person that it is kept for."""

    kept_for: Person | None = None


@frozen
class Plan:
    """A `Person` in `seats` sits at the opener's keyboard, and a `Level` is a bot."""

    game: str
    seats: tuple[Person | Level | Free, ...]
    options: Mapping[str, str] = field(factory=dict)
    cards: tuple[Any, ...] = field(default=(), repr=False)
    met: frozenset[int] = frozenset()
    deck: str = ""
    """What the lobby calls the cards."""
    seed: int | None = None
    start_when_full: bool = False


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
