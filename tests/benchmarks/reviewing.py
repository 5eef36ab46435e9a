"""A whole `sideline review`, from starting Python, with nothing remembered."""

import time

from tests.benchmarks.rows import Row
from tests.benchmarks.terminals import Room

SEEDS = range(5)
MATCHES = {"trivia": 4, "skate": 4, "soccer": 2}
"""The seats of each game. `easy` bots fill them, whose matches are long and have many mistakes."""
BOUNDS_S = {"trivia": 5, "skate": 5, "soccer": 20}


def review_seconds(room, game, seed):
    log, bots = room.folder() / "match.jsonl", ",".join(["bot:easy"] * MATCHES[game])
    flags = "--players", bots, "--pace", 0, "--seed", seed, "--plain", "--log", log
    assert room.sideline("play", game, *flags).end() == 0
    started = time.perf_counter()
    assert room.sideline("review", log, "--plain").end() == 0
    return time.perf_counter() - started


def measure():
    for game, seats in MATCHES.items():
        with Room() as room:
            worst = max(review_seconds(room, game, seed) for seed in SEEDS)
        yield Row(
            f"A review of {game}, {seats} seats: the worst of {len(SEEDS)}",
            worst,
            "s",
            at_most=BOUNDS_S[game],
        )
