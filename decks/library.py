"""Load, merge, export and install decks: built-in ones, installed ones, and any file."""

import os
import re
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from attrs import evolve

from decks.deck import Ambiguous, Deck, DeckError, Skipped, quote
from decks.hints import NO_HINTS, Hints
from decks.limits import MAX_FILE_BYTES, check_bytes
from decks.questions.validation import Categories, remove_repeats
from decks.text.lines import fold
from engine.text import listed, plain
from engine.trivia.cards import Card

BUILT_IN = ("trivia", "skate")
_BUILT_IN_FOLDER = Path(__file__).parent / "builtin"
_SUFFIX = ".deck"
_MAX_NAME_LENGTH = 50


def load(source: str | Path, folder: Path | None = None, hints: Hints = NO_HINTS) -> Deck:
    """Load a built-in deck, else a file, else the deck of that name installed in `folder`.

    Raises `DeckError`. If every card was skipped, the deck has none and says why.
    """
    if source in BUILT_IN:
        return _load_built_in(str(source))
    return _read(_find(str(source), folder), hints)


def load_all(kind: str, sources: Sequence[str | Path], folder: Path | None = None) -> Deck:
    """Load and merge the decks for a match of `kind`. With no sources, load the built-in deck.

    The result is never empty. Raises `DeckError`.
    """
    try:
        decks = [playable(load(source, folder)) for source in dict.fromkeys(sources or [kind])]
    except Ambiguous as error:
        advice = f"{error.advice}, on 'sideline deck import'"
        raise Ambiguous(error.doubt, advice, error.hint) from None
    for deck in decks:
        if deck.kind != kind:
            raise DeckError(f"{deck.name} is a {deck.kind} deck, and this game is {kind}")
    return playable(merge(decks))


def merge(decks: Sequence[Deck]) -> Deck:
    """Merge decks of one kind into one that has each card once. Raises `DeckError`."""
    if len(decks) == 1:
        return decks[0]
    kinds = sorted({deck.kind for deck in decks})
    if len(kinds) != 1:
        raise DeckError(f"{listed(kinds, 'and')} decks cannot be played together")
    cards = tuple(dict.fromkeys(card for deck in decks for card in deck.cards))
    warnings = [f"{deck.name}: {warning}" for deck in decks for warning in deck.warnings]
    if kinds == ["trivia"]:
        cards, disputed = _remove_disputed(cards)
        warnings += [f"the decks disagree on {quote(text)}, so it is left out" for text in disputed]
    skipped = [
        Skipped(skip.line, f"{deck.name}: {skip.reason}") for deck in decks for skip in deck.skipped
    ]
    name = listed([deck.name for deck in decks], "and")
    formats = listed(list(dict.fromkeys(deck.format for deck in decks)), "and")
    return Deck(kinds[0], cards, tuple(skipped), tuple(warnings), name, formats)


def playable(deck: Deck) -> Deck:
    """Return the deck if it has a card, and else raise `DeckError` with the first reason."""
    if deck.cards:
        return deck
    reasons = [*(f"line {skip.line}: {skip.reason}" for skip in deck.skipped[:1]), *deck.warnings]
    raise DeckError(": ".join([f"{deck.name} has no card that can be used", *reasons[:1]]))


def installed(folder: Path) -> list[str]:
    """List the names of the decks installed in the folder, in alphabetical order."""
    return sorted(_find_installed(folder), key=str.casefold)


def install(deck: Deck, folder: Path, name: str | None = None, *, replace: bool = False) -> Path:
    """Save a deck in the editable format, and give its path, whose stem is its name.

    A different deck of that name raises `DeckError`, or with `replace` is kept as a `.bak` file.
    """
    name = _choose_name(deck.name, name)
    data = export(playable(deck)).encode()
    check_bytes(len(data), "the installed deck would be")
    path = _look_up(name, folder) or folder / f"{name}{_SUFFIX}"
    try:
        if path.exists() and path.read_bytes() == data:
            return path
        if path.exists() and not replace:
            raise DeckError(
                f"a different deck called {path.stem} is installed: "
                "choose another name with --name, or use --replace"
            )
        _save(data, path)
    except OSError as error:
        raise DeckError(f"cannot write to {folder}: {error.strerror}") from None
    return path


