"""Announces tables, and withdraws one after another while a newcomer asks for them.

It prints how many a browser lists at each change, from when it has seen them all.
"""

import asyncio
import sys

from zeroconf import DNSOutgoing, DNSQuestion
from zeroconf.asyncio import AsyncZeroconf

from netplay import Browser, Listing
from netplay.discovery.mdns import SERVICE, Announcer

TABLES, APART_S, LATEST_ANSWER_S = 8, 0.3, 2
QUERY, PTR, INTERNET = 0, 12, 1


def question():
    """For all the tables, to be answered by multicast."""
    message = DNSOutgoing(QUERY)
    message.add_question(DNSQuestion(SERVICE, PTR, INTERNET))
    return message


async def main(host):
    tables = [
        Listing(f"t{n}", "trivia", "Ann", 1, False, True, (f"{host}:{7447 + n}",))
        for n in range(TABLES)
    ]
    announcer, counts, all_seen = Announcer(), [], asyncio.Event()

    def note():
        if all_seen.is_set() or len(browser.tables) == TABLES:
            all_seen.set()
            counts.append(len(browser.tables))

    async with Browser(note) as browser, AsyncZeroconf(interfaces=[host]) as newcomer:
        announcer.update(tables)
        await all_seen.wait()
        for left in range(TABLES - 1, 0, -1):
            announcer.update(tables[:left])
            newcomer.zeroconf.async_send(question())
            await asyncio.sleep(APART_S)
        await asyncio.sleep(LATEST_ANSWER_S)
        print("counts:", *counts, flush=True)
    await announcer.close()


asyncio.run(asyncio.wait_for(main(sys.argv[1]), 60))
