"""The decks that a host offers: copied to the party's folder, which is all that guests read."""

import re
import shutil
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from netplay.frontend import describe_os_error, replace_file
from tui.presentation.commentary import format_count
from tui.storage.paths import DECKS_FOLDER, DECKS_SECRET, CannotStore, party_folder

if TYPE_CHECKING:
    from decks import Deck

_MAX_NAME_LENGTH = 32


def offer_decks(offered: "Sequence[Deck]", secret: str) -> list[str]:
    """Replace the decks on offer, and return what the host should know of them.

    A match that is under way has its own copy of its cards. Raises `CannotStore`.
    """
    folder = party_folder() / DECKS_FOLDER
    try:
        if folder.exists():
            shutil.rmtree(folder)
        if offered:
            folder.mkdir()
            replace_file(folder / DECKS_SECRET, secret.encode(), mode=0o600)
    except OSError as error:
        raise CannotStore(f"cannot write {folder}: {describe_os_error(error)}") from None
    return [warning for deck in offered for warning in _install(deck, folder)]


def _install(deck: "Deck", folder: Path) -> list[str]:
    import decks

    taken = {name.casefold() for name in (*decks.BUILT_IN, *decks.installed(folder))}
    stem = "-".join(re.findall(r"[^\W_]+", Path(deck.name).stem))[:_MAX_NAME_LENGTH] or "deck"
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    try:
        decks.install(deck, folder, next(name for name in names if name.casefold() not in taken))
    except decks.DeckError as error:
        raise CannotStore(f"cannot offer {deck.name}: {error}") from None
    skipped = f"{format_count(len(deck.skipped), 'card')} cannot be used: deck check says why"
    return [f"{deck.name}: {text}" for text in [*[skipped] * bool(deck.skipped), *deck.warnings]]
