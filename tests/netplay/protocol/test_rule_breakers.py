"""Peers that break the rules change nothing, and are named where a signature shows who."""

import json
from functools import cache

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from netplay import Chat, Failed, Split, Trouble
from netplay.limits import MAX_MESSAGE_BYTES, MAX_MESSAGES_PER_SECOND, MAX_UNVERIFIED_LINKS
from netplay.log import chain
from netplay.log.entries import CarryOn
from netplay.model.view import AbsenceReason
from netplay.protocol.core import effects, messages
from netplay.protocol.core.effects import Proof
from netplay.protocol.core.messages import Entries, Have, Say, Signed, Status
from netplay.protocol.core.timing import HEARTBEAT_MS
from tests.netplay.logs import signed
from tests.netplay.mutations import mutated
from tests.netplay.scenes import Scene, away, warnings
from tests.netplay.simulator.tables import spectator
from tests.netplay.simulator.world import Network


def draft(node, cmd="roll"):
    return chain.write(node.recording.position, node.identity, cmd).entry


def entries(*sealed):
    return Entries(tuple(one.line.decode() for one in sealed))


def refusal(scene, sender, victim, message):
    """What the victim says of a message, which must leave its log as it was."""
    before = victim.disk.log
    scene.send(sender, victim, message)
    scene.run(2000)
    assert victim.disk.log == before
    return warnings(victim)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"cmd": "take safe"}, "a turn starts with a roll"),
        ({"reveal": "1" * 64}, "the secret is not the one that its author committed to"),
    ],
)
def test_an_illegal_command_and_a_false_secret(change, reason):
    scene = Scene()
    cheat, victim, _ = scene.writer_first()
    message = entries(signed(evolve(draft(cheat), **change), cheat.identity))
    expected = f"refused an entry signed by {cheat.name}: {reason}"
    assert refusal(scene, cheat, victim, message) == [expected]
    scene.play_to_the_end()


def test_a_command_out_of_turn():
    scene = Scene()
    mover, victim, cheat = scene.writer_first()
    entry = evolve(draft(mover), by=cheat.peer.match.branch.mine)
    expected = f"refused an entry signed by {cheat.name}: it was not that peer's turn"
    assert refusal(scene, cheat, victim, entries(signed(entry, cheat.identity))) == [expected]


def test_a_forged_entry_names_who_sent_it_and_not_whom_it_imitates():
    scene = Scene()
    mover, victim, forger = scene.writer_first()
    (warning,) = refusal(scene, forger, victim, entries(signed(draft(mover), forger.identity)))
    assert warning.startswith(f"refused an entry from {forger.name}: the signature does not match")


def test_a_replayed_entry_and_a_replayed_heartbeat_change_nothing():
    scene = Scene()
    mover, victim, cheat = scene.writer_first()
    scene.move(mover)
    heartbeat = cheat.peer.match.presence.statuses[mover.peer.match.branch.mine].signed
    mover.crash()
    old = tuple(moment.line.decode() for moment in victim.recording.moments[1:])
    for _ in range(4):
        assert refusal(scene, cheat, victim, Entries(old)) == []
        scene.send(cheat, victim, heartbeat)
    assert away(victim) == {mover.name: AbsenceReason.SILENT}


def test_a_spectator_that_writes_or_claims_to_be_present():
    scene = Scene()
    mover, victim, _ = scene.writer_first()
    viewer = spectator(scene.world, victim)
    scene.run(1000)
    scene.send(viewer, victim, viewer.peer.ctx.sign(Status(n=0, head="0" * 64)))
    assert refusal(scene, viewer, victim, entries(signed(draft(mover), viewer.identity))) == [
        "refused a message from a spectator: a spectator never counts as present",
        "refused an entry from a spectator: a spectator can add nothing to the log",
    ]


def test_nobody_can_speak_for_another():
    scene = Scene()
    ann, bo, cy = scene.nodes
    forged = evolve(cy.peer.ctx.sign(Say("Bo", "I resign")), key=bo.identity.key)
    assert refusal(scene, cy, ann, forged) == ["refused a message from Cy: its signature is forged"]
    scene.send(cy, ann, cy.peer.ctx.sign(Say("Bo", "I resign")))
    scene.run(100)
    assert ann.told(Chat) == [Chat("Cy", "I resign", spectator=False)]


def test_nobody_can_accuse_another_without_proof():
    scene = Scene()
    ann, _, cy = scene.nodes
    start = ann.recording.moments[1].line.decode()
    for second in (start, start.replace('"by":0', '"by":0,"ms":1')):
        (warning,) = refusal(scene, cy, ann, Proof(start, second))
        assert (warning, away(ann)) == (
            "refused a message from Cy: it accuses a player without proof",
            {},
        )


def double_deal(scene):
    cheat, *honest = scene.writer_first()
    for node, commit in zip(honest, "12", strict=True):
        scene.send(
            cheat, node, entries(signed(evolve(draft(cheat), commit=commit * 64), cheat.identity))
        )
    cheat.peer.drain = list
    scene.run(3000)
    return cheat, honest


def test_two_entries_for_one_position_stop_the_table_and_the_rest_go_on_from_before_them():
    scene = Scene()
    cheat, honest = double_deal(scene)
    for node in honest:
        assert warnings(node) == [
            f"{cheat.name} cheated, by signing two different entries as number 3"
        ]
        assert (away(node), node.peer.view().to_act) == ({cheat.name: AbsenceReason.CHEATED}, None)
    scene.agree(*honest)
    assert all(isinstance(node.recording.moments[3].entry, CarryOn) for node in honest)
    assert all(node.disk.side_files for node in honest)
    scene.play_to_the_end(*honest)


