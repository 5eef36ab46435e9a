"""Admitting peers to a party's table. At any other, the join code is all that is needed.

The peer of a party's guest hears from the party when the table becomes restricted. It tells the
others, so that an installed player's peer refuses the old code too.
"""

from collections.abc import Callable, Iterable
from hmac import compare_digest

from netplay.keys import Key
from netplay.model.admission import Admission, Pass
from netplay.protocol.core.context import PeerContext
from netplay.protocol.core.links import Link, Links
from netplay.protocol.core.messages import Welcome


class Gate:
    def __init__(self, ctx: PeerContext, links: Links, is_seated: Callable[[Key], bool]) -> None:
        self._ctx, self._links, self._is_seated = ctx, links, is_seated
        self.party_pass: Pass | None = None
        self._is_guest = False

    def follow_party(self, admission: Admission, party_pass: Pass) -> None:
        """Take the admission and pass from the party itself, and ignore other peers' from now."""
        self._is_guest, self.party_pass = True, party_pass
        self._update(admission)

    def admits(self, link: Link) -> bool:
        admission = self._ctx.saved.admission
        if not (admission and admission.restricted and link.key) or self._is_seated(link.key):
            return True
        return compare_digest(link.voucher or "", admission.make_voucher(link.key))

    def welcome(self, links: Iterable[Link]) -> None:
        """Send the admission. The pass goes only to those who have shown the party's own code."""
        if admission := self._ctx.saved.admission:
            gives_pass = self._is_guest and not admission.restricted
            self._links.send(links, Welcome(admission, self.party_pass if gives_pass else None))

    def on_welcome(self, link: Link, welcome: Welcome) -> None:
        ours, theirs = self._ctx.saved.admission, welcome.admission
        same_party = ours is not None and ours.party == theirs.party
        entitled = same_party or link.address or (link.key and self._is_seated(link.key))
        if entitled and not self._is_guest:
            self.party_pass = welcome.party_pass or self.party_pass
            if ours is None or theirs.issued > ours.issued:
                self._update(theirs)

    def _update(self, admission: Admission) -> None:
        if admission != self._ctx.saved.admission:
            self._ctx.save(admission=admission)
            self.welcome(self._links.verified)
