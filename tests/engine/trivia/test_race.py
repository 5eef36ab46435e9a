"""The track, the start, a turn and trumping."""

import pytest

from engine import BadSetup, IllegalCommand, Setup
from engine.trivia import Card
from engine.trivia.events import Asked, Overshot
from engine.trivia.track import BOARDS, Track
from tests.engine.trivia.positions import TRIVIA, Match, deck, seats


@pytest.mark.parametrize(
    ("options", "finish", "challenges"),
    [
        ({"board": "short"}, 25, (5, 10, 18)),
        ({}, 35, (5, 10, 17, 22, 27)),
        ({"board": "long"}, 47, (5, 12, 19, 26, 33, 40)),
    ],
)
def test_the_three_boards(options, finish, challenges):
    track = Match(0, 0, **options).state.rules.track
    assert (track.finish, track.challenges) == (finish, challenges)


@pytest.mark.parametrize("board", BOARDS)
def test_six_spaces_from_a_challenge_is_always_a_category(board):
    track = Track.lay(board, 4)
    assert all(track.categories[space + 6] is not None for space in track.challenges)


def test_categories_rotate_over_the_ordinary_spaces():
    assert Track.lay("short", 4).categories[:12] == (None, 0, 1, 2, 3, None, 0, 1, 2, 3, None, 0)


def test_the_track_takes_the_categories_of_the_players_deck():
    rules = Match(0, 0, cards=deck(["cats", "dogs"])).state.rules
    assert rules.categories == ("cats", "dogs")
    assert rules.track.categories[1:5] == (0, 1, 0, 1)


@pytest.mark.parametrize("cards", [(), deck("abcdefg")])
def test_a_deck_has_one_to_six_categories(cards):
    with pytest.raises(BadSetup, match="1 to 6 categories"):
        TRIVIA.start(Setup(seats("pp"), {}, cards))


@pytest.mark.parametrize(
    "card",
    [Card("Q\x1b[2J", "A", "c"), Card("Q", "", "c"), Card("Q", "A", "c", wrong=("A",))],
)
def test_a_card_that_cannot_be_played_is_refused(card):
    with pytest.raises(BadSetup, match="card 1 cannot be played"):
        TRIVIA.start(Setup(seats("pp"), {}, (card,)))


@pytest.mark.parametrize("count", [1, 7])
def test_two_to_six_play(count):
    with pytest.raises(BadSetup, match="2 to 6"):
        TRIVIA.start(Setup(seats("p" * count), {}, deck()))


def starter(holders, rolls):
    state = TRIVIA.start(Setup(seats(holders), {}, deck()))
    for roll in rolls:
        state, _ = TRIVIA.resolve(state, roll - 1)
    return TRIVIA.actor(state)


def test_the_lowest_roll_starts():
    assert starter("ppp", [4, 2, 6]) == 1


def test_only_those_tied_for_lowest_roll_again():
    assert starter("ppp", [2, 3, 2, 6, 5]) == 2


def test_play_goes_round_in_seat_order():
    match = Match(0, 0, 0)
    assert [match.roll(1).answer(right=False).actor for _ in range(4)] == [1, 2, 0, 1]


def test_the_counted_space_gives_the_category():
    assert Match(1, 0).roll(3).card.category == "golf"


def test_a_right_answer_moves_forward_by_the_roll():
    assert Match(8, 0).roll(3).answer(right=True).pawns == (11, 0)


def test_a_wrong_answer_moves_back_by_the_roll():
    assert Match(11, 0).roll(3).answer(right=False).pawns == (8, 0)


def test_no_pawn_goes_back_past_start():
    assert Match(2, 9).roll(4).answer(right=False).pawns == (0, 9)


def test_the_exact_roll_wins_without_a_question():
    match = Match(32, 0).roll(3)
    assert (match.actor, TRIVIA.winners(match.state), match.seen(Asked)) == (None, (0,), [])


def test_a_roll_past_finish_passes_the_turn():
    match = Match(32, 0).roll(4)
    assert (match.pawns, match.actor, match.seen(Overshot)) == ((32, 0), 1, [Overshot(0, 3)])


def questions(match, count):
    for _ in range(count):
        match.roll(1).answer(right=False)
    return [asked.question.text for asked in match.seen(Asked)]


def test_no_question_comes_twice_before_its_pile_has_run_through():
    assert questions(Match(0, 0, cards=deck(["basketball"])), 5) == [
        "basketball 0?",
        "basketball 1?",
        "basketball 2?",
        "basketball 0?",
        "basketball 1?",
    ]


def test_a_card_that_is_read_out_goes_under_its_pile_too():
    match = Match(0, 0, answers="aloud").roll(1).do("verdict wrong").roll(1)
    assert match.card.question == "basketball 1?"


def test_cards_met_in_earlier_matches_come_last():
    assert questions(Match(0, 0, met=[0]), 3)[-1] == "basketball 0?"


def test_a_right_answer_trumps_the_occupant_by_the_roll():
    assert Match(8, 12).roll(4).answer(right=True).pawns == (12, 8)


def test_with_several_occupants_the_mover_must_trump_exactly_one():
    match = Match(8, 12, 12, 3).roll(4).answer(right=True)
    assert (match.actor, match.legal) == (0, ["trump 2", "trump 3"])
    with pytest.raises(IllegalCommand, match="the space that you landed on"):
        match.do("trump 4")
    assert match.do("trump 3").pawns == (12, 12, 8, 3)


def test_a_wrong_answer_trumps_nobody():
    assert Match(11, 8).roll(3).answer(right=False).pawns == (8, 8)


def test_nobody_is_trumped_on_a_challenge_space():
    assert Match(7, 10).roll(3).do("take safe").pawns == (10, 10)


def test_a_trumped_pawn_just_shares_the_space_that_it_reaches():
    assert Match(8, 12, 8).roll(4).answer(right=True).pawns == (12, 8, 8)


def test_a_pawn_trumped_onto_a_challenge_space_gets_no_options():
    match = Match(10, 13).roll(3).answer(right=True)
    assert (match.pawns, match.actor, match.legal) == ((13, 10), 1, ["roll"])


def test_a_wrong_answer_onto_a_challenge_space_gets_no_options():
    match = Match(12, 0).roll(2).answer(right=False)
    assert (match.pawns, match.actor, match.legal) == ((10, 0), 1, ["roll"])


def test_a_safe_card_does_not_stop_a_trump():
    assert Match(8, 12, safes=(0, 1)).roll(4).answer(right=True).pawns == (12, 8)


def test_trumping_can_be_turned_off():
    assert Match(8, 12, trumping="off").roll(4).answer(right=True).pawns == (12, 12)
