"""The beginner rules, the house rules, and which of them mix."""

from itertools import combinations

import pytest
from attrs import evolve

from engine import BadSetup, Level, Seat, Setup
from engine.skate.events import FinalRound, Won
from engine.skate.phases import Ending
from tests.engine.skate.positions import (
    OBSTACLE,
    SKATE,
    STANCE,
    TRICK,
    WEIRD,
    Match,
    card,
    filler,
    real,
    seats,
)

HOUSE_RULES = ("full_tilt", "first_to_10", "locked_down")


def test_beginners_use_only_trick_and_stance_cards_with_a_b():
    hard = card(TRICK, "hard", beginner=False), card(STANCE, "hard", beginner=False)
    match = Match(*hard, beginner="on").draw(TRICK).refuses("draw obstacle", "not in play")
    assert match.draw(STANCE).state.trick.phrase == "stance 0 trick 0"


def test_cards_without_a_b_are_played_by_everyone_else():
    assert Match(card(TRICK, "hard", beginner=False)).draw(TRICK).state.trick.phrase == "hard"


def test_beginners_ignore_combo_marks_and_stars():
    starred = card(TRICK, combo=True, limit=5, fixed_attempts=9, double=True, rule="Do it well.")
    starred = evolve(starred, must_not_draw=STANCE, free_refusal=True)
    match = Match(starred, beginner="on").draw(TRICK)
    assert (match.open, match.state.trick.cards[0].star) == ([STANCE], ())
    assert (match.draw(STANCE).open, match.state.attempts_left) == ([], 2)
    assert match.land().scores == (2, 0)


def test_five_cards_set_off_the_beginners_final_round():
    assert not Match(beginner="on").holding(0, 3, STANCE).land(TRICK).seen(FinalRound)
    assert Match(beginner="on").holding(0, 4, STANCE).land(TRICK).seen(FinalRound)


@pytest.mark.parametrize(
    ("options", "piles"),
    [
        ({}, [STANCE, OBSTACLE, WEIRD]),
        ({"weird": "off"}, [STANCE, OBSTACLE]),
        ({"beginner": "on"}, [STANCE]),
    ],
)
def test_full_tilt_takes_one_card_from_each_pile_in_play(options, piles):
    match = Match(full_tilt="on", **options).draw(TRICK)
    for pile in piles:
        match.refuses("attempt", "must draw").draw(pile)
    assert match.legal == ["attempt", "refuse"]


def test_full_tilt_ignores_combo_marks():
    match = Match(card(TRICK, combo=True), full_tilt="on", weird="off")
    assert match.draw(TRICK).open == [STANCE, OBSTACLE]


def test_a_star_beats_full_tilt():
    match = Match(card(TRICK, must_not_draw=WEIRD), full_tilt="on").draw(TRICK, STANCE, OBSTACLE)
    assert match.legal == ["attempt", "refuse"]


def test_the_first_to_ten_wins_at_once():
    match = Match(first_to_10="on").holding(0, 9).land(TRICK)
    assert match.seen(Won) == [Won((0,), Ending.FIRST_TO_10, (10, 0))]


def test_with_equal_turns_the_round_is_finished_before_the_final_one():
    match = Match(players=3, equal_turns="on").holding(0, 9).land(TRICK).bail(TRICK)
    assert not match.seen(FinalRound)
    assert match.bail(TRICK).seen(FinalRound) == [FinalRound(0, by_weird=False)]
    assert match.state.final_turns == (0, 1, 2)
    assert match.bail(TRICK).bail(TRICK).bail(TRICK).winners == (0,)


def test_with_equal_turns_a_later_player_can_catch_the_first_to_ten():
    match = Match(first_to_10="on", equal_turns="on").holding(0, 9).holding(1, 9).land(TRICK)
    assert match.land(TRICK).seen(Won) == [Won((0, 1), Ending.FIRST_TO_10, (10, 10))]


def test_weird_cards_set_off_nothing_in_first_to_ten():
    match = Match(first_to_10="on").holding(0, 3, WEIRD).land(TRICK)
    assert (match.actor, match.seen(FinalRound)) == (1, [])


def test_first_to_ten_is_ten_for_beginners_too():
    match = Match(first_to_10="on", beginner="on").holding(0, 8, STANCE).land(TRICK).bail(TRICK)
    assert (match.winners, match.land(TRICK).winners) == ((), (0,))


