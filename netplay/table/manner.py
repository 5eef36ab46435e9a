"""`Manner`: a peer's own settings at a table, such as its data folder, address and bots."""

from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from typing import Any, TypeAlias

from attrs import frozen

from engine import Command, Level
from engine.game import AnyGame
from netplay.log.position import Moment
from netplay.log.recording import Recording
from netplay.model.admission import Admission, PartyAccess
from netplay.model.listing import Score
from netplay.model.plan import SharedDeck

Bot: TypeAlias = Callable[[AnyGame, Any, Level, Random], Command]


def _games_own_bot(game: AnyGame, state: Any, level: Level, rng: Random) -> Command:
    command: Command = game.bot(state, level, rng)
    return command


@frozen(kw_only=True)
class Manner:
    home: Path
    """The data folder. Logs go in its `matches` folder, and tickets in `seats`."""
    log: Path | None = None
    """The log file to write, in place of the default. An existing file is refused."""
    listen: str | None = None
    """`HOST`, `HOST:PORT` or `:PORT`. A spectator listens only if this is given."""
    autoplay: Level | None = None
    """If set, a bot of this level plays this peer's own seats."""
    pace: float | Callable[[Moment], float] = 0.0
    """The seconds to wait before a bot's command, or a function of the latest moment for them."""
    bot: Bot = _games_own_bot
    """Chooses the commands of the bots that this peer runs. It is called in a thread."""
    decks: Callable[[str], Sequence[SharedDeck]] = lambda _: ()
    """Gives, for a game's name, the decks that this peer can deal besides its own plan's cards."""
    carry_on_after: float | None = None
    """Agree automatically to carry on without a peer that has been away for these seconds."""
    announce: bool = True
    """Announce the table on the LAN. One that listens on loopback is never announced."""
    score: Callable[[Recording], Score] | None = None
    """Says how a match stands, for its listing. With it, a result stays listed for a moment."""
    background: bool = False
    """For a spectator: keep no log, and begin uncounted. See `Table.set_background`."""
    come_back: bool = False
    """Reclaim this peer's seats automatically after a carry-on."""
    other_homes: tuple[Path, ...] = ()
    """Other data folders of the same person's. A seat in one hides the spectators' chat too."""
    party: PartyAccess | None = None
    """For Sideline's own use: the party of a guest who opens or enters one of its tables."""
    admission: Admission | None = None
    """For Sideline's own use: what any other peer knows beforehand of a party's table."""
