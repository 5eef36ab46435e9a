from itertools import product
from random import Random
from statistics import fmean

import pytest

from engine import Chance, Level, Setup
from engine.errors import NoOdds
from engine.evaluator import start_evaluator
from engine.skate.duel import NOTHING, Duel, DuelStanding
from tests.engine.contract import walk
from tests.engine.skate.positions import SKATE, STANCE, TRICK, Match, card, mixes, real, seats
from tests.engine.skate.test_bots import STIFF_STANCES, choice, last_turn
from tests.engine.skate.test_contract import any_card

WITH_DICE = [mix for mix in mixes() if SKATE.allows_bots(mix)]


def chances(match):
    return start_evaluator(SKATE, match.state, ()).evaluate(match.state)


def test_the_last_attempt_of_all_has_the_odds_of_the_dice():
    assert chances(last_turn(11, 11, target=7).draw(TRICK).do("attempt"))[0] == pytest.approx(
        21 / 36 + 15 / 36 / 2  # A miss leaves a shared win.
    )


def test_the_shown_chance_allows_for_slips_and_keeps_the_favourite():
    state = last_turn(11, 11, target=7).draw(TRICK).do("attempt").state
    evaluator = start_evaluator(SKATE, state, ())
    shown = evaluator.estimate_chances(state)
    assert 0.5 < shown[0] < evaluator.evaluate(state)[0]
    assert sum(shown) == pytest.approx(1)


def test_the_last_round_of_letters_has_the_odds_of_the_dice():
    match = Match(card(TRICK, target=7), letters="on").spelling("SKAT", "SKAT").land(TRICK)
    assert chances(match)[0] == pytest.approx(15 / 36 + 21 / 36 / 2)


def test_a_duel_is_solved_exactly():
    """Each needs one card, and lands half the time: the first to try wins two times in three."""
    duel = Duel(Match(first_to_10="on").state.rules, [{NOTHING: 0.5, (1, 0): 0.5}])
    standing = DuelStanding(((9, 0), (9, 0)), (1, 0), final=False)
    assert duel.estimate(standing, (0, 0)) == pytest.approx([1 / 3, 2 / 3], abs=1e-3)


@pytest.mark.parametrize(
    ("variant", "hands", "ends"),
    [
        ({}, (8, 0), False),
        ({}, (9, 0), True),
        ({"beginner": "on"}, (4, 0), True),
        ({"equal_turns": "on"}, (9, 0), False),
    ],
)
def test_a_standing_sets_off_the_final_round_when_the_rules_do(variant, hands, ends):
    match = Match(**variant).holding(0, hands[0], STANCE)
    standing = DuelStanding((hands, NOTHING), (0, 1), final=False).after((1, 0), match.state.rules)
    assert standing.final == bool(match.land(TRICK).state.final_turns) == ends


def test_cards_help_and_a_hard_locked_trick_hurts():
    assert chances(Match().holding(0, 3))[0] > chances(Match())[0] + 0.1
    locked, free = (Match(card(TRICK, target=9), locked_down=way) for way in ("on", "off"))
    assert chances(locked.bail(TRICK))[0] < chances(free.bail(TRICK))[0] - 0.1


def test_a_match_that_is_skated_for_real_has_no_odds():
    with pytest.raises(NoOdds, match="skated for real"):
        chances(real())


@pytest.mark.parametrize(
    "seed", [*range(3), *(pytest.param(n, marks=pytest.mark.slow) for n in range(3, 20))]
)
def test_any_match_has_chances_that_add_up_and_luck_that_averages_zero(seed):
    rng = Random(seed)
    options = rng.choice(WITH_DICE) | {"equal_turns": rng.choice(("on", "off"))}
    piles = [*Match().state.rules.kinds]
    cards = card(TRICK), *(any_card(rng, pile) for pile, _ in product(piles, range(6)))
    setup = Setup(seats(rng.randint(2, 5)), options, cards)
    states = [state for state, _ in walk(SKATE, setup, seed)]
    evaluator = start_evaluator(SKATE, states[0], setup.seats)
    for state in [states[0], states[-1], *rng.choices(states, k=12)]:
        values, actor = evaluator.evaluate(state), SKATE.actor(state)
        assert (sum(values), min(values) >= 0) == (pytest.approx(1), True)
        if isinstance(actor, Chance):
            after = (SKATE.resolve(state, n)[0] for n in range(actor.outcomes))
            mean = fmean(evaluator.evaluate(one)[0] for one in after)
            assert evaluator.average_outcomes(state)[0] == pytest.approx(mean, abs=1e-6)


@pytest.mark.parametrize(
    ("own", "theirs", "target", "command"), [(10, 12, 8, "draw stance"), (10, 10, 3, "attempt")]
)
def test_the_expert_plays_for_the_win_and_not_for_cards(own, theirs, target, command):
    assert choice(last_turn(own, theirs, target).draw(TRICK), Level.EXPERT) == command


def test_the_expert_refuses_a_trick_that_would_lock_it_down_for_long():
    match = Match(card(TRICK, target=9), card(STANCE, adds=4), rest=(), locked_down="on")
    assert choice(match.draw(TRICK, STANCE), Level.EXPERT) == "refuse"


@pytest.mark.parametrize(("own", "command"), [("", "draw stance"), ("SKA", "attempt")])
def test_in_letters_the_expert_sets_what_all_will_miss_only_when_it_leads(own, command):
    match = Match(card(TRICK, target=7), rest=STIFF_STANCES, letters="on").spelling(own, "S")
    assert choice(match.draw(TRICK), Level.EXPERT) == command
