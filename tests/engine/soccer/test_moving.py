"""Moving a pawn and moving the ball."""

import pytest

from engine import MalformedCommand
from engine.game import FACES
from engine.soccer import events
from engine.soccer.paths import ball_reach, pawn_reach
from engine.soccer.phases import Kicking, Purpose, RollingBall, ToMove
from engine.soccer.pitch import (
    AWAY,
    BY_NAME,
    CIRCLE,
    GOAL_AREA,
    HOME,
    LONG_SHOT,
    NAMES,
    PENALTY_AREA,
    squares_in,
)
from engine.soccer.team import Pawn
from tests.engine.soccer.positions import SOCCER, kicking, play

BOXED_IN = {
    "home": "9:d8 D1:a1 D2:off D3:off D4:off 5:off 6:off 7:off 8:off 10:off",
    "away": "5:a2 6:b2 7:b1",
}


@pytest.mark.parametrize(
    ("place", "squares"),
    [
        (GOAL_AREA[HOME], "d1 e1"),
        (GOAL_AREA[AWAY], "d16 e16"),
        (PENALTY_AREA[HOME], "c1 d1 e1 f1 c2 d2 e2 f2 c3 d3 e3 f3"),
        (PENALTY_AREA[AWAY], "c14 d14 e14 f14 c15 d15 e15 f15 c16 d16 e16 f16"),
        (LONG_SHOT[HOME], "c4 f4"),
        (LONG_SHOT[AWAY], "c13 f13"),
        (CIRCLE, "d8 e8 d9 e9"),
    ],
)
def test_the_places_on_the_pitch(place, squares):
    assert [NAMES[square] for square in squares_in(place)] == squares.split()


def test_a_side_has_a_keeper_four_defenders_four_midfielders_and_two_strikers():
    pawns = [Pawn(HOME, number) for number in range(11)]
    assert "".join(pawn.role.value[0] for pawn in pawns) == "kddddmmmmss"
    assert [pawn.shirt for pawn in pawns] == [None] * 5 + [5, 6, 7, 8, 9, 10]


@pytest.mark.parametrize(
    ("reach", "start", "counts"),
    [
        (pawn_reach, "d8", [8, 24, 36, 55, 52, 46]),
        (ball_reach, "d8", [8, 20, 32, 35, 30, 30]),
        (pawn_reach, "a1", [3, 8, 10, 18, 21, 25]),
        (ball_reach, "a1", [3, 6, 9, 12, 15, 18]),
    ],
)
def test_the_number_of_targets_on_an_empty_pitch(reach, start, counts):
    assert [reach(BY_NAME[start], roll).bit_count() for roll in FACES] == counts


@pytest.mark.parametrize(("roll", "end"), [(6, "d9"), (1, "d13"), (2, "d10")])
def test_a_pawn_moves_exactly_its_roll_and_never_doubles_back(roll, end):
    play("9:c6 10:d10").roll(roll).refuses(f"move d10 {end}", "moves exactly")


def test_a_pawn_may_turn_once():
    match = play("9:c6 10:d10").move(3, "d10 g12")
    assert [NAMES[square] for square in match.seen(events.Moved)[0].path] == ["e10", "f11", "g12"]


def test_a_pawn_passes_through_team_mates():
    match = play("9:d8 5:a1 6:b1", "7:a2 8:b2").move(2, "a1 c1")
    assert match.where(HOME, "5") == "c1"


def test_a_pawn_cannot_pass_through_an_opponent():
    play(**BOXED_IN).roll(2).refuses("move a1 a3", "through an opponent")


def test_a_pawn_may_end_on_an_opponent_and_away_from_the_ball_that_is_no_battle():
    assert play(**BOXED_IN).move(1, "a1 a2").phase == RollingBall(HOME)


def test_a_pawn_cannot_end_on_a_team_mate():
    play().roll(1).refuses("move a4 b4", "team-mate")


def test_at_most_four_stand_side_by_side_in_a_row():
    match = play("9:d8 5:a10 6:b10 7:d10 8:e10 10:c11").roll(1)
    assert "move b10 c10" in match.refuses("move c11 c10", "across the pitch").legal


def test_a_row_does_not_run_on_round_the_edge():
    assert "move a12 a11" in play("9:d8 5:e10 6:f10 7:g10 8:h10 10:a12").roll(1).legal


def test_at_most_three_stand_side_by_side_in_a_column():
    match = play("9:d8 5:d9 6:d11 7:e10").roll(1)
    assert "move d11 d10" in match.refuses("move e10 d10", "along the pitch").legal


@pytest.mark.parametrize(
    ("pawns", "move", "within"),
    [
        ("5:c14 6:d14 7:f14 8:f15 10:e13", "e13 e14", "d14 e14"),
        ("5:c3 6:d3 7:f3 8:f2 10:e4", "e4 e3", "d3 e3"),
    ],
)
def test_a_side_has_at_most_four_pawns_in_a_penalty_area(pawns, move, within):
    match = play(f"9:d8 {pawns}").roll(1).refuses(f"move {move}", "penalty area")
    assert f"move {within}" in match.legal


