"""A table as a list shows it, from the LAN or from a party's directory."""

from collections.abc import Mapping

from attrs import evolve, frozen

from engine.text import plain
from netplay.addresses import keep_dialable
from netplay.errors import TableError, Trouble
from netplay.limits import MAX_NAME_LENGTH, MAX_SEATS
from netplay.model.admission import Pass

MAX_LISTED = 200


@frozen
class Listing:
    """A table's summary. `id` comes from the opener's key; nothing reveals the join code."""

    id: str
    game: str
    opener: str
    free: int
    started: bool
    open: bool
    addresses: tuple[str, ...]

    def sanitize(self) -> "Listing":
        """Return a copy that is safe to show and to dial, whoever sent it."""
        return evolve(
            self,
            id=plain(self.id[:64]),
            game=plain(self.game[:MAX_NAME_LENGTH]),
            opener=plain(self.opener[: 2 * MAX_NAME_LENGTH]),
            free=min(max(self.free, 0), MAX_SEATS),
            addresses=keep_dialable(self.addresses),
        )


class Party(TableError):
    """The address is a party's, and not one table's. Join any of its `tables` with the same code.

    A table may have an earlier code of the party's. `join` and `watch` then use the pass.
    """

    def __init__(
        self,
        tables: tuple[Listing, ...],
        party_pass: Pass | None = None,
        codes: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(Trouble.PARTY, "that address is a party's: choose one of its tables")
        self.tables, self.party_pass, self.codes = tables, party_pass, codes or {}
