"""The server's end of a session, against the real `ssh` on loopback."""

import asyncio
import shutil
import signal

import pytest

from tests.e2e.process import DEADLINE_S
from tests.tui.server.guests import HOME, open_table

pytest.importorskip("termios", reason="a party needs POSIX")
from netplay.limits import KIB, MIB
from tui.launch.requests import Serve
from tui.server import limits, listener, ssh, throttle
from tui.server.serving import open_party


@pytest.fixture
async def connect(party, tmp_path):
    with listener.listen("127.0.0.1", 0) as sock:
        party.address = f"127.0.0.1:{sock.getsockname()[1]}"

        async def connect():
            guest = party.ssh()
            accepted, _ = await asyncio.get_running_loop().sock_accept(sock)
            return guest, await ssh.accept(accepted, ssh.load_host_key(tmp_path / "key"))

        yield lambda: asyncio.wait_for(connect(), DEADLINE_S)


async def test_a_guest_who_never_reads_is_cut_off(connect):
    _, client = await connect()
    closed, sent = asyncio.create_task(client.wait_closed()), 0
    while not closed.done():
        client.show(b"x" * 64 * KIB)
        assert (sent := sent + 64 * KIB) < 16 * MIB
        await asyncio.sleep(0)


async def test_asyncsshs_private_transport_still_tells_what_is_unsent(connect):
    _, client = await connect()
    assert client._connection._transport.get_write_buffer_size() >= 0


async def test_a_connection_that_has_gone_silent_is_closed(connect, monkeypatch):
    monkeypatch.setattr(limits, "KEEPALIVE_S", 0.2)
    guest, client = await connect()
    client.start_keepalives()
    guest.process.send_signal(signal.SIGSTOP)
    await asyncio.wait_for(client.wait_closed(), DEADLINE_S)


@pytest.fixture
async def server(party):
    """In this process, so that its waits can be shortened."""
    async with open_party(Serve(listen="127.0.0.1:0")) as server:
        party.address, party.code = server.address.addresses[0], server.address.code
        yield server


async def test_wrong_codes_and_words_together_use_up_a_connections_tries(
    party, server, monkeypatch
):
    monkeypatch.setattr(throttle, "FIRST_WAIT_S", 0.01)
    guest = party.ssh()
    await asyncio.to_thread(guest.see, "Party code:")
    guest.send("WRONGCODE\r" * 3 + f"{party.code}\r" + "bababa-22\r" * 2 + "Ann\r")
    assert await asyncio.to_thread(guest.end) == 1
    assert (guest.text.count("not the code"), "too many wrong tries" in guest.text) == (3, True)
    assert not server.sessions


async def test_a_lobby_is_not_kept_for_ever(party, server, monkeypatch):
    monkeypatch.setattr(limits, "RECONNECT_WAIT_S", 0.2)
    guest = await asyncio.to_thread(lambda: open_table(party.guest("Ann")))
    (session,) = server.sessions.values()
    guest.cut_off()
    await asyncio.wait_for(session.ended.wait(), DEADLINE_S)
    assert server.tables() == ()


async def test_plink_may_wait_at_its_own_prompt_for_longer_than_a_silent_guest_may(
    party, server, monkeypatch
):
    if not shutil.which("plink"):
        pytest.skip("needs plink")
    monkeypatch.setattr(limits, "KEEPALIVE_S", 0.05)
    port, key = party.address.split(":")[1], server.address.fingerprint
    command = ["plink", "-ssh", "-noagent", "-P", port, "-hostkey", key, "guest@127.0.0.1"]
    guest = party.terminal(command, HOME=str(party.folder))
    await asyncio.to_thread(guest.see, "Press Return to begin session")
    await asyncio.sleep(20 * limits.KEEPALIVE_S)  # The dawdling is what is tested.
    monkeypatch.setattr(limits, "KEEPALIVE_S", 5)
    await asyncio.to_thread(guest.press, "\r", "Party code:")
    await asyncio.to_thread(guest.press, f"{party.code}\rAnn\r", HOME)


async def test_a_return_word_gets_in_once_a_dead_connection_has_closed(party, server, monkeypatch):
    monkeypatch.setattr(limits, "KEEPALIVE_S", 0.5)
    dead = await asyncio.to_thread(party.guest, "Ann")
    again = await asyncio.to_thread(party.past_the_code)
    dead.process.send_signal(signal.SIGSTOP)
    await asyncio.to_thread(again.press, f"{dead.word}\ry\r", HOME)
    assert b"is being asked" in again.output
