"""Going in at a table that has been chosen."""

from collections.abc import Sequence

import netplay
from netplay import Person, Table, TableError, Trouble
from tui.launch import planning
from tui.launch.requests import Join
from tui.screens.base import BaseApp, sentence
from tui.widgets.dialogs import Confirm


async def enter(
    app: BaseApp, request: Join, addresses: Sequence[str], code: str, person: Person
) -> Table:
    """With no seat to be had, it offers to watch. Raises `TableError`. Await it in a worker."""
    manner, wait = planning.manner(request.flags), request.flags.wait
    if not request.watch:
        try:
            return await netplay.join(addresses, code, person, manner, wait)
        except TableError as error:
            if not await _would_watch(app, error):
                raise
    return await netplay.watch(addresses, code, person.name, manner, wait)


async def _would_watch(app: BaseApp, error: TableError) -> bool:
    if error.trouble not in (Trouble.FULL, Trouble.STARTED):
        return False
    question = Confirm("Watch instead?", sentence(error), "Watch", "Not now")
    return await app.push_screen_wait(question)
