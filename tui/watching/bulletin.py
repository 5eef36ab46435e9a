"""What a party tells its TVs besides its tables. Everybody in the room may know all of it.

It travels as JSON text, to a guest's process and through the party's directory alike.
"""

import json
from functools import lru_cache
from typing import Any

from attrs import evolve, field, frozen

from engine import GAMES
from engine.text import plain
from netplay.frontend import Unreadable, codec
from tui.library.standings import Standing
from tui.reports.room import RoomSummary
from tui.tournament.overview import Overview

MAX_STANDINGS_PER_GAME = 12
MAX_TEXT_LENGTH = 1000


@frozen(kw_only=True)
class Bulletin:
    """A TV that is at no party has an empty one."""

    ssh: str = ""
    """The line that a guest types."""
    code: str = ""
    """Empty for an open party."""
    guests: int = 0
    standings: tuple[Standing, ...] = ()
    tonight: bool = False
    """Whether `standings` are tonight's, and not those of all time."""
    tournament: Overview | None = None
    room: RoomSummary = field(factory=RoomSummary)


def write_bulletin(bulletin: Bulletin) -> str:
    return codec.encode(bulletin).decode()


@lru_cache(4)
def read_bulletin(text: str) -> Bulletin:
    """Read a bulletin from anybody. All its text comes out plain, and nonsense comes out empty."""
    try:
        bulletin = codec.structure(_make_plain(json.loads(text)), Bulletin)
    except (ValueError, RecursionError, Unreadable):
        return Bulletin()
    if bulletin.tournament and not bulletin.tournament.is_consistent():
        bulletin = evolve(bulletin, tournament=None)
    return evolve(bulletin, standings=tuple(s for s in bulletin.standings if s.game in GAMES))


def _make_plain(value: Any) -> Any:
    match value:
        case str():
            return plain(value[:MAX_TEXT_LENGTH])
        case list():
            return [*map(_make_plain, value)]
        case dict():
            return {plain(key): _make_plain(item) for key, item in value.items()}
        case _:
            return value
