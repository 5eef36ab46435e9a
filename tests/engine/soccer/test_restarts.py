"""Kick-offs, shots, and the restarts that follow them."""

from collections import Counter

import pytest

from engine import Chance
from engine.soccer import events
from engine.soccer.phases import (
    LiningUp,
    Placing,
    Purpose,
    RollingBall,
    Shooting,
    Shot,
    ToMove,
    Toss,
)
from engine.soccer.pitch import AWAY, HOME, NAMES
from engine.soccer.spinner import Sector, sectors
from engine.soccer.state import Kick, Restart
from engine.soccer.team import Pawn
from tests.engine.soccer.positions import battle, kicking, new, play, shot


def line_up():
    return new().dice(1, 2)


def squares(match, side):
    return " ".join(NAMES[square] for square in match.state.teams[side].squares)


def free_kick(home="", away="9:d8"):
    """For Home: Away has run out of time."""
    return play(home, away, side=AWAY).time_out()


@pytest.mark.parametrize(("dice", "side"), [((2, 5), HOME), ((5, 2), AWAY)])
def test_the_lower_roll_kicks_off(dice, side):
    assert new().dice(*dice).phase == LiningUp(side)


def test_a_tied_toss_is_rolled_again():
    assert new().dice(3, 3).phase == Toss()


def test_the_offer_is_the_standard_line_up_made_legal():
    match = line_up()
    assert (squares(match, HOME), match.ball) == ("d1 b4 d4 e4 g4 a6 c6 f6 h6 d8 f8", "d8")
    assert squares(match.do("ready"), AWAY) == "e16 g13 e13 d13 b13 h11 f11 c11 a11 f9 b10"


def test_away_kicks_off_from_e9():
    match = new().dice(2, 1)
    assert (match.ball, match.where(AWAY, "9")) == ("e9", "e9")


def test_the_kicking_side_lines_up_then_the_other_and_then_the_ball_is_rolled_for():
    match = line_up().do("ready")
    assert match.phase == LiningUp(AWAY)
    assert match.do("ready").phase == RollingBall(HOME)


def test_any_pawn_may_line_up_anywhere_in_its_own_half():
    match = line_up().do("place d1 a8", "place f8 d1").refuses("place c6 c9", "own half")
    assert (match.where(HOME, "K"), match.where(HOME, "10")) == ("a8", "d1")


def test_a_line_up_keeps_to_the_limits():
    match = line_up().refuses("place a6 a6", "already").do("place a6 f4")
    match.refuses("place c6 c4", "across the pitch")
    match.do("place b4 c3", "place d4 d3", "place e4 e3", "place g4 f2")
    match.refuses("place c6 c1", "penalty area")
    match.refuses("place c6 d1", "penalty area").refuses("place d1 c6", "penalty area")


def test_the_kicking_side_has_one_pawn_in_the_circle_on_the_ball():
    match = line_up().refuses("place f8 e8", "exactly one").refuses("place d8 d7", "exactly one")
    assert match.do("place d8 e8").ball == "e8"


def test_a_pawn_placed_on_a_team_mate_changes_places_with_it():
    match = line_up().do("place a6 d8")
    assert (match.where(HOME, "5"), match.where(HOME, "9"), match.ball) == ("d8", "a6", "d8")


@pytest.mark.parametrize("square", ["c9", "d9", "e9"])
def test_the_other_side_stays_out_of_the_circle_and_away_from_the_ball(square):
    line_up().do("ready").refuses(f"place f9 {square}", "away from the ball")


def test_a_side_is_offered_its_previous_line_up_without_those_sent_off():
    earlier = line_up().do("place a6 a1", "ready").state.sheets[HOME].line_up
    match = shot("6:off").noted(HOME, line_up=earlier).spin("goal")
    assert (match.where(HOME, "5"), match.where(HOME, "6")) == ("a1", "off")


def test_the_kick_off_must_end_in_the_other_half():
    line_up().do("ready", "ready").dice(2).refuses("ball d6", "other half")


