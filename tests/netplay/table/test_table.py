"""Whole matches, and what happens during them, on real sockets and files."""

import asyncio
import stat
import time

import pytest

import netplay
from engine import Holder, IllegalCommand, Level, MalformedCommand
from netplay import CameBack, CarriedOn, Chat, Free, Left, Paused, Returned, TableError, Trouble
from netplay.addresses import split_address
from netplay.model.view import AbsenceReason
from tests.netplay.tables import ANN, BO, CODE, CY, finished, plan, started, until

BOTS = {"autoplay": Level.HARD}


def events(table, kind):
    return [e for moment in table.recording.moments for e in moment.events if isinstance(e, kind)]


async def acting(*tables):
    """The table at which a person must act, once all have the same log."""
    for table in tables:
        await until(table, lambda t=table: isinstance(t.recording.position.actor, int))
    seat = tables[0].recording.position.actor
    table = next(table for table in tables if seat in table.view.seats)
    await until(table, lambda: table.view.to_act == seat)
    return table


async def test_three_players_and_a_spectator_record_the_same_match(party):
    host = await party.host(plan(ANN, Free(), Free(), Level.EASY), **BOTS)
    viewer = await party.watch(host)
    tables = [host, viewer, await party.join(host, **BOTS), await party.join(host, CY, **BOTS)]
    await finished(*tables)
    assert len(viewer._peer.links.verified) == 1
    assert len({table.log_path.read_bytes() for table in tables}) == 1
    recording = netplay.read_log(viewer.log_path)
    assert (recording.finished, recording.damage, recording.unwitnessed_rolls) == (True, None, 0)


async def test_a_seed_gives_the_same_match_on_one_machine_and_on_two(party):
    alone = await party.play(plan(ANN, BO, seed=7), **BOTS)
    host = await party.host(plan(ANN, Free(), seed=7), **BOTS)
    await party.join(host, **BOTS)
    await finished(alone, host)
    steps = [
        [(m.entry.cmd, m.entry.chance) for m in t.recording.moments[1:]] for t in (alone, host)
    ]
    assert steps[0] == steps[1]


async def test_a_command_is_refused_out_of_turn_and_against_the_rules(party):
    tables = await party.match(BO)
    mover = await acting(*tables)
    with pytest.raises(IllegalCommand, match="not your turn"):
        next(table for table in tables if table is not mover).play("roll")
    with pytest.raises(IllegalCommand, match="starts with a roll"):
        mover.play("take safe")
    for text in ("timeout", "witness", "leave"):
        with pytest.raises(MalformedCommand):
            mover.play(text)
    assert mover.recording.position.commands == 0


async def test_a_command_for_an_earlier_prompt_does_nothing(party):
    table = await party.play(plan(ANN, BO))
    table.play("roll", at=0)
    table.play(str(table.recording.game.legal(table.recording.position.state)[0]), at=0)
    assert table.recording.position.commands == 1


async def test_the_peer_writes_the_timeout(party):
    table = await party.play(plan(ANN, BO, seed=2, options={"answer_seconds": "1"}))
    table.play("roll")
    assert table.recording.game.clock(table.recording.position.state)
    await until(table, lambda: any(m.entry.cmd == "timeout" for m in table.recording.moments[1:]))


async def test_a_late_spectator_catches_up_through_any_peer_and_can_do_nothing(party):
    ann, bo = await party.match(BO)
    (await acting(ann, bo)).play("roll")
    first = await party.watch(bo, listen="127.0.0.1:0")
    second = await party.watch(first, "Other")
    await until(second, lambda: second.recording.entries >= 3)
    await until(ann, lambda: ann.view.watching == 2)
    for action in (lambda: second.play("roll"), second.pause, second.carry_on):
        with pytest.raises(IllegalCommand):
            action()


async def test_a_spectator_moves_on_even_if_its_peer_goes_as_soon_as_it_has_come(party):
    ann, bo, cy = await party.match(BO, CY)
    heard = ann._peer.match.presence.statuses
    await until(ann, lambda: [len(word.status.hears) for word in heard.values()] == [2, 2])
    viewer = await party.watch(ann)
    await until(viewer, lambda: viewer.recording)
    await ann.close()
    await until(viewer, lambda: viewer.view.away)
    for table in (bo, cy):
        await until(table, lambda t=table: t.view.away)
        table.carry_on()
    await until(viewer, lambda: events(viewer, CarriedOn))


