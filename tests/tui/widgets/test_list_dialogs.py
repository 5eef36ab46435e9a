from textual import events

from tests.tui.screens.piloting import reach, running, until
from tui.widgets.form import Row
from tui.widgets.list_dialogs import Tick


async def test_keys_that_arrive_together_act_in_order():
    answers = []
    async with running() as pilot:
        rows = [Row(key, key) for key in "abc"]
        await pilot.app.push_screen(Tick("Which?", "", rows, range(1, 4)), answers.append)
        await reach(pilot, "Tick")
        for key in ("j", "space", "j", "space", "enter"):
            pilot.app.post_message(events.Key(key, None))
        await until(pilot, lambda: answers)
    assert answers == [("b", "c")]
