"""A play: chases, passes, dribbles, closing down, battles and cards."""

import pytest

from engine.soccer import events
from engine.soccer.phases import (
    Battle,
    Dismissing,
    Ending,
    Over,
    Purpose,
    RollingBall,
    Shooting,
    Shot,
    ToMove,
)
from engine.soccer.pitch import AWAY, HOME
from engine.soccer.state import Kick
from engine.soccer.team import Pawn
from tests.engine.soccer.positions import SOCCER, battle, kicking, play

HOME_PLAYS, AWAY_PLAYS = ToMove(HOME, Purpose.PLAY), ToMove(AWAY, Purpose.PLAY)
AWAY_CLOSES_DOWN = ToMove(AWAY, Purpose.CLOSE_DOWN)


def chase():
    return kicking("9:d8", "9:f10").kick(2, "d10")


def test_a_play_is_a_pawn_move_and_then_the_ball():
    match = play().refuses("ball d9", "pawn moves next").move(1, "h6 h7")
    assert match.phase == RollingBall(HOME)


def test_a_ball_on_an_empty_square_is_chased_by_the_kicking_side_first():
    assert chase().phase == ToMove(HOME, Purpose.CHASE)


def test_both_sides_always_move_in_a_chase():
    assert chase().move(2, "d8 d10").phase == ToMove(AWAY, Purpose.REPLY)


def test_the_one_side_on_the_ball_has_control():
    assert chase().move(2, "d8 d10").idle().phase == HOME_PLAYS
    assert chase().idle().move(2, "f10 d10").phase == AWAY_PLAYS


def test_two_sides_on_the_ball_battle():
    assert chase().move(2, "d8 d10").move(2, "f10 d10").phase == Battle(for_a_pass=False)


def test_a_chase_goes_again_if_nobody_reaches_the_ball():
    assert chase().idle(2).phase == ToMove(HOME, Purpose.CHASE)


def test_the_keeper_may_step_onto_the_ball_in_a_chase():
    match = kicking("9:d12").kick(3, "d15").idle().do("keeper d15")
    assert (match.phase, match.state.carrier) == (AWAY_PLAYS, Pawn(AWAY, 0))


def test_after_a_direct_pass_the_ball_is_moved_again_at_once():
    assert kicking("9:d8 10:d10").kick(2, "d10").phase == RollingBall(HOME, passes=1)


def test_after_a_second_direct_pass_the_defence_closes_down():
    assert kicking("9:d8 10:d10").kick(2, "d10").kick(2, "d8").phase == AWAY_CLOSES_DOWN


@pytest.mark.parametrize(("square", "shot"), [("d14", Shot.CLOSE), ("c13", Shot.LONG)])
def test_a_direct_pass_into_the_area_or_onto_a_long_shot_square_is_a_shot(square, shot):
    match = kicking(f"9:d13 10:{square}").kick(1, square)
    assert match.phase == Shooting(Pawn(HOME, 10), shot)


def test_a_second_direct_pass_may_be_a_shot():
    match = kicking("9:c9 8:c11 10:c13").kick(2, "c11").kick(2, "c13")
    assert match.phase.shot is Shot.LONG


def test_a_pass_onto_ones_own_long_shot_square_is_no_shot():
    assert kicking("9:c6 10:c4").kick(2, "c4").phase == RollingBall(HOME, passes=1)


def test_a_dribble_moves_carrier_and_ball_and_the_defence_closes_down():
    match = kicking().dice(1).do("dribble e9")
    assert (match.where(HOME, "9"), match.ball, match.phase) == ("e9", "e9", AWAY_CLOSES_DOWN)


def test_a_dribble_needs_a_one():
    kicking().dice(2).refuses("dribble d9", "roll of 1")


def test_a_dribble_goes_forward():
    assert kicking().dice(1).refuses("dribble e8", "forward").legal[:3] == [
        f"dribble {square}" for square in ("c9", "d9", "e9")
    ]
    assert "dribble d8" in kicking("", "9:d9", side=AWAY).dice(1).legal


def test_a_dribble_keeps_to_the_limits_for_pawns():
    kicking("D1:d8").dice(1).refuses("dribble d9", "own half")
    kicking("9:d8 10:d9").dice(1).refuses("dribble d9", "team-mate")
    kicking("9:d8 5:e10 6:e11 7:e12").dice(1).refuses("dribble e9", "along the pitch")


def test_a_dribble_onto_an_opponent_is_a_battle():
    assert kicking("9:d8", "9:d9").dice(1).do("dribble d9").phase == Battle(for_a_pass=False)


def test_a_ball_on_a_pawn_of_each_side_is_a_battle():
    assert battle("9:d10", "9:d10").phase == Battle(for_a_pass=True)


def test_a_lone_opponent_has_the_ball_and_starts_a_play():
    assert kicking("9:d8", "9:d10").kick(2, "d10").phase == AWAY_PLAYS


