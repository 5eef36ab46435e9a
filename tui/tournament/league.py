"""The league: everybody meets everybody once, in a match or in a heat.

Meetings go in the order of a round robin's rounds, but nobody waits for a round to end. Those of
somebody who has gone home are kept to the last, in case they come back, and are then walkovers.
"""

from functools import cache
from itertools import combinations

from tui.tournament.record import Pairing, Tournament

WIN_POINTS = 3


def pair(tournament: Tournament, now: int) -> list[Pairing]:
    unmet = list_unmet(tournament)
    free, tables = set(tournament.list_free()), []
    for (one, other), round_ in unmet.items():
        if one in free and other in free:
            table = [one, other]
            for third in sorted(free - {one, other}):
                fresh = all((min(third, it), max(third, it)) in unmet for it in table)
                if fresh and len(table) < tournament.settings.seats:
                    table.append(third)
            free -= set(table)
            tables.append((round_, tuple(table)))
    if not (tables or any(tournament.list_open())):
        tables = [(round_, meeting) for meeting, round_ in unmet.items()]
    slots = enumerate(tables, len(tournament.pairings))
    return [tournament.pair(round_, slot, table, now) for slot, (round_, table) in slots]


def list_unmet(tournament: Tournament) -> dict[tuple[int, int], int]:
    """Map each two entrants who have yet to be paired to their round, the earliest first."""
    unmet = dict(_schedule(len(tournament.entrants)))
    for pairing in tournament.pairings:
        for meeting in combinations(sorted(pairing.entrants), 2) if not pairing.void else ():
            unmet.pop(meeting, None)
    return unmet


@cache
def _schedule(entrants: int) -> dict[tuple[int, int], int]:
    """Give each meeting a round by the circle method. With an odd number, each rests once."""
    rounds = entrants - 1 + entrants % 2
    schedule = {
        (a, b): (a + (a if b == rounds else b)) % rounds
        for a, b in combinations(range(entrants), 2)
    }
    return dict(sorted(schedule.items(), key=lambda item: item[1]))
