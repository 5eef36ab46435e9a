"""The party's codes and every guest who has been let in, stored in `party/guests.json`.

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

from netplay.frontend import (
    Unreadable,
    codec,
    describe_os_error,
    digest,
    new_code,
    read_code,
    replace_file,
)
from tui.storage.paths import CannotStore

FORMAT = 2
"""The version of the whole party folder. In 1, its matches lay among the host's own."""
_VERSION_KEY = "sideline_party"
HOST_KEY = "host"
"""The `key` of the guest as whom the host plays. No SSH key has such a fingerprint."""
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
    """The party code that they last gave. For the rest of that party, their key does instead."""
    removed: str | None = None
    """The party code under which the host removed them."""
    playing: bool = False
    """Whether they were in a match when last seen, and so go straight back to it."""


@frozen
class _Stored:
    code: str = ""
    used_at: int = 0
    guests: tuple[Guest, ...] = ()
    earlier_codes: tuple[str, ...] = ()
    """The codes that the same party had before `code`, the first of them first."""
    secret: str = ""
    directory: str | None = None


class GuestList:
    """The stored guests. Changes reach the disk on `save`. Opening raises `CannotStore`."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.format, stored = _read(path)
        recent = stored.code and time.time() - stored.used_at < SAME_PARTY_S
        self._generated = [*stored.earlier_codes, stored.code] if recent else []
        self._secret = stored.secret or secrets.token_hex(32)
        self.codes: list[str] = []
        """All that this party has had, in their normal spelling. The last is its code now."""
        self.directory = stored.directory
        """Where the holders of passes last found the party's directory."""
        self.problems: list[str] = []
        """What was wrong in the file, and has been mended."""
        self._guests: dict[str, Guest] = {}
        for guest in dict.fromkeys(stored.guests):
            self._add_stored(guest)

    def _add_stored(self, guest: Guest) -> None:
        if first := self._guests.get(guest.id):
            self.problems.append(
                f"{self._path} gives {first.name} and {guest.name} the same id: "
                f"{first.name} keeps that folder, and {guest.name} gets a new one"
            )
            guest = evolve(guest, id=secrets.token_hex(8), playing=False)
        self._guests[guest.id] = guest

    def __iter__(self) -> Iterator[Guest]:
        return iter(self._guests.values())

    def __len__(self) -> int:
        return len(self._guests)

    def __contains__(self, guest_id: object) -> bool:
        return guest_id in self._guests

    def __getitem__(self, guest_id: str) -> Guest:
        return self._guests[guest_id]

    def latest(self, guest: Guest) -> Guest:
        return self._guests.get(guest.id, guest)

    def begin_party(self, given: str | None, *, fresh: bool = False) -> str:
        """Settle the party's code: the one given, or else a recent party's, or else a new one."""
        if given and [read_code(given)] != self._generated[-1:]:
            self.codes = [read_code(given)]
            return given
        if fresh or not self._generated:
            self._generated = [new_code()]
        self.codes = self._generated
        return given or self.codes[-1]

    def change_code(self) -> str:
        """Give a party whose code was generated a new one."""
        self._generated.append(new_code())
        return self._generated[-1]

    def derive_secret(self, purpose: str) -> str:
        """Derive a secret that is the same at every party served from this folder."""
        return digest(f"{purpose} {self._secret}".encode())

    def find_by_key(self, key: str | None) -> list[Guest]:
        return [guest for guest in self if key and guest.key == key]

    def find_by_name(self, name: str) -> Guest | None:
        return next((guest for guest in self if guest.name.casefold() == name.casefold()), None)

    def find_by_word(self, word: str) -> Guest | None:
        return next((guest for guest in self if secrets.compare_digest(guest.word, word)), None)

    def make_word(self) -> str:
        """Make a return word that no guest has."""
        return next(word for word in iter(new_word, None) if not self.find_by_word(word))

    def new_guest(self, name: str, key: str | None, word: str | None = None) -> Guest:
        """Make a guest, with this return word if it is free. They are not listed until `put`."""
        word = word if word and not self.find_by_word(word) else self.make_word()
        return Guest(secrets.token_hex(8), name, word, key)

    def put(self, guest: Guest, **changes: Any) -> None:
        self._guests[guest.id] = evolve(guest, **changes)

    def save(self) -> None:
        """Write the file. Raises `CannotStore`."""
        *earlier, code = self._generated or [""]
        now = int(time.time())
        stored = _Stored(code, now, tuple(self), tuple(earlier), self._secret, self.directory)
        try:
            replace_file(self._path, codec.encode(stored, **{_VERSION_KEY: FORMAT}) + b"\n", 0o600)
        except OSError as error:
            raise CannotStore(f"cannot write {self._path}: {describe_os_error(error)}") from None


def _read(path: Path) -> tuple[int, _Stored]:
    try:
        fields = codec.parse(path.read_bytes())
        if (version := fields.pop(_VERSION_KEY, None)) not in (1, FORMAT):
            raise CannotStore(f"a newer Sideline wrote {path}: upgrade to serve from this folder")
        return version, codec.structure(fields, _Stored)
    except FileNotFoundError:
        return 1, _Stored()  # The rest of the folder may still be a release's.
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