def test_a_proof_of_cheating_outlasts_a_crash():
    scene = Scene()
    cheat, honest = double_deal(scene)
    for node in honest:
        node.crash()
    honest[0].resume()
    assert away(honest[0])[cheat.name] is AbsenceReason.CHEATED


def test_nobody_can_rewind_their_own_move_by_a_carry_on():
    scene = Scene(2)
    cheat, victim = scene.writer_first()
    before = cheat.recording.position
    scene.move(cheat)
    carry_on = CarryOn(before.n + 1, 1, (victim.peer.match.branch.mine,), before.head)
    (warning,) = refusal(scene, cheat, victim, entries(signed(carry_on, cheat.identity)))
    assert warning == f"refused a carry-on by {cheat.name}, which takes back a signer's own move"
    assert victim.told(Split) == [Split((cheat.name,))]


def test_a_changed_game_is_noticed_within_a_heartbeat():
    scene = Scene(2)
    mover, other = scene.writer_first()
    moment = mover.recording.moments[-1]
    position = evolve(moment.position, state=evolve(moment.state, safes=(9, 9)))
    mover.recording.moments[-1] = evolve(moment, position=position)
    scene.move(mover)
    scene.world.run(HEARTBEAT_MS)
    assert warnings(other)[0].startswith(f"{mover.name}'s game has diverged")


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"\xff\x00rubbish", "it is not valid JSON"),
        (b'{"type":"pickle"}', "it is no kind of message"),
        (b'{"type":"have","n":"3"}', "a field has the wrong kind of value"),
        (b'{"type":"pull","known":' + b"[" * 9 + b"]" * 9 + b"}", "it is nested more than 8 deep"),
        (b" " * (MAX_MESSAGE_BYTES + 1), "it is too large"),
    ],
    ids=range(5),
)
def test_rubbish(data, reason):
    scene = Scene(2)
    ann, bo = scene.nodes
    assert refusal(scene, bo, ann, data) == [f"refused a message from Bo: {reason}"]


def test_a_flood_is_dropped_unread_and_the_match_goes_on(monkeypatch):
    scene = Scene(2)
    ann = scene.nodes[0]
    viewer = spectator(scene.world, ann)
    scene.run(1000)
    read, reader = [], messages.read_message
    monkeypatch.setattr(messages, "read_message", lambda data: read.append(data) or reader(data))
    for _ in range(3000):
        scene.send(viewer, ann, messages.Pull())
    scene.run(10)
    assert 0 < read.count(messages.write(messages.Pull())) <= 2 * MAX_MESSAGES_PER_SECOND
    assert warnings(ann) == ["a spectator is flooding the table: the excess is dropped"]
    scene.play_to_the_end()


def test_links_that_prove_no_key_are_few_and_get_nothing():
    scene = Scene(2)
    ann = scene.nodes[0].peer
    for number in range(500):
        ann.receive(b"stranger %d" % number, messages.write(messages.Pull()))
    answers = [e.data for e in ann.drain() if isinstance(e, effects.Send) and b"stranger" in e.link]
    assert {json.loads(data)["type"] for data in answers} == {"hello"}
    assert len(ann.links._links) <= MAX_UNVERIFIED_LINKS + 2


def test_past_the_limit_a_spectator_is_refused_and_a_player_still_gets_in(monkeypatch):
    monkeypatch.setattr("netplay.protocol.peer.MAX_SPECTATORS", 2)
    scene = Scene(2)
    ann, bo = scene.nodes
    bo.firewalled = True
    bo.quit()
    viewers = [spectator(scene.world, ann, f"V{number}") for number in range(3)]
    scene.run(1000)
    assert [f.error.trouble for viewer in viewers for f in viewer.told(Failed)] == [Trouble.FULL]
    bo.resume()
    scene.play_to_the_end()


@cache
def real_traffic():
    """One message or payload of each shape, from a lobby, a match, a carry-on and a return."""
    found, send = {}, Network.send

    def overhear(network, sender, link, data):
        fields = json.loads(data)
        fields = json.loads(fields["body"]) if fields["type"] == "signed" else fields
        found[fields["type"], *sorted(fields)] = json.dumps(fields).encode()
        send(network, sender, link, data)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Network, "send", overhear)
        scene = Scene()
        ann, bo, cy = scene.nodes
        ann.do(lambda peer: peer.say("hello"))
        ann.do(lambda peer: peer.match.pause(paused=True))
        cy.quit()
        scene.run(100)
        scene.agree(ann, bo)
        cy.resume()
        scene.run(3000)
        cy.do(lambda peer: peer.match.writer.request_return())
        for node in (ann, bo):
            node.do(lambda peer: peer.match.writer.request_leave(peer.view().seats[0]))
    return sorted(found.values())


def test_no_message_from_a_seated_peer_breaks_a_machine_or_changes_its_log():
    traffic, scene = real_traffic(), Scene()
    ann, bo, cy = scene.nodes
    viewer = spectator(scene.world, ann)
    scene.run(1000)
    before = ann.disk.log

    @settings(max_examples=600)
    @given(st.sampled_from(traffic).flatmap(mutated))
    def check(data):
        body, me = data.decode(errors="replace"), cy.peer.ctx
        counter = me.sign(Have()).counter
        scene.send(
            cy,
            ann,
            Signed(me.key, counter, body, me.identity.sign(Signed.statement(counter, body))),
        )
        if b'"hello"' not in data:
            scene.send(cy, ann, data)
        scene.run(50)
        assert all(node.peer.view() for node in (ann, bo, viewer))
        assert all(text.isprintable() for text in warnings(ann))
        scene.run(
            2000, lambda: any(link.key == ann.identity.key for link in cy.peer.links.verified)
        )

    check()
    assert ann.disk.log.startswith(before)
    assert scene.position.commands == 0
