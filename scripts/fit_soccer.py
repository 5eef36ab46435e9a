"""Fit soccer's forecast to the expert's play against itself, and write its weights.

    python scripts/fit_soccer.py FOLDER

It needs numpy. The first generation plays by the features' own guess, and each later one by the
network so far. Their positions are kept in FOLDER, so a run that was stopped carries on; empty it
when the features or the rules change. The method is TD(λ). Luck is most of the noise and averages
nothing, so every outcome of each die is valued, and what it gave above their mean is taken off.
"""

import argparse
import json
import os
import textwrap
from collections import Counter
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from random import Random
from statistics import fmean

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # The matrices are small, and threads only wait.

import numpy as np

from engine import GAMES, Chance, Level, Seat, Setup
from engine.soccer import spinner
from engine.soccer.bots import expert, hard, normal
from engine.soccer.bots.common import line_up
from engine.soccer.commands import Ready
from engine.soccer.forecast.features import Stage, describe
from engine.soccer.forecast.goals import Forecast, sign
from engine.soccer.forecast.network import ONE, Network
from engine.soccer.forecast.winning import FITTED
from engine.soccer.phases import Kicking, LiningUp, Moving, Placing, Rolling, RollingBall, Shot
from engine.soccer.state import Kick
from engine.soccer.team import STANDARD_LINE_UP

SOCCER = GAMES["soccer"]
WEIGHTS = Path(__file__).parent.parent / "engine/soccer/forecast/weights.py"
GENERATIONS, POSITIONS, KEPT = (2, 2, 4, 10), 25_000, 16
"""The batches in each generation, the positions in a batch, and the batches that a fit uses."""
WIDTH, WIDTH_FOR_LUCK = 20, 3
FORMATIONS = [None] * 4 + [hard.FORMATION] * 3 + [normal.FORMATION, STANDARD_LINE_UP]
"""None stands for the expert's own."""
STINT, EXPLORING, LAMBDA, DISCOUNT = 300, 0.04, 0.6, 0.995
UNITS, BATCH, EPOCHS, DECAY = 32, 512, 30, 0.2
MATCHES = 400
"""What the chance of winning is fitted to."""
STAGE, SIGN, REWARD, LINKED, RESTART, GUESS, FEATURES = *range(6), slice(5, None)
"""The columns of a position. It is `LINKED` if good play led from it to the next one, and its
`REWARD` is Home's goals on the way there, less Home's luck."""
RESTARTS = [None, *Kick]
NO_WEIGHTS, GUESSED_SET_PIECES = ([[0]], [[0]] * len(Stage), [[0]] * len(Stage)), (0, 0.6, 0.8)


def play_stint(rng, forecast):
    """Play part of an endless half, and list its positions. Some start from poor play."""
    options = {"half_minutes": "1000", "defender_bonus": rng.choice("11112")}
    state, rows = SOCCER.start(Setup((Seat("Home"), Seat("Away")), options)), []
    poor = rng.choice([0, 0, 0, 40, 100])
    levels = rng.choices([Level.RANDOM, Level.EASY, Level.EASY, Level.NORMAL], k=2)
    while len(rows) < STINT and (actor := SOCCER.actor(state)) is not None:
        warm = sum(state.time.decisions) >= poor
        if warm and is_described(state.phase):
            rows.append(make_row(state))
        if isinstance(actor, Chance):
            outcome = rng.randrange(actor.outcomes)
            before, state = state, SOCCER.resolve(state, outcome)[0]
            if rows:
                leads = rate_outcomes(before, forecast, {})
                luck = leads[outcome] - fmean(leads)
                rows[-1][REWARD] += count_lead(state) - count_lead(before) - luck
        elif isinstance(state.phase, LiningUp):
            state = vary_line_up(state, rng, forecast)
        elif not warm:
            state = SOCCER.apply(state, SOCCER.bot(state, levels[actor], rng))[0]
        elif rng.random() < EXPLORING:
            state = SOCCER.apply(state, rng.choice(SOCCER.legal(state)))[0]
            if rows:
                rows[-1][LINKED] = False
        else:
            state = SOCCER.apply(state, expert.choose_by_forecast(state, rng, forecast, WIDTH))[0]
    if rows:
        rows[-1][LINKED] = False
    return rows


def vary_line_up(state, rng, forecast):
    """Take up one of the formations, move a few pawns at random, and say ready."""
    formation = rng.choice(FORMATIONS)

    def find_step():
        if formation:
            return line_up(state, state.phase.side, formation)
        return expert.choose_by_forecast(state, rng, forecast, WIDTH)

    while (step := find_step()) != Ready():
        state = SOCCER.apply(state, step)[0]
    for _ in range(rng.choice([0, 0, 0, 1, 1, 2, 3, 6])):
        if (step := rng.choice(SOCCER.legal(state))) != Ready():
            state = SOCCER.apply(state, step)[0]
    return SOCCER.apply(state, Ready())[0]


