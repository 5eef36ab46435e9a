import asyncio

from textual.widget import Widget

from tui.terminal.app import TerminalApp


class Counter(Widget):
    def __init__(self):
        super().__init__()
        self.painted = asyncio.Event()

    def render(self):
        self.painted.set()
        return "0"


async def test_a_repaint_that_fell_due_during_a_batch_is_made_after_it():
    async with TerminalApp().run_test() as pilot:
        await pilot.app.mount(counter := Counter())
        await pilot.pause()
        with pilot.app.batch_update():
            counter.refresh()
            await pilot.pause()
            counter.painted.clear()
        async with asyncio.timeout(10):
            await counter.painted.wait()
        assert counter.painted.is_set()
