"""The library's rows, in words."""

from collections.abc import Sequence

from textual.content import Content

from engine.text import plain
from netplay import Unfinished
from tui.library.catalogue import StoredMatch
from tui.library.standings import Standing
from tui.library.summary import Outcome
from tui.presentation.commentary import format_count
from tui.screens.base import sentence
from tui.widgets.canvas import MUTED, Text
from tui.widgets.column_list import Column

MATCH_COLUMNS = (
    Column("Date", 16),
    Column("Game", 6),
    Column("Players", 20, share=1),
    Column("Result", 27, share=1),
)
FORM = 5
STANDING_COLUMNS = (
    Column("Game", 6),
    Column("Player", 16, share=1),
    *(Column(heading, 6, right=True) for heading in ("Played", "Won", "Drawn", "Lost", "Win %")),
    Column(f"Last {FORM}", 2 * FORM - 1),
)
STANDINGS = "Each finished match counts once, however many copies of its log there are."
_MARKS = {
    Outcome.WON: Content.styled("W", "bold $success"),
    Outcome.DRAWN: Content.styled("D", MUTED),
    Outcome.LOST: Content.styled("L", "$error"),
}


def match_cells(match: StoredMatch) -> Sequence[Text]:
    summary = match.summary
    style = "" if summary.result else "$warning" if summary.problem else MUTED
    return (
        Content.styled(_date(match), MUTED),
        summary.game.title(),
        Content.styled(players(match), "bold" if summary.match else MUTED),
        Content.styled(_state(match), style),
    )


def standing_cells(one: Standing) -> Sequence[Text]:
    counts = (f"{n:,}" for n in (one.played, one.won, one.drawn, one.lost))
    form = Content(" ").join(_MARKS[outcome] for outcome in one.outcomes[-FORM:])
    name, rate = Content.styled(one.name, "bold"), f"{one.won / one.played:.0%}"
    return one.game.title(), name, *counts, rate, form


def players(match: StoredMatch) -> str:
    return ", ".join(one.name for one in match.summary.entrants) or plain(match.log.name)


def fits(text: str, wanted: str) -> bool:
    """Whether every word that was typed is somewhere in the text."""
    return all(word in text.casefold() for word in wanted.casefold().split())


def searchable(match: StoredMatch) -> str:
    return f"{_date(match)} {match.summary.game} {players(match)} {_state(match)}"


def about(match: StoredMatch, seats: Sequence[Unfinished]) -> str:
    """For the line of help, which has room for what a row cuts short."""
    summary, copies = match.summary, len(match.copies)
    if not match.checked:
        return "This log is still to be checked. It can be opened meanwhile."
    if summary.problem:
        return sentence(summary.problem)
    size = f"Verified: {format_count(summary.entries, 'entry', 'entries')}"
    where = f"{copies} copies" if copies > 1 else plain(match.log.name)
    return f"{summary.result or _seat(seats)}.\n{size}, in {where}."


def before_deleting(match: StoredMatch, seat: Unfinished | None) -> tuple[str, str]:
    """The question, and what is at stake."""
    logs = "Its log goes" if len(match.copies) == 1 else f"All {len(match.copies)} of its logs go"
    loss = " So does your seat: you could not resume the match." if seat else ""
    which = f"{_date(match)}  {match.summary.game.title()}  {players(match)}"
    if not match.summary.match:
        return "Delete this file?", f"{which}\nIt goes for good."
    return "Delete this match?", f"{which}\n{logs} for good.{loss}"


def _seat(seats: Sequence[Unfinished]) -> str:
    if not seats:
        return "Unfinished, and you have no seat in it to return to"
    if all(seat.in_use for seat in seats):
        return "It is being played now, by another Sideline"
    return "Unfinished. Your seat is waiting"


def _date(match: StoredMatch) -> str:
    return f"{match.when.astimezone():%Y-%m-%d %H:%M}"


def _state(match: StoredMatch) -> str:
    summary = match.summary
    if not match.checked:
        return "…"
    if not summary.match:
        return "! Unreadable"
    return summary.result or ("! Damaged" if summary.problem else "Unfinished")
