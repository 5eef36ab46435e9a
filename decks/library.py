"""Where decks are kept: built in, installed in a folder, or in any file."""

import os
import re
import tempfile
from collections.abc import Sequence
from pathlib import Path

from attrs import evolve

from decks.deck import Ambiguous, Deck, DeckError, Skipped, quoted
from decks.hints import NO_HINTS, Hints
from decks.limits import LARGEST_FILE_BYTES, check_bytes
from decks.questions.validation import Categories, what_is_asked, without_repeats
from engine.text import listed, plain
from engine.trivia.cards import Card

BUILT_IN = ("trivia", "skate")
_BUILT_IN_FOLDER = Path(__file__).parent / "builtin"
_SUFFIX = ".deck"
_LONGEST_NAME = 50


def load(source: str | Path, folder: Path | None = None, hints: Hints = NO_HINTS) -> Deck:
    """A built-in deck, else a file, else the deck of that name installed in `folder`.

    Raises `DeckError`. If every card was skipped, the deck has none and says why.
    """
    if source in BUILT_IN:
        return _built_in(str(source))
    return _read(_find(str(source), folder), hints)


def load_all(kind: str, sources: Sequence[str | Path], folder: Path | None = None) -> Deck:
    """The decks for a match of `kind` as one; with no sources, the built-in. Never empty."""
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
    """The cards of one or more decks of one kind, each card once. Raises `DeckError`."""
    if len(decks) == 1:
        return decks[0]
    kinds = sorted({deck.kind for deck in decks})
    if len(kinds) != 1:
        raise DeckError(f"{listed(kinds, 'and')} decks cannot be played together")
    cards = tuple(dict.fromkeys(card for deck in decks for card in deck.cards))
    warnings = [f"{deck.name}: {warning}" for deck in decks for warning in deck.warnings]
    if kinds == ["trivia"]:
        cards, disputed = _agreed(cards)
        warnings += [
            f"the decks disagree on {quoted(text)}, so it is left out" for text in disputed
        ]
    skipped = [
        Skipped(skip.line, f"{deck.name}: {skip.reason}") for deck in decks for skip in deck.skipped
    ]
    name = listed([deck.name for deck in decks], "and")
    formats = listed(list(dict.fromkeys(deck.format for deck in decks)), "and")
    return Deck(kinds[0], cards, tuple(skipped), tuple(warnings), name, formats)


def playable(deck: Deck) -> Deck:
    """The deck, if it has a card. Raises `DeckError` with the first reason why not."""
    if deck.cards:
        return deck
    reasons = [*(f"line {skip.line}: {skip.reason}" for skip in deck.skipped[:1]), *deck.warnings]
    raise DeckError(": ".join([f"{deck.name} has no card that can be used", *reasons[:1]]))


def installed(folder: Path) -> list[str]:
    """The names of the decks installed in the folder, in alphabetical order."""
    return sorted(_installed(folder), key=str.casefold)


def install(deck: Deck, folder: Path, name: str | None = None, *, replace: bool = False) -> Path:
    """Save a deck in the editable format, and give its path, whose stem is its name.

    A different deck of that name raises `DeckError`, or with `replace` is kept as a `.bak` file.
    """
    name = _name(deck.name, name)
    data = export(playable(deck)).encode()
    check_bytes(len(data), "the installed deck would be")
    path = _lookup(name, folder) or folder / f"{name}{_SUFFIX}"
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
    """x"""
    from decks.formats import exported
    from decks.formats.kinds import KINDS

    if as_json and deck.has_questions:
        return "".join(exported.write(deck.cards))
    return KINDS[deck.kind].write(deck.cards)


def _built_in(name: str) -> Deck:
    paths = sorted(_BUILT_IN_FOLDER.glob(f"{name}/*{_SUFFIX}"))
    decks = [_read(path, NO_HINTS) for path in paths or [_BUILT_IN_FOLDER / f"{name}{_SUFFIX}"]]
    return evolve(merge(decks), name=name)


def _installed(folder: Path | None) -> dict[str, Path]:
    return {path.stem: path for path in folder.glob(f"*{_SUFFIX}")} if folder else {}


def _lookup(name: str, folder: Path | None) -> Path | None:
    # Case is ignored here because some file systems ignore it.
    paths = _installed(folder)
    alike = (path for stem, path in paths.items() if stem.casefold() == name.casefold())
    return paths.get(name) or next(alike, None)


def _find(source: str, folder: Path | None) -> Path:
    path = os.path.expanduser(source)  # noqa: PTH111 (pathlib's raises on an unknown user)
    exists, is_folder = os.path.exists(path), os.path.isdir(path)  # noqa: PTH110, PTH112
    if (not exists or is_folder) and (found := _lookup(source, folder)):
        return found
    if exists:
        return Path(path)
    names = listed([*BUILT_IN, *sorted(_installed(folder))])
    raise DeckError(f"there is no file or deck called {quoted(source, 200)}: name a file, {names}")


def _read(path: Path, hints: Hints) -> Deck:
    from decks.formats.detection import read_deck

    try:
        return evolve(read_deck(_contents(path), hints), name=plain(path.name))
    except Ambiguous as error:
        raise Ambiguous(f"{path}: {error.doubt}", error.advice, error.hint) from None
    except DeckError as error:
        raise DeckError(f"{path}: {error}") from None
    except OSError as error:
        raise DeckError(f"cannot read {path}: {error.strerror}") from None


def _contents(path: Path) -> bytes:
    check_bytes(path.stat().st_size)
    with path.open("rb") as file:
        data = file.read(LARGEST_FILE_BYTES + 1)
    check_bytes(len(data))  # A pipe does not know its size.
    return data


def _name(file_name: str, chosen: str | None) -> str:
    wanted = Path(file_name).stem if chosen is None else chosen
    name = re.sub(r"[^\w-]+", "-", wanted)[:_LONGEST_NAME].strip("-")
    if not name or chosen not in (None, name):
        raise DeckError(
            f"a deck's name is 1 to {_LONGEST_NAME} letters, digits and dashes: use --name"
        )
    if name.lower() in BUILT_IN:
        raise DeckError(f"{name} is the name of a built-in deck: choose another with --name")
    return name


def _save(data: bytes, path: Path) -> None:
    """Write the whole file or none of it, keeping what was there."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        draft = Path(scratch, "deck")
        draft.write_bytes(data)
        if path.exists():
            _backup_path(path).write_bytes(path.read_bytes())
        draft.replace(path)


def _backup_path(path: Path) -> Path:
    number = 1
    while (backup := path.with_suffix(f".{number}.bak")).exists():
        number += 1
    return backup


def _agreed(cards: Sequence[Card]) -> tuple[tuple[Card, ...], list[str]]:
    """The cards on whose answers the decks agree, and the questions of the others."""
    kept, _ = without_repeats(list(enumerate(map(Categories().respell, cards))))
    disputed = {what_is_asked(card): card.question for card in cards}
    for card in kept:
        del disputed[what_is_asked(card)]
    return kept, list(disputed.values())
