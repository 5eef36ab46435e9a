"""The news from a list of tables, and what a party tells its TVs."""

import pytest
from attrs import evolve

from netplay import Listing, Score
from tui.library.standings import Standing
from tui.watching.bulletin import Bulletin, read_bulletin, write_bulletin
from tui.watching.ticker import FRESH_S, Ticker

LEVEL = Score(("Ann", "Bo"), (1, 1), "30'", "Goal for Bo's 9: 1-1", 50)
AHEAD = Score(("Ann", "Bo"), (2, 1), "41'", "Goal for Ann's 7: 2-1", 90)
WON = evolve(AHEAD, news="Ann wins 2-1.", news_at=120, over=True)


def table(score):
    return Listing("a", "soccer", "Ann", 0, True, True, (), score=score)


def test_each_goal_and_result_is_told_once_and_an_old_one_not_at_all():
    ticker, scores = Ticker(), (LEVEL, LEVEL, AHEAD, LEVEL, AHEAD, WON, WON)
    told = [one.text for score in scores for one in ticker.read([table(score)], 0)]
    assert told == ["Goal! Ann 2-1 Bo, 41'", "Ann wins 2-1."]


def test_news_is_from_elsewhere_and_goes_stale():
    ticker = Ticker()
    for score in LEVEL, AHEAD:
        ticker.read([table(score)], 0)
    assert [one.table for one in ticker.list_fresh(1)] == ["a"]
    assert ticker.list_fresh(1, besides={"a"}) == ticker.list_fresh(FRESH_S) == []


@pytest.mark.parametrize("text", ["", "[1]", '{"guests": "many"}', '{"x": 1}', "[" * 100_000])
def test_a_bulletin_that_is_nonsense_is_empty(text):
    assert read_bulletin(text) == Bulletin()


def test_a_bulletins_text_is_plain_and_its_games_are_known():
    rows = [Standing(game=game, player="id", name="A\x1b[2Jnn") for game in ("soccer", "chess")]
    read = read_bulletin(write_bulletin(Bulletin(ssh="ssh\nhost", standings=tuple(rows))))
    assert (read.ssh, [row.name for row in read.standings]) == ("ssh host", ["A[2Jnn"])
