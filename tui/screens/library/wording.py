"""The library's columns, and the text of its rows, help line and dialog."""

from collections.abc import Sequence

from textual.content import Content

from engine.text import plain
from netplay import Unfinished
from tui.library.catalogue import StoredMatch
from tui.presentation.commentary import format_count
from tui.screens.base import sentence
from tui.widgets.canvas import MUTED, Text
from tui.widgets.column_list import Column
from tui.widgets.marks import STAR

MATCH_COLUMNS = (
    Column("Date", 16),
    Column("Game", 6),
    Column("Players", 20, share=1),
    Column("Result", 27, share=1),
)
FILTER_HINT = "a player, a game, a date, “goal”, “red card”, a trick, or * for stars"
_STARS = {None: Content(), True: STAR + " ", False: Content.styled("☆ ", "$accent")}


def format_match(match: StoredMatch, *, starred: bool | None = None) -> Sequence[Text]:
    """Give a match's cells. `starred` is False if only a clip of it is, and None for no star."""
    summary = match.summary
    style = "" if summary.result else "$warning" if summary.problem else MUTED
    style = style if match.counts else "$warning"
    players = Content.styled(_format_players(match), "bold" if summary.match else MUTED)
    return (
        Content.styled(_format_date(match), MUTED),
        summary.game.title(),
        Content.assemble(_STARS[starred], players),
        Content.styled(_format_result(match), style),
    )


def _format_players(match: StoredMatch) -> str:
    return ", ".join(one.name for one in match.summary.entrants) or plain(match.log.name)


def matches_filter(text: str, wanted: str) -> bool:
    """Return whether every word of `wanted` is somewhere in the text, in any case."""
    return all(word in text.casefold() for word in wanted.casefold().split())


def format_for_filter(match: StoredMatch, *, starred: bool) -> str:
    parts = _format_date(match), match.summary.game, _format_players(match), _format_result(match)
    return " ".join(parts) + " * ★ starred" * starred


def describe_match(match: StoredMatch, seats: Sequence[Unfinished]) -> str:
    """Return the help line for a match, which has room for what its row cuts short."""
    summary, copies = match.summary, len(match.copies)
    if not match.checked:
        return "This log is still to be checked. It can be opened meanwhile."
    if summary.problem:
        return sentence(summary.problem)
    if match.split:
        return f"{summary.result}.\n{_describe_split(match)}"
    if summary.result and seats:
        return f"{summary.result}.\nSomebody may have missed the end. Resume it to hand that over."
    size = f"Verified: {format_count(summary.entries, 'entry', 'entries')}"
    if hints := sum(seat.hints for seat in summary.entrants):
        size += f" with {format_count(hints, 'hint')}"
    where = f"{copies} copies" if copies > 1 else plain(match.log.name)
    return f"{summary.result or _describe_seat(seats)}.\n{size}, in {where}."


def format_delete_question(match: StoredMatch, seat: Unfinished | None) -> tuple[str, str]:
    """Return the heading and the detail of the dialog that confirms deleting a match."""
    logs = "Its log goes" if len(match.copies) == 1 else f"All {len(match.copies)} of its logs go"
    loss = (
        " So does your seat: you could not resume the match."
        if seat and not match.summary.result
        else ""
    )
    which = f"{_format_date(match)}  {match.summary.game.title()}  {_format_players(match)}"
    if not match.summary.match:
        return "Delete this file?", f"{which}\nIt goes for good."
    return "Delete this match?", f"{which}\n{logs} for good.{loss}"


def _describe_split(match: StoredMatch) -> str:
    if match.counts:
        return "The table split. The party stored this ending first, so it counts."
    return "The table split, and the match has another ending. This one does not count."


def _describe_seat(seats: Sequence[Unfinished]) -> str:
    if not seats:
        return "Unfinished, and you have no seat in it to return to"
    if all(seat.in_use for seat in seats):
        return "It is being played now, by another Sideline"
    return "Unfinished. Your seat is waiting"


def _format_date(match: StoredMatch) -> str:
    return f"{match.when.astimezone():%Y-%m-%d %H:%M}"


def _format_result(match: StoredMatch) -> str:
    summary = match.summary
    if not match.checked:
        return "…"
    if not summary.match:
        return "! Unreadable"
    if match.split:
        return f"Split: {summary.result}"
    return summary.result or ("! Damaged" if summary.problem else "Unfinished")
