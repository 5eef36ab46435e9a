import argparse
import os
import sys
from collections import Counter
from functools import lru_cache
from multiprocessing import Pool

from netplay import keys
from netplay.log import chain, recording
from netplay.protocol.core import messages
from netplay.protocol.match import receiver
from tests.netplay.simulator.schedule import check_coverage, simulate

MAX_KEPT_MOMENTS, MAX_KEPT_SIGNATURES = 1024, 8192


def share_pure_work():
    """Every peer reads the same bytes, and checks the same entries: once will do for them all."""
    trust_own_signatures()
    messages.read_message = lru_cache(256)(messages.read_message)
    messages.read_payload = lru_cache(256)(messages.read_payload)
    receiver.read_entry = recording.read_entry = lru_cache(1024)(receiver.read_entry)
    advance, moments = chain.advance, {}

    def advance_once(position, sealed):
        if len(moments) > MAX_KEPT_MOMENTS:
            moments.clear()
        if (key := (position.head, sealed.line)) not in moments:
            moments[key] = advance(position, sealed)
        return moments[key]

    chain.advance = advance_once


def trust_own_signatures():
    """Check only what that key did not sign here. A secret key ends with its public one."""
    sign, check, made = keys.crypto_sign, keys.crypto_sign_open, set()

    def sign_and_note(data, secret):
        if len(made) > MAX_KEPT_SIGNATURES:
            made.clear()
        made.add((signed := sign(data, secret), secret[32:]))
        return signed

    keys.crypto_sign = sign_and_note
    keys.crypto_sign_open = lambda signed, key: (signed, key) in made or check(signed, key)


def attempt(seed):
    try:
        return Counter(simulate(seed).keys()), None
    except AssertionError as error:
        return Counter(), str(error)


def main():
    parser = argparse.ArgumentParser(description="Simulate matches under faults.")
    parser.add_argument("--seeds", type=int, default=300)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--trace", action="store_true", help="tell the story of the first seed")
    arguments = parser.parse_args()
    if arguments.trace:
        simulate(arguments.first, trace=True)
        return 0
    seeds = range(arguments.first, arguments.first + arguments.seeds)
    included, failed = Counter(), 0
    with Pool(arguments.jobs, share_pure_work) as pool:
        for seen, failure in pool.imap(attempt, seeds, chunksize=5):
            included += seen
            if failure:
                failed += 1
                print(failure, flush=True)
    print("schedules with:", ", ".join(f"{what} {n}" for what, n in sorted(included.items())))
    print(f"simulator: {len(seeds) - failed} passed, {failed} failed")
    check_coverage(included)
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
