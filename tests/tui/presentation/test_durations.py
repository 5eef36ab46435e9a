"""The counts behind each game's estimate of a match's length are those of real matches."""

from random import Random
from statistics import mean

import pytest

from engine import GAMES, Level, Seat, Setup, play_out
from tui.games.skate.presenter import estimate_commands
from tui.games.trivia.presenter import estimate_questions_each
from tui.launch import planning
from tui.presentation.commentary import format_duration
from tui.presentation.registry import presenter


def play(name, options, seats):
    bots = tuple(Seat(f"Bot {n}", Level.NORMAL) for n in range(seats))
    setup = Setup(bots, options, planning.deal(name, seed=1).cards)
    return [play_out(GAMES[name], setup, Random(seed)) for seed in range(8)]


@pytest.mark.parametrize(("board", "seats"), [("short", 4), ("long", 2)])
def test_trivia_asks_about_as_many_questions_as_estimated(board, seats):
    options = GAMES["trivia"].settle({"board": board})
    asked = mean(match.events["asked"] for match in play("trivia", options, seats))
    assert seats * estimate_questions_each(options) == pytest.approx(asked, rel=0.35)


@pytest.mark.parametrize(
    ("options", "seats"), [({}, 3), ({"beginner": "on"}, 6), ({"full_tilt": "on"}, 2)]
)
def test_skate_takes_about_as_many_commands_as_estimated(options, seats):
    options = GAMES["skate"].settle(options)
    commands = mean(match.commands for match in play("skate", options, seats))
    assert estimate_commands(options, seats) == pytest.approx(commands, rel=0.35)


def test_soccer_takes_a_little_more_than_its_two_halves():
    options = GAMES["soccer"].settle({"half_minutes": "45"})
    assert 90 < presenter("soccer").estimate_minutes(options, 1, 1) < 105


@pytest.mark.parametrize(
    ("minutes", "words"),
    [
        (0.2, "1 minute"),
        (7.4, "7 minutes"),
        (22, "20 minutes"),
        (99, "100 minutes"),
        (149, "2½ hours"),
    ],
)
def test_an_estimate_is_a_round_figure(minutes, words):
    assert format_duration(minutes) == f"about {words}"
