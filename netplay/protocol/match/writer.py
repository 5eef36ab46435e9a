"""Writing this peer's entries: commands, witnesses, deals, timeouts, leaving and returning."""

from collections.abc import Iterator

from engine import Chance, Dealer, Holder, IllegalCommand
from netplay.errors import BadEntry, Trouble
from netplay.limits import MAX_ENTRIES
from netplay.log import chain, seating
from netplay.log.entries import BACK, DEAL, HINT, LEAVE, TIMEOUT, WITNESS, Leaving, Return
from netplay.log.position import Moment, Out
from netplay.protocol.core.context import PeerContext
from netplay.protocol.match.branch import Branch
from netplay.protocol.match.forks import CheatProofs
from netplay.protocol.match.presence import Presence
from netplay.protocol.match.stopwatch import Stopwatch


class EntryWriter:
    """Writes this peer's entries, and keeps its requests to leave or return for the writer."""

    def __init__(
        self,
        ctx: PeerContext,
        branch: Branch,
        presence: Presence,
        cheats: CheatProofs,
        stopwatch: Stopwatch,
    ) -> None:
        self._ctx, self._branch, self._presence = ctx, branch, presence
        self._cheats, self._stopwatch = cheats, stopwatch
        self._refused: dict[int, Return | Leaving] = {}
        self._back: tuple[Out, Return] | None = None
        self._leave: list[Leaving] = []

    @property
    def out(self) -> Out | None:
        mine = self._branch.mine
        standing = None if mine is None else self._branch.position.peers[mine]
        return standing if isinstance(standing, Out) else None

    @property
    def back(self) -> Return | None:
        """Our request to come back, while it is current."""
        return self._back[1] if self._back and self._back[0] == self.out else None

    @property
    def leave(self) -> tuple[Leaving, ...]:
        return tuple(r for r in self._leave if r.seat not in self._branch.position.left)

    def request_return(self) -> None:
        ctx, position, out = self._ctx, self._branch.position, self.out
        if out and self._branch.mine is not None and not self.back and not position.finished:
            commit = ctx.identity.commitment(position.head)
            proof = ctx.identity.sign(Return.statement(out.carry_on, position.head, commit))
            self._back = out, Return(self._branch.mine, position.head, commit, proof)

    def request_leave(self, seat: int) -> None:
        if seat not in self.may_leave:
            raise IllegalCommand("you cannot leave that seat: nobody would be left to play")
        request = Leaving(seat, self._ctx.identity.sign(Leaving.statement(seat)))
        if request not in self._leave:
            self._leave.append(request)

    @property
    def may_leave(self) -> tuple[int, ...]:
        branch = self._branch
        seats = () if branch.mine is None else branch.header.seats_of(branch.mine)
        return tuple(seat for seat in seats if seating.may_leave(branch.position, seat))

    @property
    def time_left_ms(self) -> int | None:
        """The time left for the person who must act, if their clock has a limit."""
        position = self._branch.position
        actor = position.actor
        person = isinstance(actor, int) and position.holders[actor] is Holder.PERSON
        clock = position.game.clock(position.state) if person else None
        if clock is None or clock.limit_ms is None:
            return None
        return clock.limit_ms - self._stopwatch.waited_ms

    def command(self, text: str, *, timed: bool) -> None:
        """Write a command. If `timed`, stamp it with the time that our stopwatch measured."""
        position = self._branch.position
        clock = position.game.clock(position.state) if timed else None
        ms = self._stopwatch.waited_ms if clock else None
        if clock and ms and clock.limit_ms is not None:
            ms = min(ms, clock.limit_ms)
        self._append(chain.write(position, self._ctx.identity, str(position.game.parse(text)), ms))

    def hint(self) -> None:
        position = self._branch.position
        if not position.header.allows_hints:
            raise IllegalCommand("this table has no hints")
        if position.owes_hint_entry:
            self._append(chain.write(position, self._ctx.identity, HINT))

    def write_due_entry(self) -> bool:
        """Write an entry that needs no player, if one is due, and say whether one was."""
        position, identity = self._branch.position, self._ctx.identity
        if isinstance(position.actor, Chance):
            return self._append(chain.write(position, identity, WITNESS))
        if isinstance(owed := position.actor, Dealer) and position.dealer == self._branch.mine:
            if deck := self._ctx.decks.get(position.header.decks[owed.deck]):
                deal = deck.make_deal(position, identity)
                return self._append(chain.write(position, identity, DEAL, deal=deal))
        elif command := position.game.automatic(position.state):
            return self._append(chain.write(position, identity, str(command)))
        for peer, request in self._requests():
            try:
                if isinstance(request, Return):
                    return self._append(chain.write(position, identity, BACK, back=request))
                return self._append(chain.write(position, identity, LEAVE, leave=request))
            except BadEntry:
                self._refused[peer] = request
        left_ms = self.time_left_ms
        if left_ms is not None and left_ms <= 0:
            return self._append(chain.write(position, identity, TIMEOUT))
        return False

    def _requests(self) -> Iterator[tuple[int, Return | Leaving]]:
        """Yield pending requests: to leave, even from a peer now gone; to return, only if heard."""
        branch, position = self._branch, self._branch.position
        leaving = {peer: latest.status.leave for peer, latest in self._presence.statuses.items()}
        for peer, requests in (*leaving.items(), (branch.mine or 0, self.leave)):
            for request in requests[:1]:
                if request != self._refused.get(peer) and seating.may_leave(position, request.seat):
                    yield peer, request
        for peer, status in self._presence.heard.items():
            out = isinstance(position.peers[peer], Out) and branch.holds(status.n, status.head)
            back = status.back if out and peer not in self._cheats else None
            if back and back.peer == peer and back != self._refused.get(peer):
                yield peer, back

    def _append(self, moment: Moment) -> bool:
        if moment.n > MAX_ENTRIES:
            self._ctx.fail(Trouble.STORAGE, f"the log is full, at {MAX_ENTRIES:,} entries")
            return False
        self._branch.append(moment, own=True)
        self._stopwatch.update()
        return True
