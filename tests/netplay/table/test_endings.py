"""A match that ended while a player was away."""

import shutil

import pytest

import netplay
from engine import Level
from netplay import Split, TableError
from netplay.frontend import Handover, list_endings
from tests.netplay.tables import BO, finished, started, until

pytestmark = pytest.mark.slow


async def carry_on(table):
    await until(table, lambda: table.view.away)
    table.carry_on()


async def finish_alone(table, seat):
    """Carry on, and concede at once."""
    await carry_on(table)
    await table.leave(seat)
    await finished(table)
    await table.close()


async def reopen(party, name, log):
    return party.keep(await netplay.resume(party.manner(name, listen=None), log))


@pytest.fixture
async def missed(party):
    """The logs of Ann, who finished, of Bo, who had quit, and of a spectator."""
    ann, bo = await party.match(BO, pace=60)
    viewer = await party.watch(ann)
    await started(viewer)
    await until(viewer, lambda: len(viewer._peer.ctx.saved.addresses) == 2)
    await bo.close()
    await finish_alone(ann, 0)
    assert ann.view.handover == Handover(missed=("Bo",))
    await finished(viewer)
    await viewer.close()
    return ann.log_path, bo.log_path, viewer.log_path


@pytest.mark.parametrize(("name", "giver"), [("Ann", "Ann"), ("Viewer", "a spectator")])
async def test_any_peer_that_saw_the_end_waits_and_hands_it_over(party, missed, name, giver):
    log = missed[0 if name == "Ann" else 2]
    stat = log.stat()
    assert netplay.unfinished(party.folder / name) == []
    table = await reopen(party, name, log)
    assert table.view.handover == Handover(waiting_for=("Bo",))
    bo = await party.resume("Bo")
    await finished(bo)
    assert bo.view.handover == Handover(giver=giver)
    await until(table, lambda: table.view.handover == Handover(handed_to=("Bo",)))
    await bo.close()
    await table.close()
    assert missed[1].read_bytes() == log.read_bytes()
    assert (log.stat().st_ino, log.stat().st_mtime_ns) == (stat.st_ino, stat.st_mtime_ns)
    assert [*(party.folder / name).rglob("seats/**/*.json")] == []
    assert [*(party.folder / "Bo").rglob("seats/**/*.json")] == []
    with pytest.raises(TableError, match="it is over"):
        await reopen(party, name, log)


async def test_an_ending_waits_through_any_number_of_tries(party, missed):
    for _ in range(2):
        table = await reopen(party, "Ann", missed[0])
        assert table.view.handover.waiting_for == ("Bo",)
        await table.close()


async def test_a_match_that_everybody_saw_end_leaves_no_ticket(party):
    tables = await party.match(BO, autoplay=Level.HARD)
    await finished(*tables)
    for table in tables:
        await table.linger()
        assert table.view.handover == Handover()
        await table.close()
    assert [*party.folder.rglob("seats/**/*.json")] == []


async def test_a_copy_of_the_log_ends_the_match_and_moves_made_since_are_kept(party, missed):
    bo = await party.resume("Bo", pace=60)
    await carry_on(bo)
    await bo.close()
    own = missed[1].read_bytes()
    bo = await reopen(party, "Bo", shutil.copy(missed[0], party.folder / "sent.jsonl"))
    assert bo.view.handover == Handover(giver="a copy of the log")
    await bo.close()
    assert missed[1].read_bytes() == missed[0].read_bytes()
    assert [side.read_bytes() for side in missed[1].parent.glob("*.abandoned")] == [own]
    assert [*(party.folder / "Bo").rglob("seats/**/*.json")] == []


async def test_whoever_went_on_alone_is_given_the_ending_and_keeps_their_match(party, missed):
    bo = await party.resume("Bo", pace=60)
    await carry_on(bo)
    ann = await reopen(party, "Ann", missed[0])
    await until(ann, lambda: ann.view.handover == Handover(apart=("Bo",)))
    assert Split(("Ann",), finished=True) in party.told(bo, Split)
    assert not bo.recording.finished
    (other,) = missed[1].parent.glob("*.split-*.jsonl")
    assert other.read_bytes() == missed[0].read_bytes()


@pytest.mark.parametrize("by_copy", [False, True])
async def test_two_endings_are_both_kept_and_neither_log_is_replaced(party, missed, by_copy):
    await finish_alone(await party.resume("Bo", pace=60), 1)
    logs = dict(zip(("Ann", "Bo"), missed, strict=False))
    before = {name: log.read_bytes() for name, log in logs.items()}
    given = dict(zip(logs, missed[1::-1], strict=True)) if by_copy else logs
    tables = [await reopen(party, name, log) for name, log in given.items()]
    for table in tables:
        await until(table, lambda t=table: t.view.handover.apart and party.told(t, Split))
    for table in tables:
        await table.close()
    for name, log in logs.items():
        assert log.read_bytes() == before[name]
        assert {one.read_bytes() for one in log.parent.glob("*.jsonl")} == {*before.values()}
        assert list_endings(party.folder / name) == []
