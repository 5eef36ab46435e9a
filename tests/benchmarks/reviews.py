"""Whether a game's reviews are right, on bots' matches.

    python -m tests.benchmarks.reviews GAME [--only luck|losses|calibration|mistakes|expert]
        [--matches N] [--seats N] [--set KEY=VALUE] [--levels easy,hard] [--seed N]

- `luck` is the first seat's total luck in a match. Its mean must be zero within its error.
- `losses` is each level's mean loss for a decision, and the sizes from which marks are set.
- `calibration` compares the chances, at every 30th step of each match, with the results. The
  baseline is a logistic curve of the lead for each sixth of the time, fitted to these very matches.
- `mistakes` plays on from both commands of each marked mistake, with other dice. Each rollout's
  luck is taken off, which leaves its mean as it was.
  Trivia's are too long for that to settle them, so it plays thousands, in `trivia_chain.py`.
- `expert` plays it against `hard`, with the seats swapped after each match.

Match n has seed `--seed` + n. Times are CPU times. `make bench` times whole reviews.
"""

import argparse
import time
from collections import Counter, defaultdict
from functools import cache
from itertools import count, islice
from math import ceil, sqrt, tanh
from random import Random
from statistics import fmean, stdev

from decks import load
from engine import GAMES, Chance, Level, Seat, Setup
from engine.analysis import Transition, analyse, find_mistakes, judge
from engine.evaluator import start_evaluator
from tests.benchmarks.rows import percentile
from tests.benchmarks.trivia_chain import TriviaChain
from tui.presentation.registry import reporter

FIRST_SEED = 1_000_000
"""Far from the seeds that any evaluator was fitted or tuned with."""
LEVELS = Level.RANDOM, Level.EASY, Level.NORMAL, Level.HARD
STEPS_APART = 30
"""A fixed number of moments from each match would favour the short ones, which the leader won."""
ENOUGH_IN_A_TENTH = 400
TIME_BANDS = 6


class Trial:
    """The matches that the command line asks for."""

    def __init__(self, game, options=(), seats=2, seed=FIRST_SEED):
        self.game, self.options, self.seats, self.seed = GAMES[game], dict(options), seats, seed
        self.cards = load(game).cards if self.game.card_type else ()

    def start(self, levels):
        seats = tuple(Seat(level, level) for level in levels)
        first = self.game.start(Setup(seats, self.options, self.cards))
        return start_evaluator(self.game, first, seats), first

    def play(self, state, levels, rng):
        """Yield the transitions from this state to the end of the match."""
        for entry in count(1):
            if (actor := self.game.actor(state)) is None:
                return
            if isinstance(actor, Chance):
                after, events = self.game.resolve(state, rng.randrange(actor.outcomes))
                yield Transition(entry, state, after, events, by_chance=True)
            else:
                command = self.game.bot(state, levels[actor], rng)
                after, events = self.game.apply(state, command)
                yield Transition(entry, state, after, events, command)
            state = after

    def list_matches(self, matches, pool):
        """Yield each match's levels, drawn from `pool`, its evaluator and its transitions."""
        for seed in range(self.seed, self.seed + matches):
            rng = Random(seed)
            levels = rng.choices(pool, k=self.seats)
            evaluator, first = self.start(levels)
            yield levels, evaluator, [*self.play(first, levels, rng)]

    def share_wins(self, state):
        """Return each side's share of the win. A draw gives none."""
        winners = self.game.winners(state)
        won = [side[0] in winners for side in self.game.sides(state)]
        return [one / max(1, sum(won)) for one in won]


def format_mean(values, digits=4):
    """Write the mean and its standard error."""
    return f"{fmean(values):.{digits}f} ± {stdev(values) / sqrt(len(values)):.{digits}f}"


def add_up_luck(evaluator, steps, side):
    return sum(
        evaluator.evaluate(step.after)[side] - evaluator.average_outcomes(step.before)[side]
        for step in steps
        if step.by_chance and not evaluator.shows_knowledge(step.events)
    )


