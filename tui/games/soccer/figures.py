"""A soccer match in numbers: a column for each side."""

from collections.abc import Callable, Sequence

from engine import Event
from engine.soccer.events import ShootOutSpun
from engine.soccer.pitch import SIDES
from engine.soccer.stats import Stats, tally
from tui.games.soccer.naming import team
from tui.presentation.presenter import Figures, Names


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
