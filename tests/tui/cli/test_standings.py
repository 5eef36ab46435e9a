import pytest

from tests.logs.shelf import copy
from tests.tui.plain.test_menu import after, type_into_menu


@pytest.fixture(autouse=True)
def _matches(home):
    copy("trivia-conceded", home / "party" / "matches" / "a.jsonl")
    copy("soccer-conceded", home / "matches" / "b.jsonl")


def test_standings_are_by_game_and_the_partys_can_be_had_alone(cli):
    assert {row["game"] for row in cli("standings", "--json").json["standings"]} == {
        "trivia",
        "soccer",
    }
    assert cli("standings", "--party").out == cli("standings", "trivia").out
    assert cli("standings", "trivia").out.splitlines() == [
        "| Trivia, all time",
        "| #  Player  Rating  W-D-L  Last 5  With bots  Friendly",
        "| 1  Bo      1541?   1-0-0  W               -         -",
        "| 2  Ann     1459?   0-0-1  L               -         -",
    ]


def test_a_page_is_found_by_name_in_any_case(cli):
    [page] = cli("standings", "trivia", "--player", "BO", "--json").json["pages"]
    assert ([one["rating"] for one in page["ratings"]], page["form"]) == ([1541], ["won"])
    assert "| Against Ann: won 1, drawn 0, lost 0" in cli("standings", "--player", "bo").out


def test_an_unknown_player_is_refused(cli):
    ran = cli("standings", "--player", "Nobody")
    assert (ran.code, ran.out) == (1, "")
    assert "nobody called 'Nobody' has finished a match" in ran.err


def test_plain_modes_menu_has_them_too():
    lines = type_into_menu("standings trivia all", "player bo", "standings chess", "player")
    assert {"Trivia, all time", "Bo at trivia, rated"} <= {*after("| ", lines)}
    assert [line.split(",")[0] for line in after("refused: ", lines)] == [
        "after standings",
        "after player",
    ]
