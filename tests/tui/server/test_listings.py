"""How soon guests hear of changes to the party's tables."""

import asyncio

from attrs import evolve

from netplay import Listing, Score
from tui.server import listings
from tui.server.listings import PartyListings

TABLE = Listing("a", "soccer", "Ann", 0, True, False, ("127.0.0.1:1",))


async def test_a_clock_waits_its_turn_but_a_goal_does_not(monkeypatch):
    monkeypatch.setattr(listings, "DETAILS_EVERY_S", 0)
    due = asyncio.Event()
    party, clocks = PartyListings(due.set), []

    def report(**score):
        party.update([(evolve(TABLE, score=Score(**score)), "CODE")])
        clocks.append(party.tables[0].score.clock)

    for clock in "123":
        report(clock=clock)
    await due.wait()
    report(clock="3")
    report(clock="4", news_at=9)
    assert clocks == ["1", "2", "2", "3", "4"]


async def test_a_result_stays_listed_for_a_moment_after_its_players_have_gone(monkeypatch):
    monkeypatch.setattr(listings, "RESULT_LISTED_S", 0)
    due = asyncio.Event()
    party, over = PartyListings(due.set), evolve(TABLE, score=Score(news_at=9, over=True))
    for reported in [(TABLE, "CODE")], [(over, "CODE"), (TABLE, "CODE")], []:
        party.update(reported)
    assert (party.tables, party.codes) == ((over,), {"a": "CODE"})
    await due.wait()
    party.update([(over, "CODE")])
    assert (party.tables, party.codes) == ((), {})
