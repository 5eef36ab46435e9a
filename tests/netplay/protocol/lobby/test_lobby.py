"""Coming to a table, on real sockets."""

import asyncio
import socket

import pytest

import netplay
from engine import BadSetup, IllegalCommand, Level
from netplay import Chat, Free, Person, Stage, Trouble
from tests.netplay.tables import ANN, BO, CODE, CY, plan, started, trouble_of, until


def names(table):
    return [place.name for place in table.view.lobby.places]


async def test_a_wrong_code_is_told_from_an_empty_address(party):
    host = await party.host(plan(ANN, Free()))
    assert await trouble_of(party.join(host, code="WRONGCODE")) is Trouble.CODE
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        attempt = netplay.join(address, CODE, BO, party.manner("Bo"), wait=0.3)
        assert await trouble_of(attempt) is Trouble.NOBODY


@pytest.mark.parametrize("banner", [b"", b"SSH-2.0-other\r\n" * 5], ids=["crowded", "not Sideline"])
async def test_a_listener_that_hangs_up_is_not_taken_for_a_wrong_code(party, banner):
    def hang_up(_, writer):
        writer.write(banner)
        writer.close()

    async with await asyncio.start_server(hang_up, "127.0.0.1", 0) as server:
        address = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
        with pytest.raises(netplay.TableError, match="answers and then hangs up") as caught:
            await netplay.join(address, CODE, BO, party.manner("Bo"), wait=1)
    assert caught.value.trouble is Trouble.NOBODY


async def test_the_right_code_is_not_called_wrong_after_a_failed_handshake(party):
    host = await party.host(plan(ANN, Free()))
    assert not await host._runner._transport.has_other_code(host.addresses[0])


async def test_a_short_code_is_refused(party):
    assert await trouble_of(party.host(plan(ANN, Free()), code="ABC")) is Trouble.CODE


async def test_a_port_that_was_asked_for_must_be_free(party):
    first = await party.host(plan(ANN, Free()))
    attempt = party.host(plan(ANN, Free()), listen=first.addresses[0])
    assert await trouble_of(attempt) is Trouble.ADDRESS


async def test_with_no_port_asked_for_two_tables_find_one_each(party):
    tables = [await party.host(plan(ANN, Free()), listen=None) for _ in range(2)]
    assert tables[0].addresses != tables[1].addresses
    assert all(table.addresses[0].startswith("127.0.0.1:") for table in tables)


async def test_a_full_table_and_a_started_one_turn_a_player_away_and_leave_no_seat(party):
    host = await party.host(plan(ANN, Free(), start_when_full=False))
    await party.join(host)
    assert await trouble_of(party.join(host, CY)) is Trouble.FULL
    host.start()
    assert await trouble_of(party.join(host, CY)) is Trouble.STARTED
    assert not [path for path in (party.folder / "Cy").rglob("*") if path.is_file()]


async def test_names_are_made_plain_and_unique(party):
    host = await party.host(plan(ANN, Free(), Free(), Level.HARD, start_when_full=False))
    await party.join(host, Person("ann", "other"))
    guest = party.keep(
        await netplay.join(host.addresses, CODE, Person("[/\x1b\n山田", "x"), party.manner("Cy"))
    )
    assert names(guest) == ["Ann", "ann 2", "[/ 山田", "Hard bot"]


async def test_everyone_sees_what_the_opener_changes(party):
    host = await party.host(plan(ANN, Free(), start_when_full=False))
    guest, viewer = await party.join(host), await party.watch(host)
    host.add(Level.EASY)
    host.swap(0, 1)
    host.set_options({"answers": "typed"})
    for table in (guest, viewer):
        await until(table, lambda t=table: t.view.lobby.options["answers"] == "typed")
        assert names(table) == ["Bo", "Ann", "Easy bot"]
    await until(guest, lambda: guest.view.lobby.watchers == ("Viewer",))
    host.start()
    await started(guest, viewer)
    assert (guest.view.seats, guest.recording.header.options["answers"]) == ((0,), "typed")


async def test_only_the_opener_runs_the_lobby(party):
    guest = await party.join(await party.host(plan(ANN, Free(), start_when_full=False)))
    with pytest.raises(IllegalCommand, match="only the opener"):
        guest.start()


async def test_a_match_does_not_start_with_too_few(party):
    host = await party.host(plan(ANN, Free()))
    with pytest.raises(BadSetup, match="2 to 6 seats, not 1"):
        host.start()


async def test_a_removed_peer_is_told_and_its_seat_is_free(party):
    host = await party.host(plan(ANN, Free(), start_when_full=False))
    guest = await party.join(host)
    host.remove(1)
    assert await trouble_of(guest.until(lambda: False, 30)) is Trouble.REMOVED
    assert host.view.lobby.places[1].free


async def test_leaving_a_lobby_frees_the_seat_and_closing_it_tells_the_rest(party):
    host = await party.host(plan(ANN, Free(), Free(), Free()))
    bo, cy = await party.join(host), await party.join(host, CY)
    await bo.close()
    await until(cy, lambda: names(cy) == ["Ann", "", "Cy", ""])
    await host.close()
    assert await trouble_of(cy.until(lambda: False, 30)) is Trouble.CLOSED
    assert cy.view.stage is Stage.CLOSED
    assert [netplay.unfinished(party.folder / name) for name in ("Ann", "Bo", "Cy")] == [[]] * 3


async def test_a_guests_address_leads_to_the_table_too(party):
    host = await party.host(plan(ANN, Free(), Free()))
    await started(await party.join(await party.join(host), CY))


async def test_chat_reaches_everyone_and_a_latecomer(party):
    host = await party.host(plan(ANN, Free(), Free(), Free()))
    bo = await party.join(host)
    bo.say("hello [/ \x1b[2J\nresult: x")
    cy = await party.join(host, CY)
    for table in (host, bo, cy):
        await until(table, lambda t=table: t.chat)
        assert table.chat == [Chat("Bo", "hello [/ [2J result: x", spectator=False)]


async def test_an_existing_log_and_an_unwritable_folder_are_refused_before_the_table_opens(party):
    party.folder.joinpath("mine").write_text("precious")
    for log in ("mine", "mine/below.jsonl", "missing/log.jsonl"):
        attempt = party.host(plan(ANN, Free()), log=party.folder / log)
        assert await trouble_of(attempt) is Trouble.STORAGE
    assert (
        await trouble_of(party.play(plan(ANN, BO), home=party.folder / "mine")) is Trouble.STORAGE
    )
    assert party.folder.joinpath("mine").read_text() == "precious"
