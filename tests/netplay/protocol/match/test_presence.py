"""A lost player, on the simulator's clock."""

from netplay import CarriedOn, Failed, Person, Returned, Rewound, Split, Trouble
from netplay.limits import MAX_ADDRESSES
from netplay.log.recording import read_recording
from netplay.model.view import AbsenceReason
from netplay.protocol.core import effects
from tests.netplay.scenes import Scene, away
from tests.netplay.simulator.node import Node
from tests.netplay.simulator.tables import spectator

CLOCK = {"board": "short", "answer_seconds": "20"}


def carried_on(node):
    events = (event for moment in node.recording.moments for event in moment.events)
    return [event.seats for event in events if isinstance(event, CarriedOn)]


def test_a_peer_is_away_after_five_silent_seconds_and_the_link_heals_by_itself():
    scene = Scene()
    ann, bo, cy = scene.nodes
    viewer = spectator(scene.world, ann)
    scene.network.partition(["Cy"])
    scene.run(3900)
    assert away(ann) == {}
    scene.run(2000)
    assert away(ann) == away(bo) == {"Cy": AbsenceReason.SILENT}
    assert away(cy) == {"Ann": AbsenceReason.SILENT, "Bo": AbsenceReason.SILENT}
    assert scene.run(1000, lambda: away(viewer) == {"Cy": AbsenceReason.SILENT})
    scene.network.heal()
    assert scene.run(3000, lambda: ann.told(Returned) == [Returned("Cy")])
    scene.play_to_the_end()


def test_a_link_heals_when_the_peer_comes_back_at_a_new_address():
    scene = Scene()
    scene.nodes[0].crash()
    scene.run(20_000)
    scene.nodes[0].address = "10.9.9.9:7500"
    scene.nodes[0].resume()
    scene.play_to_the_end()


def test_two_who_cannot_reach_each_other_play_through_a_third():
    scene = Scene()
    scene.network.cut = {("Bo", "Cy"), ("Cy", "Bo")}
    scene.run(20_000)
    assert not any(map(away, scene.nodes))
    started_ms = scene.world.now_ms
    scene.play_to_the_end()
    assert (scene.world.now_ms - started_ms) / scene.position.n < 50


def test_a_peer_that_accepts_no_links_plays_even_without_the_opener():
    scene = Scene()
    ann, bo, cy = scene.nodes
    cy.firewalled = True
    ann.crash()
    scene.run(12_000)
    scene.agree(bo, cy)
    scene.play_to_the_end(bo, cy)


def test_after_the_start_each_pair_of_players_has_one_link():
    scene = Scene(4)
    scene.run(15_000)
    assert [len(node.peer.links.verified) for node in scene.nodes] == [3] * 4


def test_the_clock_stands_while_the_table_waits_and_during_a_pause():
    scene = Scene(options=CLOCK)
    scene.until_a_clock_runs()
    mover, other, third = scene.writer_first()
    other.quit()
    scene.run(60_000)
    other.resume()
    third.do(lambda peer: peer.match.pause(paused=True))
    scene.run(60_000)
    assert other.peer.view().paused_by == third.name
    other.do(lambda peer: peer.match.pause(paused=False))
    scene.run(7000)
    scene.move(mover)
    (taken,) = (m.entry.ms for m in mover.recording.moments[1:] if m.entry.ms)
    assert 7000 <= taken < 8000


def test_the_writers_peer_writes_the_timeout_on_time():
    scene = Scene(options=CLOCK)
    scene.until_a_clock_runs()
    moments = scene.nodes[0].recording.moments
    asked = len(moments)
    assert not scene.run(19_500, lambda: len(moments) > asked)
    assert scene.run(700, lambda: len(moments) > asked)
    assert moments[asked].entry.cmd == "timeout"


def test_a_peer_ten_seconds_past_its_clock_is_away():
    scene = Scene(options=CLOCK)
    scene.until_a_clock_runs()
    mover, other, _ = scene.writer_first()
    mover.peer.match.writer.write_due_entry = lambda: False
    assert not scene.run(29_000, lambda: away(other))
    assert scene.run(2000, lambda: away(other) == {mover.name: AbsenceReason.LATE})


