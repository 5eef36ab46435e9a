"""Fit soccer's forecast to the bots' own play, and write its weights in `engine/soccer/forecast`.

    python scripts/fit_soccer.py FOLDER [--only gain|tempo]

It needs numpy. The first generation of play is the `normal` bot's, and each later one is the
expert's with the network so far. Each is kept in FOLDER, so a run that was stopped carries on;
empty it when the features or the rules change. The method is TD(λ). Luck averages nothing and is
most of the noise, so it is taken out: a battle's and a shot's exactly, and a die's by regression.

The tempo is fitted in the same way, to both sides' goals in play by the finished gain.
"""

import argparse
import json
import os
import textwrap
import time
from collections import Counter
from pathlib import Path
from random import Random

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # The matrices are small, and threads only wait.

import numpy as np

from engine import GAMES, Chance, Level, Seat, Setup
from engine.game import FACES
from engine.soccer import odds, offside, spinner
from engine.soccer.bots import expert, hard, normal
from engine.soccer.bots.common import line_up
from engine.soccer.forecast.attack import SHOT, find_attack
from engine.soccer.forecast.features import Stage, describe
from engine.soccer.forecast.fitted import FORECAST
from engine.soccer.forecast.goals import Fit, Forecast, sign
from engine.soccer.forecast.network import ONE, Network
from engine.soccer.forecast.winning import FITTED
from engine.soccer.paths import ball_reach
from engine.soccer.phases import (
    Battle,
    LiningUp,
    Placing,
    Purpose,
    Rolling,
    RollingBall,
    Shooting,
    Shot,
)
from engine.soccer.pitch import SQUARES, list_squares
from engine.soccer.state import Kick
from engine.soccer.team import STANDARD_LINE_UP

SOCCER = GAMES["soccer"]
FORECAST_FOLDER = Path(__file__).parent.parent / "engine/soccer/forecast"
GENERATIONS = [
    (1, 15_000, None),
    *[(1, 20_000, 6)] * 2,
    (1, 40_000, 8),
    (2, 40_000, 8),
]
"""Each one's batches, the positions in a batch, and the width of the expert's search."""
TEMPO_BATCHES, TEMPO_POSITIONS, TEMPO_WIDTH, TEMPO_SEED = 8, 25_000, 8, 100
FORMATIONS = [hard.FORMATION] * 4 + [normal.FORMATION, STANDARD_LINE_UP]
STINT, EXPLORING, LAMBDA, DISCOUNT = 250, 0.08, 0.6, 0.995
UNITS, BATCH, EPOCHS, DECAY = 32, 512, 16, 0.7
MATCHES = 400
"""What the chance of winning is fitted to."""
STAGE, SIGN, REWARD, LINKED, RESTART, LUCK, GUESS, FEATURES = *range(7), slice(6, None)
"""The columns of a position. It is `LINKED` if good play led from it to the next one.
`LUCK` is how much better than the mean its die was, by `rate_rolls`."""
RESTARTS = [None, *Kick]


def play_stint(rng, forecast, width, find_reward):
    """Play part of an endless half, and list its positions. Some start from poor play."""
    options = {"half_minutes": "1000", "defender_bonus": rng.choice("11112")}
    state, rows = SOCCER.start(Setup((Seat("Home"), Seat("Away")), options)), []
    formations = rng.choices(FORMATIONS, k=2)
    poor = rng.choice([0, 0, 0, 40, 100])
    levels = rng.choices([Level.RANDOM, Level.EASY, Level.EASY, Level.NORMAL], k=2)
    while len(rows) < STINT and (actor := SOCCER.actor(state)) is not None:
        phase, warm = state.phase, sum(state.time.decisions) >= poor
        if warm and is_described(phase):
            rows.append(make_row(state))
        if isinstance(actor, Chance):
            outcome = rng.randrange(actor.outcomes)
            before, state = state, SOCCER.resolve(state, outcome)[0]
            if warm and is_described(phase):
                ratings = rate_rolls(before)
                rows[-1][LUCK] = ratings[outcome] - sum(ratings) / len(ratings)
            if rows:
                rows[-1][REWARD] += find_reward(before, state, forecast)
            continue
        if isinstance(phase, LiningUp):
            command = line_up(state, actor, formations[actor])
        elif not warm:
            command = SOCCER.bot(state, levels[actor], rng)
        elif rng.random() < EXPLORING and len(wide := expert.list_candidates(state, 100)) > 1:
            command = rng.choice(wide)
            if rows:
                rows[-1][LINKED] = False
        elif width is None:
            command = normal.choose(state, rng)
        else:
            command = expert.choose_by_forecast(state, rng, forecast, width)
        state = SOCCER.apply(state, command)[0]
    if rows:
        rows[-1][LINKED] = False
    return rows