def test_a_locked_trick_is_tried_each_turn_and_nothing_is_drawn_until_it_lands():
    match = Match(locked_down="on").bail(TRICK, STANCE).land(TRICK)
    match.refuses("draw weird", "locked")
    assert (match.state.locked.phrase, match.state.attempts_left) == ("stance 0 trick 0", 2)
    assert match.bail().land(TRICK).land().land(TRICK).scores == (2, 3)
    assert match.legal == ["draw trick"]


def test_refusing_a_locked_trick_costs_a_card_and_leaves_it_locked():
    match = Match(locked_down="on").holding(0, 2).bail(TRICK).land(TRICK).do("refuse 1").land(TRICK)
    assert (match.scores[0], match.state.locked.phrase, match.under(TRICK)) == (1, "trick 0", [])


def test_refusing_a_fresh_trick_does_not_lock_it():
    assert Match(locked_down="on").draw(TRICK).do("refuse").land(TRICK).legal == ["draw trick"]


def test_a_locked_trick_that_cannot_be_done_goes_back():
    match = real(locked_down="on").bail(TRICK).bail(TRICK).do("impossible", "vote yes")
    assert (match.state.locked, match.under(TRICK), match.open) == (None, ["trick 0"], [TRICK])


def test_a_locked_player_needs_no_trick_pile():
    match = Match(card(TRICK), card(TRICK), rest=(), locked_down="on").bail(TRICK).bail(TRICK)
    assert match.legal == ["attempt", "refuse"]


def test_the_first_three_house_rules_combine_with_each_other_and_with_beginner():
    for count in range(2, 5):
        for keys in combinations((*HOUSE_RULES, "beginner"), count):
            assert Match(**dict.fromkeys(keys, "on")).legal == ["draw trick"]


@pytest.mark.parametrize("other", HOUSE_RULES)
def test_letters_combines_with_no_other_house_rule(other):
    with pytest.raises(BadSetup, match=f"letters does not combine with {other}: "):
        SKATE.settle({"letters": "on", "beginner": "on", other: "on"})


def test_dice_have_no_judge():
    with pytest.raises(BadSetup, match="needs skating=real"):
        SKATE.settle({"confirm": "judge"})


def test_two_to_eight_play_and_a_judge_takes_one_more_seat():
    assert SKATE.seat_counts(SKATE.settle({})) == range(2, 9)
    assert SKATE.seat_counts(SKATE.settle({"skating": "real", "confirm": "judge"})) == range(3, 10)


def test_bots_do_not_skate_for_real():
    with pytest.raises(BadSetup, match="bots cannot play"):
        SKATE.start(Setup((Seat("a"), Seat("b", Level.EASY)), {"skating": "real"}, filler()))


@pytest.mark.parametrize(
    ("bad", "field"),
    [
        (card(TRICK, "\x1b[2J"), "name"),
        (card(TRICK, how="x" * 121), "how"),
        (card(TRICK, rule="two\nlines"), "rule"),
        (card(TRICK, tags=tuple("abcdefghijklm")), "tags"),
        (card(TRICK, never_with=("",)), "never_with"),
        (card(TRICK, target=None), "target"),
        (card(TRICK, target=10), "target"),
        (card(STANCE, target=5), "target"),
        (card(STANCE, adds=-1), "adds"),
        (card(STANCE, extra_attempts=10**9), "extra_attempts"),
        (card(STANCE, fixed_attempts=0), "fixed_attempts"),
        (card(STANCE, fixed_attempts=2, extra_attempts=1), "fixed_attempts"),
        (card(STANCE, limit=4), "limit"),
        (card(STANCE, must_draw=STANCE), "must_draw"),
        (card(STANCE, must_draw=WEIRD, must_not_draw=WEIRD), "must_not_draw"),
    ],
)
def test_a_card_that_cannot_be_played_is_refused(bad, field):
    with pytest.raises(BadSetup, match=f"card 2 cannot be played: for its {field},"):
        SKATE.start(Setup(seats(2), {}, (card(TRICK), bad)))


def test_a_deck_needs_a_trick_card_that_is_in_play():
    with pytest.raises(BadSetup, match=r"needs a TRICK card$"):
        Match(card(STANCE), rest=())
    with pytest.raises(BadSetup, match="needs a TRICK card with a B"):
        Match(card(TRICK, beginner=False), rest=(), beginner="on")
