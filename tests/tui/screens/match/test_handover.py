"""What the screens say about a match that ended while a player was away."""

import pytest

import netplay
from tests.tui.screens.match.playing import looking_at, two_tables
from tests.tui.screens.piloting import see
from tests.tui.screens.tables import at, manner
from tui.storage import settings

pytestmark = pytest.mark.slow


async def test_each_side_is_told_what_was_missed_and_that_it_was_handed_over(tmp_path):
    settings.save(animation=False)
    async with two_tables(tmp_path) as (ann, bo):
        await bo.close()
        assert await ann.until(lambda: ann.view.away, 30)
        ann.carry_on()
        await ann.leave(0)
        async with looking_at(ann) as (pilot, _):
            await see(pilot, "Bo missed the end")
    async with (
        at(netplay.resume(manner(tmp_path / "guest"))) as bo,
        looking_at(bo) as (pilot, _),
    ):
        assert await bo.until(lambda: bo.view.away, 30)
        await see(pilot, "they can resume to hand you the ending")
        await pilot.press("ctrl+g")
        await see(pilot, "Nobody has answered since you came back")
        await pilot.press("n")
        async with at(netplay.resume(manner(tmp_path / "opener"), ann.log_path, bo.addresses)):
            await see(pilot, "Its ending came from Ann")
