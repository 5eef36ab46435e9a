"""The three Challenge options, and Safe cards."""

import pytest

from engine import IllegalCommand
from engine.trivia.events import Asked
from tests.engine.trivia.positions import Match

DARES = ["dare 1", "dare 2", "dare 3", "dare 4"]


def on_challenge(*others, **more):
    return Match(7, *others, **more).roll(3)


def test_a_challenge_space_is_entered_without_a_question_and_offers_three_options():
    match = on_challenge(14)
    assert (match.pawns, match.seen(Asked)) == ((10, 14), [])
    assert match.legal == ["challenge 2", "take safe", *DARES]


def test_a_player_on_a_challenge_space_cannot_be_challenged():
    match = on_challenge(17)
    assert match.legal == ["take safe", *DARES]
    with pytest.raises(IllegalCommand, match="on a Challenge space"):
        match.do("challenge 2")


@pytest.mark.parametrize("target", [1, 3])
def test_only_another_player_at_the_table_can_be_challenged(target):
    with pytest.raises(IllegalCommand, match="another player at this table"):
        on_challenge(14).do(f"challenge {target}")


def test_only_one_of_the_decks_categories_can_be_named():
    with pytest.raises(IllegalCommand, match="numbered 1 to 4"):
        on_challenge(14).do("dare 5")


def test_the_challenger_names_the_category_and_the_target_answers():
    match = on_challenge(3, 14).do("challenge 3")
    assert match.actor == 0
    match.do("ask 4")
    assert (match.actor, match.card.category) == (2, "golf")


def test_a_challenged_player_who_is_right_stays_and_trumps_nobody():
    match = on_challenge(14, 14).do("challenge 3").do("ask 1").answer(right=True)
    assert (match.pawns, match.actor) == ((10, 14, 14), 1)


def test_a_challenged_player_who_is_wrong_goes_back_six():
    assert on_challenge(14).do("challenge 2").do("ask 1").answer(right=False).pawns == (10, 8)


def test_a_safe_card_is_decided_before_any_category_is_named():
    match = on_challenge(14, safes=(0, 1)).do("challenge 2")
    assert (match.actor, match.legal) == (1, ["play safe", "keep safe"])


def test_a_played_safe_card_ends_the_turn_and_returns_to_the_supply():
    match = on_challenge(3, 14, safes=(0, 0, 1)).do("challenge 3").do("play safe")
    assert (match.actor, match.legal, match.pawns) == (1, ["roll"], (10, 3, 14))
    assert (match.state.safes, match.state.safe_supply) == ((0, 0, 0), 24)


def test_a_kept_safe_card_lets_the_challenge_go_on():
    match = on_challenge(14, safes=(0, 1)).do("challenge 2").do("keep safe")
    assert (match.actor, match.legal[0], match.state.safes) == (0, "ask 1", (0, 1))


def test_taking_a_safe_card_ends_the_turn():
    match = on_challenge(14).do("take safe")
    assert (match.state.safes, match.actor) == ((1, 0), 1)


def test_no_safe_card_is_offered_while_the_supply_is_empty():
    match = on_challenge(14, safes=(12, 12))
    assert "take safe" not in match.legal
    with pytest.raises(IllegalCommand, match="no Safe cards left"):
        match.do("take safe")


@pytest.mark.parametrize(("right", "space"), [(True, 16), (False, 4)])
def test_taking_the_challenge_yourself_moves_six_either_way(right, space):
    match = on_challenge(0).do("dare 3")
    assert match.card.category == "baseball"
    assert match.answer(right=right).pawns == (space, 0)


def test_the_six_spaces_won_on_a_challenge_trump_by_six():
    assert on_challenge(16).do("dare 1").answer(right=True).pawns == (16, 10)