def is_described(phase):
    return isinstance(phase, Rolling | Placing) or (
        isinstance(phase, RollingBall) and not phase.dice
    )


def make_row(state):
    stage, features = describe(state, state.phase)
    restart = RESTARTS.index(state.restart and state.restart.kick)
    return [stage, sign(state.owner), 0.0, True, restart, 0.0, *features]


def rate_rolls(state):
    """Rate each roll of the die roughly. Any rating is sound, and a good one lessens the noise."""
    phase, ball = state.phase, state.ball
    if isinstance(phase, Rolling) and phase.purpose is not Purpose.PLAY:
        reach = odds.reach(state, phase.side).rolls
        return [roll in reach for roll in FACES]
    team, rivals = state.teams[phase.side], state.teams[1 - phase.side]
    attack = find_attack(team, rivals, state.rules.defender_bonus, offside.flags(state).waived)
    kicks = [list_squares(ball_reach(ball, roll)) for roll in FACES]
    bests = [max(attack.landings[end] for end in ends) / 1000 for ends in kicks]
    if isinstance(phase, RollingBall):
        return bests
    runs, ratings = attack.runs.to_bytes(len(SQUARES), "little"), [0] * len(FACES)
    for end in list_squares(attack.onside & ~team.mask & ~rivals.mask):
        gain = sum(
            SHOT / 1000 - best for best, ends in zip(bests, kicks, strict=True) if end in ends
        )
        ratings = [max(old, gain * (runs[end] >> n & 1)) for n, old in enumerate(ratings)]
    return ratings


def count_gain(before, after, forecast):
    """Return Home's goals from one step of chance, without its luck, which averages nothing."""
    if isinstance(phase := before.phase, Shooting):
        return sign(phase.shooter.side) * count_share(phase.shot, spinner.Sector.GOAL)
    if forecast and isinstance(phase, Battle) and before.sheets == after.sheets:
        return forecast.expect_gain(before) - forecast.expect_gain(after)
    return 0


def count_either_sides_goals(before, _after, _forecast):
    is_shot = isinstance(before.phase, Shooting)
    return count_share(before.phase.shot, spinner.Sector.GOAL) if is_shot else 0


def count_share(shot, sector):
    return spinner.sectors(shot).count(sector) / spinner.SPIN.outcomes


def play_batch(path, seed, forecast, positions, width, find_reward):
    if not path.exists():
        rng, rows = Random(seed), []
        while len(rows) < positions:
            rows += play_stint(rng, forecast, width, find_reward)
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
            targets = values + find_errors(rows, features, values + rows[:, GUESS] / 1000)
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

    def value_set_pieces(self, rows, for_rivals):
        """Return the worth of a kick-off, a shot and a penalty, from that of what follows them.

        `for_rivals` is what a worth counts for once the other side has the ball.
        """
        values = self.evaluate(rows)
        starts = np.r_[True, rows[1:, RESTART] != rows[:-1, RESTART]]
        kick_off, corner, goal_kick = (
            values[starts & (rows[:, RESTART] == RESTARTS.index(kick))].mean()
            for kick in (Kick.KICK_OFF, Kick.CORNER, Kick.GOAL_KICK)
        )
        endings = 1 + for_rivals * kick_off, corner, for_rivals * goal_kick
        worths = dict(zip(spinner.Sector, endings, strict=True))
        shots = (
            [worths[one] for one in spinner.sectors(shot)] for shot in (Shot.CLOSE, Shot.PENALTY)
        )
        return [round(float(worth), 4) for worth in (kick_off, *map(np.mean, shots))]


