"""What somebody has asked Sideline to do. The screens and plain mode each run any of these."""

from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from attrs import frozen

from engine import Level
from netplay import Plan
from netplay.frontend import PartyAccess

if TYPE_CHECKING:
    from decks import Deck

DEFAULT_MAX_GUESTS = 32
DEFAULT_LOGIN_S = 120
"""From connecting to a party until the guest is let in."""

TV_NAME = "TV"
"""What the players see among their spectators, whoever has turned it on."""


@frozen(kw_only=True)
class TableFlags:
    """The flags that apply at any table. None leaves the choice to Sideline."""

    name: str | None = None
    log: Path | None = None
    listen: str | None = None
    autoplay: Level | None = None
    pace: float | None = None
    carry_on_after: float | None = None
    wait: float = 10.0
    other_homes: tuple[Path, ...] = ()
    party: PartyAccess | None = None
    """Set when a guest opens or enters one of their party's tables."""


@frozen
class Play:
    plan: Plan
    flags: TableFlags = TableFlags()
    code: str | None = None
    """The code with which others can watch. Without one, the match is on no network."""


@frozen
class Host:
    """Open a table. With no `code`, one is generated."""

    plan: Plan
    code: str | None = None
    flags: TableFlags = TableFlags()


@frozen
class Join:
    """Join or watch. With no `addresses`, list the LAN's tables. With no `code`, ask for it."""

    addresses: tuple[str, ...] = ()
    code: str | None = None
    watch: bool = False
    flags: TableFlags = TableFlags()


@frozen
class Resume:
    log: Path | None = None
    peers: tuple[str, ...] = ()
    flags: TableFlags = TableFlags()


@frozen
class Demo:
    game: str
    options: tuple[tuple[str, str], ...] = ()
    seed: int | None = None
    flags: TableFlags = TableFlags()


@frozen
class Tv:
    """Show the big screen: for these parties or tables, or with none for the LAN's."""

    addresses: tuple[str, ...] = ()
    code: str | None = None
    flags: TableFlags = TableFlags(name=TV_NAME)


@frozen
class Learn:
    game: str
    then: Play | None = None
    """The match that the lesson ends by offering. By default it is a quick one."""


@frozen
class Replay:
    log: Path
    at: int = 0
    report: bool = False
    """Whether to open the match's report, which leads on to the replay."""
    review: bool = False
    """Whether to open its review, which also does."""
    to: int | None = None
    clip: int | None = None
    """The last entry of a clip to play at once."""
    highlights: bool = False
    """Whether to play all the highlights at once, in a row."""


@frozen(kw_only=True)
class Serve:
    """Serve a party. With no `code`, one is generated, or kept from a server that just stopped."""

    listen: str | None = None
    code: str | None = None
    new_code: bool = False
    guests: int = DEFAULT_MAX_GUESTS
    login_s: float = DEFAULT_LOGIN_S
    decks: "tuple[Deck, ...]" = ()
    """Offered to the guests, besides the built-in ones."""
    pace: float | None = None
    """Of the bots at the host's tables and in tournaments."""


@frozen
class RunTournament:
    """Go on with one of this machine's tournaments, which has been drawn up."""

    file: Path
    flags: TableFlags = TableFlags()


@frozen
class Enter:
    """Sign up for the tournament of the party at `address`, once it has one."""

    address: str
    code: str | None = None
    flags: TableFlags = TableFlags()


Request: TypeAlias = (
    Play | Host | Join | Resume | Demo | Learn | Replay | Serve | Tv | RunTournament | Enter
)
