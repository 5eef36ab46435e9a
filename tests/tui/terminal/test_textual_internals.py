"""Each of Textual's private names that Sideline uses is still there."""

import asyncio
import inspect

import pytest
from textual.app import App
from textual.driver import Driver

from tui.terminal.textual_internals import ExposedApp, XTermParser, until_mounted


def test_the_parser_reads_keys():
    parser = XTermParser()
    assert [event.key for event in (*parser.feed("a\x1b[A"), *parser.tick())] == ["a", "up"]


async def test_a_running_app_has_its_driver_and_a_mounted_screen():
    async with ExposedApp().run_test() as pilot:
        assert isinstance(pilot.app.driver, Driver)
        await asyncio.wait_for(until_mounted(pilot.app.screen), 30)


async def test_an_unhandled_exception_reaches_report_crash():
    reported, error = [], RuntimeError()

    class Crashing(ExposedApp):
        def on_mount(self):
            raise error

        def report_crash(self, error):
            reported.append(error)
            self.panic()

    await Crashing().run_async(headless=True)
    assert reported == [error]


async def test_the_posix_driver_has_what_ours_sets_reads_and_overrides(monkeypatch):
    pytest.importorskip("termios", reason="the driver needs POSIX")
    from textual.drivers.linux_driver import LinuxDriver

    monkeypatch.setattr("signal.signal", lambda *_: None)
    assert {"_file", "attrs_before", "exit_event", "fileno"} <= set(vars(LinuxDriver(App())))
    assert inspect.isfunction(LinuxDriver.run_input_thread)