def is_described(phase):
    return isinstance(phase, Rolling | Placing) or (
        isinstance(phase, RollingBall) and not phase.dice
    )


def make_row(state):
    stage, features = describe(state, state.phase)
    restart = RESTARTS.index(state.restart and state.restart.kick)
    return [stage, sign(state.owner), 0.0, True, restart, *features]


def count_lead(state):
    return state.score[0] - state.score[1]


def rate_outcomes(state, forecast, worths):
    """List Home's expected lead after each outcome. `worths` keeps the commands weighed so far."""
    leads = []
    for outcome in range(SOCCER.actor(state).outcomes):
        after = SOCCER.resolve(state, outcome)[0]
        if isinstance(after.phase, Moving | Kicking):
            candidates = expert.list_candidates(after, WIDTH_FOR_LUCK)
            new = [command for command in candidates if command not in worths]
            worths.update(zip(new, expert.weigh(after, new, forecast), strict=True))
            leads.append(sign(after.phase.side) * max(map(worths.get, candidates)))
        elif isinstance(after.phase, RollingBall) and after.phase.dice:
            leads.append(fmean(rate_outcomes(after, forecast, worths)))
        else:
            leads.append(forecast.expect_lead(after))
    return leads


def play_batch(folder, weights, set_pieces, seed):
    if not (path := folder / f"{seed}.npy").exists():
        forecast, rng, rows = Forecast(Network(*weights), *set_pieces), Random(seed), []
        while len(rows) < POSITIONS:
            rows += play_stint(rng, forecast)
        np.save(path.with_suffix(".part.npy"), np.array(rows, np.float32))
        path.with_suffix(".part.npy").rename(path)
    return np.load(path)


