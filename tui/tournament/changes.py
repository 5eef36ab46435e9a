"""All that can happen to a tournament. Each function returns the new one, or raises `NotAllowed`.

Call `advance` after any other change, and as time passes. The rules for an untidy evening:

- A latecomer joins a league or an arena at any time, and a knock-out while it has a bye to take.
- Whoever does not turn up forfeits that pairing, and counts as gone home until they sign up again.
- Whoever has gone home forfeits each pairing that they are due in.
- Whoever does not hold their own seat at the end of a match forfeits it, whatever the score.
- If that came about in a split, away from the organiser's peer, the match is played again.
"""

from collections.abc import Iterable, Mapping
from itertools import count
from math import inf
from typing import Any

from attrs import evolve

from engine import Level
from engine.errors import Refused
from engine.text import plain
from engine.tuples import replaced
from netplay import Person
from netplay.limits import MAX_NAME_LENGTH
from tui.tournament import arena, knockout, league
from tui.tournament.record import (
    MAX_ENTRANTS,
    Entrant,
    Format,
    Pairing,
    PairingResult,
    Tournament,
    Void,
)
from tui.tournament.standings import rank_entrants


class NotAllowed(Refused):
    """The change breaks a rule of the tournament, which the message gives."""


def enter(tournament: Tournament, who: Person | Level, now: int) -> Tournament:
    """Sign up a person or a bot, or bring back a person who had gone home."""
    if tournament.ended is not None:
        raise NotAllowed("the tournament is over")
    number = tournament.find_entrant(who.player) if isinstance(who, Person) else None
    if number is None:
        seed = 0 if tournament.began is None else _seed_latecomer(tournament)
        if len(tournament.entrants) >= MAX_ENTRANTS:
            raise NotAllowed(f"a tournament takes at most {MAX_ENTRANTS} entrants")
        if isinstance(who, Person):
            entrant = Entrant(_make_unique(tournament, who.name), who.player, seed=seed)
        else:
            entrant = Entrant(_make_unique(tournament, f"{who.title()} bot"), bot=who, seed=seed)
        number = len(tournament.entrants)
        tournament = evolve(tournament, entrants=(*tournament.entrants, entrant))
    return _set_present(tournament, number, now, present=True)


def withdraw(tournament: Tournament, entrant: int, now: int) -> Tournament:
    """Note that an entrant has gone home. A match that they have begun is played out.

    Before the draw, they are simply taken off the list.
    """
    if tournament.ended is not None:
        return tournament
    if tournament.began is None:
        others = tournament.entrants[:entrant] + tournament.entrants[entrant + 1 :]
        return evolve(tournament, entrants=others)
    for number, pairing in tournament.list_open():
        if entrant in pairing.seated and not pairing.match:
            tournament = _change(tournament, number, absent=(*pairing.absent, entrant))
    return _set_present(tournament, entrant, now, present=False)


def begin(tournament: Tournament, ratings: Mapping[str, float], now: int) -> Tournament:
    """Make the draw. People are seeded by their id's rating, and then bots by their level."""
    if tournament.began is not None or tournament.ended is not None:
        raise NotAllowed("the draw has been made")
    here = tournament.list_free()
    if len(here) < 2:
        raise NotAllowed("a tournament needs at least two entrants")

    def weigh(number: int) -> tuple[bool, float]:
        one = tournament.entrants[number]
        if one.bot:
            return False, [*Level].index(one.bot)
        return True, ratings.get(one.player or "", -inf)

    for seed, number in enumerate(sorted(here, key=weigh, reverse=True), 1):
        tournament = _change_entrant(tournament, number, seed=seed)
    return evolve(tournament, began=now, drawn=len(here))


def advance(tournament: Tournament, now: int) -> Tournament:
    """Give the walkovers that are due, pair whoever can play, and end it if nobody can."""
    while tournament.is_running:
        tournament = _call_off_late(give_walkovers(tournament, now), now)
        pairings = _pair(tournament, now)
        if not pairings:
            waits = tournament.settings.format is Format.ARENA and arena.is_open(tournament, now)
            over = not (waits or any(tournament.list_open()))
            return evolve(tournament, ended=now) if over else tournament
        tournament = evolve(tournament, pairings=(*tournament.pairings, *pairings))
    return tournament


def give_walkovers(tournament: Tournament, now: int) -> Tournament:
    """Close each pairing that has too few players left to need a match."""
    for number, pairing in tournament.list_open():
        if not pairing.match and len(pairing.seated) <= _count_places(tournament, pairing):
            tournament = _change(tournament, number, ended=now)
    return tournament


def mark_absent(tournament: Tournament, entrants: Iterable[int], now: int) -> Tournament:
    """Note that these entrants did not turn up in time."""
    for entrant in entrants:
        tournament = withdraw(tournament, entrant, now)
    return tournament


def start_match(tournament: Tournament, number: int, match: str, log: str = "") -> Tournament:
    return _change(tournament, number, match=match, log=log)


def finish_match(
    tournament: Tournament, number: int, result: PairingResult, log: str, now: int
) -> Tournament:
    """Count an open pairing's match. Somebody whom a stand-in finished for has gone home."""
    pairing, void = tournament.pairings[number], Void.SPLIT if result.split else None
    if not pairing.is_open:
        return tournament
    for seat in () if void else result.stood_in:
        tournament = _set_present(tournament, pairing.seated[seat], now, present=False)
    return _change(tournament, number, result=result, log=log, ended=now, void=void)


