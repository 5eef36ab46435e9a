"""A table as a list shows it, from the LAN or from a party's directory."""

from collections.abc import Iterable, Mapping

from attrs import evolve, frozen

from engine.text import plain
from netplay.addresses import keep_dialable
from netplay.errors import TableError, Trouble
from netplay.limits import MAX_NAME_LENGTH, MAX_NAMED_WATCHERS, MAX_SEATS
from netplay.model.admission import Pass

MAX_LISTED = 200
MAX_SIDE_LENGTH = 2 * MAX_NAME_LENGTH + 5
MAX_CLOCK_LENGTH = 12
MAX_NEWS_LENGTH = 120
MAX_SHOWN_NUMBER = 9999


@frozen
class Score:
    """How a match stands, in its front end's words. No peer checks it against the log."""

    sides: tuple[str, ...] = ()
    points: tuple[int, ...] = ()
    """One number for each side."""
    clock: str = ""
    news: str = ""
    """The latest goal, or the result."""
    news_at: int = 0
    """The entry that `news` tells of."""
    over: bool = False

    def sanitize(self) -> "Score":
        count = min(len(self.sides), len(self.points), MAX_SEATS)
        return evolve(
            self,
            sides=tuple(plain(side[:MAX_SIDE_LENGTH]) for side in self.sides[:count]),
            points=tuple(map(_limit_number, self.points[:count])),
            clock=plain(self.clock[:MAX_CLOCK_LENGTH]),
            news=plain(self.news[:MAX_NEWS_LENGTH]),
        )


@frozen
class Listing:
    """A table's summary. `id` comes from the opener's key; nothing reveals the join code."""

    id: str
    game: str
    opener: str
    free: int
    started: bool
    open: bool
    addresses: tuple[str, ...]
    players: tuple[str, ...] = ()
    score: Score = Score()
    watching: int = 0
    watchers: tuple[str, ...] = ()
    """The names of the first few spectators."""

    def tidied(self) -> "Listing":
        """Return a copy that is safe to show and to dial, whoever sent it."""
        return evolve(
            self,
            id=plain(self.id[:64]),
            game=plain(self.game[:MAX_NAME_LENGTH]),
            opener=plain(self.opener[: 2 * MAX_NAME_LENGTH]),
            free=min(max(self.free, 0), MAX_SEATS),
            addresses=keep_dialable(self.addresses),
            players=tidy_names(self.players[:MAX_SEATS]),
            score=self.score.sanitize(),
            watching=_limit_number(self.watching),
            watchers=tidy_names(self.watchers[:MAX_NAMED_WATCHERS]),
        )


def tidy_names(names: Iterable[str]) -> tuple[str, ...]:
    """Make names that another peer sent safe to show, and leave out empty ones."""
    return tuple(filter(None, (plain(name[:MAX_NAME_LENGTH]) for name in names)))


def _limit_number(number: int) -> int:
    return min(max(number, 0), MAX_SHOWN_NUMBER)


class Party(TableError):
    """The address is a party's, and not one table's. Join any of its `tables` with the same code.

    A table may have an earlier code of the party's. `join` and `watch` then use the pass.
    """

    def __init__(
        self,
        tables: tuple[Listing, ...],
        party_pass: Pass | None = None,
        codes: Mapping[str, str] | None = None,
        bulletin: str = "",
    ) -> None:
        super().__init__(Trouble.PARTY, "that address is a party's: choose one of its tables")
        self.tables, self.party_pass, self.codes = tables, party_pass, codes or {}
        self.bulletin = bulletin
        """What else the party tells its screens. Only the front end can read it."""