def luck(trial, arguments):
    matches = trial.list_matches(arguments.matches or 300, arguments.levels or LEVELS[1:])
    totals = [add_up_luck(evaluator, steps, 0) for _, evaluator, steps in matches]
    print(f"luck over {len(totals)} matches: {format_mean(totals)}, spread {stdev(totals):.3f}")


def losses(trial, arguments):
    by_level, matches = defaultdict(list), arguments.matches or 200
    for levels, evaluator, steps in trial.list_matches(matches, arguments.levels or LEVELS):
        for step in steps:
            if step.command and (made := judge(evaluator, step.entry, step.before, step.command)):
                by_level[levels[made.seat]].append(made.loss)
    for level in filter(by_level.get, Level):
        own = by_level[level]
        marks = ", ".join(f"{fmean(x >= mark for x in own):.1%}" for mark in evaluator.marks)
        print(f"{level}: loss {format_mean(own)} over {len(own):,}; at each mark or more: {marks}")


def calibration(trial, arguments):
    told_by, rng, samples = reporter(trial.game.name), Random(trial.seed), []
    matches = arguments.matches or 2000
    for _, evaluator, steps in trial.list_matches(matches, arguments.levels or LEVELS[1:]):
        wins = trial.share_wins(steps[-1].after)
        for step in steps[rng.randrange(STEPS_APART) :: STEPS_APART]:
            scores, clock = told_by.levels(step.before), told_by.match_clock(step.before)
            time_gone = clock[0] if clock else step.entry
            for side, chance in enumerate(evaluator.estimate_chances(step.before)):
                lead = scores[side] - max(s for n, s in enumerate(scores) if n != side)
                samples.append((chance, wins[side], lead, time_gone))
    print(f"calibration over {matches:,} matches:")
    print_tenths(samples)
    brier = fmean((chance - won) ** 2 for chance, won, *_ in samples)
    print(f"Brier score {brier:.4f}; from score and time alone {score_baseline(samples):.4f}")


def print_tenths(samples):
    tenths = defaultdict(list)
    for chance, won, *_ in samples:
        tenths[min(int(10 * chance), 9)].append((chance, won))
    for tenth, pairs in sorted(tenths.items()):
        said, came = map(fmean, zip(*pairs, strict=True))
        off = " OFF" * (len(pairs) >= ENOUGH_IN_A_TENTH and abs(said - came) > 0.05)
        print(f"  {10 * tenth}%: {len(pairs):,}, said {said:.1%}, came true {came:.1%}{off}")


def score_baseline(samples):
    """Return the Brier score of a forecast from the lead and the time, made with hindsight."""
    samples, errors = sorted(samples, key=lambda sample: sample[3]), []
    size = ceil(len(samples) / TIME_BANDS)
    for start in range(0, len(samples), size):
        band = Counter((lead, won) for _, won, lead, _ in samples[start : start + size])
        forecast = fit_logistic(band)
        errors += ((forecast(lead) - won) ** 2 for lead, won in band.elements())
    return fmean(errors)


def fit_logistic(results):
    """Fit the chance of winning to counted (lead, won), by Newton's method on each term in turn."""
    terms = [0.0, 0.0]

    def forecast(lead):
        return (1 + tanh((terms[0] + terms[1] * lead) / 2)) / 2

    for power in (0, 1) * 30:
        rows = [(n, lead**power, won, forecast(lead)) for (lead, won), n in results.items()]
        slope = sum(n * x * (won - chance) for n, x, won, chance in rows)
        terms[power] += slope / (1 + sum(n * x * x * p * (1 - p) for n, x, _, p in rows))
    return forecast


