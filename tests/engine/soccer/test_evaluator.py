"""The forecast, and the evaluator that reviews use. How well they do is in docs/figures.md."""

from itertools import product
from random import Random
from types import SimpleNamespace

import pytest
from attrs import evolve

from engine import Chance, Level, Seat
from engine.analysis import Grade, is_confirmed, judge
from engine.evaluator import start_evaluator
from engine.soccer.bots import expert
from engine.soccer.forecast import weights
from engine.soccer.forecast.features import Described, describe
from engine.soccer.forecast.fitted import FORECAST
from engine.soccer.forecast.goals import sign
from engine.soccer.forecast.network import ONE, Network, parse_rows
from engine.soccer.phases import Decision, LiningUp, Purpose, ShootOut, ToMove
from engine.soccer.pitch import AWAY, BY_NAME, HOME, OFF
from engine.soccer.state import Period
from engine.soccer.team import Team
from tests.engine.contract import walk
from tests.engine.soccer.positions import SOCCER, battle, kicking, new, play, setup, shot
from tests.engine.soccer.test_symmetry import turned

EVALUATOR = start_evaluator(SOCCER, new().state, setup().seats)
MINUTE_MS = 60_000


@pytest.fixture(scope="module")
def states():
    """A few states of each phase, from poor play and from good, under either referee."""
    by_phase, rng = {}, Random(0)
    for seed, referee in enumerate(["guide", "strict"]):
        for state, _ in walk(SOCCER, setup(half_minutes=5, referee=referee), seed, whims=0.1):
            by_phase.setdefault(type(state.phase), []).append(state)
    state = new(half_minutes=20).state
    while (actor := SOCCER.actor(state)) is not None:
        by_phase.setdefault(type(state.phase), []).append(state)
        if isinstance(actor, Chance):
            state = SOCCER.resolve(state, rng.randrange(actor.outcomes))[0]
        else:
            state = SOCCER.apply(state, SOCCER.bot(state, Level.EASY, rng))[0]
    return [one for some in by_phase.values() for one in rng.sample(some, min(15, len(some)))]


def value(match):
    return EVALUATOR.evaluate(match.state)[HOME]


def chances(match):
    return tuple(EVALUATOR.estimate_chances(match.state))


def test_the_packed_network_gives_what_plain_arithmetic_does():
    inputs, biases, outputs = [[3, -70_000], [-5, 2]], [[0, 0], [9, -4]], [[1, 1], [2, -3]]
    for a, b in product([-400, 0, 7], repeat=2):
        hidden = max(0, 3 * a - 5 * b + 9), max(0, -70_000 * a + 2 * b - 4)
        expected = (2 * hidden[0] - 3 * hidden[1]) / ONE**2
        assert Network(inputs, biases, outputs).predict(1, [a, b]) == expected


def test_the_weights_are_for_these_features(states):
    described = [one for one in states if isinstance(one.phase, Described)]
    counts = {len(describe(state, state.phase)[1]) for state in described}
    assert counts == {len(parse_rows(weights.INPUTS))}


def test_a_position_has_the_same_features_turned_round_or_mirrored(states):
    for state in (one for one in states if isinstance(one.phase, Described)):
        flipped = ([OFF if s == OFF else s ^ 7 for s in team.squares] for team in state.teams)
        teams = tuple(map(Team.on, (HOME, AWAY), flipped))
        for other in turned(state), evolve(state, teams=teams, ball=state.ball ^ 7):
            assert describe(other, other.phase) == describe(state, state.phase)


def test_every_state_has_a_value_and_chances(states):
    for state in states:
        (home, away), winning = EVALUATOR.evaluate(state), EVALUATOR.estimate_chances(state)
        assert home == -away
        assert abs(home - (state.score[HOME] - state.score[AWAY])) <= 1
        assert min(winning) >= 0
        assert sum(winning) == pytest.approx(1)


def test_the_experts_short_cut_reaches_what_the_rules_do(states):
    rng = Random(0)
    for state in (one for one in states if isinstance(one.phase, Decision)):
        if candidates := expert.list_candidates(state):
            legal = SOCCER.legal(state)
            assert set(candidates) <= set(legal)
            for command in rng.choice(candidates), rng.choice(legal):
                lead = FORECAST.expect_lead(SOCCER.apply(state, command)[0])
                assert EVALUATOR.weigh(state, command) == sign(state.phase.side) * lead


@pytest.mark.parametrize("rolls", [1, 2])
def test_the_search_of_a_kick_is_the_mean_of_each_rolls_best(rolls):
    state, bests = kicking("9:c7 10:c13").state, []
    for outcome in range(6):
        rolled = SOCCER.resolve(state, outcome)[0]
        best = max(SOCCER.legal(rolled), key=lambda kick, at=rolled: EVALUATOR.weigh(at, kick))
        bests.append(expert.search(SOCCER.apply(rolled, best)[0], rolls - 1, FORECAST))
    assert expert.search(state, rolls, FORECAST) == pytest.approx(sum(bests) / 6)


