"""Random playouts: list the legal steps, apply one, chance included. In turn with python-chess."""

from random import Random
from statistics import median

import chess

import decks
from engine import GAMES, Chance, Seat, Setup
from tests.benchmarks.rows import Row, cpu_seconds

STEPS, ROUNDS = 20_000, 5
AT_LEAST = {"trivia": 2, "skate": 2, "soccer": 1.5}


def play_chess(rng):
    board = chess.Board()
    for _ in range(STEPS):
        moves = list(board.legal_moves)
        if moves and board.halfmove_clock < 100:
            board.push(rng.choice(moves))
        else:
            board = chess.Board()


def play(game, first, rng):
    state = first
    for _ in range(STEPS):
        actor = game.actor(state)
        if actor is None:
            state = first
        elif isinstance(actor, Chance):
            state, _ = game.resolve(state, rng.randrange(actor.outcomes))
        else:
            state, _ = game.apply(state, rng.choice(game.legal(state)))


def measure():
    for name, at_least in AT_LEAST.items():
        game, rng = GAMES[name], Random(0)
        cards = tuple(decks.load(name).cards) if game.card_type else ()
        first = game.start(Setup((Seat("A"), Seat("B")), {}, cards))
        ours, theirs = [], []
        for _ in range(ROUNDS):
            ours.append(STEPS / cpu_seconds(play, game, first, rng))
            theirs.append(STEPS / cpu_seconds(play_chess, rng))
        work = f"Random playouts of {name}"
        yield Row(work, median(ours), "steps/s", "python-chess", median(theirs), at_least=at_least)
