"""A peer that breaks the rules cannot hold the table up unnamed, or have another blamed."""

import json

import pytest
from attrs import evolve

from netplay import Failed, Free, Person, Plan, Split, Stage, codec
from netplay.keys import digest
from netplay.limits import KIB, MAX_MESSAGES_PER_SECOND
from netplay.log import chain
from netplay.log.entries import START, CarryOn, body_of
from netplay.log.header import Signer, write_header
from netplay.model.view import AbsenceReason
from netplay.protocol.core import messages
from netplay.protocol.core.effects import Proof, Send
from netplay.protocol.core.messages import PROTOCOL, Have, HeaderPage, Hello, Vote
from netplay.protocol.core.paging import pack_opening
from tests.engine.trivia.positions import deck
from tests.netplay.logs import signed
from tests.netplay.protocol.test_rule_breakers import double_deal, draft
from tests.netplay.scenes import Scene, away, warnings
from tests.netplay.simulator.node import Node
from tests.netplay.simulator.tables import spectator
from tests.netplay.simulator.world import World

NOWHERE = "f" * 64
STRANGER = b"0 99 0"
"""A link whose other end is no node of the simulator."""


def lie(node, **changes):
    """From now on, the node's heartbeats say this."""
    match = node.peer.match
    truth = type(match)._status
    match._status = lambda **more: evolve(truth(match, **more), **changes)


def vote(node, entry):
    return Vote(entry, node.identity.sign(body_of(entry)))


def test_a_peer_that_starts_a_carry_on_and_then_signs_only_another_is_named():
    scene = Scene()
    ann, bo, cy = scene.nodes
    entry = CarryOn(scene.position.n + 1, 1, (), scene.position.head)
    cy.peer.match.carry_on_vote.step = lambda: None
    lie(cy, vote=vote(cy, evolve(entry, prev=NOWHERE)))
    status = cy.peer.match._status()
    for said in (evolve(status, vote=vote(cy, entry)), status):
        scene.send(cy, ann, cy.peer.ctx.sign(said))
    scene.run(15_000)
    assert ann.peer.match.carry_on_vote.bound
    assert away(ann) == away(bo) == {"Cy": AbsenceReason.OWES}
    scene.agree(ann, bo)
    assert scene.run(5000, lambda: scene.position.present == (0, 1))


def test_a_peer_that_consents_from_a_head_that_it_never_shows_can_be_left_behind():
    scene = Scene()
    ann, bo, cy = scene.nodes
    cy.quit()
    bo.peer.match.carry_on_vote.step = lambda: None
    lie(bo, head=NOWHERE, consent=(2,))
    scene.run(100)
    scene.agree(ann)
    scene.run(62_000)
    assert away(ann) == {"Bo": AbsenceReason.IDLE, "Cy": AbsenceReason.LEFT}
    scene.agree(ann)
    assert scene.position.present == (0,)


def test_a_player_cannot_stay_idle_for_ever_by_claiming_to_have_resumed():
    scene = Scene(2)
    idler, other = scene.writer_first()
    lie(idler, waited_ms=0)
    for runs in range(1, 10):
        idler.peer.ctx.save(runs=runs)
        scene.run(10_000)
    assert away(other) == {idler.name: AbsenceReason.IDLE}


@pytest.mark.parametrize("n", [-1, 1, 2])
def test_a_cheat_cannot_bury_the_proof_under_one_that_fits_no_line(n):
    scene = Scene()
    entry = draft(scene.writer_first()[0])
    cheat, honest = double_deal(scene)
    prev = cheat.recording.id if n == 1 else NOWHERE
    twins = (evolve(entry, n=n, prev=prev, commit=digit * 64) for digit in "12")
    proof = Proof(*(signed(twin, cheat.identity).line.decode() for twin in twins))
    for node in honest:
        node.do(lambda peer: peer.match.cheats.on_proof(proof))
    scene.agree(*honest)
    assert all(isinstance(node.recording.moments[3].entry, CarryOn) for node in honest)


def test_nobody_is_said_to_have_split_off_on_the_word_of_another_alone():
    scene = Scene()
    mover, victim, liar = scene.writer_first()
    lie(liar, apart=(mover.peer.match.branch.mine,))
    scene.run(1000)
    scene.network.meddle = lambda data: b"{}" if b'"entries"' in data else data
    liar.peer.match.receiver.on_entries = lambda *_: None
    scene.move(mover)
    scene.run(1500)
    assert victim.told(Split) == []


def answer_to(peer, link, hello):
    peer.receive(link, messages.write(hello))
    sent = (e.data for e in peer.drain() if isinstance(e, Send) and e.link == link)
    return messages.read_message(next(sent))


def test_a_spectator_cannot_borrow_a_players_proof_to_pose_as_them():
    ann, bo = (node.peer for node in Scene(2).nodes)
    as_bo = Hello(PROTOCOL, "test", bo.ctx.key, NOWHERE)
    challenge = answer_to(ann, b"poser", as_bo)
    proof = answer_to(bo, b"poser", evolve(challenge, proof=None)).proof
    ann.receive(b"poser", messages.write(evolve(as_bo, proof=proof)))
    assert ann.links.get(b"poser").key is None