def test_the_keeper_is_not_counted_in_the_area():
    assert "move e4 e3" in play("9:d8 5:c3 6:d3 7:f2 10:e4").roll(1).legal
    assert "keeper e3" in play("9:d8 5:c3 6:d3 7:f2 8:c1 K:e4").legal


def test_the_limits_apply_only_where_a_move_ends():
    assert "move e13 e16" not in play("9:d8 5:c14 6:d14 7:f14 8:f15 10:e13").roll(3).legal
    assert "move b15 g15" in play("9:d8 5:c14 6:d14 7:f14 8:f15 10:b15").roll(5).legal


def test_defenders_and_the_keeper_stay_in_their_own_half():
    play("9:d8 K:g8").refuses("keeper g9", "own half")
    play("9:d8 K:g8", referee="strict").refuses("keeper g9", "own half")
    play("9:d8 D1:g8").roll(1).refuses("move g8 g9", "own half")
    play("", "9:d9 D1:g9", side=AWAY).roll(1).refuses("move g9 g8", "own half")


@pytest.mark.parametrize("referee", ["guide", "strict"])
def test_the_halfway_line_binds_a_defender_only_where_its_move_ends(referee):
    match = play("9:c6 D1:a8", "5:b7 6:b8", referee=referee).move(2, "a8 c8")
    assert [NAMES[square] for square in match.seen(events.Moved)[0].path] == ["b9", "c8"]


@pytest.mark.parametrize(("side", "move", "bend"), [(HOME, "d8 e8", "d7"), (AWAY, "e9 d9", "e10")])
def test_a_defender_is_not_led_over_the_halfway_line_when_it_has_another_way(side, move, bend):
    teams = ("9:c6 D1:d8", "") if side == HOME else ("", "9:f11 D1:e9")
    match = play(*teams, side=side).move(2, move)
    assert NAMES[match.seen(events.Moved)[0].path[0]] == bend


def test_a_strict_referee_calls_a_defender_who_crosses():
    match = play("9:d8 D1:g8", "9:d9", referee="strict").move(1, "g8 g9")
    assert (match.where(HOME, "D1"), match.where(AWAY, "9")) == ("g8", "d8")
    assert match.seen(events.CrossedHalfway)
    assert match.phase == ToMove(AWAY, Purpose.PLAY)


def test_a_strict_referee_calls_a_defender_who_dribbles_across():
    match = kicking("D1:d8", referee="strict").dice(1).do("dribble d9")
    assert (match.ball, match.state.owner) == ("d8", AWAY)


def test_a_move_over_the_halfway_line_is_never_forced():
    home = BOXED_IN["home"].replace("D1:a1", "D1:a8")
    match = play(home, "5:a7 6:b7 7:b8 D1:b9", referee="strict").roll(3)
    assert {"pass", "move a8 a11"} <= set(match.legal)


def test_the_keeper_steps_one_square_instead_of_a_roll():
    assert play().legal == ["roll", "keeper c1", "keeper e1", "keeper c2", "keeper d2", "keeper e2"]
    assert play().refuses("keeper d3", "one square").do("keeper d2").phase == RollingBall(HOME)


def test_the_choice_of_the_keeper_comes_before_the_roll():
    play().roll(1).refuses("keeper d2", "field pawn must move").refuses("move d1 d2", "instead")


def test_a_side_with_no_legal_move_passes():
    match = play(**BOXED_IN).roll(2)
    assert match.legal == ["pass"]
    assert match.do("pass").phase == RollingBall(HOME)


def test_a_side_with_a_legal_move_cannot_pass():
    play().roll(2).refuses("pass", "only when it has no legal move")


def test_a_side_moves_only_its_own_pawns():
    play().roll(1).refuses("move h11 h10", "no pawn on h11")


def test_the_carrier_does_not_move():
    play().roll(1).refuses("move d8 d9", "carrier")
    play("K:d1").refuses("keeper d2", "carrier")


def test_the_ball_never_comes_back_into_a_row_or_column():
    kicking().dice(2).refuses("ball d9", "row or column")


def test_the_ball_flies_over_every_pawn():
    assert kicking("9:d8 10:d9", "9:d10").kick(3, "d11").ball == "d11"


def test_the_keeper_kicks_with_two_dice():
    match = kicking("K:d1").dice(6, 5)
    assert match.phase == Kicking(HOME, 0, (6, 5))
    assert match.do("ball d12").ball == "d12"


def test_the_ball_has_somewhere_to_go_from_every_square_with_every_roll():
    assert all(ball_reach(square, roll) for square in range(128) for roll in range(1, 13))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no soccer command"),
        ("shoot", "no soccer command"),
        ("move c8", "move <from> <to>"),
        ("roll 6", "written: roll"),
        ("ball i4", "a1 to h16"),
        ("ball d17", "a1 to h16"),
    ],
)
def test_malformed_text_says_what_is_expected(text, message):
    with pytest.raises(MalformedCommand, match=message):
        SOCCER.parse(text)


def test_case_is_forgiven():
    assert str(SOCCER.parse("Move C8 e10")) == "move c8 e10"
