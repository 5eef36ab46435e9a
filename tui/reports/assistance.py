"""What was not a person's own play: the moves that a stand-in made for them, and their hints."""

from collections import Counter
from itertools import pairwise

from engine import Holder
from netplay import Recording
from tui.presentation.presenter import Figures, Names


def count_stand_in_moves(recording: Recording) -> Counter[int]:
    """Count, by seat, the commands that a bot gave in a person's place."""
    seats = recording.header.seats
    return Counter(
        before.actor
        for before, after in pairwise(moment.position for moment in recording.moments)
        if after.commands > before.commands
        and isinstance(before.actor, int)
        and before.holders[before.actor] is Holder.BOT
        and not seats[before.actor].bot
    )


def name_for_totals(recording: Recording) -> Names:
    """Name the seats for a whole match's numbers, marking those that a stand-in added to."""
    moves, names = count_stand_in_moves(recording), recording.header.names
    return tuple(f"{name} + bot" if moves[seat] else name for seat, name in enumerate(names))


def tabulate(recording: Recording) -> list[Figures]:
    """Build the table of the help that each person had, unless nobody had any."""
    counts = {
        "Hints": recording.hints,
        "Moves by a stand-in": count_stand_in_moves(recording),
    }
    counts = {title: count for title, count in counts.items() if count}
    names, seats = name_for_totals(recording), enumerate(recording.header.seats)
    people = [n for n, seat in seats if not seat.bot]
    rows = tuple((names[n], tuple(f"{count[n]:,}" for count in counts.values())) for n in people)
    return [Figures("Help", tuple(counts), rows)] if counts else []
