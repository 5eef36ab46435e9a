"""The standings and a player's page in words, for the screens and as lines of plain text."""

from collections.abc import Sequence
from itertools import groupby

from rich.cells import set_cell_size

from tui.library.standings import Record, Standing
from tui.presentation.registry import presenter


def format_period(*, tonight: bool) -> str:
    return "tonight" if tonight else "all time"


def format_rating(standing: Standing) -> str:
    """Return the rating, with a question mark while it is provisional."""
    return "-" if standing.rating is None else f"{standing.rating}{'?' * standing.provisional}"


def format_change(change: int) -> str:
    return f"{change:+}" if change else ""


def format_wins(record: Record) -> str:
    return f"{record.won:,} of {record.played:,}" if record.played else "-"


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