async def test_the_clock_is_up_to_date_whenever_it_is_read(party):
    ann, _ = await party.match(BO)
    await until(ann, lambda: ann.view.ticking)
    first_ms, deadline = ann.view.waited_ms, time.monotonic() + 10
    while ann.view.waited_ms == first_ms:  # With no `await`, so the table has no turn meanwhile.
        assert time.monotonic() < deadline


async def test_players_hear_the_spectators_only_after_the_match(party):
    ann, bo = await party.match(BO)
    one, other = await party.watch(ann), await party.watch(bo, "Other")
    one.say("it is b")
    await until(other, lambda: other.chat == [Chat("Viewer", "it is b", spectator=True)])
    assert (ann.chat, bo.chat, party.told(bo, Chat)) == ([], [], [])
    await ann.leave(0)
    await finished(bo)
    assert bo.chat == other.chat


async def test_any_player_pauses_and_any_restarts(party):
    ann, bo = await party.match(BO)
    ann.pause()
    await until(bo, lambda: bo.view.paused_by == "Ann" and not bo.view.ticking)
    bo.pause(False)
    await until(ann, lambda: ann.view.ticking)
    assert party.told(ann, Paused) == [Paused("Ann", True), Paused("Bo", False)]


async def test_between_two_sides_leaving_concedes_even_out_of_turn(party):
    tables = await party.match(BO)
    mover = await acting(*tables)
    other = next(table for table in tables if table is not mover)
    assert other.view.concedes == other.view.seats
    await other.leave(other.view.seats[0])
    await finished(*tables)
    assert mover.recording.winners == mover.view.seats


async def test_among_three_leaving_hands_the_seat_to_a_bot_for_good(party):
    ann, bo, cy = await party.match(BO, CY)
    await ann.leave(0)
    await until(cy, lambda: events(cy, Left) == [Left(0, Holder.BOT)])
    await ann.close()
    assert netplay.unfinished(party.folder / "Ann") == []
    assert bo.view.away == ()


async def test_a_peer_that_quits_is_awaited_and_resumes_into_its_seat(party):
    ann, bo = await party.match(BO)
    await bo.close()
    await until(
        ann, lambda: [(a.name, a.why) for a in ann.view.away] == [("Bo", AbsenceReason.LEFT)]
    )
    assert not ann.view.ticking
    bo = await party.resume("Bo", listen="127.0.0.1:0")
    await until(ann, lambda: party.told(ann, Returned) == [Returned("Bo")])
    assert bo.view.seats == (1,)


async def test_the_table_carries_on_with_a_bot_and_the_player_takes_the_seat_back(party):
    ann, bo = await party.match(BO, pace=60)
    await ann.close()
    await until(bo, lambda: bo.view.away)
    bo.carry_on()
    assert events(bo, CarriedOn) == [CarriedOn((0,), Holder.BOT)]
    ann = await party.resume("Ann")
    await until(ann, lambda: ann.view.out)
    assert not events(bo, CameBack)
    ann.come_back()
    await until(ann, lambda: events(ann, CameBack) == [CameBack((0,))])
    assert ann.recording.position.holders == (Holder.PERSON, Holder.PERSON)


async def test_when_every_address_has_changed_one_typed_address_is_enough(party):
    for table in await party.match(BO, CY):
        await table.close()
    ann = await party.resume("Ann", listen="127.0.0.2:0", **BOTS)
    bo = await party.resume("Bo", ann.addresses, listen="127.0.0.3:0", **BOTS)
    cy = await party.resume("Cy", listen="127.0.0.4:0", **BOTS)
    await cy.try_address(bo.addresses[0])
    await finished(ann, bo, cy)


async def test_a_peer_whose_port_is_taken_leaves_the_others_theirs(party, squat, monkeypatch):
    tables = await party.match(BO)
    anns, bos = (table.addresses[0] for table in tables)
    for table in tables:
        await table.close()
    monkeypatch.setattr(
        "netplay.net.interfaces.PORTS", [split_address(anns)[1], split_address(bos)[1]]
    )
    squat(anns)
    ann = await party.resume("Ann", **BOTS)
    assert ann.addresses[0] not in (anns, bos)
    await finished(ann, await party.resume("Bo", **BOTS))


async def test_a_seat_is_resumed_by_one_process_at_a_time(party):
    await party.play(plan(ANN, BO))
    assert [match.in_use for match in netplay.unfinished(party.folder / "Ann")] == [True]
    with pytest.raises(TableError, match="another Sideline has that seat"):
        await party.resume("Ann")


