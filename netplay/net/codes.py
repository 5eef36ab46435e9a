"""Join codes: easy to read out, forgiving to type, and the only source of a link's keys."""

import secrets
from functools import lru_cache

from nacl.pwhash import argon2id

from netplay.errors import TableError, Trouble
from netplay.limits import MIB

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
"""Crockford's base 32, so 8 characters hold 40 bits."""
LENGTH = 8
OPEN_CODE = "OPENTABLE"
"""The published code of a table that anyone may enter."""

_LOOK_ALIKES = str.maketrans("OILU", "011V", "- ")
# A joiner knows nothing but the code, so the salt is fixed. The cost is part of the protocol.
_SALT = b"sideline-links-1"
_PASSES = 8
_MEMORY = 16 * MIB


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def read_code(code: str) -> str:
    """Normalise a typed code's case, dashes, spaces and look-alikes. Raises `TableError`."""
    spelled = code.strip().upper().translate(_LOOK_ALIKES)
    if len(spelled) < LENGTH or not (spelled.isascii() and spelled.isalnum()):
        raise TableError(Trouble.CODE, f"a join code has {LENGTH} or more letters and digits")
    return spelled


@lru_cache(32)
def link_secrets(code: str) -> tuple[bytes, bytes]:
    """Derive the CURVE secret keys of the listening end and of the dialling end.

    That is slow on purpose, and a party's tables share a code, so the keys are cached.
    """
    keys = argon2id.kdf(64, read_code(code).encode(), _SALT, _PASSES, _MEMORY)
    return keys[:32], keys[32:]
