import pytest

from tui.library.search import Search

ROW = "2026-05-01 20:15 soccer Fred, 山田 Fred wins 1-0"
HAPPENED = "Yellow card for Fred's 5\nGoal for 山田's 9: 0-1\nPenalty\nfakie kickflip over a cone"


@pytest.mark.parametrize(
    "wanted", ["", "RED", "田", "05-01", "goal", "fred goal", "yellow card", "cone kickfl"]
)
def test_match_is_found_by_its_row_or_by_what_happened(wanted):
    assert Search(wanted).finds(ROW, HAPPENED)


@pytest.mark.parametrize("wanted", ["red card", "yellow goal", "bo goal", "[", "heelflip"])
def test_words_must_start_words_of_one_happening(wanted):
    assert not Search(wanted).finds(ROW, HAPPENED)


def test_words_that_the_row_has_pick_out_no_highlight():
    lines = HAPPENED.splitlines()
    assert [one for one in lines if Search("fred goal").finds_happening(ROW, one)] == [lines[1]]
    assert not any(Search("fred").finds_happening(ROW, line) for line in lines)
