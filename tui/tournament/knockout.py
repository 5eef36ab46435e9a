"""The knock-out: a bracket of ties, each of which sends its best on to the next.

- The draw keeps the top seeds apart for as long as it can, and gives them the byes.
- One goes through from a match, and two from a heat. The final has one winner.
- Those who are level for the last place play again. After `MAX_REPLAYS`, the higher seed has it.
"""

from collections import defaultdict
from collections.abc import Sequence

from attrs import evolve, frozen

from tui.tournament.record import Pairing, Tournament

MAX_REPLAYS = 2


@frozen
class Tie:
    """One place in the bracket, which may take several pairings to settle."""

    round: int
    slot: int
    places: int
    """How many go through."""
    field: tuple[int, ...]
    """The entrants who have reached it so far."""
    pairings: tuple[int, ...] = ()
    through: tuple[int, ...] = ()
    due: tuple[int, ...] = ()
    """Who must be paired now."""
    settled: bool = False
    by_seed: bool = False


def build_bracket(tournament: Tournament) -> list[list[Tie]]:
    """Return the ties of each round. Slots 2n and 2n + 1 lead to slot n of the next."""
    numbers: dict[tuple[int, int], list[int]] = defaultdict(list)
    for number, pairing in enumerate(tournament.pairings):
        numbers[pairing.round, pairing.slot].append(number)
    by_seed = {entrant.seed: n for n, entrant in enumerate(tournament.entrants)}
    fields = [
        (tuple(by_seed[seed] for seed in seeds if seed in by_seed), True)
        for seeds in draw_seeds(tournament.drawn, tournament.settings.seats)
    ]
    rounds: list[list[Tie]] = []
    while fields:
        places = tournament.settings.seats // 2 if len(fields) > 1 else 1
        ties = []
        for slot, (field, complete) in enumerate(fields):
            tie = Tie(len(rounds), slot, places, field, tuple(numbers[len(rounds), slot]))
            ties.append(_settle(tournament, tie, complete=complete))
        rounds.append(ties)
        feeders = zip(ties[::2], ties[1::2], strict=False)
        fields = [(a.through + b.through, a.settled and b.settled) for a, b in feeders]
    return rounds


def draw_seeds(entrants: int, seats: int) -> list[tuple[int, ...]]:
    """List the seeds at each table of the first round. Those above `entrants` are byes.

    In heats two go through together, so seeds 1 and 2 are drawn as one, and 3 and 4, and so on.
    """
    together, lines = seats // 2, [1, 2]
    while len(lines) * together < entrants:
        lines = [line for top in lines for line in (top, 2 * len(lines) + 1 - top)]
    seeds = [(line - 1) * together + n for line in lines for n in range(1, together + 1)]
    return [tuple(seeds[start : start + seats]) for start in range(0, len(seeds), seats)]


def pair(tournament: Tournament, now: int) -> list[Pairing]:
    ties = (tie for ties in build_bracket(tournament) for tie in ties if tie.due)
    return [tournament.pair(tie.round, tie.slot, tie.due, now) for tie in ties]


def find_bye(tournament: Tournament) -> int | None:
    """Find the seed for a latecomer: the best one whose tie leads to nobody who has been called."""
    taken = {entrant.seed for entrant in tournament.entrants}
    open_seeds = (
        seed
        for slot, seeds in enumerate(draw_seeds(tournament.drawn, tournament.settings.seats))
        if not any(_counts_from(pairing, 0, slot) for pairing in tournament.pairings)
        for seed in seeds
        if seed not in taken
    )
    return min(open_seeds, default=None)


def list_dependants(tournament: Tournament, number: int) -> list[int]:
    """List the later pairings that were made because of how this one came out."""
    cause, later = tournament.pairings[number], enumerate(tournament.pairings)
    return [n for n, other in later if n > number and _counts_from(other, cause.round, cause.slot)]


def _counts_from(pairing: Pairing, round_: int, slot: int) -> bool:
    """Say whether the pairing counts, and is in that tie or on its way to the final."""
    rounds_on = pairing.round - round_
    return not pairing.void and rounds_on >= 0 and pairing.slot == slot >> rounds_on


def _settle(tournament: Tournament, tie: Tie, *, complete: bool) -> Tie:
    played = [p for number in tie.pairings if not (p := tournament.pairings[number]).void]
    if played:
        tie = evolve(tie, field=played[0].entrants)
    elif not complete:
        return tie
    elif len(tie.field) <= tie.places:
        return evolve(tie, through=tie.field, settled=True)
    through: tuple[int, ...] = ()
    level = tie.field
    for pairing in played:
        if pairing.is_open:
            return evolve(tie, through=through)
        if pairing.order is None:  # Its log has been deleted, but who went on may still show.
            later = (p for p in tournament.pairings if p.round > tie.round and not p.void)
            through = tuple({one for p in later for one in p.entrants} & set(tie.field))
            return evolve(tie, through=through, settled=bool(through))
        more, level = _cut(pairing.order, tie.places - len(through))
        through += more
    if level and len(played) > MAX_REPLAYS:
        seeded = sorted(level, key=lambda one: tournament.entrants[one].seed)
        return evolve(tie, through=(*through, *seeded)[: tie.places], settled=True, by_seed=True)
    return evolve(tie, through=through, due=level, settled=not level)


def _cut(order: Sequence[tuple[int, ...]], places: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Return who is clearly among the first `places`, and who is level for the rest of them."""
    through: tuple[int, ...] = ()
    for group in order:
        if len(through) + len(group) > places:
            return through, group if len(through) < places else ()
        through += group
    return through, ()
