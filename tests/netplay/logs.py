"""Writing logs directly, honest or not, with every peer's key at hand."""

from random import Random

from attrs import evolve

from engine import GAMES, Chance, Level
from netplay.keys import NO_BASIS, Identity
from netplay.log import chain
from netplay.log.entries import CarryOn, Leaving, Return, attach_signatures, body_of
from netplay.log.header import FORMAT, Header, SeatRecord, Signer, write_header
from tests.engine.trivia.positions import deck

NAMES = ("Ann", "Bo", "Cy", "Di")


def signed(entry, *identities):
    body = body_of(entry)
    return attach_signatures(entry, body, [identity.sign(body) for identity in identities])


class Log:
    """A trivia match of one person for each peer, up to the first roll."""

    def __init__(self, peers=2, bots=0, salt=0, started=True, **changes):
        self.keys = [Identity(bytes([salt, peer]) * 16) for peer in range(peers)]
        people = [SeatRecord(name, name.lower(), peer) for peer, name in enumerate(NAMES[:peers])]
        header = Header(
            sideline=FORMAT,
            game="trivia",
            rules=1,
            started="2026-01-01T12:00:00Z",
            options=GAMES["trivia"].settle({"board": "short", "answer_seconds": "30"}),
            seats=(*people, *(SeatRecord(f"Bot {n}", bot=Level.HARD) for n in range(bots))),
            peers=tuple(Signer(key.key, key.commitment(NO_BASIS)) for key in self.keys),
            seed="seed",
            seeded=False,
            cards=deck(),
        )
        self.moments = [chain.begin(write_header(evolve(header, **changes)))]
        if started:
            self.write("start").witness()

    @property
    def position(self):
        return self.moments[-1].position

    @property
    def writer(self):
        return self.keys[self.position.writer]

    @property
    def data(self):
        return b"".join(moment.line + b"\n" for moment in self.moments)

    def add(self, sealed):
        self.moments.append(chain.advance(self.position, sealed))
        return self

    def draft(self, cmd, ms=None, **request):
        return chain.write(self.position, self.writer, cmd, ms, **request).entry

    def write(self, cmd, ms=None, **request):
        return self.add(signed(self.draft(cmd, ms, **request), self.writer))

    def witness(self):
        while isinstance(self.position.actor, Chance):
            self.write("witness")
        return self

    def play(self, commands=10_000):
        rng = Random(0)
        for _ in range(commands):
            if not self.position.finished:
                self.write(str(self.position.game.bot(self.position.state, Level.HARD, rng)))
                self.witness()
        return self

    def proposal(self, *away, round_=None):
        position = self.position
        return CarryOn(position.n + 1, round_ or position.round + 1, away, position.head)

    def carry_on(self, *away, round_=None):
        signers = [self.keys[peer] for peer in self.position.signers(away)]
        return self.add(signed(self.proposal(*away, round_=round_), *signers))

    def return_of(self, peer):
        key, head = self.keys[peer], self.position.head
        commit, out = key.commitment(head), self.position.peers[peer]
        return Return(peer, head, commit, key.sign(Return.statement(out.carry_on, head, commit)))

    def leaving_of(self, seat):
        return Leaving(seat, self.keys[seat].sign(Leaving.statement(seat)))
