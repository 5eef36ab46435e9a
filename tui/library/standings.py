"""The standings: a row for each person and game, for tonight or for all time."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta
from itertools import groupby

from attrs import evolve, frozen

from tui.library.index import Outcome
from tui.library.ratings import Kind, Result

BREAK = timedelta(hours=6)
"""So long with no new match ends an evening, whatever the time of day."""
FORM = 5
SETTLED_AFTER = 5
"""A rating is provisional until it rests on so many matches."""


@frozen
class Record:
    won: int = 0
    drawn: int = 0
    lost: int = 0

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost

    def __str__(self) -> str:
        return f"{self.won}-{self.drawn}-{self.lost}"


@frozen(kw_only=True)
class Standing:
    """One person's matches of one game. `name` is the one that they last played under.

    The rating always rests on all their rated matches. The rest is of the period asked for.
    """

    game: str
    player: str
    name: str
    rank: int | None = None
    """None without a rated match in the period."""
    rating: int | None = None
    provisional: bool = False
    change: int = 0
    """What the rating gained in the period."""
    rated: Record = Record()
    bots: Record = Record()
    friendly: Record = Record()
    form: tuple[Outcome, ...] = ()
    """The last few rated matches, oldest first."""


def list_standings(results: Sequence[Result], *, tonight: bool) -> list[Standing]:
    """Return the standings of tonight, which may be empty, or of all time."""
    since = find_tonight(results) if tonight else None
    return compute_standings(results, since) if since or not tonight else []


def find_tonight(results: Iterable[Result], now: datetime | None = None) -> datetime | None:
    """Return when tonight's first match began, or None if there has been a `BREAK` since the last.

    A match that is dated far ahead, by a wrong clock, starts no evening.
    """
    now = now or datetime.now(UTC)
    first = None
    times = {result.match.when for result in results if result.match.when < now + BREAK}
    for when in sorted(times, reverse=True):
        if min(first or now, now) - when > BREAK:
            break
        first = when
    return first


def compute_standings(results: Sequence[Result], since: datetime | None = None) -> list[Standing]:
    """Return the standings by game, best first: by rating, or by wins if they are `since` a time.

    `results` are those of all time, oldest first.
    """
    names = name_players(results)
    careers: dict[tuple[str, str], list[Result]] = defaultdict(list)
    for result in results:
        careers[result.match.summary.game, result.player].append(result)
    rows = [
        _make_standing(names[player], career, period)
        for (_, player), career in careers.items()
        if (period := _keep_since(career, since))
    ]
    return _rank(rows, by_wins=since is not None)


def _keep_since(results: Sequence[Result], since: datetime | None) -> Sequence[Result]:
    if since is None:
        return results
    until = datetime.now(UTC) + BREAK
    return [result for result in results if since <= result.match.when < until]


def name_players(results: Iterable[Result]) -> dict[str, str]:
    """Return each id's latest name, with the start of the id if several people share it."""
    names = {result.player: result.seat.name for result in results}
    bearers = Counter(name.casefold() for name in names.values())
    return {
        player: name if bearers[name.casefold()] == 1 else f"{name} ({player[:4]})"
        for player, name in names.items()
    }


def count_record(outcomes: Iterable[Outcome | None]) -> Record:
    counts = Counter(outcomes)
    return Record(counts[Outcome.WON], counts[Outcome.DRAWN], counts[Outcome.LOST])


def _make_standing(name: str, career: Sequence[Result], period: Sequence[Result]) -> Standing:
    outcomes: dict[Kind, list[Outcome]] = defaultdict(list)
    for result in period:
        if result.seat.outcome:
            outcomes[result.kind].append(result.seat.outcome)
    rated = sum(result.kind is Kind.RATED for result in career)
    return Standing(
        game=career[-1].match.summary.game,
        player=career[-1].player,
        name=name,
        rating=career[-1].rating if rated else None,
        provisional=0 < rated < SETTLED_AFTER,
        change=sum(result.change for result in period),
        rated=count_record(outcomes[Kind.RATED]),
        bots=count_record(outcomes[Kind.BOTS]),
        friendly=count_record(outcomes[Kind.FRIENDLY]),
        form=tuple(outcomes[Kind.RATED][-FORM:]),
    )


def _rank(rows: Iterable[Standing], *, by_wins: bool) -> list[Standing]:
    """Sort the rows and number them. Equals share a rank, and those with no rated match follow."""

    def measure(row: Standing) -> tuple[int, ...]:
        if not row.rated.played:
            return 1, -row.bots.won - row.friendly.won
        wins = (-row.rated.won, -row.rated.drawn, row.rated.lost) if by_wins else ()
        return 0, *wins, -(row.rating or 0)

    ranked: list[Standing] = []
    ordered = sorted(rows, key=lambda row: (row.game, measure(row), row.name.casefold()))
    for _, table in groupby(ordered, key=lambda row: row.game):
        ranks: dict[tuple[int, ...], int] = {}
        for n, row in enumerate(table, 1):
            rank = ranks.setdefault(measure(row), n)
            ranked.append(evolve(row, rank=rank) if row.rated.played else row)
    return ranked
