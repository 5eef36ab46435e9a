"""Who may enter a party's table, once its join code is no longer the party's.

A table keeps the code that it opened with, since its tickets hold that. When the party's code
changes, the table is *restricted*: it admits only its seated keys, and peers that show a voucher.
"""

from attrs import field, frozen

from netplay.keys import Digest, Key, digest


@frozen
class Pass:
    """What a peer keeps when a party lets it in, so that a new party code does not shut it out.

    `code` opens the party's directory at `addresses`. `ports` lead to the one for its code.
    """

    code: str = field(repr=False)
    ports: tuple[int, ...]
    addresses: tuple[str, ...]

    def derive_secret(self, table_code: str) -> Digest:
        """Derive the secret of the party's tables that have this code, in its normal spelling."""
        return digest(f"admission {self.code} {table_code}".encode())


@frozen
class Admission:
    """Marks a table as a party's, for good. Of two, the later `issued` holds."""

    party: str
    secret: Digest = field(repr=False)
    issued: int = 0
    restricted: bool = False

    def make_voucher(self, key: Key) -> Digest:
        """Make the voucher of the peer with this key. It is of no use to any other."""
        return digest(f"voucher {self.secret} {key}".encode())


@frozen
class PartyAccess:
    """What a party gives the peers of its own guests. `code` is its code now, as of `issued`."""

    id: str
    code: str = field(repr=False)
    issued: int
    party_pass: Pass

    def make_admission(self, table_code: str) -> Admission:
        """Make the admission of a table. Both codes must be in their normal spelling."""
        secret = self.party_pass.derive_secret(table_code)
        return Admission(self.id, secret, self.issued, restricted=table_code != self.code)
