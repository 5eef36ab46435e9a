"""What a player's page shows: one person's form, ratings, rivals and numbers in one game."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path

from attrs import frozen

from tui.library.best import rank_clips
from tui.library.index import Outcome, SeatSummary
from tui.library.ratings import Kind, Result
from tui.library.standings import Record, Standing, compute_standings, count_record, name_players
from tui.presentation.presenter import Statistic
from tui.presentation.registry import PACKAGES, presenter
from tui.reports import Clip

LONG_FORM = 10


@frozen
class Rival:
    """An opponent, and how often the page's player finished ahead of, level with and behind them.

    `player` is None for a bot, or anybody else who has no page.
    """

    name: str
    player: str | None
    record: Record


@frozen
class BestClip:
    log: Path
    when: datetime
    clip: Clip


@frozen(kw_only=True)
class Career:
    standing: Standing
    ranked: int
    """How many people have a rank in this game."""
    ratings: tuple[tuple[datetime, int], ...]
    """The rating after each rated match."""
    kinds: tuple[Kind, ...]
    """The kinds of match that they have played. All that follows is of one `kind`."""
    kind: Kind
    record: Record
    form: tuple[Outcome, ...]
    rivals: tuple[Rival, ...]
    """The most often met first."""
    numbers: tuple[Statistic, ...]
    clips: tuple[BestClip, ...]
    """The best first."""


def find_players(results: Sequence[Result], name: str) -> list[str]:
    """Return the ids of those who go by this name, in any case, with or without the id's start."""
    latest = {result.player: result.seat.name for result in results}
    return [
        player
        for player, shown in name_players(results).items()
        if name.strip().casefold() in (shown.casefold(), latest[player].casefold())
    ]


def list_games(results: Sequence[Result], player: str) -> list[str]:
    played = {result.match.summary.game for result in results if result.player == player}
    return [game for game in PACKAGES if game in played]


def make_career(
    results: Sequence[Result], player: str, game: str, kind: Kind | None = None
) -> Career:
    """Sum up one of the player's `list_games`, in matches of `kind` if they have played any."""
    table = [row for row in compute_standings(results) if row.game == game]
    own = [r for r in results if r.player == player and r.match.summary.game == game]
    kinds = tuple(one for one in Kind if any(result.kind is one for result in own))
    kind = kind if kind and kind in kinds else kinds[0]
    chosen = [result for result in own if result.kind is kind]
    outcomes = [result.seat.outcome for result in chosen if result.seat.outcome]
    totals: Counter[str] = Counter()
    for result in chosen:
        totals.update(result.seat.numbers)
    return Career(
        standing=next(row for row in table if row.player == player),
        ranked=sum(row.rank is not None for row in table),
        ratings=tuple((r.match.when, r.rating) for r in own if r.kind is Kind.RATED),
        kinds=kinds,
        kind=kind,
        record=count_record(outcomes),
        form=tuple(outcomes[-LONG_FORM:]),
        rivals=_list_rivals(chosen, name_players(results)),
        numbers=tuple(presenter(game).describe_numbers(totals, len(chosen))),
        clips=_pick_clips(chosen),
    )


def _pick_clips(results: Sequence[Result]) -> tuple[BestClip, ...]:
    """Pick from the clips for which the player has the credit. Of equals, the later comes first."""

    def list_own(result: Result) -> list[Clip]:
        summary = result.match.summary
        seats = {n for n, seat in enumerate(summary.entrants) if seat.player == result.player}
        return [clip for clip in summary.clips if seats.intersection(clip.seats)]

    ranked = rank_clips(((r.match.log, r.match.when), list_own(r)) for r in reversed(results))
    return tuple(BestClip(log, when, clip) for (log, when), clip in ranked)


def _list_rivals(results: Sequence[Result], names: dict[str, str]) -> tuple[Rival, ...]:
    meetings: dict[tuple[str, str | None], list[Outcome]] = defaultdict(list)
    for result in results:
        for seat in _list_opponents(result):
            known = seat.player if seat.player in names else None
            meetings[names[known] if known else seat.name, known].append(
                _compare(result.seat, seat)
            )
    rivals = (Rival(*rival, count_record(outcomes)) for rival, outcomes in meetings.items())
    return tuple(sorted(rivals, key=lambda rival: (-rival.record.played, rival.name.casefold())))


def _list_opponents(result: Result) -> Iterator[SeatSummary]:
    met = {result.player}
    for seat in result.match.summary.entrants:
        if seat.side not in (None, result.seat.side) and seat.player not in met:
            met.add(seat.player or seat.name)
            yield seat


def _compare(own: SeatSummary, other: SeatSummary) -> Outcome:
    if own.left or own.place > other.place:
        return Outcome.LOST
    return Outcome.WON if own.place < other.place else Outcome.DRAWN
