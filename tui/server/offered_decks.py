"""The decks that a host offers: copied to the party's folder, which is all that guests read."""

import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from netplay import SharedDeck
from netplay.frontend import describe_os_error, replace_file
from tui.launch import planning
from tui.presentation.commentary import format_count
from tui.storage.paths import DECKS_FOLDER, DECKS_SECRET, CannotStore, decks_folder, party_folder

if TYPE_CHECKING:
    from decks import Deck

_MAX_NAME_LENGTH = 32


class OfferedDecks:
    """The methods that change the offer raise `CannotStore`.

    A table that is open has its own copy of its cards, so no change troubles it.
    """

    def __init__(self, secret: str) -> None:
        self.folder, self._secret = party_folder() / DECKS_FOLDER, secret

    def list_names(self) -> list[str]:
        return sorted(path.stem for path in self.folder.glob("*.deck"))

    def locate(self, source: str) -> str:
        """Return the file of the offered deck that has this name, or else the source as it is."""
        return str(self.folder / f"{source}.deck") if source in self.list_names() else source

    def replace_all(self, offered: "Sequence[Deck]") -> list[str]:
        """Offer just these decks, and return what the host should know of them."""
        with self._writing():
            if self.folder.exists():
                shutil.rmtree(self.folder)
        return [warning for deck in offered for warning in self.offer(deck)[1]]

    def offer(self, deck: "Deck") -> tuple[str, list[str]]:
        """Offer one more. Return the name that guests see, and what the host should know of it."""
        with self._writing():
            self.folder.mkdir(exist_ok=True)
            replace_file(self.folder / DECKS_SECRET, self._secret.encode(), mode=0o600)
        return _install(deck, self.folder)

    def withdraw(self, name: str) -> None:
        if name not in self.list_names():
            raise CannotStore(f"no deck called {name} is on offer")
        with self._writing():
            (self.folder / f"{name}.deck").unlink()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise CannotStore(f"cannot write {self.folder}: {describe_os_error(error)}") from None


def load_deck(source: str) -> "Deck":
    """Load a file or one of the host's installed decks, to offer it. Raises `decks.DeckError`."""
    from decks import DeckError
    from decks.library import BUILT_IN, load, playable

    if source in BUILT_IN:
        raise DeckError(f"{source} is built in, and always on offer")
    return playable(load(source, decks_folder()))


def list_shared_decks(game: str) -> Sequence[SharedDeck]:
    """List the decks that the server and every guest can deal."""
    offered = planning.load_offered_decks(game, party_folder() / DECKS_FOLDER)
    return [planning.load_built_in_deck(game), *offered]


def _install(deck: "Deck", folder: Path) -> tuple[str, list[str]]:
    import decks

    taken = {name.casefold() for name in (*decks.BUILT_IN, *decks.installed(folder))}
    stem = "-".join(re.findall(r"[^\W_]+", Path(deck.name).stem))[:_MAX_NAME_LENGTH] or "deck"
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    name = next(name for name in names if name.casefold() not in taken)
    try:
        decks.install(deck, folder, name)
    except decks.DeckError as error:
        raise CannotStore(f"cannot offer {deck.name}: {error}") from None
    skipped = f"{format_count(len(deck.skipped), 'card')} cannot be used: deck check says why"
    warnings = [*[skipped] * bool(deck.skipped), *deck.warnings]
    return name, [f"{deck.name}: {text}" for text in warnings]