def test_the_taker_may_not_dribble():
    line_up().do("ready", "ready").dice(1).refuses("dribble d9", "taker")
    free_kick().idle().dice(1).refuses("dribble d9", "taker")


def test_the_taker_may_not_end_a_move_on_the_ball():
    match = line_up().do("ready", "ready").kick(2, "d10").idle(2)
    match.roll(2).refuses("move d8 d10", "taker")


def test_the_opponent_with_the_takers_number_may_reach_the_ball():
    assert "move f9 d10" in line_up().do("ready", "ready").kick(2, "d10").idle().roll(2).legal


def test_the_keeper_may_not_step_onto_his_own_goal_kick():
    match = shot().spin("goal kick").move(1, "a11 a10").dice(1, 2).do("ball e13")
    match.do("keeper e15").idle().do("keeper e14").idle().refuses("keeper e13", "taker")


def test_the_taker_is_free_once_another_pawn_has_reached_the_ball():
    match = free_kick("9:d7 10:d11").idle().kick(3, "d11").kick(1, "d10")
    assert "move d8 d10" in match.roll(2).legal


def test_the_taker_is_free_once_an_opponent_has_reached_the_ball_in_the_chase():
    match = free_kick("9:d7", "9:d8 10:f11").idle().kick(3, "d11").idle().move(2, "f11 d11")
    assert "dribble d10" in match.idle().dice(1).legal


@pytest.mark.parametrize("kind", Shot)
def test_the_sectors_of_a_spin(kind):
    counts = Counter(sectors(kind))
    assert [counts[sector] for sector in Sector] == (
        [6, 1, 1] if kind is Shot.PENALTY else [4, 2, 2]
    )


def test_a_shot_is_a_spin_of_eight_equal_sectors():
    assert shot().actor == Chance(8)


def test_after_a_goal_the_side_that_conceded_kicks_off():
    match = shot().spin("goal")
    assert match.seen(events.Goal) == [events.Goal(Pawn(HOME, 9), Shot.CLOSE, (1, 0))]
    assert (match.phase, match.ball) == (LiningUp(AWAY), "e9")


def test_each_goal_adds_one_to_the_score():
    assert shot().noted(HOME, goals=2).noted(AWAY, goals=1).spin("goal").state.score == (3, 1)


def test_a_foul_in_the_own_area_is_a_penalty_for_the_fouled_pawn():
    assert battle("9:d14", "D1:d14").dice(6, 1).phase == Shooting(Pawn(HOME, 9), Shot.PENALTY)


def test_a_foul_by_an_attacker_in_the_area_is_a_free_kick():
    assert battle("9:d14", "D1:d14").dice(1, 6).state.restart == Restart(
        Kick.FREE_KICK, Pawn(AWAY, 1)
    )


def test_any_other_offence_in_the_own_area_is_a_penalty_for_the_nearest_pawn():
    assert free_kick("7:d12", "D1:d14").phase == Shooting(Pawn(HOME, 7), Shot.PENALTY)


@pytest.mark.parametrize(("keeper", "spot"), [("f15", "e16"), ("d16", "d16"), ("e16", "e16")])
def test_the_keeper_takes_a_goal_kick_in_the_goal_area(keeper, spot):
    match = shot("", f"K:{keeper}").spin("goal kick")
    assert (match.where(AWAY, "K"), match.ball) == (spot, spot)
    assert match.phase == ToMove(AWAY, Purpose.PLAY)


def test_opponents_leave_the_area_for_a_goal_kick_towards_their_own_goal_and_the_lower_column():
    match = shot("10:e14").spin("goal kick")
    assert (match.where(HOME, "9"), match.where(HOME, "10")) == ("c13", "d13")


def test_an_opponent_deep_in_the_area_is_moved_right_out_of_it():
    assert shot("10:e15").spin("goal kick").where(HOME, "10") == "d13"


def test_a_goal_kick_must_leave_the_area():
    match = shot().spin("goal kick").move(1, "a11 a10").dice(1, 1)
    assert "ball g16" in match.refuses("ball e14", "leave the penalty area").legal