def test_a_shot_is_worth_the_mean_of_its_spins():
    match = shot()
    assert 0.5 < value(match) < 0.7
    assert EVALUATOR.average_outcomes(match.state)[HOME] == pytest.approx(value(match), abs=0.1)


def test_a_high_first_roll_in_a_battle_is_luck():
    worths = [value(battle("9:d10", "9:d10").dice(pips)) for pips in range(1, 7)]
    assert worths == sorted(set(worths))
    assert sum(worths) / 6 == pytest.approx(value(battle("9:d10", "9:d10")))


def test_the_roll_that_gives_a_shot_is_the_luckiest():
    worths = {pips: value(kicking("9:c7 10:c13").dice(pips)) for pips in range(1, 7)}
    assert max(worths, key=worths.get) == 6


def test_turning_down_a_shot_is_a_blunder_that_rollouts_confirm():
    state = kicking("9:c10 10:c13").dice(3).state
    decision = judge(EVALUATOR, 1, state, SOCCER.parse("ball c7"))
    assert (str(decision.best), decision.grade) == ("ball c13", Grade.BLUNDER)
    assert is_confirmed(decision)
    assert not is_confirmed(evolve(decision, best=decision.played, played=decision.best))


def test_a_line_up_is_not_judged():
    assert judge(EVALUATOR, 1, new().dice(1, 2).state, SOCCER.parse("ready")) is None


def test_a_lead_is_safer_the_less_time_is_left():
    def ahead(minutes):
        match = play().noted(HOME, goals=1)
        decisions = (3 * (45 + minutes),) * 2
        match.timed(period=Period.SECOND_HALF, played_ms=minutes * MINUTE_MS, decisions=decisions)
        return chances(match)[HOME]

    assert 0.6 < ahead(0) < ahead(30) < ahead(44) < 1
    assert ahead(44) > 0.95


@pytest.mark.parametrize(
    ("purpose", "gain", "choice"),
    [(Purpose.PLAY, 0.1, "keeper d2"), (Purpose.PLAY, 0.01, "roll"), (Purpose.CHASE, 0.1, "roll")],
)
def test_the_expert_steps_its_keeper_for_a_clear_gain_unless_leading_a_chase(purpose, gain, choice):
    forecast = SimpleNamespace(expect_lead=lambda at: gain * at.teams[HOME].holds(BY_NAME["d2"]))
    state = play(ball="d10" if purpose is Purpose.CHASE else None).state.then(ToMove(HOME, purpose))
    assert str(expert.choose_by_forecast(state, Random(0), forecast, 1)) == choice


@pytest.mark.parametrize(
    ("side", "formation"), [(HOME, expert.TO_KICK_OFF), (AWAY, expert.TO_RECEIVE)]
)
def test_the_expert_takes_up_its_formation(side, formation):
    match, rng = new().dice(1, 2), Random(0)
    while isinstance(match.phase, LiningUp):
        level = Level.EXPERT if match.phase.side == side else Level.HARD
        match.do(str(SOCCER.bot(match.state, level, rng)))
    assert match.state.teams[side] == Team.lined_up(side, formation)


def test_quick_players_have_more_time_to_come_back():
    def ahead(decisions):
        match = play().noted(HOME, goals=1)
        return chances(match.timed(period=Period.SECOND_HALF, decisions=(decisions,) * 2))[HOME]

    assert ahead(600) < ahead(100)


def test_levels_count_between_bots_and_not_against_a_person():
    def at_the_start(*levels):
        seats, first = [Seat("Any", level) for level in levels], new().state
        return start_evaluator(SOCCER, first, seats).estimate_chances(first)[HOME]

    rising = [at_the_start(level, Level.NORMAL) for level in Level]
    assert rising == sorted(set(rising))
    assert at_the_start(Level.HARD, Level.HARD) == pytest.approx(0.5)
    assert at_the_start(None, Level.EXPERT) == pytest.approx(0.5)


def test_with_no_tiebreak_some_chance_is_left_for_a_draw():
    late = {"period": Period.SECOND_HALF, "played_ms": 44 * MINUTE_MS, "decisions": (267, 267)}
    assert sum(chances(play(tiebreak="off").timed(**late))) < 0.3
    assert sum(chances(play().timed(**late))) == pytest.approx(1)


@pytest.mark.parametrize(
    ("scored", "chance"),
    [("", 1 / 2), ("11111111", 1 / 2), ("111111111", 5 / 8), ("111111110", 1 / 8)],
)
def test_a_shoot_out_has_exact_odds_and_counts_as_a_goal(scored, chance):
    match = new().timed(period=Period.SHOOT_OUT)
    match.state = match.state.then(ShootOut(AWAY, tuple(one == "1" for one in scored)))
    assert chances(match) == (1 - chance, chance)
    assert value(match) == 1 - 2 * chance


def test_whoever_concedes_has_lost_whatever_the_score():
    match = play().noted(HOME, goals=3)
    assert chances(match.step(SOCCER.concede(match.state, HOME))) == (0, 1)