def test_a_witness_that_holds_a_roll_back_is_away_and_the_roll_passes_on():
    scene = Scene()
    mover, witness, third = scene.writer_first()
    witness.peer.match.writer.write_due_entry = lambda: False
    scene.move(mover)
    assert not scene.run(4500, lambda: away(mover))
    scene.run(1500)
    assert away(mover) == {witness.name: AbsenceReason.OWES}
    rolls = mover.recording.rolls
    scene.agree(mover, third)
    assert mover.recording.rolls == rolls + 1


def test_a_witness_that_is_bound_by_a_carry_on_is_not_blamed_for_a_lost_signer():
    scene = Scene()
    mover, witness, third = scene.writer_first()
    for slow_to_sign in (mover, third):
        slow_to_sign.peer.match.carry_on_vote.step = lambda: None
    witness.peer.ctx.save(round=1)
    scene.move(mover)
    scene.run(6000)
    assert away(mover) == {witness.name: AbsenceReason.OWES}
    third.quit()
    del mover.peer.match.carry_on_vote.step
    scene.run(2000)
    assert away(mover) == {third.name: AbsenceReason.LEFT}
    rolls = mover.recording.rolls
    scene.agree(mover, witness)
    assert scene.run(5000, lambda: mover.recording.rolls > rolls)
    assert len(mover.recording.position.present) == 2


def test_an_idle_player_can_be_carried_on_without_but_never_automatically():
    scene = Scene(carry_on_after_ms=0)
    idle, *others = scene.writer_first()
    assert not scene.run(56_000, lambda: away(others[0]))
    scene.run(10_000)
    assert (away(others[0]), carried_on(idle)) == ({idle.name: AbsenceReason.IDLE}, [])
    scene.agree(*others)
    assert idle.peer.view().out
    scene.play_to_the_end()
    assert len(scene.position.present) == 3


def test_everyone_present_must_agree():
    scene = Scene()
    ann, bo, cy = scene.nodes
    cy.quit()
    scene.run(100)
    scene.agree(ann)
    scene.run(30_000)
    assert (carried_on(ann), ann.peer.view().agreed, ann.peer.view().undecided) == (
        [],
        True,
        ("Bo",),
    )
    assert bo.peer.view().agreeing == ("Ann",)
    scene.agree(bo)
    assert carried_on(ann) == carried_on(bo) == [(2,)]


def test_a_player_who_never_answers_the_question_can_be_left_behind_too():
    scene = Scene()
    ann, _, cy = scene.nodes
    cy.quit()
    scene.run(100)
    scene.agree(ann)
    scene.run(61_000)
    assert away(ann) == {"Bo": AbsenceReason.IDLE, "Cy": AbsenceReason.LEFT}
    scene.agree(ann)
    assert carried_on(ann) == [(1, 2)]


def test_consent_lapses_when_the_peer_returns():
    scene = Scene()
    ann, bo, cy = scene.nodes
    cy.quit()
    scene.run(100)
    scene.agree(ann)
    cy.resume()
    scene.run(3000)
    cy.quit()
    scene.run(100)
    scene.agree(bo)
    assert carried_on(ann) == []


def test_automatic_consent_needs_half_of_the_peers():
    scene = Scene(carry_on_after_ms=2000)
    scene.network.partition(["Ann"])
    scene.run(30_000)
    assert [carried_on(node) for node in scene.nodes] == [[], [(0,)], [(0,)]]


def test_automatic_consent_ignores_time_spent_suspended():
    scene = Scene(2, carry_on_after_ms=2000)
    scene.network.partition(["Bo"])
    scene.nodes[1].suspend(600_000)
    scene.run(602_000)
    scene.network.heal()
    scene.play_to_the_end()
    assert carried_on(scene.nodes[1]) == [(1,)]


def test_entries_that_were_left_out_are_kept_in_a_side_file_and_told_of():
    scene = Scene()
    lost, *others = scene.writer_first()
    scene.network.partition([lost.name])
    scene.move(lost)
    head = lost.recording.head
    scene.run(6000)
    scene.agree(*others)
    scene.network.heal()
    scene.play_to_the_end()
    assert lost.told(Rewound) == [Rewound(n=2, dropped=1, own=1)]
    assert read_recording(b"\n".join(lost.disk.side_files[0])).head == head