def test_the_referee_clears_a_team_mate_off_the_square_that_a_restart_needs():
    match = shot("", "K:f15 D1:e16").spin("goal kick")
    assert (match.where(AWAY, "K"), match.where(AWAY, "D1")) == ("e16", "d16")


def test_the_referee_clears_a_line_that_the_taker_would_make_too_long():
    match = free_kick("5:d9 6:d10 7:d11 9:c7")
    assert [match.where(HOME, label) for label in "9567"] == ["d8", "c8", "d10", "d11"]


def test_the_referee_clears_a_row_that_the_taker_would_make_too_long():
    match = free_kick("5:b8 6:c8 7:e8 8:f8 9:d7")
    assert [match.where(HOME, label) for label in "95678"] == ["d8", "b8", "b7", "e8", "f8"]


@pytest.mark.parametrize(("square", "flag"), [("d14", "a16"), ("e14", "h16")])
def test_the_shooter_takes_the_corner_on_the_side_of_the_shot(square, flag):
    match = kicking(f"8:d13 9:{square}").kick(1, square).spin("corner")
    assert (match.where(HOME, "9"), match.ball) == (flag, flag)


def test_the_referee_sets_up_a_corner():
    match = shot("5:d16 6:e16", "K:f14 D1:d16").spin("corner")
    assert [match.where(AWAY, label) for label in ("K", "D1", "D3", "D4")] == [
        "e16",
        "c16",
        "c15",
        "a14",
    ]
    assert (match.where(HOME, "5"), match.where(HOME, "6")) == ("d15", "e16")


def test_one_attacker_may_stay_in_the_goal_area_for_a_corner():
    assert shot("5:d16", "D1:h16").spin("corner").where(HOME, "5") == "d16"


def test_the_sides_take_turns_at_three_placements_each_and_then_the_ball_is_moved():
    match = shot().spin("corner")
    for made in range(6):
        assert match.phase == Placing((AWAY, HOME)[made % 2], made)
        match.do("pass")
    assert match.phase == RollingBall(HOME)


def test_a_placement_may_be_onto_an_opponent():
    assert shot().spin("corner").do("place a11 a6").where(AWAY, "10") == "a6"


def test_the_defence_keeps_away_from_the_taker_and_out_of_the_goal_area():
    match = shot().spin("corner").refuses("place e16 e15", "field pawn")
    match.refuses("place a11 b16", "next to the taker").refuses(
        "place a11 a16", "next to the taker"
    )
    match.refuses("place a11 d16", "only its keeper").refuses("place h15 d8", "own half")


def test_the_attack_may_have_one_pawn_in_the_goal_area():
    match = shot().spin("corner").do("pass").refuses("place a16 c14", "but the taker")
    match.do("place h6 d16", "pass").refuses("place a4 e16", "one pawn in the goal area")
    assert "place d16 e16" in match.legal


def test_a_free_kick_is_taken_by_the_pawn_on_the_ball_even_the_keeper():
    assert battle("9:d10", "K:d10").dice(1, 6).state.restart.taker == Pawn(AWAY, 0)


def test_or_else_by_the_nearest_field_pawn_that_may_stand_there():
    assert free_kick("D1:d8 K:c8 7:d11", "9:d9").where(HOME, "7") == "d9"
    assert free_kick("5:c1 6:d2 7:f1 8:e1 9:f4", "9:f3").where(HOME, "8") == "f3"


def test_of_two_pawns_as_near_the_one_nearer_its_goal_takes_it_and_then_the_lower_column():
    assert free_kick("5:c9 6:e7").where(HOME, "6") == "d8"
    assert free_kick("5:e7 6:c7").where(HOME, "6") == "d8"


def test_opponents_on_or_next_to_a_free_kick_are_moved_away():
    match = free_kick("5:d6", "9:d8 10:e8")
    assert (match.where(AWAY, "9"), match.where(AWAY, "10")) == ("b10", "f9")
    assert match.phase == ToMove(HOME, Purpose.PLAY)