def export(deck: Deck, *, as_json: bool = False) -> str:
    """Write a deck as text that reads back to the same cards.

    The text is in the editable format. Only questions can be `as_json`, one line for each card.
    """
    from decks.formats import json_files
    from decks.formats.kinds import KINDS

    if as_json and deck.has_questions:
        return "".join(json_files.write(deck.cards))
    return KINDS[deck.kind].write(deck.cards)


def _load_built_in(name: str) -> Deck:
    paths = sorted(_BUILT_IN_FOLDER.glob(f"{name}/*{_SUFFIX}"))
    hints = Hints(encoding="utf-8")  # So that starting a match need not import chardet.
    decks = [_read(path, hints) for path in paths or [_BUILT_IN_FOLDER / f"{name}{_SUFFIX}"]]
    return evolve(merge(decks), name=name)


def _find_installed(folder: Path | None) -> dict[str, Path]:
    return {path.stem: path for path in folder.glob(f"*{_SUFFIX}")} if folder else {}


def _look_up(name: str, folder: Path | None) -> Path | None:
    # Case is ignored here because some file systems ignore it.
    paths = _find_installed(folder)
    alike = (path for stem, path in paths.items() if stem.casefold() == name.casefold())
    return paths.get(name) or next(alike, None)


def _find(source: str, folder: Path | None) -> Path:
    path = os.path.expanduser(source)  # noqa: PTH111 (pathlib's raises on an unknown user)
    exists, is_folder = os.path.exists(path), os.path.isdir(path)  # noqa: PTH110, PTH112
    if (not exists or is_folder) and (found := _look_up(source, folder)):
        return found
    if exists:
        return Path(path)
    names = listed([*BUILT_IN, *sorted(_find_installed(folder))])
    raise DeckError(f"there is no file or deck called {quote(source, 200)}: name a file, {names}")


def _read(path: Path, hints: Hints) -> Deck:
    from decks.formats.detection import read_deck

    try:
        return evolve(read_deck(_read_bytes(path), hints), name=plain(path.name))
    except Ambiguous as error:
        raise Ambiguous(f"{path}: {error.doubt}", error.advice, error.hint) from None
    except DeckError as error:
        raise DeckError(f"{path}: {error}") from None
    except OSError as error:
        raise DeckError(f"cannot read {path}: {error.strerror}") from None


def _read_bytes(path: Path) -> bytes:
    check_bytes(path.stat().st_size)
    with path.open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    check_bytes(len(data))  # A pipe does not know its size.
    return data


def _choose_name(file_name: str, chosen: str | None) -> str:
    wanted = Path(file_name).stem if chosen is None else chosen
    name = re.sub(r"[^\w-]+", "-", wanted)[:_MAX_NAME_LENGTH].strip("-")
    if not name or chosen not in (None, name):
        raise DeckError(
            f"a deck's name is 1 to {_MAX_NAME_LENGTH} letters, digits and dashes: use --name"
        )
    if name.lower() in BUILT_IN:
        raise DeckError(f"{name} is the name of a built-in deck: choose another with --name")
    return name


def _save(data: bytes, path: Path) -> None:
    """Write the file atomically, after copying any old one to a `.bak` file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        draft = Path(scratch, "deck")
        draft.write_bytes(data)
        if path.exists():
            shutil.copy(path, _choose_backup_path(path))
            shutil.copymode(path, draft)
        draft.replace(path)


def _choose_backup_path(path: Path) -> Path:
    number = 1
    while (backup := path.with_suffix(f".{number}.bak")).exists():
        number += 1
    return backup


def _remove_disputed(cards: Sequence[Card]) -> tuple[tuple[Card, ...], list[str]]:
    """Return the cards on whose answers the decks agree, and the questions of the others."""
    kept, _, disputed = remove_repeats(enumerate(map(Categories().respell, cards)))
    questions = {fold(cards[skip.line].question): cards[skip.line].question for skip in disputed}
    return kept, list(questions.values())
