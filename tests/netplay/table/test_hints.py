"""Help at the table: hints are logged, and the spectators' chat reaches no seat's holder."""

import pytest

import netplay
from engine import IllegalCommand, Level
from netplay import Chat, Free, Hinted, Plan
from netplay.errors import BadEntry
from netplay.frontend import holds_seat
from tests.logs.shelf import recording
from tests.netplay.logs import Log
from tests.netplay.tables import ANN, BO, finished, started, until


def soccer(*seats, **more):
    return Plan("soccer", seats, {"move_seconds": "60"}, seed=1, start_when_full=True, **more)


@pytest.mark.parametrize(
    ("rival", "chosen", "hints"),
    [(Level.EASY, None, True), (BO, None, False), (BO, True, True), (Level.EASY, False, False)],
)
async def test_hints_are_on_by_default_only_for_one_person_among_bots(party, rival, chosen, hints):
    table = await party.play(soccer(ANN, rival, hints=chosen), pace=60)
    header = table.recording.header
    assert (header.allows_hints, header.options["hints"] == "on") == (hints, hints)
    await table.leave(0)
    assert party.keep(await table.rematch()).recording.header.allows_hints == hints


async def test_a_table_without_hints_refuses_one(party):
    table = await party.play(soccer(ANN, BO))
    with pytest.raises(IllegalCommand, match="no hints"):
        table.take_hint()


async def test_a_hint_reaches_every_log_once_and_leaves_the_clock_running(party):
    ann = await party.host(soccer(ANN, Free(), hints=True))
    viewer, bo = await party.watch(ann), await party.join(ann)
    await started(ann, bo, viewer)
    seat = ann.recording.position.actor
    mover, other = (ann, bo) if seat == 0 else (bo, ann)
    await until(mover, lambda: mover.view.to_act == seat and mover.view.waited_ms > 100)
    waited_ms = mover.view.waited_ms
    mover.take_hint()
    mover.take_hint()
    assert mover.view.waited_ms >= waited_ms
    with pytest.raises(IllegalCommand, match="not your turn"):
        other.take_hint()
    for table in mover, other, viewer:
        await until(table, lambda t=table: t.recording.head == mover.recording.head)
        events = [e for m in netplay.read_log(table.log_path).moments for e in m.events]
        assert events.count(Hinted(seat)) == 1


def test_a_log_cannot_hold_a_hint_that_the_table_does_not_allow():
    for log in Log(), Log(sideline=1, hints=True):
        with pytest.raises(BadEntry, match="no hints"):
            log.write("hint")
    with pytest.raises(BadEntry, match="one hint"):
        Log(hints=True).write("hint").write("hint")
    log = Log(hints=True)
    with pytest.raises(BadEntry, match="only a person"):
        log.carry_on(log.position.writer).write("hint")


def test_format_1_has_hints_only_for_one_person_among_bots():
    assert not recording("soccer-return").header.allows_hints
    assert recording("soccer-strict-timeout").header.allows_hints


async def test_a_player_who_quits_and_watches_gets_no_spectators_chat_until_the_end(party):
    ann, bo = await party.match(BO)
    viewer = await party.watch(ann)
    await started(viewer)
    viewer.say("it is b")
    await bo.close()
    peeker = await party.watch(ann, "Bo")
    await until(peeker, lambda: peeker.warnings)
    assert (peeker.chat, party.told(peeker, Chat)) == ([], [])
    assert holds_seat(party.folder / "Bo", peeker.recording)
    assert not holds_seat(party.folder / "Viewer", viewer.recording)
    ann.carry_on()
    await ann.leave(0)
    await finished(peeker)
    assert peeker.chat == [Chat("Viewer", "it is b", spectator=True)]
    assert not holds_seat(party.folder / "Bo", peeker.recording)
