"""The dialogs in which the host offers or withdraws a deck."""

from tui.launch.planning import list_installed_decks
from tui.screens import path_input
from tui.screens.base import BaseApp
from tui.server.server import Server
from tui.widgets.form import Row
from tui.widgets.list_dialogs import Pick

_OFFER, _WITHDRAW, _FILE = "offer", "withdraw", "file"


async def change_offer(app: BaseApp, server: Server) -> None:
    """Ask for one change, and make it. Raises `decks.DeckError` and `CannotStore`."""
    offered, installed = server.decks.list_names(), list_installed_decks()
    others = (name for name in installed if name not in offered)
    rows = [
        Row(_FILE, "Offer a file…"),
        *(Row(f"{_OFFER} {name}", f"Offer {name}", "installed") for name in others),
        *(Row(f"{_WITHDRAW} {name}", f"Withdraw {name}", "on offer") for name in offered),
    ]
    chosen = await app.push_screen_wait(Pick("Which of your decks may guests play?", rows))
    verb, _, name = (chosen or "").partition(" ")
    if verb == _WITHDRAW:
        server.withdraw_deck(name)
    elif verb == _OFFER:
        await server.offer_deck(installed[name])
    elif verb == _FILE:
        detail = "Guests can play it, and see no card before it is drawn."
        if path := await path_input.ask_path(app, "Which file?", detail):
            await server.offer_deck(str(path))
