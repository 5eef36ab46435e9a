from collections import Counter
from random import Random

import pytest

from decks import load
from engine import Level, Seat, Setup, play_out
from tests.engine.skate.positions import SKATE, STANCE, TRICK, Match, card, mixes

DECK = load("skate").cards
STIFF_STANCES = [card(STANCE, adds=4)] * 12


def choice(match, level=Level.HARD):
    return str(SKATE.bot(match.state, level, Random(0)))


def playouts(levels, count, **options):
    setup = Setup(tuple(Seat(level, Level(level)) for level in levels), options, DECK)
    return [play_out(SKATE, setup, Random(seed)) for seed in range(count)]


@pytest.mark.parametrize("level", [Level.NORMAL, Level.HARD])
@pytest.mark.parametrize(("target", "command"), [(3, "draw stance"), (8, "attempt")])
def test_a_bot_draws_when_the_odds_favour_it(level, target, command):
    match = Match(card(TRICK, target=target), rest=STIFF_STANCES).draw(TRICK)
    assert choice(match, level) == command


def last_turn(own, theirs, target):
    """The first player set off the final round with `own` cards, and now has its last turn."""
    stances = [card(STANCE, adds=4)] * 30
    match = Match(card(TRICK), card(TRICK), card(TRICK, target=target), rest=stances)
    return match.holding(0, own - 1, STANCE).holding(1, theirs - 1, STANCE).land(TRICK).land(TRICK)


def test_hard_takes_long_odds_when_nothing_less_will_do():
    match = last_turn(10, 12, target=8).draw(TRICK)
    assert (choice(match), choice(match, Level.NORMAL)) == ("draw stance", "attempt")


def test_hard_takes_no_risk_when_one_card_will_do():
    match = last_turn(10, 11, target=3).draw(TRICK)
    assert (choice(match), choice(match, Level.NORMAL)) == ("attempt", "draw stance")


def test_a_bot_refuses_a_trick_that_would_lock_it_down_for_long():
    cards = card(TRICK, target=9), card(STANCE, adds=4)
    assert choice(Match(*cards, rest=(), locked_down="on").draw(TRICK, STANCE)) == "refuse"
    assert choice(Match(*cards, rest=()).draw(TRICK, STANCE)) == "attempt"


@pytest.mark.parametrize(("own", "command"), [("", "draw stance"), ("SKA", "attempt")])
def test_in_letters_hard_sets_what_all_will_miss_only_when_it_leads(own, command):
    match = Match(card(TRICK, target=7), rest=STIFF_STANCES, letters="on").spelling(own, "S")
    assert choice(match.draw(TRICK)) == command


@pytest.mark.slow
@pytest.mark.parametrize(
    ("levels", "games", "share"),
    [
        (("hard", "random"), 40, 0.68),
        (("easy", "random"), 150, 0.6),
        (("normal", "easy"), 80, 0.55),
    ],
)
def test_a_higher_level_beats_a_lower(levels, games, share):
    wins = Counter(playout.winners for playout in playouts(levels, games))
    assert wins[0,] >= share * games


def test_random_bots_do_not_refuse_their_way_out_of_reaching_ten():
    matches = playouts(["random"] * 2, 10, first_to_10="on")
    assert max(playout.commands for playout in matches) < 1000


@pytest.mark.parametrize(
    "levels",
    [["random", "easy", "normal", "hard"], pytest.param(["expert"] * 2, marks=pytest.mark.slow)],
)
def test_bots_finish_every_mix_with_the_built_in_deck(levels):
    for options in mixes():
        if SKATE.allows_bots(options):
            (playout,) = playouts(levels, 1, **options)
            assert playout.finished
