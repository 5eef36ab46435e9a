"""Each game's own numbers on a player's page agree with those of the match's report."""

import pytest

from netplay import read_log
from tests.logs.shelf import copy
from tui.library.career import make_career
from tui.library.ratings import read_results
from tui.reports import make_report


@pytest.fixture
def compare(home):
    """Return a stored match's figures by row, and the first seat's numbers by label."""

    def read(name):
        recording = read_log(copy(name, home / "a.jsonl"))
        results, player = read_results([home], check=True), recording.header.seats[0].player
        numbers = make_career(results, player, recording.game.name).numbers
        return make_report(recording).figures, {one.label: one.text for one in numbers}

    return read


def as_share(score):
    part, whole = map(int, score.split("/"))
    return f"{part / whole:.0%} of {whole}"


def test_soccer_has_goals_for_and_against(compare):
    [figures], numbers = compare("soccer-strict-timeout")
    ours, theirs = dict(figures.rows)["Goals"]
    assert ours != theirs
    assert (numbers["Goals"].split(",")[0], numbers["Conceded"].split(",")[0]) == (ours, theirs)
    assert numbers["Possession"] == dict(figures.rows)["Possession"][0]


def test_trivia_has_the_share_of_right_answers_by_sport(compare):
    [race, sports], numbers = compare("trivia-conceded")
    assert numbers.pop("Right answers") == as_share(dict(race.rows)["Ann"][1])
    scores = zip(sports.columns, dict(sports.rows)["Ann"], strict=True)
    assert numbers == {sport: as_share(score) for sport, score in scores if score != "-"} != {}


def test_skate_has_the_tricks_landed(compare):
    [figures, *_], numbers = compare("skate-beginner")
    landed = dict(figures.rows)["Ann"][1]
    assert numbers["Tricks landed"].split(",")[0] == landed.split("/")[0] != "0"
    assert numbers["Success"] == as_share(landed)
