import pytest

from engine import IllegalCommand
from engine.trivia.events import PawnChosen
from engine.trivia.pawns import PAWNS, on_offer
from tests.engine.trivia.positions import Match


def test_a_player_may_choose_a_pawn_before_rolling_and_is_not_asked_to():
    match = Match(0, 0)
    assert (match.legal, [*on_offer(match.state)]) == (["roll"], [*PAWNS])
    match.do("Pawn GHOST")
    assert (match.state.shapes, match.events) == (("ghost", PAWNS[1]), [PawnChosen(0, "ghost")])
    assert (match.actor, match.legal, [*on_offer(match.state)]) == (0, ["roll"], [])


def test_a_seat_that_has_not_settled_on_its_pawn_gets_the_choosers_instead():
    assert Match(0, 0).do(f"pawn {PAWNS[1]}").state.shapes == (PAWNS[1], PAWNS[0])


@pytest.mark.parametrize("pawn", [PAWNS[0], "teapot"])
def test_a_pawn_that_has_rolled_or_does_not_exist_cannot_be_taken(pawn):
    match = Match(0, 0).roll(1).answer(right=True)
    with pytest.raises(IllegalCommand, match=f"choose a pawn that is free: {PAWNS[1]}, "):
        match.do(f"pawn {pawn}")


@pytest.mark.parametrize("match", [Match(0, 0).do("pawn cat"), Match(0, 0, rules=1)])
def test_there_is_no_second_choice_and_none_in_revision_1(match):
    with pytest.raises(IllegalCommand, match="once, before your first roll"):
        match.do("pawn star")
