"""What ZeroMQ does not do for us, on real sockets."""

import asyncio
import subprocess
import sys
from pathlib import Path

import pytest
import zmq
import zmq.asyncio
import zmq.utils.monitor
from zmq.utils import z85

from netplay import Warned
from netplay.limits import MAX_MESSAGE_BYTES
from netplay.net.codes import link_secrets
from netplay.net.transport import Transport
from tests.netplay.tables import BO, CODE, DEADLINE_S, until

LISTENING, DIALLING = map(z85.encode, link_secrets(CODE))


@pytest.fixture
def dial():
    """Connects a bare DEALER, and gives it with a socket that reports on its handshake."""
    context = zmq.asyncio.Context()

    def connect(address, secret=DIALLING):
        dealer = context.socket(zmq.DEALER)
        if secret:
            dealer.curve_serverkey = zmq.curve_public(LISTENING)
            dealer.curve_publickey, dealer.curve_secretkey = zmq.curve_public(secret), secret
        endings = zmq.EVENT_HANDSHAKE_SUCCEEDED | zmq.EVENT_DISCONNECTED
        monitor = dealer.get_monitor_socket(endings)
        dealer.connect(f"tcp://{address}")
        return dealer, monitor

    yield connect
    context.destroy(linger=0)


async def event_of(monitor):
    frames = await asyncio.wait_for(monitor.recv_multipart(), DEADLINE_S)
    return zmq.utils.monitor.parse_monitor_message(frames)["event"]


@pytest.mark.parametrize("secret", [None, z85.encode(b"k" * 32)], ids=["no curve", "own key"])
async def test_only_the_codes_own_client_key_gets_in(party, dial, secret):
    ann, _ = await party.match(BO)
    _, monitor = dial(ann.addresses[0], secret)
    assert await event_of(monitor) == zmq.EVENT_DISCONNECTED


async def test_an_oversized_message_costs_only_its_own_link(party, dial):
    ann, bo = await party.match(BO)
    dealer, monitor = dial(ann.addresses[0])
    assert await event_of(monitor) == zmq.EVENT_HANDSHAKE_SUCCEEDED
    await dealer.send(b" " * 2 * MAX_MESSAGE_BYTES)
    assert await event_of(monitor) == zmq.EVENT_DISCONNECTED
    bo.say("still here")
    await until(ann, lambda: ann.chat)


async def test_a_message_of_several_frames_is_refused(party, dial):
    ann, _ = await party.match(BO)
    dealer, _ = dial(ann.addresses[0])
    await dealer.send_multipart([b'{"type":"pull"}', b"more"])
    await until(ann, lambda: party.told(ann, Warned))
    assert "refused a message from an unknown peer" in party.told(ann, Warned)[0].text


async def test_play_goes_on_during_a_flood(party, dial):
    ann, bo = await party.match(BO)
    dealer, _ = dial(ann.addresses[0])
    for _ in range(900):
        await dealer.send(b'{"type":"pull"}')
    bo.say("still here")
    await until(ann, lambda: ann.chat and party.told(ann, Warned))
    assert "flooding" in party.told(ann, Warned)[0].text


async def test_closing_frees_the_port_though_messages_are_queued_for_a_dead_peer():
    port = 0
    for _ in range(2):
        transport = Transport(CODE, lambda *_: None, lambda _: None)
        port = transport.listen("127.0.0.1", [port])
        transport.dial(0, f"127.0.0.2:{port}")
        for _ in range(2000):
            transport.send(0, b"x" * 1000)
        transport.close()
    assert port


@pytest.mark.slow
def test_a_long_stall_with_a_full_queue_does_not_end_the_process():
    """With ZMTP's heartbeats every 15 seconds, libzmq 4.3.5 aborted here."""
    command = [sys.executable, Path(__file__).with_name("stall.py"), "36"]
    stalled = subprocess.run(command, capture_output=True, text=True, timeout=100, check=False)
    assert (stalled.returncode, stalled.stderr) == (0, "")