def test_a_ball_given_away_in_the_own_area_is_closed_down():
    match = kicking("9:d5", "9:d3").kick(2, "d3")
    assert match.phase == ToMove(HOME, Purpose.CLOSE_DOWN)
    assert match.idle().phase == Shooting(Pawn(AWAY, 9), Shot.CLOSE)


def test_closing_down_that_reaches_the_ball_is_a_battle():
    match = kicking("9:d8", "9:d11").dice(1).do("dribble d9").move(2, "d11 d9")
    assert match.phase == Battle(for_a_pass=False)


def test_closing_down_that_fails_leaves_control():
    assert kicking().dice(1).do("dribble d9").idle().phase == HOME_PLAYS


def test_control_in_the_opponents_area_is_a_shot():
    assert kicking("9:d13").dice(1).do("dribble d14").idle().phase.shot is Shot.CLOSE


def test_control_on_a_long_shot_square_is_no_shot():
    assert kicking("9:c11").kick(2, "c13").move(2, "c11 c13").idle().phase == HOME_PLAYS


@pytest.mark.parametrize(("dice", "phase"), [((4, 3), HOME_PLAYS), ((3, 4), AWAY_PLAYS)])
def test_the_higher_roll_wins_a_battle_and_has_control(dice, phase):
    assert battle("9:d10", "9:d10").dice(*dice).phase == phase


@pytest.mark.parametrize(
    ("rival", "option", "bonus"),
    [("9", 1, 0), ("5", 2, 0), ("D1", 1, 1), ("D1", 2, 2), ("K", 1, 2)],
)
def test_a_battle_is_rolled_again_when_it_is_level_with_the_bonus(rival, option, bonus):
    match = battle("9:d10", f"{rival}:d10", defender_bonus=option).dice(2 + bonus, 2)
    assert match.phase == Battle(for_a_pass=True)
    assert match.seen(events.Battled)[0].bonuses == (0, bonus)


def test_beating_the_keeper_is_a_shot_wherever_he_stands():
    assert battle("9:d10", "K:d10").dice(5, 2).phase == Shooting(Pawn(HOME, 9), Shot.OPEN_GOAL)


def test_winning_ones_own_pass_onto_a_long_shot_square_is_a_shot():
    assert battle("9:c13", "9:c13").dice(5, 2).phase == Shooting(Pawn(HOME, 9), Shot.LONG)


def test_winning_any_other_battle_on_a_long_shot_square_is_no_shot():
    assert kicking("9:c12", "9:c13").dice(1).do("dribble c13").dice(5, 2).phase == HOME_PLAYS
    assert battle("9:c4", "9:c4").dice(2, 5).phase == AWAY_PLAYS


def test_a_six_against_a_one_before_bonuses_is_a_yellow_card_and_a_free_kick():
    match = battle("9:d10", "D1:d10").dice(6, 1)
    assert match.seen(events.Foul) == [events.Foul(Pawn(AWAY, 1), red=False)]
    assert (match.state.restart.kick, match.phase) == (Kick.FREE_KICK, HOME_PLAYS)
    assert not match.seen(events.SentOff)
    assert not battle("9:d10", "D1:d10").dice(1, 5).seen(events.Foul)


def test_a_second_yellow_is_a_red_and_the_pawn_leaves():
    match = battle("9:d10", "9:d10").noted(AWAY, booked=(9,)).dice(6, 1)
    assert (match.where(AWAY, "9"), match.phase) == ("off", HOME_PLAYS)


def test_a_team_mates_yellow_does_not_count():
    match = battle("9:d10", "9:d10").noted(AWAY, booked=(1, 10)).dice(6, 1)
    assert match.state.sheets[AWAY].booked == (1, 10, 9)


def test_the_defenders_share_one_count_which_starts_again_after_a_red():
    match = battle("9:d10", "D3:d10").noted(AWAY, booked=(1, 5)).dice(6, 1)
    assert (match.where(AWAY, "D1"), match.where(AWAY, "D3")) == ("h15", "off")
    assert match.state.sheets[AWAY].booked == (5,)


def test_for_a_keepers_red_the_side_gives_up_a_field_pawn():
    match = battle("9:d10", "K:d10").noted(AWAY, booked=(0,)).dice(6, 1)
    assert (match.phase, len(match.legal)) == (Dismissing(AWAY), 10)
    match.refuses("dismiss d10", "keeper stays").do("dismiss a11")
    assert (match.where(AWAY, "10"), match.state.sheets[AWAY].booked) == ("off", ())
    assert match.phase == HOME_PLAYS


def test_a_side_left_with_fewer_than_seven_pawns_loses():
    def red_card(gone):
        match = battle("9:d10", f"9:d10 {gone}").noted(AWAY, booked=(9,), goals=3)
        return match.dice(6, 1)

    assert red_card("5:off 6:off 7:off").phase == HOME_PLAYS
    match = red_card("5:off 6:off 7:off 8:off")
    assert (match.phase, SOCCER.winners(match.state)) == (Over(HOME, Ending.TOO_FEW_PAWNS), (0,))
