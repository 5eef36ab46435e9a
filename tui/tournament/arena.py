"""The arena: for a set time, whoever is free is paired with somebody near in rank.

If one must rest, it is whoever has played most. Nobody gets the same rival twice running if
another is free. Two who have just met wait up to `REMATCH_WAIT_S` for another table to finish,
since an even field would otherwise keep its first pairs all evening.
"""

from collections import Counter
from itertools import filterfalse
from math import ceil

from attrs import evolve

from tui.tournament.record import MAX_PAIRINGS, Pairing, Tournament, Void

WIN_POINTS = 2
REMATCH_WAIT_S = 60

Table = tuple[int, ...]


def pair(tournament: Tournament, ranked: list[int], now: int) -> list[Pairing]:
    """Pair those who are free. `ranked` has all the entrants, best first."""
    free, pairings = tournament.list_free(), []
    for owed in _list_replays(tournament, now):
        if all(one in free for one in owed.seated):
            pairings.append(owed)
        free = [one for one in free if one not in owed.seated]
    if is_open(tournament, now):
        pool = _Pool(tournament, free, ranked)
        tables = pool.fill_tables()
        if pairings or any(tournament.list_open()):
            waited = (
                t for t in tables if now - max(map(pool.find_free_since, t)) >= REMATCH_WAIT_S
            )
            tables = sorted({*waited, *filterfalse(pool.is_repeat, tables)})
        slots = enumerate(tables, len(tournament.pairings))
        pairings += [tournament.pair(0, slot, table, now) for slot, table in slots]
    return pairings


def is_open(tournament: Tournament, now: int) -> bool:
    """Say whether new matches may begin."""
    return now < (tournament.deadline or 0) and len(tournament.pairings) < MAX_PAIRINGS


def is_replay(tournament: Tournament, number: int) -> bool:
    """Say whether the pairing replaces a void one, and so may begin after time."""
    slot = tournament.pairings[number].slot
    return any(earlier.slot == slot for earlier in tournament.pairings[:number])


def _list_replays(tournament: Tournament, now: int) -> list[Pairing]:
    """Make a new pairing for each void one that is to be played again, if two of it are here."""
    latest = {pairing.slot: pairing for pairing in tournament.pairings}
    void = (old for old in latest.values() if old.void not in (None, Void.CANCELLED))
    again = (tournament.pair(0, old.slot, old.entrants, now) for old in void)
    return [evolve(new, entrants=new.seated, absent=()) for new in again if len(new.seated) > 1]


class _Pool:
    """The entrants who are free, the longest waiting first, and what they have played."""

    def __init__(self, tournament: Tournament, free: list[int], ranked: list[int]) -> None:
        counted = [pairing for pairing in tournament.pairings if not pairing.void]
        self._seats = tournament.settings.seats
        self._last = {one: pairing for pairing in counted for one in pairing.seated}
        self._played = Counter(one for pairing in counted for one in pairing.seated)
        self._rank = {one: place for place, one in enumerate(ranked)}
        self._queue = sorted(free, key=lambda one: (self.find_free_since(one), self._rank[one]))

    def find_free_since(self, entrant: int) -> int:
        return self._last[entrant].ended or 0 if entrant in self._last else 0

    def is_repeat(self, table: Table) -> bool:
        """Say whether the table has nobody new for one of those at it."""
        return any(one in self._last and set(table) <= {*self._last[one].seated} for one in table)

    def fill_tables(self) -> list[Table]:
        """Seat everybody. If one must rest, it is whoever has played most and leaves no repeat."""
        if self._seats > 2 or len(self._queue) % 2 == 0:
            return self._seat(self._queue)
        resting = sorted(self._queue, key=lambda one: self._played[one])[::-1]
        for rests in resting:
            tables = self._seat([one for one in self._queue if one != rests])
            if not any(map(self.is_repeat, tables)):
                break
        return tables

    def _seat(self, queue: list[int]) -> list[Table]:
        tables: list[Table] = []
        while len(queue) > 1:
            size = ceil(len(queue) / ceil(len(queue) / self._seats))  # Heats of even sizes.
            table = (queue[0], *self._sort_rivals(queue[0], queue[1:])[: size - 1])
            queue = [one for one in queue if one not in table]
            tables = self._add_table(tables, table)
        return tables

    def _sort_rivals(self, first: int, rivals: list[int]) -> list[int]:
        gaps = {one: abs(self._rank[one] - self._rank[first]) for one in rivals}
        return sorted(rivals, key=lambda one: (self.is_repeat((first, one)), gaps[one]))

    def _add_table(self, tables: list[Table], new: Table) -> list[Table]:
        """Add a table. If it is a repeat, swap one of it with somebody at an earlier table."""
        for number in reversed(range(len(tables))) if self.is_repeat(new) else ():
            *staying, moving = tables[number]
            for one in new:
                changed = (*staying, one), (moving, *(other for other in new if other != one))
                if not any(map(self.is_repeat, changed)):
                    return [*tables[:number], *tables[number + 1 :], *changed]
        return [*tables, new]
