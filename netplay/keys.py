"""Keys, signatures, hashes and sealed boxes. All travel as lower-case hex."""

from hashlib import blake2b
from typing import NewType

from nacl.bindings import crypto_sign, crypto_sign_open, crypto_sign_seed_keypair
from nacl.exceptions import BadSignatureError, CryptoError
from nacl.public import Box
from nacl.signing import SigningKey, VerifyKey

Key = NewType("Key", str)
Digest = NewType("Digest", str)
Signature = NewType("Signature", str)

SIGNATURE_DIGITS = 128
NO_BASIS = Digest("0" * 64)
"""The basis of a peer's first secret. Later ones use an entry's `prev`; the header has none."""


def digest(data: bytes) -> Digest:
    return Digest(blake2b(data, digest_size=32).hexdigest())


def commitment_to(secret: Digest) -> Digest:
    return digest(bytes.fromhex(secret))


def is_signed(key: Key, data: bytes, signature: Signature) -> bool:
    try:
        crypto_sign_open(bytes.fromhex(signature) + data, bytes.fromhex(key))
    except BadSignatureError:
        return False
    return True


class Identity:
    """A peer's Ed25519 key for one table, from 32 private bytes."""

    def __init__(self, private: bytes) -> None:
        public, self._signing = crypto_sign_seed_keypair(private)
        self.private = private
        self.key = Key(public.hex())

    def sign(self, data: bytes) -> Signature:
        return Signature(crypto_sign(data, self._signing)[: SIGNATURE_DIGITS // 2].hex())

    def secret(self, basis: Digest) -> Digest:
        """Derive this peer's secret for a roll. A resumed peer derives the same one again."""
        return Digest(blake2b(bytes.fromhex(basis), key=self.private, digest_size=32).hexdigest())

    def commitment(self, basis: Digest) -> Digest:
        return commitment_to(self.secret(basis))

    @property
    def salt_key(self) -> Digest:
        """The key to the salts of this peer's own deck. It is never revealed."""
        return Digest(blake2b(b"salts", key=self.private, digest_size=32).hexdigest())

    def seal(self, data: bytes, reader: Key, nonce: Digest) -> bytes:
        """Encrypt for one other peer, under a nonce that is used once. Raises `ValueError`."""
        try:
            return self._box(reader).encrypt(data, _nonce_bytes(nonce)).ciphertext
        except CryptoError as error:
            raise ValueError(error) from None

    def unseal(self, box: bytes, sender: Key, nonce: Digest) -> bytes:
        try:
            return self._box(sender).decrypt(box, _nonce_bytes(nonce))
        except CryptoError as error:
            raise ValueError(error) from None

    def _box(self, other: Key) -> Box:
        theirs = VerifyKey(bytes.fromhex(other)).to_curve25519_public_key()
        return Box(SigningKey(self.private).to_curve25519_private_key(), theirs)


def _nonce_bytes(nonce: Digest) -> bytes:
    return bytes.fromhex(nonce)[: Box.NONCE_SIZE]
