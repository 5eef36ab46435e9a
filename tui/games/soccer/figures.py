"""A soccer match in numbers: a column for each side, and the totals of a player's page."""

from collections import Counter
from collections.abc import Callable, Sequence

from engine import Event
from engine.soccer.events import ShootOutSpun
from engine.soccer.pitch import SIDES
from engine.soccer.stats import Stats, tally
from tui.games.soccer.naming import team
from tui.presentation.presenter import Figures, Names, Statistic


def figures(events: Sequence[Event], names: Names) -> Figures:
    sides = tally(events)
    touches = sum(stats.touches for stats in sides)
    shoot_out = any(isinstance(event, ShootOutSpun) for event in events)
    cells: dict[str, Callable[[Stats], object]] = {
        "Goals": lambda s: s.goals,
        **({"Shoot-out": lambda s: s.shoot_out_goals} if shoot_out else {}),
        "Possession": lambda s: f"{s.touches / touches:.0%}" if touches else "-",
        "Shots": lambda s: s.shots,
        "Long shots": lambda s: s.long_shots,
        "Corners": lambda s: s.corners,
        "Direct passes": lambda s: s.passes,
        "Battles won": lambda s: s.battles_won,
        "Offsides": lambda s: s.offsides,
        "Yellow cards": lambda s: s.yellows,
        "Red cards": lambda s: s.reds,
    }
    rows = tuple((label, tuple(str(cell(s)) for s in sides)) for label, cell in cells.items())
    return Figures("The match", tuple(team(side, names) for side in SIDES), rows)


def count_numbers(events: Sequence[Event], seat: int) -> dict[str, int]:
    sides = tally(events)
    ours, theirs = sides[seat % len(SIDES)], sides[1 - seat % len(SIDES)]
    return {
        "goals": ours.goals,
        "conceded": theirs.goals,
        "shots": ours.shots,
        "touches": ours.touches,
        "all touches": ours.touches + theirs.touches,
        "battles won": ours.battles_won,
        "battles": ours.battles_won + theirs.battles_won,
        "yellows": ours.yellows,
        "reds": ours.reds,
    }


def describe_numbers(totals: Counter[str], matches: int) -> Sequence[Statistic]:
    touches = totals["all touches"]
    possession = totals["touches"] / touches if touches else None
    return [
        Statistic("Goals", f"{totals['goals']:,}, or {totals['goals'] / matches:.1f} a match"),
        Statistic("Conceded", f"{totals['conceded']:,}, or {totals['conceded'] / matches:.1f}"),
        Statistic.out_of("Shots scored", totals["goals"], totals["shots"]),
        Statistic.out_of("Battles won", totals["battles won"], totals["battles"]),
        Statistic("Possession", "-" if possession is None else f"{possession:.0%}", possession),
        Statistic("Cards", f"{totals['yellows']:,} yellow, {totals['reds']:,} red"),
    ]
