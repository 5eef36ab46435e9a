"""Soccer's commentary, prompts and numbers."""

import pytest

from engine.soccer import events
from engine.soccer.odds import Reach
from engine.soccer.state import Period
from tests.engine.soccer.positions import HIGH_LINE, SOCCER, battle, kicking, new, play, shot
from tests.engine.soccer.test_recorded import replay
from tui.games.soccer import PRESENTER
from tui.games.soccer.stakes import chances

NAMES, PAIRS = ("Ann", "Bo"), ("Ann", "Bo", "Cy", "Di")
SILENT = events.Decided, events.Rolled, events.Placed


def told(match, names=NAMES):
    return [line for event in match.events for line in PRESENTER.tell(event, match.state, names)]


def test_every_event_has_its_line():
    match = replay("restarts")
    for event in match.events:
        assert isinstance(event, SILENT) or PRESENTER.tell(event, match.state, NAMES), event


def test_a_goal_is_told_with_its_build_up():
    assert told(shot().spin("goal"))[:4] == [
        "Ann's 8 plays it forward to c14.",
        "Straight to the 9!",
        "Ann's 9 shoots from c14...",
        "GOAL! The 9 makes no mistake. Ann 1-0 Bo.",
    ]


def test_a_battle_gives_the_dice_with_their_bonuses():
    line = "A battle! Bo's defender beats Ann's 9, 3+1 against 3."
    assert line in told(battle("9:e9", "D1:e9").dice(3, 3))


def conceded():
    match = play().noted(1, goals=2)
    return match.step(SOCCER.concede(match.state, 1))


def short_of_pawns():
    match = battle("9:e9", "5:e9 7:off 8:off 9:off 10:off")
    return match.noted(1, booked=(5,)).dice(6, 1)


def drawn():
    match = kicking(tiebreak="off").timed(period=events.Period.SECOND_HALF, played_ms=10**7)
    return match.kick(2, "d10")


@pytest.mark.parametrize(
    ("match", "names", "result"),
    [
        (lambda: replay("restarts"), NAMES, "Bo wins 3-1"),
        (
            lambda: replay("shoot-out", seats=4, half_minutes=5, referee="strict"),
            PAIRS,
            "Bo & Di win on penalties, after 1-1",
        ),
        (conceded, NAMES, "Ann wins: conceded by Bo"),
        (short_of_pawns, NAMES, "Ann wins, with too few pawns left for Bo"),
        (drawn, NAMES, "A draw: Ann 0-0 Bo"),
    ],
)
def test_the_result_says_how_the_match_ended(match, names, result):
    match = match()
    assert PRESENTER.result(match.state, names) == result
    assert told(match, names)[-1] == f"It's all over! {result}."


@pytest.mark.parametrize("period", [Period.SECOND_HALF, Period.SHOOT_OUT])
def test_a_concession_is_told_as_one_however_late_it_comes(period):
    match = play().noted(0, goals=1).timed(period=period, played_ms=45 * 60_000)
    state, _ = SOCCER.concede(match.state, 1)
    assert PRESENTER.result(state, NAMES) == "Ann wins: conceded by Bo"


def test_the_prompt_gives_each_kick_with_what_follows():
    lines = PRESENTER.prompt(kicking("9:d10 10:d12 8:d8", HIGH_LINE).dice(2).state, NAMES)
    assert lines[:4] == [
        "Ann, move the ball 2 squares. The ball is on d10.",
        "Standing offside: 10 on d12.",
        "  ball d8: a direct pass, and you move the ball again.",
        "  ball b9, ball b10: the other side has the ball.",
    ]
    assert "  ball d12: offside, and a free kick against you." in lines


def test_the_prompt_puts_the_ways_onto_the_ball_first():
    lines = PRESENTER.prompt(kicking("9:d8 10:f10").kick(2, "d10").roll(2).state, NAMES)
    assert "move f10 d10: first to the ball. Bo can force a battle on " in lines[1]
    assert lines[-1].startswith("  10 on f10 can go to ")


def test_the_picture_has_every_pawn_and_the_ball():
    lines = PRESENTER.picture(new().dice(1, 2).noted(0, booked=(5,)).state, NAMES)
    assert lines[:2] == ["Ann 0-0 Bo. 1st half, 0:00 of 45:00.", "The ball is on d8, with Ann's 9."]
    assert lines[3:7] == [
        "  Keeper: d1.",
        "  Defenders: b4, d4, e4, g4.",
        "  Midfielders: 5 on a6 (booked), 6 on c6, 7 on f6, 8 on h6.",
        "  Strikers: 9 on d8, 10 on f8.",
    ]


def test_the_figures_count_what_happened():
    match = shot().spin("corner")
    [figures] = PRESENTER.figures(match.events, match.state, NAMES)
    rows = dict(figures.rows)
    assert rows["Possession"] == ("100%", "0%")
    assert rows["Shots"] == rows["Corners"] == ("1", "0")
    assert "Shoot-out" not in rows


@pytest.mark.parametrize("thinking_ms", [2_000, 50_000, None])
def test_possession_is_the_share_of_kicks_however_long_anybody_thinks(thinking_ms):
    match = kicking("9:d6 10:d8 8:d10", "9:d13").dice(2).do("ball d8", ms=2_000)
    match.dice(2).do("ball d10", ms=2_000).idle().idle().dice(3).do("ball d13", ms=2_000)
    match.do("keeper d16" if match.where(1, "K") == "e16" else "keeper e16", ms=thinking_ms)
    match.dice(1).do("ball d12", ms=thinking_ms)
    [figures] = PRESENTER.figures(match.events, match.state, NAMES)
    assert dict(figures.rows)["Possession"] == ("75%", "25%")


def test_the_screens_offer_short_halves_and_a_quick_match_has_no_move_clock():
    assert SOCCER.settle({})["half_minutes"] == "45"
    assert int(PRESENTER.screen_options["half_minutes"]) <= 10
    assert SOCCER.settle(PRESENTER.quick_options)["move_seconds"] == "0"


@pytest.mark.parametrize(
    ("rolls", "told"),
    [
        ((2,), "on 2 (17%)"),
        ((5, 6), "on 5 or 6 (33%)"),
        ((1, 3, 4), "on 1,3,4 (50%)"),
        ((2, 3, 4, 5), "on 2-5 (67%)"),
    ],
)
def test_rolls_do_not_read_as_a_fraction(rolls, told):
    assert chances(Reach(rolls, by_keeper=False)) == told