class Model:
    """The network in floating point, over features that are scaled as in the first generation.

    Its outputs have a part that all the stages share, so that a rare stage learns from the rest.
    """

    def __init__(self, rows):
        self.rng = np.random.default_rng(0)
        self.mean, self.spread = rows[:, FEATURES].mean(0), rows[:, FEATURES].std(0) + 0.2
        shapes = (len(self.mean), UNITS), (len(Stage), UNITS), (len(Stage), UNITS), (UNITS,)
        self.weights = [self.rng.normal(0, 0.03, shape).astype(np.float32) for shape in shapes]

    def scale(self, rows):
        return (rows[:, FEATURES] - self.mean) / self.spread, rows[:, STAGE].astype(int)

    def run(self, features, stages):
        """Return the hidden units, and what the network adds to each position's guess."""
        inputs, biases, outputs, shared = self.weights
        units = np.maximum(features @ inputs + biases[stages], 0)
        return units, np.einsum("ij,ij->i", units, (outputs + shared)[stages])

    def evaluate(self, rows):
        return rows[:, GUESS] / 1000 + self.run(*self.scale(rows))[1]

    def find_gradients(self, features, stages, targets):
        units, values = self.run(features, stages)
        errors = (values - targets)[:, None] / len(targets)
        back = errors * (self.weights[2] + self.weights[3])[stages] * (units > 0)
        by_stage = np.eye(len(Stage), dtype=np.float32)[stages].T
        outputs = by_stage @ (errors * units)
        return features.T @ back, by_stage @ back, outputs, outputs.sum(0)

    def fit(self, rows):
        """Fit by AdamW, with new targets for each epoch. Return the last root mean square error."""
        (features, stages), linked = self.scale(rows), np.flatnonzero(rows[:, LINKED])
        moments = [[np.zeros_like(weight) for _ in range(2)] for weight in self.weights]
        steps, step = EPOCHS * (len(linked) // BATCH), 0
        for _ in range(EPOCHS):
            values = self.run(features, stages)[1]
            targets = values + find_errors(rows, values + rows[:, GUESS] / 1000)
            order = self.rng.permutation(linked)[: len(linked) // BATCH * BATCH]
            for batch in order.reshape(-1, BATCH):
                step += 1
                rate = 0.002 * min(step / 200, 1 - step / steps)
                gradients = self.find_gradients(features[batch], stages[batch], targets[batch])
                for weight, gradient, (mean, square) in zip(
                    self.weights, gradients, moments, strict=True
                ):
                    mean += 0.1 * (gradient - mean)
                    square += 0.01 * (gradient**2 - square)
                    weight -= rate * (mean / (np.sqrt(square) + 1e-8) + DECAY * weight)
        return np.sqrt(np.mean((values - targets)[linked] ** 2))

    def round_weights(self):
        """Return the weights as whole numbers, for features that are not scaled."""
        inputs, biases, outputs, shared = (weight.astype(float) for weight in self.weights)
        inputs = np.rint(inputs / self.spread[:, None] * ONE)
        rounded = inputs, biases * ONE - self.mean @ inputs, (outputs + shared) * ONE
        return [np.rint(weight).astype(int).tolist() for weight in rounded]

    def value_set_pieces(self, rows):
        """Return the worth of a kick-off, a shot and a penalty, from that of what follows them."""
        values = self.evaluate(rows)
        starts = np.r_[True, rows[1:, RESTART] != rows[:-1, RESTART]]
        kick_off, corner, goal_kick = (
            values[starts & (rows[:, RESTART] == RESTARTS.index(kick))].mean()
            for kick in (Kick.KICK_OFF, Kick.CORNER, Kick.GOAL_KICK)
        )
        endings = 1 - kick_off, corner, -goal_kick
        worths = dict(zip(spinner.Sector, endings, strict=True))
        shots = (
            [worths[one] for one in spinner.sectors(shot)] for shot in (Shot.CLOSE, Shot.PENALTY)
        )
        return [round(float(worth), 4) for worth in (kick_off, *map(np.mean, shots))]


def find_errors(rows, values):
    """Return each position's λ-return less its value, for the side that has the ball."""
    homes = values * rows[:, SIGN]
    errors = (rows[:, REWARD] + DISCOUNT * np.roll(homes, -1) - homes) * rows[:, LINKED]
    ahead = errors
    for _ in range(20):
        ahead = errors + LAMBDA * DISCOUNT * rows[:, LINKED] * np.roll(ahead, -1)
    return ahead * rows[:, SIGN]


def play_match(rng):
    """Play a match between any two bots that try. Return its decisions, and each one's goals."""
    levels = rng.choices(FITTED, k=2)
    options = {"half_minutes": rng.choice(["10", "20"])}
    state = SOCCER.start(Setup((Seat("Home"), Seat("Away")), options))
    while (actor := SOCCER.actor(state)) is not None:
        if isinstance(actor, Chance):
            state = SOCCER.resolve(state, rng.randrange(actor.outcomes))[0]
        else:
            state = SOCCER.apply(state, SOCCER.bot(state, levels[actor], rng))[0]
    return sum(state.time.decisions), [*zip(levels, state.score, strict=True)]


def count_goals(path):
    """Count the goals for a decision that each level scores against each."""
    if not path.exists():
        path.write_text(json.dumps([play_match(Random(seed)) for seed in range(MATCHES)]))
    goals, decisions = Counter(), Counter()
    for length, score in json.loads(path.read_text()):
        for (level, scored), (rival, _) in score, score[::-1]:
            goals[level, rival] += scored
            decisions[level, rival] += length
    return [[round(goals[a, b] / decisions[a, b], 5) for b in FITTED] for a in FITTED]


def write_weights(weights, set_pieces, rates):
    lines = [
        '"""The forecast\'s fitted numbers. Made by `scripts/fit_soccer.py`: do not edit."""\n'
    ]
    lines += [f"KICK_OFF, SHOT, PENALTY = {', '.join(map(str, set_pieces))}"]
    lines += [f"GOAL_RATES = {rates}"]
    for name, rows in zip(("INPUTS", "BIASES", "OUTPUTS"), weights, strict=True):
        text = "\n\n".join(
            textwrap.fill(" ".join(map(str, row)), 100, break_on_hyphens=False) for row in rows
        )
        lines += [f'{name} = """\n{text}\n"""']
    WEIGHTS.write_text("\n".join(lines) + "\n", encoding="utf-8")


def fit(folder, pool):
    """Return the weights, and the worths of the set pieces."""
    played, model, weights, set_pieces = [], None, NO_WEIGHTS, GUESSED_SET_PIECES
    for batches in GENERATIONS:
        seeds = range(len(played), len(played) + batches)
        played += pool.map(partial(play_batch, folder, weights, set_pieces), seeds, chunksize=1)
        rows, model = np.concatenate(played[-KEPT:]), model or Model(played[0])
        print(f"{len(rows):,} positions: error {model.fit(rows):.4f}", flush=True)
        weights, set_pieces = model.round_weights(), model.value_set_pieces(rows)
    return weights, set_pieces


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="where the generations are kept")
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    with Pool() as pool:
        write_weights(*fit(folder, pool), count_goals(folder / "matches.json"))


if __name__ == "__main__":
    main()
