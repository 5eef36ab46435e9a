import pytest

from tests.logs.shelf import copy, log
from tests.tui.screens.match.playing import SIX, recorded
from tests.tui.screens.piloting import reach, running, see
from tui.app.app import SidelineApp
from tui.launch.requests import Replay


async def test_each_highlight_is_a_way_into_the_replay_and_back():
    async with running(Replay(log("soccer-red-card"), report=True)) as pilot:
        report = await reach(pilot, "ReportScreen")
        await pilot.press("down", "enter")
        assert (await reach(pilot, "ReplayScreen")).playback.reel == [report.report.clips[1]]
        await pilot.press("m")
        assert await reach(pilot, "ReportScreen") is report


async def test_from_a_replay_the_report_leads_back_to_that_replay():
    async with running(Replay(log("skate-letters"))) as pilot:
        replay = await reach(pilot, "ReplayScreen")
        await pilot.press("m")
        await reach(pilot, "ReportScreen")
        await pilot.press("H")
        assert await reach(pilot, "ReplayScreen") is replay
        assert replay.playback.reel == replay.playback.outline.reel


async def test_six_names_stay_text_and_a_small_screen_reaches_all_the_numbers(tmp_path):
    _, match = await recorded(tmp_path, *SIX)
    async with running(Replay(match, report=True)) as pilot:
        await see(pilot, "[/:", "山田:", "[@click=app.quit]x:")
        await pilot.press("tab", "pagedown", "pagedown")
        await see(pilot, "Average", "Luck is the share")


async def test_a_match_that_has_only_begun_has_a_report(tmp_path):
    begun = copy("soccer-return", tmp_path / "begun.jsonl", entries=0)
    async with running(Replay(begun, report=True)) as pilot:
        await see(pilot, "with the match unfinished", "Nothing has stood out yet")
        await pilot.press("enter", "v")
        await reach(pilot, "ReplayScreen")
        await pilot.press("space", "right", "down", "]")
        await see(pilot, "0/0")


@pytest.mark.parametrize("name", ["trivia-return", "soccer-red-card"])
def test_picture(snap_compare, size, name):
    async def arrive(pilot):
        pilot.app.go(Replay(log(name), report=True))
        await reach(pilot, "ReportScreen")
        await pilot.press("down")
        await see(pilot, "Watch this")

    assert snap_compare(SidelineApp(), terminal_size=size, run_before=arrive)
