"""Tournaments with made-up results, for tests of pairing and of drawing."""

from random import Random

from netplay import Person
from tui.tournament import changes
from tui.tournament.record import Format, PairingResult, Settings, Tournament

START = 1_800_000_000


def person(number):
    return Person(f"P{number + 1}", f"id{number + 1}")


def begin(format_, entrants, **settings):
    """Begin a tournament in which entrant n has seed n + 1."""
    tournament = Tournament("test", START, Settings("skate", Format(format_), **settings))
    for number in range(entrants):
        tournament = changes.enter(tournament, person(number), START)
    return changes.advance(changes.begin(tournament, {}, START), START)


def finish(tournament, number, scores, now=START, **result):
    """Finish a pairing's match with these scores, by seat."""
    places = tuple(1 + sum(other > score for other in scores) for score in scores)
    tournament = changes.start_match(tournament, number, f"match{number}")
    ended = PairingResult(places, tuple(scores), **result)
    return changes.advance(changes.finish_match(tournament, number, ended, "a.jsonl", now), now)


def list_open(tournament):
    return [pairing.seated for _, pairing in tournament.list_open()]


def play_on(tournament, score=lambda entrant, rivals: -entrant, matches=10_000):
    """Play the open pairings in turn. By default the higher seed wins."""
    for _ in range(matches):
        number, pairing = next(tournament.list_open(), (None, None))
        if pairing is None:
            break
        scores = [score(one, pairing.seated) for one in pairing.seated]
        tournament = finish(tournament, number, scores)
    return tournament


def live_through(tournament, seed):
    """Yield each state of an untidy evening. The untidiness stops after a while."""
    rng, now, trouble = Random(seed), START, 25
    while tournament.is_running:
        yield tournament, now
        now += rng.randrange(40)
        if trouble and rng.random() < 0.25:
            trouble -= 1
            try:
                tournament = changes.advance(_make_trouble(tournament, rng, now), now)
            except changes.NotAllowed:
                continue
        elif pairings := [*tournament.list_open()]:
            number, pairing = rng.choice(pairings)
            if not pairing.match and rng.random() < 0.2:
                tournament = changes.start_match(tournament, number, f"match{number}")
            else:
                scores = [rng.randrange(3) for _ in pairing.seated]
                tournament = finish(tournament, number, scores, now)
        else:
            tournament = changes.advance(tournament, now)
    yield tournament, now


def _make_trouble(tournament, rng, now):
    entrant, kind = rng.randrange(len(tournament.entrants)), rng.randrange(7)
    number = rng.randrange(len(tournament.pairings))
    pairing = tournament.pairings[number]
    if kind == 0:
        return changes.enter(tournament, person(len(tournament.entrants)), now)
    if kind == 1:
        return changes.enter(tournament, person(entrant), now)
    if kind == 2:
        return changes.award(tournament, number, rng.choice(pairing.entrants), now)
    if kind == 3:
        return changes.replay(tournament, number, now)
    if kind == 4 and pairing.is_open:
        scores = [0] * len(pairing.seated)
        return finish(tournament, number, scores, now, stood_in=(0,), split=rng.random() < 0.5)
    return changes.withdraw(tournament, entrant, now)