def lose_match(tournament: Tournament, number: int, now: int) -> Tournament:
    """Have a pairing played again, as its match can be neither resumed nor read."""
    return _void(tournament, number, Void.LOST, now)


def replay_missing(tournament: Tournament, now: int) -> Tournament:
    """While it runs, replay any match whose log has gone, unless a bracket has gone on from it."""
    is_knockout = tournament.settings.format is Format.KNOCKOUT
    for number, pairing in enumerate(tournament.pairings) if tournament.is_running else ():
        missing = not (pairing.is_open or pairing.void) and pairing.order is None
        if missing and not (is_knockout and knockout.list_dependants(tournament, number)):
            tournament = lose_match(tournament, number, now)
    return tournament


def award(tournament: Tournament, number: int, winner: int, now: int) -> Tournament:
    """Rule that an entrant has won a pairing, whether or not it has been played."""
    pairing = tournament.pairings[number]
    if winner not in pairing.entrants:
        raise NotAllowed(f"{tournament.entrants[winner].name} is not in that match")
    tournament = _set_present(_reopen(tournament, number, now), winner, now, present=True)
    return _change(tournament, number, awarded=winner, ended=pairing.ended or now)


def replay(tournament: Tournament, number: int, now: int) -> Tournament:
    """Rule that a pairing is played again, with anybody who missed it."""
    tournament = _reopen(tournament, number, now)
    pairing = tournament.pairings[number]
    for entrant in pairing.entrants:
        tournament = _set_present(tournament, entrant, now, present=True)
    return _void(tournament, number, Void.RULING, now)


def stop(tournament: Tournament, now: int) -> Tournament:
    """End the tournament as it stands. Matches under way do not count."""
    if tournament.ended is not None:
        raise NotAllowed("the tournament is over")
    for number, _ in tournament.list_open():
        tournament = _void(tournament, number, Void.CANCELLED, now)
    return evolve(tournament, ended=now, stopped=True)


def _pair(tournament: Tournament, now: int) -> list[Pairing]:
    match tournament.settings.format:
        case Format.KNOCKOUT:
            return knockout.pair(tournament, now)
        case Format.LEAGUE:
            return league.pair(tournament, now)
        case Format.ARENA:
            return arena.pair(tournament, [row.entrant for row in rank_entrants(tournament)], now)


def _call_off_late(tournament: Tournament, now: int) -> Tournament:
    """Call off an arena's pairings that have not begun in time."""
    if tournament.deadline is not None and now >= tournament.deadline:
        for number, pairing in tournament.list_open():
            if not (pairing.match or arena.is_replay(tournament, number)):
                tournament = _void(tournament, number, Void.CANCELLED, now)
    return tournament


def _count_places(tournament: Tournament, pairing: Pairing) -> int:
    """Count the entrants who can win an open pairing without playing."""
    settings = tournament.settings
    if settings.format is not Format.KNOCKOUT or not settings.heats or len(pairing.seated) > 2:
        return 1
    tie = knockout.build_bracket(tournament)[pairing.round][pairing.slot]
    return tie.places - len(tie.through)


def _seed_latecomer(tournament: Tournament) -> int:
    if tournament.settings.format is not Format.KNOCKOUT:
        return max(entrant.seed for entrant in tournament.entrants) + 1
    if (seed := knockout.find_bye(tournament)) is None:
        raise NotAllowed("it is too late to join: the bracket has no bye left to take")
    return seed


def _reopen(tournament: Tournament, number: int, now: int) -> Tournament:
    """Prepare for a ruling on a pairing, by calling off any unfinished one that follows from it."""
    if tournament.stopped:
        raise NotAllowed("the tournament has been stopped")
    if tournament.pairings[number].void:
        raise NotAllowed("that match does not count any more")
    if tournament.settings.format is Format.KNOCKOUT:
        for later in knockout.list_dependants(tournament, number):
            if tournament.pairings[later].result:
                problem = f"match {later + 1} followed from that one, and has been played"
                raise NotAllowed(f"{problem}: have it replayed first")
            tournament = _void(tournament, later, Void.CANCELLED, now)
    return evolve(tournament, ended=None)


def _void(tournament: Tournament, number: int, why: Void, now: int) -> Tournament:
    return _change(tournament, number, void=why, ended=tournament.pairings[number].ended or now)


def _set_present(tournament: Tournament, number: int, now: int, *, present: bool) -> Tournament:
    entrant = tournament.entrants[number]
    if entrant.present == present:
        return tournament
    return _change_entrant(tournament, number, times=(*entrant.times, now))


def _make_unique(tournament: Tournament, name: str) -> str:
    """Add a number to the name if an entrant has it already."""
    taken = {entrant.name.casefold() for entrant in tournament.entrants}
    name = plain(plain(name)[:MAX_NAME_LENGTH]) or "Player"
    names = (plain(f"{name[: MAX_NAME_LENGTH - 3]} {n}") if n > 1 else name for n in count(1))
    return next(name for name in names if name.casefold() not in taken)


def _change(tournament: Tournament, number: int, **fields: Any) -> Tournament:
    pairing = evolve(tournament.pairings[number], **fields)
    return evolve(tournament, pairings=replaced(tournament.pairings, number, pairing))


def _change_entrant(tournament: Tournament, number: int, **fields: Any) -> Tournament:
    entrant = evolve(tournament.entrants[number], **fields)
    return evolve(tournament, entrants=replaced(tournament.entrants, number, entrant))
