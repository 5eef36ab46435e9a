"""Each entrant's rank.

Every two entrants in a pairing have a *meeting*, which the better placed wins, so a heat of four
is three meetings for each. Whoever forfeits loses all of theirs. In a league or an arena, points
decide; then the points from meetings between those who are level; then the game's own margin. In
a knock-out, the round reached decides. Those who are still level share a rank.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import permutations

from attrs import frozen

from tui.tournament import arena, knockout, league
from tui.tournament.record import Format, Pairing, Tournament


@frozen
class EntrantStanding:
    entrant: int
    rank: int
    played: int = 0
    """Pairings that count, walkovers too. The next three count meetings."""
    won: int = 0
    drawn: int = 0
    lost: int = 0
    points: int = 0
    margin: int = 0
    out: bool = False
    """Whether they have been knocked out."""


def rank_entrants(tournament: Tournament) -> list[EntrantStanding]:
    """Return the standings, best first. Before the draw they are in the order of signing up."""
    before_draw = tournament.began is None
    entrants = tournament.entrants
    ranked = [*range(len(entrants))]
    counted = [pairing for pairing in tournament.pairings if pairing.order is not None]
    played = Counter(one for pairing in counted for one in pairing.entrants)
    win = arena.WIN_POINTS if tournament.settings.format is Format.ARENA else league.WIN_POINTS
    outcomes: Counter[tuple[int, int]] = Counter()
    margins: Counter[int] = Counter()
    meetings = [meeting for pairing in counted for meeting in _list_meetings(pairing, win)]
    for one, _, gain, margin in meetings:
        outcomes[one, gain] += 1
        margins[one] += margin
    points = {one: win * outcomes[one, win] + outcomes[one, 1] for one in ranked}
    among_level: Counter[int] = Counter()
    for one, other, gain, _ in meetings:
        among_level[one] += gain * (points[one] == points[other])
    merits = {one: (points[one], among_level[one], margins[one]) for one in ranked}
    out: set[int] = set()
    if tournament.settings.format is Format.KNOCKOUT and not before_draw:
        merits, out = _rank_by_round(tournament, ranked)
    ranked.sort(key=lambda one: (merits[one], -entrants[one].seed), reverse=True)
    return [
        EntrantStanding(
            one,
            1 + sum(merits[other] > merits[one] for other in ranked),
            played[one],
            outcomes[one, win],
            outcomes[one, 1],
            outcomes[one, 0],
            points[one],
            margins[one],
            out=one in out,
        )
        for one in ranked
    ]


def find_champions(tournament: Tournament, standings: list[EntrantStanding]) -> tuple[int, ...]:
    """Return the winner, or all who share first place. There is none if nobody won anything."""
    if tournament.ended is None or tournament.began is None:
        return ()
    if tournament.settings.format is Format.KNOCKOUT:
        return knockout.build_bracket(tournament)[-1][0].through
    return tuple(row.entrant for row in standings if row.rank == 1 and row.points)


def _list_meetings(pairing: Pairing, win: int) -> Iterator[tuple[int, int, int, int]]:
    """Yield each entrant and rival, with the entrant's points and margin against that rival."""
    places = _number_places(pairing)
    scores: Mapping[int, int] = {}
    if pairing.result and pairing.awarded is None:
        scores = dict(zip(pairing.seated, pairing.result.scores, strict=True))
    for one, other in permutations(pairing.entrants, 2):
        if one not in places:
            gain = 0
        elif other not in places or places[one] < places[other]:
            gain = win
        else:
            gain = int(places[one] == places[other])
        margin = scores[one] - scores[other] if one in scores and other in scores else 0
        # What a stand-in scored may not turn a forfeit into a gain.
        yield one, other, gain, {win: max(margin, 0), 1: 0, 0: min(margin, 0)}[gain]


def _number_places(pairing: Pairing) -> dict[int, int]:
    return {one: place for place, group in enumerate(pairing.order or ()) for one in group}


def _rank_by_round(
    tournament: Tournament, ranked: list[int]
) -> tuple[dict[int, tuple[int, int, int]], set[int]]:
    """Return each entrant's merit, and who is out. A final that is a heat ranks by place."""
    rounds = knockout.build_bracket(tournament)
    merits, out = dict.fromkeys(ranked, (len(rounds), 0, 0)), set()
    for tie in (tie for ties in rounds for tie in ties if tie.settled):
        first = next((p for n in tie.pairings if (p := tournament.pairings[n]).order), None)
        places = _number_places(first) if first and tie.round == len(rounds) - 1 else {}
        for one in set(tie.field) - set(tie.through):
            merits[one] = tie.round, -places.get(one, len(tie.field)) if places else 0, 0
            out.add(one)
    return merits, out
