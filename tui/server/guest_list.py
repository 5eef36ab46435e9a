"""The party's code and every guest who has been let in, stored in `party/guests.json`.

The file holds secrets, so only its owner can read it. A field at its default is left out, which
makes the defaults part of the format.
"""

import re
import secrets
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from attrs import evolve, field, frozen
from attrs.validators import matches_re

from netplay.frontend import Unreadable, codec, describe_os_error, new_code, replace_file
from tui.storage.paths import CannotStore

FORMAT = 1
_VERSION_KEY = "sideline_party"
SAME_PARTY_S = 12 * 60 * 60
"""A server that is started again within this time keeps the code that it made up."""
_CONSONANTS, _VOWELS, _DIGITS = "bdfghklmnprstvz", "aeiou", "23456789"
_PATTERN = (*(_CONSONANTS, _VOWELS) * 3, "-", _DIGITS, _DIGITS)
_TYPED = re.compile(r"([a-z]{6})[- ]?([0-9]{2})")


@frozen
class Guest:
    """One guest. `id` names their folder, and `key` is the fingerprint of their first SSH key."""

    id: str = field(validator=matches_re("[0-9a-f]+"))
    name: str
    word: str = field(validator=matches_re("[a-z0-9-]+"))
    key: str | None = None
    let_in: str | None = None
    """The party code that they last gave. Until it changes, their key is enough."""
    removed: str | None = None
    """The party code under which the host removed them."""
    playing: bool = False
    """Whether they were in a match when last seen, and so go straight back to it."""


@frozen
class _Stored:
    code: str = ""
    used_at: int = 0
    guests: tuple[Guest, ...] = ()


class GuestList:
    """The stored guests. Changes reach the disk on `save`. Opening raises `CannotStore`."""

    def __init__(self, path: Path) -> None:
        self._path = path
        stored = _read(path)
        self._code = stored.code if time.time() - stored.used_at < SAME_PARTY_S else ""
        self._guests = {guest.id: guest for guest in stored.guests}

    def __iter__(self) -> Iterator[Guest]:
        return iter(self._guests.values())

    def __len__(self) -> int:
        return len(self._guests)

    def __getitem__(self, guest_id: str) -> Guest:
        return self._guests[guest_id]

    def latest(self, guest: Guest) -> Guest:
        return self._guests.get(guest.id, guest)

    def generated_code(self, *, fresh: bool) -> str:
        if fresh or not self._code:
            self._code = new_code()
        return self._code

    def find_by_key(self, key: str | None) -> list[Guest]:
        return [guest for guest in self if key and guest.key == key]

    def find_by_name(self, name: str) -> Guest | None:
        return next((guest for guest in self if guest.name.casefold() == name.casefold()), None)

    def find_by_word(self, word: str) -> Guest | None:
        return next((guest for guest in self if secrets.compare_digest(guest.word, word)), None)

    def new_guest(self, name: str, key: str | None) -> Guest:
        """Make a guest with an unused return word. They are not listed until `put`."""
        word = next(word for word in iter(new_word, None) if not self.find_by_word(word))
        return Guest(secrets.token_hex(8), name, word, key)

    def put(self, guest: Guest, **changes: Any) -> None:
        self._guests[guest.id] = evolve(guest, **changes)

    def save(self) -> None:
        """Write the file. Raises `CannotStore`."""
        stored = _Stored(self._code, int(time.time()), tuple(self))
        try:
            replace_file(self._path, codec.encode(stored, **{_VERSION_KEY: FORMAT}) + b"\n", 0o600)
        except OSError as error:
            raise CannotStore(f"cannot write {self._path}: {describe_os_error(error)}") from None


def _read(path: Path) -> _Stored:
    try:
        fields = codec.parse(path.read_bytes())
        if fields.pop(_VERSION_KEY, None) != FORMAT:
            raise CannotStore(f"a newer Sideline wrote {path}: upgrade to serve from this folder")
        return codec.structure(fields, _Stored)
    except FileNotFoundError:
        return _Stored()
    except OSError as error:
        raise CannotStore(f"cannot read {path}: {describe_os_error(error)}") from None
    except Unreadable as error:
        advice = "mend it, or move it away to start with no guests"
        raise CannotStore(f"cannot use {path}: {error}; {advice}") from None


def new_word() -> str:
    """Make a return word such as `tamoki-42`: easy to say and note down, and one of 27 million."""
    return "".join(map(secrets.choice, _PATTERN))


def read_word(typed: str) -> str | None:
    """Parse a typed return word, or return None if the text looks like a name.

    With its hyphen a mistyped word still counts as one, so that it never becomes a name.
    """
    found = _TYPED.fullmatch(typed.strip().lower())
    if found is None:
        return None
    word = f"{found[1]}-{found[2]}"
    possible = all(letter in choices for letter, choices in zip(word, _PATTERN, strict=True))
    return word if possible or "-" in typed else None
