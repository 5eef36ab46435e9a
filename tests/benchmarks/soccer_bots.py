"""Soccer's bots: the ladder, the time that they take, their goals, and some one-track tactics.

    python -m tests.benchmarks.soccer_bots [--matches N] [ladder] [mirror] [tactics] [playouts]

Matches have 20-minute halves and the default rules, and the sides swap ends after each. Times are
CPU times. A decision's time is that of all its commands.
"""

import argparse
from collections import Counter
from random import Random
from statistics import mean, quantiles
from time import process_time

from engine import GAMES, Chance, Level, Seat, Setup
from engine.soccer import events, offside
from engine.soccer.bots.common import ball_moves, best, line_up, pawn_targets
from engine.soccer.commands import Move
from engine.soccer.phases import Kicking, LiningUp, Moving, Purpose
from engine.soccer.pitch import (
    BIT,
    LONG_SHOT,
    PENALTY_AREA,
    depth,
    squares_in,
    steps,
)
from engine.soccer.team import DEFENDERS

SOCCER = GAMES["soccer"]
SETUP = Setup((Seat("Home"), Seat("Away")), {"half_minutes": "20"})
LADDER = [("easy", "random", 90), ("normal", "easy", 70), ("hard", "normal", 60)]


def level(name):
    return lambda state, rng: SOCCER.bot(state, Level(name), rng)


normal = level("normal")


def kicking_towards(goal):
    """Plays like `normal`, but always sends the ball as near as it can to these squares."""

    def bot(state, rng):
        if not isinstance(state.phase, Kicking):
            return normal(state, rng)
        aims = list(squares_in(goal[1 - state.owner]))
        options = ball_moves(state, state.phase)
        return best(options, lambda move: -min(steps(move.end, aim) for aim in aims), rng)

    return bot


def long_shots(state, rng):
    """Plays like `normal`, but spends every free move that it can on a long-shot square."""
    phase = state.phase
    if isinstance(phase, Moving) and phase.purpose is Purpose.PLAY:
        aims = LONG_SHOT[1 - phase.side]
        onside = aims & ~offside.behind(state.teams[1 - phase.side])
        for start, ends in pawn_targets(state, phase).items():
            if ends & onside and not BIT[start] & aims:
                return Move(start, next(squares_in(ends & onside)))
    return normal(state, rng)


def holding(formation, rows):
    """Plays like `normal`, from this line-up. Defenders leave these rows only for the ball."""

    def bot(state, rng):
        phase = state.phase
        if isinstance(phase, LiningUp):
            return line_up(state, phase.side, formation)
        choice = normal(state, rng)
        if not isinstance(choice, Move) or choice.end == state.ball:
            return choice
        defenders = [state.teams[phase.side].squares[number] for number in DEFENDERS]
        found = pawn_targets(state, phase)
        moves = [Move(start, end) for start, ends in found.items() for end in squares_in(ends)]
        strays = [s for s in defenders if depth(phase.side, s) not in rows]
        back = [m for m in moves if m.start in strays and depth(phase.side, m.end) in rows]
        if not back and choice.start not in defenders:
            return choice
        return rng.choice(back or [m for m in moves if m.start not in defenders] or moves)

    return bot


TACTICS = {
    "ball into the area": kicking_towards(PENALTY_AREA),
    "camp on the long-shot squares": long_shots,
    "offside trap": holding("d2 b7 d7 e7 g7 a8 a7 h8 h7 c8 g8", rows=(6, 7)),
    "pack the area": holding("d2 c3 c4 f4 f3 d3 e3 d5 e5 c8 g8", rows=(2, 3)),
}


def play(bots, rng, times):
    """One match. Gives the winners and the events, and adds to each side's decision times."""
    state, told, thinking = SOCCER.start(SETUP), [], 0
    while (actor := SOCCER.actor(state)) is not None:
        if isinstance(actor, Chance):
            state, new = SOCCER.resolve(state, rng.randrange(actor.outcomes))
        else:
            began = process_time()
            command = bots[actor](state, rng)
            thinking += process_time() - began
            state, new = SOCCER.apply(state, command)
            if new and isinstance(new[0], events.Decided):
                times[actor].append(thinking * 1000)
                thinking = 0
        told += new
    return SOCCER.winners(state), told


def duel(bot, rival, matches, seed=0):
    """The first bot's share of the wins, its decision times, and the goals by (its own, kind)."""
    wins, times, goals = 0, [], Counter()
    for number in range(matches):
        side, way = number % 2, -1 if number % 2 else 1
        winners, told = play((bot, rival)[::way], Random(seed + number), (times, [])[::way])
        wins += winners == (side,)
        scored = [event for event in told if isinstance(event, events.Goal)]
        goals.update((goal.scorer.side == side, goal.shot.value) for goal in scored)
    return wins / matches, times, goals


def score(goals, matches):
    sums = [sum(n for (own, _), n in goals.items() if own is wanted) for wanted in (True, False)]
    return f"goals a match {sums[0] / matches:.2f} to {sums[1] / matches:.2f}"


def ladder(matches):
    for name, rival, target in LADDER:
        share, times, goals = duel(level(name), level(rival), matches)
        print(
            f"{name} beats {rival} in {share:.1%} of {matches} (target {target}%);"
            f" {score(goals, matches)}; a decision takes {mean(times):.1f} ms on average"
            f" and {quantiles(times, n=20)[-1]:.1f} ms at the 95th percentile"
        )


def mirror(matches):
    kinds = Counter()
    for (_, kind), count in duel(level("hard"), level("hard"), matches)[2].items():
        kinds[kind] += count
    shares = ", ".join(f"{kind} {n / kinds.total():.0%}" for kind, n in kinds.most_common())
    print(f"hard against itself: {kinds.total()} goals in {matches} matches: {shares}")


def tactics(matches):
    for rival in "normal", "hard":
        for name, bot in TACTICS.items():
            share, _, goals = duel(bot, level(rival), matches)
            print(f"'{name}' beats {rival} in {share:.0%} of {matches}; {score(goals, matches)}")


def playouts(matches):
    """List the legal commands and apply one, chance included. The tables are built on the way."""
    rng, count, began = Random(0), 0, process_time()
    for _ in range(matches):
        state = SOCCER.start(SETUP)
        while (actor := SOCCER.actor(state)) is not None:
            if isinstance(actor, Chance):
                state, _ = SOCCER.resolve(state, rng.randrange(actor.outcomes))
            else:
                state, _ = SOCCER.apply(state, rng.choice(SOCCER.legal(state)))
            count += 1
    print(f"random playouts: {count / (process_time() - began):,.0f} steps a second")


def main():
    parts = {part.__name__: part for part in (playouts, ladder, mirror, tactics)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help=f"some of: {', '.join(parts)}")
    parser.add_argument("--matches", type=int, default=200)
    given = parser.parse_args()
    if unknown := set(given.parts) - set(parts):
        parser.error(f"there is no part {min(unknown)!r}")
    for name in given.parts or parts:
        parts[name](given.matches)


if __name__ == "__main__":
    main()
