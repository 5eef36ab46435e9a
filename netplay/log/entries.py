"""Entries, as values and as the lines that are stored.

A line is a JSON object whose last field is `sig`. Its *body*, which is what gets hashed and
signed, is every stored byte before `,"sig":`. A carry-on's `sig` is the signatures of all its
signers, joined in header order.
"""

import re
from collections.abc import Iterable
from typing import Any, TypeAlias

from attrs import frozen

from netplay import codec
from netplay.errors import Unreadable
from netplay.keys import SIGNATURE_DIGITS, Digest, Key, Signature, digest, is_signed
from netplay.limits import KIB, MAX_ENTRY_BYTES

START = "start"
WITNESS = "witness"
DEAL = "deal"
TIMEOUT = "timeout"
BACK = "back"
LEAVE = "leave"
CARRY_ON = "carry-on"
HINT = "hint"

_SIG = b',"sig":"'
_SIGNATURES = re.compile(b'((?:[0-9a-f]{%d})+)"}' % SIGNATURE_DIGITS)


@frozen
class Return:
    """A peer asks for its seats again, with a fresh commitment to the secret for `basis`."""

    peer: int
    basis: Digest
    commit: Digest
    proof: Signature

    @staticmethod
    def statement(carry_on: Digest, basis: Digest, commit: Digest) -> bytes:
        """Build the bytes to sign. They name the carry-on, so the request cannot be replayed."""
        return f"back {carry_on} {basis} {commit}".encode()


@frozen
class Leaving:
    """A person gives up their seat for good."""

    seat: int
    proof: Signature

    @staticmethod
    def statement(seat: int) -> bytes:
        return f"leave {seat}".encode()


@frozen
class OpenPart:
    """One part of a card, field by field, with the salt of its leaf."""

    part: Any
    salt: str = ""


@frozen
class Deal:
    """The parts of a card that are owed. Its first deal proves the hashes of all its parts."""

    parts: tuple[OpenPart, ...] = ()
    sealed: str = ""
    """An `OpenPart` that only one seat's peer can read, in base64."""
    leaves: tuple[Digest, ...] = ()
    path: tuple[Digest, ...] = ()


@frozen(kw_only=True)
class Ordinary:
    """An entry by one peer. `cmd` is a game's command, or a constant such as `WITNESS`."""

    n: int
    cmd: str
    by: int
    ms: int | None = None
    chance: tuple[int, ...] = ()
    back: Return | None = None
    leave: Leaving | None = None
    deal: Deal | None = None
    prev: Digest
    reveal: Digest
    commit: Digest


@frozen
class CarryOn:
    """All the peers in the match but those `away` agree to go on without them."""

    n: int
    round: int
    away: tuple[int, ...]
    prev: Digest


Entry: TypeAlias = Ordinary | CarryOn


@frozen
class SignedEntry:
    """An entry with its stored bytes and signatures. Only its shape has been checked."""

    entry: Entry
    line: bytes
    body: bytes
    signatures: tuple[Signature, ...]

    @property
    def hash(self) -> Digest:
        return digest(self.body)

    def is_signed_by(self, keys: list[Key]) -> bool:
        return len(keys) == len(self.signatures) and all(
            is_signed(key, self.body, signature)
            for key, signature in zip(keys, self.signatures, strict=True)
        )


def body_of(entry: Entry) -> bytes:
    first = {"n": entry.n, "cmd": CARRY_ON} if isinstance(entry, CarryOn) else {}
    return codec.encode(entry, **first).removesuffix(b"}")


def attach_signatures(entry: Entry, body: bytes, signatures: Iterable[Signature]) -> SignedEntry:
    signatures = tuple(signatures)
    return SignedEntry(entry, body + _SIG + "".join(signatures).encode() + b'"}', body, signatures)


def read_entry(line: bytes) -> SignedEntry:
    if len(line) > MAX_ENTRY_BYTES:
        raise Unreadable(f"the entry is larger than {MAX_ENTRY_BYTES // KIB} KiB")
    body, _, tail = line.rpartition(_SIG)
    found = _SIGNATURES.fullmatch(tail)
    if not found or not body.startswith(b'{"n":') or b"\n" in body or b"\r" in body:
        raise Unreadable("it is not a signed entry")
    fields = codec.parse(body + b"}")
    entry: Entry
    if fields.get("cmd") == CARRY_ON:
        del fields["cmd"]
        entry = codec.structure(fields, CarryOn)
    else:
        entry = codec.structure(fields, Ordinary)
    joined = found[1].decode()
    starts = range(0, len(joined), SIGNATURE_DIGITS)
    signatures = tuple(Signature(joined[at : at + SIGNATURE_DIGITS]) for at in starts)
    return SignedEntry(entry, line, body, signatures)
