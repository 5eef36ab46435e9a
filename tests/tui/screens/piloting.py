"""Driving the app as a player does, and reading what it shows."""

import asyncio
import time
from contextlib import asynccontextmanager

import pytest
from textual._context import visible_screen_stack
from textual.events import Key

SMALL = (80, 23)
LARGE = (140, 40)
DEADLINE_S = 30
HOSTILE = ("[/", "[@click=app.quit]x", "山田")


def shown(app):
    """The text on the terminal, a line to a row."""
    token = visible_screen_stack.set(app._background_screens)
    try:
        return "\n".join(strip.text for strip in app.screen._compositor.render_strips())
    finally:
        visible_screen_stack.reset(token)


async def until(pilot, condition):
    """Wait for a condition, and for the screen to have drawn what came of it."""
    deadline = time.monotonic() + DEADLINE_S
    while not condition():
        assert pilot.app.return_code != 1, "the app has crashed"
        assert time.monotonic() < deadline, f"still waiting, at:\n{shown(pilot.app)}"
        await asyncio.sleep(0.05)
    await pilot.pause()


async def see(pilot, *texts):
    await until(pilot, lambda: all(text in shown(pilot.app) for text in texts))


async def reach(pilot, screen):
    """Wait for a screen of the class with this name, and give it."""
    app = pilot.app

    def is_there():
        return screen in [kind.__name__ for kind in type(app.screen).__mro__]

    await until(pilot, lambda: is_there() and app.screen.is_mounted)
    return app.screen


def burst(pilot, *keys):
    """Keys that all arrive in one piece, as over a slow link."""
    for key in keys:
        pilot.app.post_message(Key(key, key if len(key) == 1 else None))


async def write(pilot, text):
    """Replace the text of the focused field, and press Enter."""
    pilot.app.focused.value = text
    await pilot.press("enter")


async def crash(piloted, message, secret):
    """Raise an error in the app that `piloted` runs, with the secret among the variables."""

    def fail(secret=secret):
        raise RuntimeError(message)

    async def run():
        async with piloted as pilot:
            pilot.app.call_later(fail)
            await pilot.pause()

    with pytest.raises(RuntimeError):
        await run()


@asynccontextmanager
async def running(request=None, size=SMALL, **options):
    """The pilot of a real app."""
    from tui.app.app import SidelineApp

    async with SidelineApp(request, **options).run_test(size=size) as pilot:
        yield pilot
