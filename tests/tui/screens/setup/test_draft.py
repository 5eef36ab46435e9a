import pytest

from engine import GAMES, BadSetup, Level
from netplay import Free
from tui.screens.setup.draft import Draft, LocalPlayer, preselect_options


def draft(game, *seats, **options):
    return Draft(
        GAMES[game], GAMES[game].settle(options), seats or (LocalPlayer("Ann"), Level.HARD)
    )


def test_options_that_bar_bots_seat_people_until_they_are_undone():
    real = draft("skate", skating="real")
    assert real.seats == (LocalPlayer("Ann"), LocalPlayer("Player 2"))
    assert real.with_options(GAMES["skate"].settle({})).seats == (LocalPlayer("Ann"), Level.HARD)


def test_no_bot_is_offered_where_none_can_play():
    real = draft("skate", skating="real")
    assert real.cycle_seat(1, 1).seats[1] == real.cycle_seat(1, -1).seats[1] == Free()


def test_options_that_need_more_seats_get_them():
    assert len(draft("skate", skating="real", confirm="judge").seats) == 3


def test_seats_come_and_go_in_the_games_steps():
    teams = draft("soccer").add_seat()
    assert (len(teams.seats), len(teams.remove_seat(0).seats)) == (4, 2)
    with pytest.raises(BadSetup, match="2 or 4 seats"):
        teams.add_seat()
    with pytest.raises(BadSetup, match="2 to 6 seats"):
        draft("trivia").remove_seat(0)


def test_two_seats_cannot_share_a_name():
    with pytest.raises(BadSetup, match="already called ann"):
        draft("trivia").rename_seat(1, "ann")


def test_remembered_options_that_this_release_refuses_are_passed_over():
    options = preselect_options("trivia", {"board": "long", "answers": "mimed", "weather": "wet"})
    assert (options["board"], options["answers"]) == ("long", "choice")
