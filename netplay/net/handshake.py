"""Finding out why a handshake failed: a wrong code, or a listener that hangs up on everybody.

A CURVE server that cannot read a HELLO just closes the connection, and ZeroMQ reports that as it
does any other close. So this takes the first steps of a handshake itself, and sees where it ends.
The bytes are those of ZMTP 3.1 and CurveZMQ (ZeroMQ's RFCs 37, 25 and 26).
"""

import asyncio
from contextlib import closing

from nacl.public import Box, PrivateKey, PublicKey

from netplay.addresses import split_address

PROBE_S = 5.0
_MECHANISM = b"CURVE".ljust(20, b"\0")
_GREETING = b"\xff" + bytes(8) + b"\x7f\x03\x01" + _MECHANISM + bytes(32)
_COMMAND_FRAME = 0x04


async def refuses_key(address: str, server_key: bytes) -> bool:
    """Say whether a CURVE server greets us at this address, and then refuses to be this key."""
    greeted = False
    try:
        async with asyncio.timeout(PROBE_S):
            reader, writer = await asyncio.open_connection(*split_address(address))
            with closing(writer):
                writer.write(_GREETING)
                greeting = await reader.readexactly(len(_GREETING))
                greeted = greeting[12:32] == _MECHANISM
                writer.write(_make_hello(server_key))
                await reader.readexactly(1)
    except (asyncio.IncompleteReadError, ConnectionError):
        return greeted
    except OSError:  # It includes the timeout.
        pass
    return False


def _make_hello(server_key: bytes) -> bytes:
    ours, nonce = PrivateKey.generate(), (1).to_bytes(8)
    box = Box(ours, PublicKey(server_key)).encrypt(bytes(64), b"CurveZMQHELLO---" + nonce)
    hello = b"\x05HELLO\x01\x00" + bytes(72) + bytes(ours.public_key) + nonce + box.ciphertext
    return bytes([_COMMAND_FRAME, len(hello)]) + hello
