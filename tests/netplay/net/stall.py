"""Fill a dialler's receive queue, hold its event loop for some seconds, and count what comes."""

import asyncio
import sys
import time

from netplay.net.transport import Transport

MESSAGES = 600


def flood_and_stall(listener, link, seconds):
    for number in range(MESSAGES):
        listener.send(link, b"%d" % number)
        time.sleep(0.001)
    time.sleep(seconds)


async def main(seconds):
    links, got = asyncio.Queue(), asyncio.Queue()
    listener = Transport("TESTCODE", lambda link, _: links.put_nowait(link), lambda _: None)
    dialler = Transport("TESTCODE", lambda _, data: got.put_nowait(data), lambda _: None)
    dialler.dial(0, f"127.0.0.1:{listener.listen('127.0.0.1', [0])}")
    dialler.send(0, b"hello")
    flood_and_stall(listener, await links.get(), seconds)
    for _ in range(MESSAGES // 2):
        await asyncio.wait_for(got.get(), 10)
    dialler.close()
    listener.close()


asyncio.run(main(float(sys.argv[1])))
