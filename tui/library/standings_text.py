"""The standings and a player's page in words, for the screens and as lines of plain text."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rich.cells import set_cell_size

from engine import Refused
from engine.text import plain
from tui.library.career import Career, find_players, list_games, make_career
from tui.library.index import Outcome
from tui.library.rating_chart import draw_ratings
from tui.library.ratings import Kind, Result
from tui.library.standings import FORM, SETTLED_AFTER, Record, Standing
from tui.presentation.registry import presenter
from tui.system.cells import format_columns

KINDS = {Kind.RATED: "Rated", Kind.BOTS: "With bots", Kind.FRIENDLY: "Friendly"}
HEADINGS = "#", "Player", "Rating", "W-D-L", f"Last {FORM}", "With bots", "Friendly"
LEGEND = (
    f"A rating has a ? until it rests on {SETTLED_AFTER} matches between people. Wins with bots "
    "and in friendlies (with hints, or no ranked opponent) are counted apart."
)
NOTHING_YET = "There are no finished matches yet."
_CHART_SIZE = 60, 7
_PLAIN_CLIPS = 3


def format_period(*, tonight: bool) -> str:
    return "tonight" if tonight else "all time"


def format_rating(standing: Standing) -> str:
    """Return the rating, with a question mark while it is provisional."""
    return "-" if standing.rating is None else f"{standing.rating}{'?' * standing.provisional}"


def format_change(change: int) -> str:
    return f"{change:+}" if change else ""


def format_wins(record: Record) -> str:
    return f"{record.won:,} of {record.played:,}" if record.played else "-"


def format_form(form: Sequence[Outcome]) -> str:
    return " ".join(outcome[0].upper() for outcome in form)


def describe_rank(career: Career) -> str:
    standing = career.standing
    if standing.rank is None:
        return "No rating yet"
    best = max(rating for _, rating in career.ratings)
    return f"Number {standing.rank} of {career.ranked}. Best rating: {best}"


def describe_record(record: Record) -> str:
    return f"won {record.won:,}, drawn {record.drawn:,}, lost {record.lost:,}"


def format_standings(rows: Sequence[Standing], *, tonight: bool) -> list[str]:
    """Return a table for each game, with every column."""
    lines = []
    for game, table in groupby(rows, key=lambda row: row.game):
        cells = [HEADINGS, *(_list_cells(row, tonight=tonight) for row in table)]
        lines += [f"{presenter(game).title}, {format_period(tonight=tonight)}"]
        lines += [*format_columns(cells, right={0, 5, 6}), ""]
    return lines[:-1] or ["No match has been finished tonight." if tonight else NOTHING_YET]


def _list_cells(row: Standing, *, tonight: bool) -> tuple[str, ...]:
    return (
        str(row.rank or ""),
        row.name,
        f"{format_rating(row):<5} {format_change(row.change * tonight)}".rstrip(),
        str(row.rated) if row.rank else "-",
        format_form(row.form),
        format_wins(row.bots),
        format_wins(row.friendly),
    )


def list_careers(results: Sequence[Result], name: str, game: str | None = None) -> list[Career]:
    """Return each page of whoever has this name, by game and kind. Raises `Refused` if none."""
    careers = [
        make_career(results, player, one, kind)
        for player in find_players(results, name)
        for one in list_games(results, player)
        if game in (None, one)
        for kind in make_career(results, player, one).kinds
    ]
    if not careers:
        which = f"a match of {game}" if game else "a match"
        raise Refused(f"nobody called {plain(name)[:40]!r} has finished {which}")
    return careers


def format_careers(careers: Sequence[Career]) -> list[str]:
    return [line for career in careers for line in ("", *_format_career(career))][1:]


def _format_career(career: Career) -> Iterator[str]:
    standing = career.standing
    yield f"{standing.name} at {standing.game}, {KINDS[career.kind].lower()}"
    if career.kind is Kind.RATED:
        yield f"Rating: {format_rating(standing)}. {describe_rank(career)}."
        chart = draw_ratings(career.ratings, *_CHART_SIZE)
        yield from (*chart.above, *chart.below, chart.dates)
    yield f"Record: {describe_record(career.record)}"
    yield f"Form, latest last: {format_form(career.form)}"
    yield from (f"{number.label}: {number.text}" for number in career.numbers)
    yield from (f"Against {one.name}: {describe_record(one.record)}" for one in career.rivals)
    yield from (
        f"Best clip, {one.when.astimezone():%Y-%m-%d}: {one.clip.text}"
        for one in career.clips[:_PLAIN_CLIPS]
    )


def format_briefly(rows: Sequence[Standing], width: int, *, tonight: bool) -> list[str]:
    """Return the standings for a narrow panel: a heading for each game, and a line for each row."""
    lines = []
    for game, table in groupby(rows, key=lambda row: row.game):
        lines.append(f"{presenter(game).title}, {format_period(tonight=tonight)}")
        for row in table:
            wins = f"won {format_wins(row.rated)}" if row.rank else "unrated"
            numbers = f"{format_rating(row):<5} {wins:>12}"
            name = set_cell_size(row.name, max(4, width - len(numbers) - 4))
            lines.append(f"{row.rank or '':>2} {name} {numbers}")
    return lines