def test_two_groups_that_each_went_on_are_both_told_and_both_logs_stay_valid():
    scene = Scene(4)
    scene.network.partition(["Ann", "Bo"])
    scene.run(7000)
    scene.agree(*scene.nodes)
    scene.network.heal()
    scene.run(5000)
    told = [{name for split in node.told(Split) for name in split.names} for node in scene.nodes]
    assert told == [{"Cy", "Di"}] * 2 + [{"Ann", "Bo"}] * 2
    scene.play_to_the_end(*scene.nodes[:2])
    scene.play_to_the_end(*scene.nodes[2:])
    assert all(read_recording(node.disk.log).finished for node in scene.nodes)


def test_a_peer_that_has_said_that_it_has_the_last_entry_still_has_it_after_a_crash():
    scene = Scene()
    scene.play_to_the_end()
    assert all(node.disk.synced == len(node.disk.log) for node in scene.nodes)


def test_a_player_who_left_and_stays_to_watch_is_dialled_by_those_who_accept_no_links():
    scene = Scene()
    ann, bo, cy = scene.nodes
    ann.do(lambda peer: peer.match.writer.request_leave(0))
    bo.firewalled = True
    cy.do(lambda peer: peer.match.writer.request_leave(2))
    scene.run(1000)
    scene.network.partition(["Bo"])
    scene.run(10_000)
    scene.network.heal()
    scene.play_to_the_end()


def test_nothing_is_sent_on_a_link_that_has_been_dropped():
    bo = Scene(2).nodes[1].peer
    link = bo.links.verified[0]
    bo.links.drop(link)
    bo.links.send([link], bo.have())
    assert not [e for e in bo.drain() if isinstance(e, effects.Send) and e.link == link.id]


def test_a_joiner_that_dies_before_it_has_the_header_resumes_into_its_seat():
    scene = Scene(2)
    ann, bo = scene.nodes
    bo.crash()
    bo.disk.carry_out(effects.Rewrite(()))
    bo.resume()
    scene.run(3000)
    assert bo.peer.view().seats == (1,)
    assert bo.recording.id == ann.recording.id


def test_releases_that_cannot_play_together_find_out_at_the_door():
    scene = Scene(2)
    scene.network.meddle = lambda data: data.replace(b'"protocol":2,', b'"protocol":3,"new":[],')
    guest = Node(scene.world, "Cy", release="9.0")
    guest.do(lambda peer: peer.join([scene.nodes[0].address], [Person("Cy", "cy")]))
    scene.run(100)
    (failed,) = guest.told(Failed)
    assert failed.error.trouble is Trouble.RELEASE
    assert "Sideline test and this is 9.0" in str(failed.error)
    assert "Sideline 9.0 (protocol 3) cannot play with this test" in scene.nodes[0].notices[-1].text


def test_a_player_who_leaves_while_the_writer_is_away_has_left_when_it_returns():
    scene = Scene()
    writer, leaver, other = scene.writer_first()
    (seat,) = leaver.peer.view().seats
    writer.quit()
    leaver.do(lambda peer: peer.match.writer.request_leave(seat))
    leaver.quit()
    scene.run(10_000)
    writer.resume()
    assert scene.run(5000, lambda: other.recording.position.left == (seat,))


def test_a_peer_that_lost_its_log_writes_nothing_until_it_has_caught_up():
    scene = Scene(2)
    for _ in range(6):
        scene.move(scene.writer_first()[0])
    bo = scene.nodes[1]
    bo.quit()
    bo.disk.log = b""
    bo.resume()
    assert scene.run(3000, lambda: bo.recording)
    scene.network.partition(["Bo"])
    scene.run(20_000)
    assert (bo.recording.entries, bo.peer.view().to_act) == (1, None)
    scene.network.heal()
    scene.play_to_the_end()


def test_an_address_that_is_typed_at_every_resume_pushes_out_no_other():
    _, bo = Scene(2).nodes
    first = bo.peer.ctx.saved.typed
    for _ in range(MAX_ADDRESSES):
        bo.peer.resume(bo.peer.ctx.saved, bo.recording, ["10.0.9.9:7447"])
    assert bo.peer.ctx.saved.typed == ("10.0.9.9:7447", *first)
