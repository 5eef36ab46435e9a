"""What somebody has asked Sideline to do. The screens and plain mode each run any of these."""

from pathlib import Path
from typing import TypeAlias

from attrs import frozen

from engine import Level
from netplay import Plan
from tui.server import limits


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


@frozen
class Play:
    plan: Plan
    flags: TableFlags = TableFlags()


@frozen
class Host:
    """With no `code`, one is made up."""

    plan: Plan
    code: str | None = None
    flags: TableFlags = TableFlags()


@frozen
class Join:
    """With no `addresses`, the tables on the LAN are listed. With no `code`, it is asked for."""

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
class Replay:
    log: Path
    at: int = 0
    report: bool = False
    """Whether to open the match's report, which leads on to the replay."""


@frozen(kw_only=True)
class Serve:
    """With no `code`, one is made up, or kept from a server that has just stopped."""

    listen: str | None = None
    code: str | None = None
    new_code: bool = False
    guests: int = limits.GUESTS
    login_s: float = limits.LOGIN_S


Request: TypeAlias = Play | Host | Join | Resume | Demo | Replay | Serve