def mistakes(trial, arguments):
    gains, errors, claimed, suspects = [], [], [], 0
    matches, chains = arguments.matches or 30, cache(TriviaChain)
    for levels, evaluator, steps in trial.list_matches(matches, arguments.levels or LEVELS[:3]):
        decisions = analyse(evaluator, steps[0].before, steps).decisions
        suspects += sum(bool(one.grade) for one in decisions)
        for mistake in find_mistakes(decisions):
            if trial.game.name == "trivia":
                pairs = chains(*levels).compare(mistake, arguments.rollouts or 4000)
            else:
                pairs = compare(trial, mistake, arguments)
            gains.append(fmean(pairs))
            errors.append(stdev(pairs) / sqrt(len(pairs)))
            claimed.append(mistake.loss)
            if gains[-1] <= 0:
                print(f"  {mistake.best}, for {mistake.played}: {format_mean(pairs)}", flush=True)
    right = sum(gain > 0 for gain in gains)
    print(f"{matches} matches: {suspects} decisions reach a mark, and {len(gains)} are marked")
    print(f"the review's choice does better in {right}, or {right / len(gains):.1%}")
    print(f"mean loss {fmean(claimed):.4f}, and in those rollouts {fmean(gains):.4f}")
    print(f"the mean standard error of one mistake's rollouts is {fmean(errors):.4f}")


def compare(trial, mistake, arguments):
    """Return what the review's choice gained in each pair of rollouts."""
    pairs = []
    for n in range(arguments.rollouts or 16):
        best, played = (
            roll_out(trial, mistake, one, n, arguments) for one in (mistake.best, mistake.played)
        )
        pairs.append(best - played)
        if arguments.until_clear and n >= 3 and abs(fmean(pairs)) > 3 * stdev(pairs) / sqrt(n + 1):
            break
    return pairs


def roll_out(trial, mistake, command, number, arguments):
    """Return the value that a command leads to once, less its luck."""
    evaluator, rng = mistake.evaluator, Random(f"{trial.seed} {mistake.entry} {number}")
    side = evaluator.find_acting_side(mistake.state)
    start = trial.game.apply(mistake.state, command)[0]
    steps = [*islice(trial.play(start, [arguments.bot] * trial.seats, rng), arguments.horizon)]
    value = evaluator.evaluate(steps[-1].after if steps else start)[side]
    return value - add_up_luck(evaluator, steps, side)


def expert(trial, arguments):
    ends, shares, times_ms = Counter(), [], []
    for number in range(arguments.matches or 2000):
        seat = number % trial.seats
        levels = [Level.EXPERT if n == seat else Level.HARD for n in range(trial.seats)]
        state, started = trial.start(levels)[1], time.process_time()
        for step in trial.play(state, levels, Random(trial.seed + number)):
            if trial.game.actor(step.before) == seat and len(trial.game.legal(step.before)) > 1:
                times_ms.append(1000 * (time.process_time() - started))
            state, started = step.after, time.process_time()
        shares.append(trial.share_wins(state)[seat % len(trial.game.sides(state))])
        ends["won" if shares[-1] == 1 else "shared" if shares[-1] else "did not win"] += 1
    print(f"expert against hard: {dict(ends)}; its share of the wins {format_mean(shares, 3)}")
    print(f"a decision: {fmean(times_ms):.1f} ms, 95th percentile {percentile(times_ms, 0.95):.1f}")


def main():
    parts = {part.__name__: part for part in (luck, losses, calibration, mistakes, expert)}
    parser = argparse.ArgumentParser()
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--only", choices=parts, action="append")
    parser.add_argument("--matches", type=int)
    parser.add_argument("--seats", type=int, default=2)
    parser.add_argument("--set", action="append", default=[], type=lambda text: text.split("="))
    parser.add_argument("--levels", type=lambda text: [*map(Level, text.split(","))])
    parser.add_argument("--seed", type=int, default=FIRST_SEED)
    parser.add_argument("--rollouts", type=int, help="of each command of a mistake")
    parser.add_argument("--horizon", type=int, help="the steps at which those stop")
    parser.add_argument("--bot", type=Level, default=Level.HARD, help="that plays them")
    parser.add_argument("--until-clear", action="store_true", help="end them at 3 standard errors")
    arguments = parser.parse_args()
    trial = Trial(arguments.game, arguments.set, arguments.seats, arguments.seed)
    for name in arguments.only or parts:
        started = time.process_time()
        parts[name](trial, arguments)
        print(f"({time.process_time() - started:.0f} s)", flush=True)


if __name__ == "__main__":
    main()