def find_errors(rows, features, values):
    """Return each position's λ-return less its value, for the side that has the ball."""
    homes = values * rows[:, SIGN]
    errors = (rows[:, REWARD] + DISCOUNT * np.roll(homes, -1) - homes) * rows[:, LINKED]
    for stage in Stage:
        chosen = np.flatnonzero((rows[:, STAGE] == stage) & (rows[:, LINKED] * rows[:, LUCK] != 0))
        luck = (rows[chosen, LUCK] * rows[chosen, SIGN])[:, None]
        errors[chosen] -= regress(np.c_[luck, luck * features[chosen] / 10], errors[chosen])
    ahead = errors
    for _ in range(20):
        ahead = errors + LAMBDA * DISCOUNT * rows[:, LINKED] * np.roll(ahead, -1)
    return ahead * rows[:, SIGN]


def regress(causes, effects):
    """Return the part of the effects that a ridge regression explains."""
    ridge = 0.1 * np.eye(causes.shape[1])
    return causes @ np.linalg.solve(causes.T @ causes + ridge, causes.T @ effects)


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


def write_weights(path, weights, set_pieces, rates=None):
    lines = [
        '"""The forecast\'s fitted numbers. Made by `scripts/fit_soccer.py`: do not edit."""\n'
    ]
    lines += [f"KICK_OFF, SHOT, PENALTY = {', '.join(map(str, set_pieces))}"]
    lines += [f"GOAL_RATES = {rates}"] if rates else []
    for name, rows in zip(("INPUTS", "BIASES", "OUTPUTS"), weights, strict=True):
        text = "\n\n".join(
            textwrap.fill(" ".join(map(str, row)), 100, break_on_hyphens=False) for row in rows
        )
        lines += [f'{name} = """\n{text}\n"""']
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")


def fit_gain(folder):
    played, model, forecast = [], None, None
    for batches, positions, width in GENERATIONS:
        for seed in range(len(played), len(played) + batches):
            path = folder / f"{seed}.npy"
            played.append(play_batch(path, seed, forecast, positions, width, count_gain))
        rows, model = np.concatenate(played), model or Model(played[0])
        print_error(rows, model.fit(rows))
        weights, set_pieces = model.round_weights(), model.value_set_pieces(rows, -1)
        forecast = Forecast(Fit(Network(*weights), *set_pieces))
    rates = count_goals(folder / "matches.json")
    write_weights(FORECAST_FOLDER / "weights.py", weights, set_pieces, rates)
    return forecast


def fit_tempo(folder, forecast):
    """Fit the goals of both sides. Their mean is taken off, so a position is valued beside it."""
    batch = forecast, TEMPO_POSITIONS, TEMPO_WIDTH, count_either_sides_goals
    seeds = range(TEMPO_SEED, TEMPO_SEED + TEMPO_BATCHES)
    rows = np.concatenate([play_batch(folder / f"{seed}.npy", seed, *batch) for seed in seeds])
    rows[:, SIGN] = 1
    rows[:, REWARD] -= rows[rows[:, LINKED] > 0, REWARD].mean()
    model = Model(rows)
    for _ in range(2):
        print_error(rows, model.fit(rows))
    weights, set_pieces = model.round_weights(), model.value_set_pieces(rows, 1)
    write_weights(FORECAST_FOLDER / "tempo_weights.py", weights, set_pieces)


def print_error(rows, error):
    print(f"{len(rows):,} positions: error {error:.4f}, {time.process_time():.0f} s", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="where the generations are kept")
    parser.add_argument("--only", choices=("gain", "tempo"))
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    forecast = FORECAST if arguments.only == "tempo" else fit_gain(arguments.folder)
    if arguments.only != "gain":
        fit_tempo(arguments.folder, forecast)


if __name__ == "__main__":
    main()
