import pytest

import netplay
from engine import Level
from netplay import Manner
from tests.tui.screens.piloting import reach, running, until
from tests.tui.screens.tables import plan
from tui.screens.base import OpenReplay, OpenReport


@pytest.fixture
async def recording(home):
    table = await netplay.play(plan(Level.HARD, Level.HARD, board="short"), Manner(home=home))
    await table.until(lambda: table.recording.finished, 30)
    await table.close()
    return table.recording


@pytest.mark.parametrize(("first", "second"), [(OpenReplay, OpenReport), (OpenReport, OpenReplay)])
async def test_a_replay_and_its_report_never_pile_up(recording, first, second):
    names = {OpenReplay: "ReplayScreen", OpenReport: "ReportScreen"}
    async with running() as pilot:
        app = pilot.app
        app.post_message(first(recording))
        app.post_message(first(recording))
        opened = await reach(pilot, names[first])
        opened.post_message(second(recording))
        (await reach(pilot, names[second])).post_message(first(recording))
        await until(pilot, lambda: app.screen is opened)
        assert len(app.screen_stack) == 2
