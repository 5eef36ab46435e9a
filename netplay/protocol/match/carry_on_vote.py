"""Agreeing to carry on without the peers that are away.

- A peer signs only on its own head, only above the last round that it signed, and saves that round
  first. It needs its player's consent for everyone named as away; an empty `away` needs none.
- Having signed, it is *bound*: it writes nothing until its branch holds a carry-on of that round or
  higher. If none comes, it proposes again, with `away` empty if everyone is back.
- Nobody proposes until every signer's heartbeat shows consent, so that peers are not bound while
  people are still making up their minds.
"""

from netplay.codec import MAX_NUMBER
from netplay.limits import MAX_ENTRIES
from netplay.log import chain
from netplay.log.entries import CarryOn, attach_signatures, body_of
from netplay.log.position import Position
from netplay.model.view import AbsenceReason
from netplay.protocol.core.context import PeerContext
from netplay.protocol.core.messages import Status, Vote
from netplay.protocol.core.timing import IDLE_MS, OWED_SIGNATURE_MS, PROPOSE_AGAIN_MS
from netplay.protocol.match.branch import Branch
from netplay.protocol.match.forks import CheatProofs
from netplay.protocol.match.presence import Absences, Presence
from netplay.protocol.match.stopwatch import MAX_LEAP


class CarryOnVote:
    def __init__(
        self,
        ctx: PeerContext,
        branch: Branch,
        presence: Presence,
        absences: Absences,
        cheats: CheatProofs,
    ) -> None:
        self._ctx, self._branch, self._presence = ctx, branch, presence
        self._absences, self._cheats = absences, cheats
        self._agreed: set[int] = set()
        self._propose_ms = 0
        self._consenting_since_ms = ctx.now_ms
        self._owing_since_ms: dict[int, int] = {}
        self.consent: tuple[int, ...] = ()
        self.vote: Vote | None = None

    @property
    def bound(self) -> bool:
        return self._ctx.saved.round > self._branch.position.round

    def agree(self) -> None:
        """Consent to carry on without the peers that are away now, until they return."""
        self._agreed = set(self._absences.why)

    @property
    def undecided(self) -> list[int]:
        """The peers that we hear, and that have yet to give the same consent as we have."""
        if not self.consent:
            return []
        heard, present = self._presence.heard, self._cheats.base.present
        idle = {peer for peer, why in self._absences.why.items() if why is AbsenceReason.IDLE}
        wanted = set(self.consent) - idle or set(self.consent)
        return [
            p
            for p in present
            if p in heard and not wanted <= {p, *heard[p].consent} and p not in wanted
        ]

    @property
    def holding_up(self) -> dict[int, AbsenceReason]:
        """The peers that have withheld their consent, entries or signature for too long."""
        now_ms, heard = self._ctx.now_ms, self._presence.heard
        if self.consent and now_ms - self._consenting_since_ms > IDLE_MS:
            elsewhere = [peer for peer, status in heard.items() if not self._is_caught_up(status)]
            return dict.fromkeys([*self.undecided, *elsewhere], AbsenceReason.IDLE)
        owing = self._owing_since_ms.items()
        return {
            peer: AbsenceReason.OWES
            for peer, since_ms in owing
            if now_ms - since_ms > OWED_SIGNATURE_MS
        }

    def step(self) -> None:
        base = self._cheats.base
        self._update_consent(base)
        if not self.bound:
            self.vote = None
        if self._branch.mine in base.present and not base.finished:
            heard = self._presence.heard
            entry = self._best_offer(base, heard) or self._proposal(base, heard)
            if entry and entry.round < MAX_NUMBER and entry.n <= MAX_ENTRIES:
                self._sign(entry)
            if self.vote and self.vote.entry.prev == base.head:
                self._complete(base, self.vote, heard)
        self._update_owing()

    def _update_owing(self) -> None:
        """Track since when each peer has owed a signature on the carry-on that we signed."""
        before, self._owing_since_ms = self._owing_since_ms, {}
        if self.vote and not self._absences.anybody_lost:
            for peer, status in self._presence.heard.items():
                if not (status.vote and status.vote.entry == self.vote.entry):
                    self._owing_since_ms[peer] = before.get(peer, self._ctx.now_ms)

    def _update_consent(self, base: Position) -> None:
        """Work out our consent. Automatic consent needs half of the playing peers present."""
        away, after_ms = self._absences.why, self._ctx.carry_on_after_ms
        self._agreed &= away.keys()
        consent = set(self._agreed)
        if after_ms is not None and 2 * len(away) <= len(base.present):
            overdue = (peer for peer in away if self._absences.of(peer).for_ms >= after_ms)
            consent.update(peer for peer in overdue if away[peer] is not AbsenceReason.IDLE)
        if not self.consent:
            self._consenting_since_ms = self._ctx.now_ms
        self.consent = tuple(sorted(consent)) if self._branch.mine in base.present else ()

    @property
    def _last_round(self) -> int:
        return max(self._ctx.saved.round, self._branch.position.round)

    def _best_offer(self, base: Position, heard: dict[int, Status]) -> CarryOn | None:
        """Pick the highest of the others' proposals that we may sign."""
        offers = [
            entry
            for peer, status in heard.items()
            if status.vote
            and (entry := status.vote.entry) == self._entry(base, entry.round, entry.away)
            and self._last_round < entry.round <= self._last_round + MAX_LEAP
            and set(entry.away) <= set(self.consent)
            and peer in base.signers(entry.away)
            and not any(signer in self._cheats for signer in base.signers(entry.away))
        ]
        return max(offers, key=lambda entry: (entry.round, entry.away), default=None)

    def _proposal(self, base: Position, heard: dict[int, Status]) -> CarryOn | None:
        if not (self.consent or self.bound) or self._ctx.now_ms < self._propose_ms:
            return None
        for away in [self.consent, *([()] if self.bound else [])]:
            others = [peer for peer in base.signers(away) if peer != self._branch.mine]
            if all(self._is_ready(peer, heard.get(peer), away) for peer in others):
                seen = max((v.entry.round for p in others if (v := heard[p].vote)), default=0)
                last = self._last_round
                return self._entry(base, min(max(seen, last) + 1, last + MAX_LEAP), away)
        return None

    def _is_ready(self, peer: int, status: Status | None, away: tuple[int, ...]) -> bool:
        """Say whether the peer is heard, consents, and has no entry that we lack."""
        split = self._absences.why.get(peer) is AbsenceReason.SPLIT
        if status is None or peer in self._cheats or split:
            return False
        return self._is_caught_up(status) and set(away) <= set(status.consent)

    def _is_caught_up(self, status: Status) -> bool:
        return self._branch.holds(status.n, status.head) or self._cheats.block_play

    @staticmethod
    def _entry(base: Position, round_: int, away: tuple[int, ...]) -> CarryOn:
        return CarryOn(base.n + 1, round_, tuple(p for p in base.present if p in away), base.head)

    def _sign(self, entry: CarryOn) -> None:
        ctx = self._ctx
        ctx.save(round=entry.round)
        self.vote = Vote(entry, ctx.identity.sign(body_of(entry)))
        self._propose_ms = ctx.now_ms + int(PROPOSE_AGAIN_MS * ctx.rng.uniform(0.75, 1.25))

    def _complete(self, base: Position, own: Vote, heard: dict[int, Status]) -> None:
        votes: dict[int | None, Vote | None] = {peer: s.vote for peer, s in heard.items()}
        votes[self._branch.mine] = own
        signers = base.signers(own.entry.away)
        signatures = [v.sig for p in signers if (v := votes.get(p)) and v.entry == own.entry]
        if len(signatures) < len(signers):
            return
        moment = chain.advance(base, attach_signatures(own.entry, body_of(own.entry), signatures))
        if base is self._branch.position:
            self._branch.append(moment, own=True)
        else:
            self._branch.switch([moment])
        self.vote, self._propose_ms = None, 0