async def test_the_secrets_are_in_a_private_ticket_and_not_in_the_log(party):
    ann, _ = await party.match(BO)
    (match,) = netplay.unfinished(party.folder / "Ann")
    assert (match.game, match.names, match.you) == ("trivia", ("Ann", "Bo"), ("Ann",))
    assert stat.S_IMODE(match.ticket.stat().st_mode) == 0o600
    for secret in (CODE, ann._peer.ctx.identity.private.hex()):
        assert secret in match.ticket.read_text()
        assert secret not in ann.log_path.read_text()


async def test_a_torn_and_moved_log_resumes_and_a_finished_one_does_not(party):
    table = await party.play(plan(ANN, BO))
    log, moved = table.log_path, party.folder / "moved.jsonl"
    await table.close()
    moved.write_bytes(log.read_bytes() + b'{"n":2,"cmd":"ro')
    log.unlink()
    table = party.keep(await netplay.resume(party.manner("Ann", **BOTS), moved))
    await finished(table)
    await table.close()
    assert netplay.read_log(moved).finished
    with pytest.raises(TableError, match="it is over") as caught:
        await netplay.resume(party.manner("Ann"), moved)
    assert caught.value.trouble is Trouble.RESUME


async def test_an_opener_that_quits_at_the_start_leaves_the_others_a_match(party):
    host = await party.host(plan(ANN, Free(), start_when_full=False))
    guest = await party.join(host)
    host.start()
    await host.close()
    await started(guest)


async def test_a_rematch_on_one_machine_keeps_the_bots_levels(party):
    table = await party.play(plan(ANN, Level.EASY))
    await table.leave(0)
    again = party.keep(await table.rematch())
    assert again.recording.header.seats[1].bot is Level.EASY


async def test_a_rematch_keeps_the_seats_and_the_spectators_together(party):
    ann, bo = await party.match(BO)
    viewer = await party.watch(ann)
    await bo.leave(1)
    await finished(ann, bo, viewer)
    again = await asyncio.gather(*(table.rematch() for table in (viewer, bo, ann)))
    await started(*map(party.keep, again))
    assert {table.recording.id for table in again} == {again[0].recording.id} != {ann.recording.id}
    assert again[0].recording.header.names == ("Ann", "Bo")


async def test_a_player_who_asks_while_a_rematch_is_being_opened_joins_that_one(party, monkeypatch):
    ann, bo = await party.match(BO)
    await bo.leave(1)
    await finished(ann, bo)
    host, opening = netplay.table.connect.host, asyncio.Event()

    async def slow_host(*arguments):
        opening.set()
        await asyncio.sleep(1)
        return await host(*arguments)

    monkeypatch.setattr(netplay.table.connect, "host", slow_host)
    first = asyncio.create_task(bo.rematch())
    await opening.wait()
    await until(ann, lambda: ann.view.rematch)
    again = [party.keep(await ann.rematch()), party.keep(await first)]
    assert [table.view.opener for table in again] == [False, True]


@pytest.mark.parametrize("bot", [lambda *_: 1 / 0, lambda *_: "dance"], ids=["raises", "illegal"])
async def test_a_bot_that_fails_is_told_of_and_the_match_goes_on(party, bot):
    table = await party.play(plan(Level.EASY, Level.EASY), bot=bot)
    assert await table.until(lambda: table.recording.position.commands > 3, 3)
    assert party.told(table, netplay.Warned)[0].text.startswith("a bot failed")


async def test_a_match_here_whose_header_never_reached_the_disk_is_not_offered(party):
    table = await party.play(plan(ANN, BO))
    await table.close()
    assert len(netplay.unfinished(party.folder / "Ann")) == 1
    table.log_path.write_bytes(b"")
    assert netplay.unfinished(party.folder / "Ann") == []


@pytest.mark.parametrize("kept", [0, 5, 200])
async def test_a_log_that_is_cut_inside_its_header_is_fetched_again(party, kept):
    ann, bo = await party.match(BO)
    log = bo.log_path
    await bo.close()
    log.write_bytes(log.read_bytes()[:kept])
    bo = await party.resume("Bo")
    await until(bo, lambda: bo.recording and bo.recording.head == ann.recording.head)
    assert netplay.read_log(log).id == ann.recording.id