def test_strangers_cannot_use_up_the_warnings():
    scene = Scene()
    for node in scene.nodes:
        for number in range(200):
            hello = json.dumps({"type": "hello", "protocol": 0, "release": str(number)}).encode()
            node.do(lambda peer, hello=hello: peer.receive(STRANGER, hello))
    cheat, honest = double_deal(scene)
    assert warnings(honest[0])[-1].startswith(f"{cheat.name} cheated")
    assert len(warnings(honest[0])) < 30


def test_a_spectators_large_messages_count_by_their_size(monkeypatch):
    scene = Scene(2)
    ann = scene.nodes[0]
    viewer = spectator(scene.world, ann)
    scene.run(1000)
    read, reader = [], messages.read_message
    monkeypatch.setattr(messages, "read_message", lambda data: read.append(data) or reader(data))
    for _ in range(100):
        scene.send(viewer, ann, b" " * 100 * KIB)
    scene.run(10)
    assert 100 * KIB <= sum(map(len, read)) <= 3 * MAX_MESSAGES_PER_SECOND * KIB


class Lobby(Scene):
    """Ann's table, with Bo seated and a place still free."""

    def __init__(self, guests=("Bo",), **more):
        self.world = World(0)
        self.network, self.run = self.world.network, self.world.run
        self.nodes = ann, bo = Node(self.world, "Ann"), Node(self.world, "Bo")
        plan = Plan("trivia", (Person("Ann", "Ann"), Free(), Free()), {}, deck(), **more)
        ann.do(lambda peer: peer.open(plan))
        bo.do(lambda peer: peer.join([ann.address], [Person(name, "id") for name in guests]))
        self.run(1000)


def offer_header(lobby, sender, receiver, header, start):
    """Claim to have a log, and answer the pull that follows with these two lines."""
    packed = pack_opening(header, start)
    lobby.send(sender, receiver, Have(1, NOWHERE))
    lobby.run(10)
    lobby.send(sender, receiver, HeaderPage(digest(packed.encode()), len(packed), 0, packed))


def test_a_spectator_cannot_send_a_guest_away_with_a_header_from_the_future():
    lobby = Lobby()
    bo = lobby.nodes[1]
    viewer = spectator(lobby.world, bo)
    lobby.run(1000)
    lobby.network.cut.add(("Ann", "Bo"))
    lobby.run(3000)
    offer_header(lobby, viewer, bo, b'{"sideline":99}', b"")
    lobby.run(1000)
    assert bo.told(Failed) == []
    assert "log format 99" in warnings(bo)[0]
    assert bo.peer.view().stage is Stage.LOBBY


def test_a_header_that_would_not_be_one_line_of_the_log_is_refused():
    lobby = Lobby()
    ann, bo = lobby.nodes
    line = write_header(ann.peer.opener._header())
    broken = line.replace(b",", b",\n", 1)
    start = chain.write(chain.begin(line).position, ann.identity, START).entry
    start = signed(evolve(start, prev=digest(broken)), ann.identity)
    offer_header(lobby, ann, bo, broken, start.line)
    lobby.run(100)
    assert bo.disk.log == b""
    assert warnings(bo) == ["refused a message from Ann: the header is not one line"]


def test_an_opener_cannot_seat_a_spectator():
    lobby = Lobby()
    ann = lobby.nodes[0]
    viewer = spectator(lobby.world, ann)
    lobby.run(1000)
    header = ann.peer.opener._header()
    header = evolve(header, peers=(header.peers[0], Signer(viewer.identity.key, NOWHERE)))
    first = chain.begin(write_header(header))
    offer_header(
        lobby, ann, viewer, first.line, chain.write(first.position, ann.identity, START).line
    )
    lobby.run(100)
    assert warnings(viewer) == ["refused a message from Ann: it gives a seat to a spectator"]


def test_two_guests_with_one_blank_name_do_not_spoil_the_lobby():
    ann, bo = Lobby(guests=["\N{IDEOGRAPHIC SPACE}"] * 2).nodes
    assert bo.peer.view().seats == (1, 2)
    ann.do(lambda peer: peer.opener.start())
    assert ann.recording


def test_a_full_table_that_cannot_start_says_why():
    ann, _ = Lobby(guests=["Bo", "Cy"], seed=10**200, start_when_full=True).nodes
    (warning,) = warnings(ann)
    assert warning.startswith("the match cannot start: ")


def test_a_round_that_uses_the_numbers_up_cannot_spoil_a_log_or_a_ticket():
    scene = Scene(2)
    ann, bo = scene.nodes
    entry = CarryOn(scene.position.n + 1, codec.MAX_NUMBER - 1, (0,), scene.position.head)
    moment = chain.advance(scene.position, signed(entry, bo.identity))
    bo.do(lambda peer: peer.match.branch.append(moment, own=True))
    scene.run(100)
    ann.do(lambda peer: peer.match.writer.request_return())
    assert scene.run(3000, lambda: scene.position.present == (0, 1))
    bo.quit()
    scene.run(100)
    scene.agree(ann)
    ann.quit()
    ann.resume()
    assert ann.recording.damage is None
