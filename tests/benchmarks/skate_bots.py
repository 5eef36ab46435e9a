"""How the built-in skate deck and the bots play, and how fast the rules run.

    python -m tests.benchmarks.skate_bots [--games 2000] [--only speed|spread|habits|levels|places]

Matches are between two seats, with default options and seeds from 0. Times are CPU times.
"""

import argparse
import time
from collections import Counter
from random import Random

from decks import load
from engine import GAMES, Chance, Level, Seat, Setup, play_out
from engine.skate.commands import ATTEMPT, Draw
from engine.skate.events import Scrapped, TurnBegan
from engine.skate.phases import Building, Rolling
from engine.skate.planning import Planner
from engine.skate.stakes import ForCards

SKATE = GAMES["skate"]


def level(name):
    return lambda state, rng: SKATE.bot(state, Level(name), rng)


def most_cards(state, rng):
    """The player who maximises the cards to be expected from each turn."""
    legal = SKATE.legal(state)
    return legal[0] if len(legal) == 1 else Planner(state, ForCards(state)).best(legal)


def always(cards):
    def choose(state, rng):
        legal = SKATE.legal(state)
        draws = [move for move in legal if isinstance(move, Draw)]
        if ATTEMPT in legal and (len(state.trick.cards) >= cards or not draws):
            return ATTEMPT
        return rng.choice(draws or legal)

    return choose


def any_move(state, rng):
    return rng.choice(SKATE.legal(state))


def play(cards, players, games):
    """Every step of so many matches: the state before it, the state after, and its events."""
    first = SKATE.start(Setup((Seat("a"), Seat("b")), {}, cards))
    for seed in range(games):
        state, rng = first, Random(seed)
        while (actor := SKATE.actor(state)) is not None:
            if isinstance(actor, Chance):
                after, events = SKATE.resolve(state, rng.randrange(actor.outcomes))
            else:
                after, events = SKATE.apply(state, players[actor](state, rng))
            yield state, after, events
            state = after


def duel(cards, one, other, games):
    ends = Counter(SKATE.winners(after) for _, after, _ in play(cards, (one, other), games))
    return f"wins {ends[0,] / games:.1%}, shares {ends[0, 1] / games:.1%}"


def speed(cards, games):
    start = time.process_time()
    steps = sum(1 for _ in play(cards, (any_move, any_move), games))
    print(f"random playouts: {steps / (time.process_time() - start):,.0f} steps a second")


def spread(cards, games):
    stops, seen, won = Counter(), Counter(), 0
    for before, after, events in play(cards, (most_cards, most_cards), games // 4):
        if isinstance(before.phase, Building) and isinstance(after.phase, Rolling):
            stops[len(before.trick.cards)] += 1
        seen.update(map(type, events))
        won += sum(after.scores) if SKATE.winners(after) else 0
    turns = seen[TurnBegan]
    shares = [f"{size}: {count / stops.total():.0%}" for size, count in sorted(stops.items())]
    print(f"most cards stops at {', '.join(shares)}, over {turns:,} turns")
    print(f"a turn wins {won / turns:.2f} cards, and has {seen[Scrapped] / turns:.2f} redraws")


def habits(cards, games):
    for size in range(1, 5):
        print(f"most cards against always {size}:", duel(cards, most_cards, always(size), games))


def levels(cards, games):
    pairs = ("hard", "random"), ("easy", "random"), ("normal", "easy"), ("hard", "normal")
    for one, other in pairs:
        print(f"{one} against {other}:", duel(cards, level(one), level(other), games))


def places(cards, games):
    """The share of the wins for each place in the order of play. A shared win is divided."""
    for seats in 2, 4:
        bots = tuple(Seat(f"Bot {n}", Level.NORMAL) for n in range(seats))
        setup, wins = Setup(bots, {"order": "seats", "equal_turns": "on"}, cards), Counter()
        for seed in range(games):
            winners = play_out(SKATE, setup, Random(seed)).winners
            wins.update(dict.fromkeys(winners, 1 / len(winners)))
        print("with equal turns:", ", ".join(f"{wins[n] / games:.1%}" for n in range(seats)))


def main():
    parts = {part.__name__: part for part in (speed, spread, habits, levels, places)}
    parser = argparse.ArgumentParser()
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--only", choices=parts, action="append")
    arguments = parser.parse_args()
    for name in arguments.only or parts:
        parts[name](load("skate").cards, arguments.games)


if __name__ == "__main__":
    main()
