"""A skate match in numbers: a row for each player, and the totals of a player's page."""

from collections import Counter
from collections.abc import Sequence

from engine import Event
from engine.skate.events import Bailed, Landed, Missed, RefusedTrick
from engine.skate.state import State
from tui.presentation.presenter import Figures, Names, Statistic


def figures(events: Sequence[Event], state: State, names: Names) -> Sequence[Figures]:
    seats = sorted(state.order, key=lambda s: (len(state.skaters[s].letters), -state.score(s)))
    own = {seat: [e for e in events if getattr(e, "seat", None) == seat] for seat in seats}
    first, last = ("Letters", ()) if state.rules.letters else ("Cards", ("Refused",))
    columns = (first, "Landed", "First try", "Attempts", *last)
    rows = tuple((names[seat], _row(own[seat], state, seat)[: len(columns)]) for seat in seats)
    best = tuple((names[seat], (trick,)) for seat in seats if (trick := _best(own[seat])))
    tables = Figures("The match", columns, rows), Figures("Best trick", ("",), best)
    return [table for table in tables if table.rows]


def _row(events: Sequence[Event], state: State, seat: int) -> tuple[str, ...]:
    def count(*kinds: type[Event]) -> int:
        return sum(isinstance(event, kinds) for event in events)

    return (
        (state.skaters[seat].letters or "-") if state.rules.letters else str(state.score(seat)),
        f"{count(Landed)}/{count(Landed, Bailed)}",
        str(sum(isinstance(event, Landed) and event.attempt == 1 for event in events)),
        str(count(Landed, Missed)),
        str(count(RefusedTrick)),
    )


def _best(events: Sequence[Event]) -> str | None:
    """Name the hardest trick that was landed."""
    tricks = [event.trick for event in events if isinstance(event, Landed)]
    return max(tricks, key=lambda trick: (trick.target, trick.worth)).phrase if tricks else None


def count_numbers(events: Sequence[Event], seat: int) -> dict[str, int]:
    own = [event for event in events if getattr(event, "seat", None) == seat]
    landed = [event for event in own if isinstance(event, Landed)]
    return {
        "landed": len(landed),
        "bailed": sum(isinstance(event, Bailed) for event in own),
        "first try": sum(event.attempt == 1 for event in landed),
        "long odds": sum(event.trick.odds() < 0.5 for event in landed),
        "cards": sum(event.won for event in landed),
    }


def describe_numbers(totals: Counter[str], matches: int) -> Sequence[Statistic]:
    landed, cards = totals["landed"], totals["cards"]
    return [
        Statistic("Tricks landed", f"{landed:,}, or {landed / matches:.1f} a match"),
        Statistic.out_of("Success", landed, landed + totals["bailed"]),
        Statistic.out_of("At first try", totals["first try"], landed),
        Statistic.out_of("Long odds", totals["long odds"], landed),
        Statistic("Cards won", f"{cards:,}, or {cards / matches:.1f} a match"),
    ]
